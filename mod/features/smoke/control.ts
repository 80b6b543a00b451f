import type { App, Call } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { answerStep, cancelRun, cancelRuns, isRunLive, pruneRuns, runSteps, whenRunEnds } from "../runs/mod.ts";
import type { TestRun } from "./contract.ts";
import { describeRun, stepsOf } from "./describe_run.ts";
import { findTestRun } from "./read.ts";
import { maskerOf } from "./report.ts";
import { type Judgement, TEST_RUN } from "./rows.ts";
import { testSettings } from "./settings.ts";
import { verdictOf } from "./verdict.ts";

const DAY_MS = 86_400_000;

export function judge(app: App, input: { run: string; step: string } & Judgement, call: Call): void {
  const run = findTestRun(app, input.run, call);
  if (!stepsOf(run, runSteps(app, run.id)).some(({ id, state }) => id === input.step && state === "waiting")) {
    throw new Failure(`"${input.step}" is not waiting for your check.`);
  }
  answerStep(app, run.id, input.step, { passes: input.passes, note: maskerOf(app, run.projectId!).text(input.note) });
}

export function cancelTest(app: App, input: { run: string }, call: Call): TestRun {
  const run = findTestRun(app, input.run, call);
  if (!isRunLive(run)) throw new Failure(`Cannot cancel this run: it has ended, as ${verdictOf(run)}.`);
  cancelRun(app, run.id);
  return describeRun(app, findTestRun(app, run.id, call));
}

/** Waits for their teardown, which needs the workspace's folder. */
export async function cancelTestsIn(app: App, workspaceId: string): Promise<void> {
  await Promise.all(cancelRuns(app, { kind: TEST_RUN, workspaceId }).map((id) => whenRunEnds(app, id)));
}

export async function forgetOldRuns(app: App): Promise<void> {
  const sql = "SELECT DISTINCT projectId FROM runs WHERE kind = ?";
  for (const { projectId } of app.db.all<{ projectId: string }>(sql, TEST_RUN)) {
    await pruneRuns(app, TEST_RUN, {
      projectId,
      before: Date.now() - testSettings.read(app, projectId).keep_days * DAY_MS,
    });
  }
}
