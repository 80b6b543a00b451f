import { failedWith } from "../../../core/errors/mod.ts";
import { counted } from "../../../core/text/mod.ts";
import { type Effect, type Sequence, type SomeEffect, step } from "../../runs/mod.ts";
import type { Answer, Question, Stop } from "../contract.ts";
import type { Limits } from "../settings.ts";
import type { CallArgs, CallEffect, HandedIn, Mishap } from "./call.ts";
import { record, secondsSince } from "./records.ts";
import { type Pass, stopEffect } from "./stops.ts";

const COUNTED = {
  review_rounds: "review round",
  sessions: "session",
  repairs: "repair",
  flaky_verifications: "flaky verification",
};

const waitEffect: Effect<{ seconds: number }, void> = {
  name: "wait",
  async perform(app, { seconds: planned }, { id, run, startedAt, until }) {
    record(app, run.id, "wait-start", { id, planned });
    await until([], () => undefined, planned * 1000).catch((error) => {
      if (!failedWith(error, "timeout")) throw error;
    });
    record(app, run.id, "wait", { id, planned, seconds: secondsSince(startedAt) });
  },
};

export const COURSE_EFFECTS: SomeEffect[] = [stopEffect, waitEffect];

/**
 * The bookkeeping of a script that is replayed against its steps: it numbers them, counts against the limits, and
 * keeps the person's answers. A failed step ends the run, and is done again when the run is continued.
 */
export class Course {
  readonly answers: Answer[] = [];
  #limits: Limits;
  #steps = 0;
  readonly #used = new Map<keyof typeof COUNTED, number>();
  readonly #beforeStep?: (number: number) => void;

  constructor(limits: Limits, beforeStep?: (number: number) => void) {
    this.#limits = limits;
    this.#beforeStep = beforeStep;
  }

  renew(limits: Limits): void {
    this.#limits = limits;
    this.#used.clear();
  }

  do<Args, Result>(effect: Effect<Args, Result, unknown>, args: Args): Sequence<Result> {
    this.#beforeStep?.(this.#steps + 1);
    return step(effect, `${++this.#steps}-${effect.name}`, args);
  }

  /** Returns once the person has let it go on, with every limit whole again. */
  *stop(stop: Stop): Sequence<Pass> {
    const { limits, ...pass } = yield* this.do(stopEffect, stop);
    this.renew(limits);
    if (pass.answer) this.answers.push(answerAt(stop, pass));
    return pass;
  }

  ask(reason: string, questions: Question[]): Sequence<Pass> {
    return this.stop({ kind: "question", reason, questions });
  }

  halt(problem: string): Sequence<Pass> {
    return this.stop({ kind: "limit", reason: problem.replace(/\.?$/, ".") });
  }

  /** Takes one of something limited, first stopping if none is left. Says whether it stopped. */
  *spend(limit: keyof typeof COUNTED, situation: string): Sequence<boolean> {
    const most = this.#limits[limit];
    const isUsedUp = (this.#used.get(limit) ?? 0) >= most;
    if (isUsedUp) yield* this.halt(`It reached its limit of ${counted(most, COUNTED[limit])}. ${situation}`);
    this.#used.set(limit, (this.#used.get(limit) ?? 0) + 1);
    return isUsedUp;
  }

  refill(limit: keyof typeof COUNTED): void {
    this.#used.delete(limit);
  }

  /** Calls an agent, again after a crash or a stop for time or cost. `args` is asked each time, for new answers. */
  *call<Args, Value>(effect: CallEffect<Args, Value>, args: () => Args & CallArgs): Sequence<HandedIn<Value> | Mishap> {
    for (let retries = 0;;) {
      const result = yield* this.do(effect, args());
      if (result.outcome !== "crashed" && result.outcome !== "capped") return result;
      if (result.outcome === "crashed" && retries < this.#limits.retries) {
        yield* this.do(waitEffect, { seconds: this.#limits.retry_wait_seconds * 2 ** retries++ });
        continue;
      }
      const tries = result.outcome === "crashed" ? `, after ${counted(retries, "retry", "retries")}` : "";
      yield* this.halt(result.problem + tries);
      retries = 0;
    }
  }

  /** Calls a read-only agent. Undefined means that the content changed, so whatever was known of it no longer holds. */
  *consult<Args, Value>(
    effect: CallEffect<Args, Value>,
    args: () => Args & CallArgs,
  ): Sequence<HandedIn<Value> | undefined> {
    while (true) {
      const result = yield* this.call(effect, args);
      if (result.outcome === "handed-in") return result;
      if (result.outcome === "stale") return undefined;
      if (result.outcome === "unusable") yield* this.halt(result.problem);
      else return void (yield* this.halt(`${result.problem}, so its result was discarded. Check that change first`));
    }
  }
}

function answerAt({ questions, reason }: Stop, { answer }: Pass): Answer {
  return { asked: questions?.map(({ question }) => question) ?? [reason], answer };
}
