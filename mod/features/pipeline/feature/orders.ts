// What the person may ask of a feature at rest, and when.
import type { z } from "zod";
import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { riskOf } from "../../risk/mod.ts";
import { isRunLive, runById, runSteps } from "../../runs/mod.ts";
import { changeOf, fingerprintOf } from "../../verify/mod.ts";
import type { Workspace } from "../../workspaces/contract.ts";
import type { pipelineContract } from "../contract.ts";
import { amendInput, workspaceOf } from "../course/job.ts";
import { record } from "../course/records.ts";
import { continueJob } from "../course/stops.ts";
import type { Order, Shortcuts } from "../orders_contract.ts";
import { pipelineSettings } from "../settings.ts";
import { findFeature, replay } from "./read.ts";
import type { FeatureRunRow } from "./script.ts";

export function ordersOf({ implemented, partial, noReview }: Shortcuts): Order[] {
  if (partial && (implemented || noReview)) {
    throw new Failure("Partial work is neither finished nor reviewed; ask for --partial alone.", { code: "usage" });
  }
  return [
    ...noReview ? [{ kind: "no-review", reason: noReview } as const] : [],
    ...implemented ? [{ kind: "implemented" } as const] : [],
    ...partial ? [{ kind: "partial" } as const] : [],
  ];
}

/** Refuses orders that the work in a workspace does not allow. */
export async function checkOrders(app: App, workspace: Workspace, orders: Order[]): Promise<void> {
  const hasWork = (await changeOf(app, workspace)).files.length > 0;
  if (!hasWork && orders.some(({ kind }) => kind !== "no-review")) {
    throw new Failure(`Cannot take the work in "${workspace.name}": no file has changed.`);
  }
  if (!hasWork || !orders.some(({ kind }) => kind === "no-review")) return;
  const { level } = await riskOf(app, workspace);
  if (level !== "low") {
    throw new Failure(`Cannot skip the review: the risk is ${level}, not low; \`ys risk\` says why.`);
  }
}

/** The run as it is now, since it may have moved while the workspace was read. */
function atRest(app: App, id: string): FeatureRunRow {
  const run = runById(app, id) as FeatureRunRow;
  if (isRunLive(run)) throw new Failure("This feature is at work; cancel it first, or wait until it stops.");
  if (run.state === "succeeded") throw new Failure("This feature is finished.");
  return run;
}

export function giveOrders(app: App, id: string, orders: Order[]): void {
  const run = atRest(app, id);
  if (orders.some(({ kind }) => kind === "no-review") && replay(app, run).ledger.round) {
    throw new Failure("Cannot skip the review: this feature has had one, and its findings stand.");
  }
  const at = runSteps(app, id).values().filter(({ state }) => state === "succeeded").toArray().length + 1;
  const limits = pipelineSettings.read(app, run.projectId!);
  app.db.transaction(() => {
    const placed = orders.map((order) => ({ ...order, at, limits }));
    continueJob(app, amendInput(app, run, { orders: [...run.input.orders ?? [], ...placed] }));
    for (const { kind } of orders) record(app, id, "intervention", { what: kind });
  });
}

export async function waiveFinding(
  app: App,
  { feature, round, finding, ground, reason }: z.output<typeof pipelineContract["features.waive"]["input"]>,
): Promise<void> {
  const found = findFeature(app, feature);
  const tree = await fingerprintOf(app, workspaceOf(app, found), { fresh: true });
  const { ledger } = replay(app, atRest(app, found.id));
  if (!ledger.waivable.some((each) => each.round === round && each.id === finding)) {
    throw new Failure("Nothing was waived: that is not an open critical or major finding of the latest review.");
  }
  if (tree !== ledger.round!.tree) {
    throw new Failure("Nothing was waived: the files have changed since that review; let it be reviewed again.");
  }
  giveOrders(app, found.id, [{ kind: "waiver", finding, waiver: { ground, reason } }]);
}
