import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { cancelRuns, registerRunKind } from "../runs/mod.ts";
import { beforeWorkspaceRemove } from "../workspaces/mod.ts";
import { findWorkflowRun } from "./_store.ts";
import {
  checkText,
  copyWorkflow,
  deleteWorkflow,
  followFiles,
  getWorkflow,
  listWorkflows,
  saveWorkflow,
  workflowsFolder,
} from "./catalog.ts";
import { workflowsContract } from "./contract.ts";
import { cancelWorkflow, continueWorkflow, tellOfFailure } from "./control.ts";
import { describeRun, findRuns, summarizeRun } from "./describe_run.ts";
import { workflowKind } from "./kind.ts";
import { queueWorkflow } from "./queue.ts";
import { answer, ask, decide, summarize } from "./requests.ts";
import { WORKFLOW_RUN } from "./rows.ts";

export { liveWorkflowRun, workflowRunOf } from "./_store.ts";
export { checkWorkflow, type QueueRequest, queueWorkflow } from "./queue.ts";
export { WORKFLOW_RUN } from "./rows.ts";
export { testsOf, usesOrigin } from "./uses.ts";

/** Before the workspace's agents are stopped, which a waiting step would take as its cue. */
const BEFORE_SESSIONS = -20;

export const workflows: Feature = defineFeature({
  contract: workflowsContract,
  handlers: {
    async "workflows.list"(app, _input, call) {
      followFiles(app, call);
      return { folder: workflowsFolder(app), workflows: await listWorkflows(app) };
    },
    "workflows.get"(app, { workflow }, call) {
      followFiles(app, call);
      return getWorkflow(app, workflow);
    },
    "workflows.check": (_app, { text }) => checkText(text),
    "workflows.save": saveWorkflow,
    "workflows.copy": copyWorkflow,
    "workflows.delete": deleteWorkflow,
    "workflows.draft": async (app, input, call) => (await import("./draft.ts")).draftWorkflow(app, input, call),
    "workflows.run": async (app, input, call) => describeRun(app, await queueWorkflow(app, input, call), call.caller),
    "workflows.runs": (app, input) => findRuns(app, input).map((run) => summarizeRun(app, run)),
    "workflows.runsInFull": (app, input, { caller }) =>
      findRuns(app, input).map((run) => describeRun(app, run, caller)),
    "workflows.getRun": (app, { run }, { caller }) => describeRun(app, findWorkflowRun(app, run), caller),
    "workflows.cancel": cancelWorkflow,
    "workflows.continue": continueWorkflow,
    "workflows.decide": decide,
    "workflows.answer": answer,
    "workflows.ask": ask,
    "workflows.summarize": summarize,
  },
  start(app) {
    registerRunKind(app, workflowKind, { keptDays: 90, onEnd: tellOfFailure });
    beforeWorkspaceRemove.add(
      (app, { workspace }) => cancelRuns(app, { kind: WORKFLOW_RUN, workspaceId: workspace.id }),
      BEFORE_SESSIONS,
    );
  },
});
