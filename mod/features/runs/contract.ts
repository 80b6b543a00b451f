// Runs have no operations of their own: each kind's feature offers them in its own terms.

export type RunState = "queued" | "running" | "succeeded" | "failed" | "cancelled";
export type StepState = "running" | "succeeded" | "failed" | "cancelled";

export interface Run<Input = unknown, Result = unknown> {
  id: string;
  kind: string;
  /** What it is a run of, such as a workflow's id. */
  subject: string | null;
  projectId: string | null;
  workspaceId: string | null;
  /** Runs in one lane go one at a time, oldest first. */
  lane: string | null;
  state: RunState;
  cancelRequested: boolean;
  input: Input;
  result: Result | null;
  error: string | null;
  createdAt: number;
  endedAt: number | null;
}

/** One effect of a run. Its row is written before the effect happens. */
export interface Step<Args = unknown, Result = unknown, Note = unknown> {
  /** Stays the same across restarts, so it serves as the id or key of whatever the step starts or sends. */
  id: string;
  runId: string;
  /** Names the step within its run. */
  key: string;
  effect: string;
  /** It still runs after a cancel. */
  isCleanup: boolean;
  state: StepState;
  args: Args;
  /** What the effect saved while it ran. */
  note: Note | null;
  /** What a person or agent answered, for a step that waits for that. */
  answer: unknown;
  result: Result | null;
  error: string | null;
  startedAt: number;
  endedAt: number | null;
}

export function isRunLive({ state }: Pick<Run, "state">): boolean {
  return state === "queued" || state === "running";
}
