import { type App, until } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { ensureDataFolder } from "../../core/profile/mod.ts";
import { encoded, listRuns, runById, type RunFilter, runSteps, runTopic, updateRun, updateStep } from "./_store.ts";
import { isRunLive, type Run } from "./contract.ts";
import { driver, runEnded } from "./driver.ts";
import type { RunKind } from "./kind.ts";
import { retention } from "./prune.ts";

interface Upkeep<Input, Result> {
  /** How long a run is kept after its end. */
  keptDays?: number;
  onEnd?(app: App, run: Run<Input, Result>): unknown;
}

/** Call it in the feature's `start`. */
export function registerRunKind<Input, Result>(
  app: App,
  kind: RunKind<Input, Result>,
  { keptDays, onEnd }: Upkeep<Input, Result> = {},
): void {
  driver(app).kinds.set(kind.name, kind as RunKind);
  if (keptDays) retention(app).set(kind.name, { days: keptDays, dueAt: 0 });
  if (onEnd) runEnded.add((app, run) => run.kind === kind.name && onEnd(app, run as Run<Input, Result>));
}

export type NewRun<Input> =
  & { input: Input }
  & Partial<Pick<Run, "id" | "subject" | "projectId" | "workspaceId" | "lane">>;

/** Records a run and sets it going. Starting an id that exists returns that run. */
export function startRun<Input, Result>(
  app: App,
  kind: RunKind<Input, Result>,
  run: NewRun<Input>,
): Run<Input, Result> {
  const id = run.id ?? crypto.randomUUID();
  app.db.insert("runs", encoded({ ...run, id, kind: kind.name, state: "queued", createdAt: Date.now() }), "IGNORE");
  driver(app).advance(id);
  return runById(app, id)!;
}

/** Its steps are told to stop and its cleanup steps run. Does nothing to a run that has ended. */
export function cancelRun(app: App, id: string): void {
  const run = runById(app, id);
  if (!run || !isRunLive(run)) return;
  updateRun(app, id, { cancelRequested: true });
  driver(app).advance(id);
}

/** Cancels every live run that matches, and gives their ids. */
export function cancelRuns(app: App, filter: RunFilter): string[] {
  const ids = listRuns(app, { ...filter, live: true }).map(({ id }) => id);
  for (const id of ids) cancelRun(app, id);
  return ids;
}

/** Takes up an ended run again, forgetting its steps that did not succeed and those named in `redo`. */
export function continueRun(app: App, id: string, redo: string[] = []): void {
  if (isRunLive(runById(app, id)!)) throw new Failure("Cannot continue a run that is still going.");
  app.db.transaction(() => {
    for (const step of runSteps(app, id).values()) {
      if (step.state !== "succeeded" || redo.includes(step.key)) {
        app.db.run("DELETE FROM run_steps WHERE id = ?", step.id);
      }
    }
    updateRun(app, id, { state: "queued", cancelRequested: false, result: null, error: null, endedAt: null });
  });
  driver(app).advance(id);
}

/** Answers a step that waits in `answer()`. Only the first answer counts. */
export function answerStep(app: App, runId: string, key: string, answer: NonNullable<unknown>): void {
  const step = runSteps(app, runId).get(key);
  if (step?.state !== "running" || step.answer !== null) throw new Failure(`"${key}" is not waiting for an answer.`);
  updateStep(app, step, { answer });
}

export function whenRunEnds<Input, Result>(app: App, id: string, signal?: AbortSignal): Promise<Run<Input, Result>> {
  return until(app.changes, { topics: [runTopic(id)], signal }, () => {
    const run = runById<Input, Result>(app, id);
    if (!run) throw new Failure("The run no longer exists.", { code: "not-found" });
    return isRunLive(run) ? undefined : run;
  });
}

/** An owner-only folder for a run's logs and files, removed with the run. */
export function runFolder(app: App, id: string): string {
  return ensureDataFolder(app.profile, "runs", id);
}
