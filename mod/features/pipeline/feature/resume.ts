// How a feature that has stopped goes on.
import type { App } from "../../../core/app/mod.ts";
import { isRunLive } from "../../runs/mod.ts";
import type { Approval } from "../../settings/contract.ts";
import { readTask } from "../../tasks/mod.ts";
import type { FeatureRequest } from "../contract.ts";
import { recast, withAuthors } from "../course/cast.ts";
import { amendInput, hasWorkspace, workspaceOf } from "../course/job.ts";
import { continueJob, stopOf } from "../course/stops.ts";
import { listJobs } from "../course/summary.ts";
import { briefOfIssue } from "./brief.ts";
import { checkOrders, giveOrders, ordersOf } from "./orders.ts";
import { replay } from "./read.ts";
import type { FeatureRunRow } from "./script.ts";

/** Gives warnings. */
export async function runAgain(app: App, run: FeatureRunRow, request: FeatureRequest): Promise<string[]> {
  const { risk, base } = request;
  const isStopped = !isRunLive(run) && run.state !== "succeeded";
  const isLate = (risk && risk !== run.input.risk) || (base && base !== workspaceOf(app, run).base);
  // The command that started it is also the one that continues it.
  const orders = ordersOf(request).filter(({ kind }) =>
    !run.input.orders?.some((given) => given.kind === kind) || (isStopped && kind !== "no-review")
  );
  if (isStopped) run = await recast(app, run, request);
  if (orders.length > 0) {
    const workspace = workspaceOf(app, run);
    await checkOrders(app, workspace, orders);
    const { authors } = request.implemented && isStopped ? await withAuthors(app, workspace, run.input) : {};
    if (authors) amendInput(app, run, { authors });
    giveOrders(app, run.id, orders);
  } else if (isStopped && stopOf(app, run)?.kind !== "question") continueJob(app, run);
  else if (isStopped && await isAnsweredOnIssue(app, run)) continueJob(app, run, { answer: "", isApproval: false });
  return isLate ? ["This feature had already started, so its base and its risk stay as they were."] : [];
}

async function isAnsweredOnIssue(app: App, run: FeatureRunRow): Promise<boolean> {
  if (!run.input.issue) return false;
  const now = briefOfIssue(await readTask(app, { project: run.projectId!, number: run.input.issue.number }));
  const then = replay(app, run).brief;
  // An outsider may edit their own issue, and that is no answer.
  return JSON.stringify(now.comments) !== JSON.stringify(then.comments) || (now.isTrusted && now.body !== then.body);
}

/** A feature that stopped for the approval of its checks looks again. */
export function continueApproved(app: App, { projectId, state }: Approval): void {
  for (const run of state === "approved" ? listJobs(app, "feature", projectId) : []) {
    if (hasWorkspace(app, run) && stopOf(app, run)?.kind === "approval") continueJob(app, run);
  }
}
