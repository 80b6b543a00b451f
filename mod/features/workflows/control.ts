import type { App, Call, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { cancelRun, continueRun, isRunLive, whenRunEnds } from "../runs/mod.ts";
import { notify, withdrawNotice } from "../status/mod.ts";
import { getPresentWorkspace, workspaceRow } from "../workspaces/mod.ts";
import { findWorkflowRun, stepRows } from "./_store.ts";
import { ownsRun } from "./access.ts";
import type { WorkflowRun } from "./contract.ts";
import { describeRun } from "./describe_run.ts";
import { progressOf } from "./progress.ts";
import { refuseSecondRun } from "./queue.ts";
import type { WorkflowRunRow } from "./rows.ts";

const failureKey = (runId: string): string => `workflows/${runId}/failed`;

export async function cancelWorkflow(app: App, input: { run: string }, { caller, signal }: Call): Promise<WorkflowRun> {
  const run = ownRun(app, input.run, caller);
  if (!isRunLive(run)) throw new Failure(`Cannot cancel this run: it has ended, as ${run.state}.`);
  cancelRun(app, run.id);
  return describeRun(app, await whenRunEnds(app, run.id, signal), caller);
}

export function continueWorkflow(app: App, input: { run: string }, { caller }: Call): WorkflowRun {
  const { id, state, workspaceId, input: { workflow } } = ownRun(app, input.run, caller);
  if (state !== "failed") {
    throw new Failure(`Cannot continue this run: it is ${state}, and only a failed run continues.`);
  }
  if (!workspaceId) throw new Failure("Cannot continue this run: its workspace is gone.");
  refuseSecondRun(app, workflow.id, getPresentWorkspace(app, workspaceId));
  const standings = [...progressOf(workflow, stepRows(app, id)).standings.values()];
  continueRun(app, id, standings.filter(({ status }) => status !== "succeeded").map(({ key }) => key));
  withdrawNotice(app, failureKey(id));
  return describeRun(app, findWorkflowRun(app, id), caller);
}

function ownRun(app: App, reference: string, caller: Caller): WorkflowRunRow {
  const run = findWorkflowRun(app, reference);
  if (ownsRun(app, caller, run)) return run;
  throw new Failure("An agent may act only on the runs it queued; ask the person to do this.", { code: "forbidden" });
}

/** Nobody may be watching, so a failure must find the person, unless it was their own decision. */
export function tellOfFailure(app: App, { id, state, error, workspaceId, input }: WorkflowRunRow): void {
  if (state !== "failed" || input.startedBy || !workspaceId) return;
  const { stoppedBy } = progressOf(input.workflow, stepRows(app, id));
  if (stoppedBy?.row?.result?.outputs?.decision) return;
  notify(app, {
    title: `${workspaceRow(app, workspaceId).name}: ${input.workflow.name} failed`,
    body: error ?? "",
    tone: "problem",
    target: { workspace: workspaceId, view: "workflows", params: { run: id } },
    key: failureKey(id),
  });
}
