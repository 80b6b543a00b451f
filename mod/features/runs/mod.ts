// The one machinery for work that outlives the daemon: rows, a pure function that says what is next, and effects
// recorded before they happen.
import type { Feature } from "../../core/app/mod.ts";
import { listRuns } from "./_store.ts";
import { driver } from "./driver.ts";
import { pruneIfDue, retention } from "./prune.ts";

export { findRun, listRuns, runById, runSteps, runTopic } from "./_store.ts";
export { isRunLive } from "./contract.ts";
export * from "./control.ts";
export { runEnded } from "./driver.ts";
export * from "./kind.ts";
export { pruneRuns } from "./prune.ts";
export * from "./sequence.ts";

export const runs: Feature = {
  operations: {},
  recover(app) {
    for (const kind of retention(app).keys()) pruneIfDue(app, kind);
    // Once every feature has recovered, since effects use them all.
    app.ready.then(() => listRuns(app, { live: true }).reverse().forEach(({ id }) => driver(app).carryOn(id)));
  },
};
