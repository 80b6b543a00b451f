import { type App, Hook, onceWritable, perApp } from "../../core/app/mod.ts";
import { messageOf } from "../../core/errors/mod.ts";
import { encoded, headOfLane, runById, runSteps, runTopic, stepById, updateRun } from "./_store.ts";
import { isRunLive, type Run, type Step } from "./contract.ts";
import type { Ending, Next, RunKind, StepRequest } from "./kind.ts";
import { perform } from "./perform.ts";
import { pruneIfDue } from "./prune.ts";

export const runEnded: Hook<Run> = new Hook();

/** Moves runs on: asks each one's kind what is next, records that, and only then does it. */
class Driver {
  readonly kinds: Map<string, RunKind> = new Map();
  readonly #app: App;
  /** The steps this daemon is doing, by id. A running step that is not here was begun by an earlier daemon. */
  readonly #performing = new Map<string, AbortController>();
  readonly #holds = new Map<string, Disposable>();

  constructor(app: App) {
    this.#app = app;
  }

  /** As `advance`, where nobody is waiting to hear of a failure. */
  carryOn(id: string): void {
    onceWritable(this.#app, () => this.advance(id)).catch((error) =>
      this.#app.log.error("Cannot move a run on", error)
    );
  }

  advance(id: string): void {
    const run = runById(this.#app, id);
    if (!run || !isRunLive(run)) return this.#letGo(id);
    this.#holds.getOrInsertComputed(id, () => this.#app.idle.hold());
    if (run.state === "queued") {
      if (run.cancelRequested) return this.#end(run, { state: "cancelled" });
      if (run.lane !== null && headOfLane(this.#app, run.lane) !== id) return;
      updateRun(this.#app, id, { state: run.state = "running" });
    }

    const steps = runSteps(this.#app, id);
    const next = this.#ask(run, steps);
    const isAllowed = ({ isCleanup }: Pick<StepRequest, "isCleanup">): boolean => !run.cancelRequested || !!isCleanup;
    const running = [...steps.values()].filter(({ state }) => state === "running");
    for (const step of running) {
      const isWanted = "start" in next && isAllowed(step) && !next.cancel?.includes(step.key);
      // An interrupted step is entered even to be cancelled, so that it can undo what it had begun.
      if (!this.#performing.has(step.id)) this.#perform(run, step, true);
      if (!isWanted) this.#performing.get(step.id)?.abort();
    }

    const fresh = "start" in next ? next.start.filter((wanted) => !steps.has(wanted.key) && isAllowed(wanted)) : [];
    for (const wanted of fresh) this.#perform(run, this.#record(run, wanted), false);
    if (running.length + fresh.length > 0) return;
    const stuck: Ending = run.cancelRequested
      ? { state: "cancelled" }
      : { state: "failed", error: "No step can start." };
    this.#end(run, "end" in next ? next.end : stuck);
  }

  #ask(run: Run, steps: Map<string, Step>): Next {
    try {
      const kind = this.kinds.get(run.kind);
      return kind?.next(run, steps) ?? { end: { state: "failed", error: `This version has no "${run.kind}" runs.` } };
    } catch (error) {
      this.#app.log.error(`Cannot decide the next step of a ${run.kind} run`, error);
      return { end: { state: "failed", error: messageOf(error) } };
    }
  }

  #record(run: Run, { key, effect, args, isCleanup = false }: StepRequest): Step {
    const id = crypto.randomUUID();
    const step = { id, runId: run.id, key, effect, args, isCleanup, state: "running", startedAt: Date.now() };
    this.#app.db.insert("run_steps", encoded(step));
    this.#app.changes.announce(runTopic(run.id));
    return stepById(this.#app, id)!;
  }

  #perform(run: Run, step: Step, isRepeat: boolean): void {
    const abort = new AbortController();
    this.#performing.set(step.id, abort);
    const effect = this.kinds.get(run.kind)?.effects.find(({ name }) => name === step.effect);
    // Not at once: the caller may be inside a transaction, and the row must be committed before the effect begins.
    Promise.resolve()
      .then(() =>
        stepById(this.#app, step.id) && perform(this.#app, effect, { run, step, isRepeat, signal: abort.signal })
      )
      .then(() => {
        this.#performing.delete(step.id);
        this.carryOn(run.id);
      })
      .catch((error) => this.#app.log.error(`Cannot record a step of a ${run.kind} run`, error));
  }

  #end(run: Run, { state, result, error }: Ending): void {
    updateRun(this.#app, run.id, { state, result, error: error ?? null, endedAt: Date.now() });
    runEnded.notify(this.#app, runById(this.#app, run.id)!);
    pruneIfDue(this.#app, run.kind);
    const following = run.lane !== null && headOfLane(this.#app, run.lane);
    if (following) this.carryOn(following);
    this.#letGo(run.id);
  }

  #letGo(id: string): void {
    this.#holds.get(id)?.[Symbol.dispose]();
    this.#holds.delete(id);
  }
}

export const driver: (app: App) => Driver = perApp((app) => new Driver(app));
