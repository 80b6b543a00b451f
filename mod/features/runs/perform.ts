import { type App, onceWritable, until } from "../../core/app/mod.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { runTopic, stepById, updateStep } from "./_store.ts";
import type { Run, Step } from "./contract.ts";
import type { SomeEffect, StepContext } from "./kind.ts";

export interface Attempt {
  run: Run;
  step: Step;
  isRepeat: boolean;
  signal: AbortSignal;
}

/** Does a step's effect and records how it went. An effect that finishes despite a cancel counts as done. */
export async function perform(app: App, effect: SomeEffect | undefined, attempt: Attempt): Promise<void> {
  const { step, signal } = attempt;
  let outcome: Partial<Step>;
  try {
    if (!effect) throw new Failure(`This version of Yardsort cannot do "${step.effect}".`);
    let tries = 0;
    const begin = (): unknown => {
      const again = tries++ > 0 && { step: stepById(app, step.id) ?? step, isRepeat: true };
      return effect.perform(app, step.args as never, contextOf(app, { ...attempt, ...again }));
    };
    // A full disk cuts an effect short as a crash does.
    const result = await onceWritable(app, begin);
    outcome = { state: "succeeded", result };
  } catch (error) {
    if (!signal.aborted && !(error instanceof Failure)) app.log.error(`The effect ${step.effect} failed`, error);
    outcome = signal.aborted ? { state: "cancelled" } : { state: "failed", error: messageOf(error) };
  }
  const endedAt = Date.now();
  await onceWritable(app, () => updateStep(app, step, { ...outcome, endedAt }));
}

function contextOf(app: App, { run, step, isRepeat, signal }: Attempt): StepContext {
  let { note } = step;
  return {
    id: step.id,
    run,
    startedAt: step.startedAt,
    isRepeat,
    signal,
    get note(): unknown {
      return note;
    },
    save(value) {
      note = value;
      updateStep(app, step, { note });
    },
    until: (topics, check, timeoutMs = Infinity) =>
      until(app.changes, { topics, signal, deadline: step.startedAt + timeoutMs }, check),
    answer: <Answer>(over = signal) =>
      until(
        app.changes,
        { topics: [runTopic(run.id)], signal: over },
        () => (stepById(app, step.id)?.answer ?? undefined) as Answer | undefined,
      ),
  };
}
