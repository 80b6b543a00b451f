import { type App, defineFeature, type Feature, inBackground } from "../../core/app/mod.ts";
import { registerRunKind } from "../runs/mod.ts";
import { beforeWorkspaceRemove } from "../workspaces/mod.ts";
import { withdrawRequestOf } from "./approval.ts";
import { followFiles, getTest, listTests } from "./catalog.ts";
import { smokeContract } from "./contract.ts";
import { cancelTest, cancelTestsIn, forgetOldRuns, judge } from "./control.ts";
import { describeRun } from "./describe_run.ts";
import { testKind } from "./kind.ts";
import { queueTest } from "./queue.ts";
import { findTestRun, getTestRun, listTestRuns, screenshot, stepLog } from "./read.ts";
import { sendResult } from "./tell.ts";

export { listTests } from "./catalog.ts";
export { checkTest, liveTestRun, offerTest, queueTest } from "./queue.ts";
export { testResult } from "./read.ts";
export { TEST_RUN } from "./rows.ts";

/** Before the workspace's agents are stopped, one of which may be told the result. */
const BEFORE_SESSIONS = -15;

const tidy = (app: App): void => inBackground(app, "forget old smoke test runs", () => forgetOldRuns(app));

export const smoke: Feature = defineFeature({
  contract: smokeContract,
  handlers: {
    "tests.list"(app, { workspace }, call) {
      followFiles(app, workspace, call);
      return listTests(app, workspace);
    },
    "tests.get"(app, input, call) {
      followFiles(app, input.workspace, call);
      return getTest(app, input);
    },
    "tests.run": async (app, input, call) => describeRun(app, await queueTest(app, input, call)),
    "tests.runs": listTestRuns,
    "tests.getRun": getTestRun,
    "tests.log": stepLog,
    "tests.screenshot": screenshot,
    "tests.cancel": cancelTest,
    "tests.judge": judge,
    "tests.tell": (app, { run }, call) => sendResult(app, findTestRun(app, run, call)),
  },
  start(app) {
    registerRunKind(app, testKind, {
      onEnd(app, run) {
        if (run.state === "cancelled") withdrawRequestOf(app, run);
        tidy(app);
      },
    });
    beforeWorkspaceRemove.add((app, { workspace }) => cancelTestsIn(app, workspace.id), BEFORE_SESSIONS);
  },
  recover: tidy,
});
