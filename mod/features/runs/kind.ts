import type { App } from "../../core/app/mod.ts";
import type { Run, RunState, Step } from "./contract.ts";

/** Any effect, whatever its arguments and note. */
export type SomeEffect = Effect<never, unknown, unknown>;

export interface StepRequest {
  key: string;
  effect: string;
  args: unknown;
  isCleanup?: boolean;
}

export interface Ending<Result = unknown> {
  state: Exclude<RunState, "queued" | "running">;
  result?: Result;
  error?: string;
}

/** Asking for a step that exists already does nothing. Ending a run cancels its steps that still run. */
export type Next<Result = unknown> = { start: StepRequest[]; cancel?: string[] } | { end: Ending<Result> };

export interface RunKind<Input = unknown, Result = unknown> {
  name: string;
  effects: SomeEffect[];
  /** Pure: the same rows always give the same answer. After a cancel only cleanup steps are started. */
  next(run: Run<Input>, steps: ReadonlyMap<string, Step>): Next<Result>;
}

/** What an effect is given while it runs. */
export interface StepContext<Note = unknown> {
  readonly id: string;
  readonly run: Run;
  readonly startedAt: number;
  /** An earlier daemon died while doing this step, so some of it may be done. */
  readonly isRepeat: boolean;
  readonly signal: AbortSignal;
  /** What `save` last stored, also by an earlier daemon. */
  readonly note: Note | null;
  save(note: Note): void;
  /**
   * Waits, at no cost, until `check` gives something other than undefined, looking again when a topic changes.
   * `timeoutMs` counts from the step's first start, and ends it with a failure of code `timeout`.
   */
  until<Value>(
    topics: string[],
    check: () => Value | undefined | Promise<Value | undefined>,
    timeoutMs?: number,
  ): Promise<Value>;
  /** Waits for `answerStep`. A `signal` takes the place of the step's own. */
  answer<Answer>(signal?: AbortSignal): Promise<Answer>;
}

/** It must be safe to do again, since a crash or a full disk may cut it short. */
export interface Effect<Args, Result, Note = unknown> {
  readonly name: string;
  /** Arguments and results are stored as JSON. */
  perform(app: App, args: Args, step: StepContext<Note>): Promise<Result> | Result;
}

export function request<Args>(
  effect: Effect<Args, unknown, unknown>,
  key: string,
  args: Args,
  isCleanup = false,
): StepRequest {
  return { key, effect: effect.name, args, isCleanup };
}
