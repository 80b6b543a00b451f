import type { HarnessDefinition } from "./definition.ts";

const NAMES = [
  "prompt",
  "model",
  "effort",
  "session_id",
  "new_session_id",
  "context",
  "workspace",
  "worktree",
  "branch",
] as const;
const PLACEHOLDER = new RegExp(`\\{(${NAMES.join("|")})\\}`, "g");
type Placeholder = typeof NAMES[number];

export type Values = Partial<Record<Placeholder, string | null>>;
export type Continuation = "fresh" | "resume" | "fork";

/** Linux takes 128 KiB in one argument; Windows takes 32,767 characters in all. */
const MAX_PROMPT_ARGUMENT_BYTES = Deno.build.os === "windows" ? 24_000 : 100_000;

/** OpenCode passes through its home screen on the way to a conversation. A prompt entered there begins a new one. */
export const SPLASHES: ReadonlyMap<string | null, string> = new Map([["opencode", 'Ask anything… "']]);

/**
 * Fills a group of arguments in one pass, so a value that looks like a placeholder stays as it is. A group with a
 * placeholder that has no value is dropped whole.
 */
export function fill(group: string[], values: Values): string[] {
  let isComplete = true;
  const filled = group.map((argument) =>
    argument.replace(PLACEHOLDER, (_match, name: Placeholder) => values[name] || (isComplete = false, ""))
  );
  return isComplete ? filled : [];
}

export interface Invocation {
  args: string[];
  /** The first message, when it is to be pasted instead of being an argument. */
  paste?: { text: string; quietMs: number; splash?: string };
}

/** The arguments of one launch. `extra` are Yardsort's own, such as hooks, and go before the prompt. */
export function invocation(
  harness: HarnessDefinition,
  values: Values,
  { continuation = "fresh", extra = [] }: { continuation?: Continuation; extra?: string[] } = {},
): Invocation {
  const { prompt } = values;
  const carriesPrompt = (group: string[]): boolean =>
    group.join().includes("{prompt}") && fill(group, values).length > 0;
  // Two agents lose a prompt that comes beside a resume flag, so there it is always pasted.
  const isPasted = prompt && (
    harness.prompt_transport === "stdin" || continuation !== "fresh" ||
    ![harness.base_args, harness.prompt_args].some(carriesPrompt) ||
    new TextEncoder().encode(prompt).length > MAX_PROMPT_ARGUMENT_BYTES
  );
  const auto = harness.auto_mode ? harness.auto_args : [];
  const choices = [harness.model_args, harness.effort_args];
  const groups = continuation === "fresh"
    ? [auto, ...choices, harness.session_id_mode === "assigned" ? harness.session_args : [], harness.context_args]
    : [
      ...choices,
      continuation === "resume" ? harness.resume_args : harness.fork_args,
      harness.resume_context_args,
      auto,
    ];
  const before = [harness.base_args, ...groups].flatMap((group) => fill(group, values));
  const args = [...before, ...extra, ...(prompt && !isPasted ? fill(harness.prompt_args, values) : [])];
  if (!isPasted) return { args };
  const splash = continuation !== "fresh" && SPLASHES.get(harness.id);
  return { args, paste: { text: prompt, quietMs: harness.stdin_ready_ms, ...splash && { splash } } };
}

/**
 * The arguments and input of a one-shot run. A prompt too long for an argument goes to standard input if the program
 * reads that, and otherwise loses its middle.
 */
export function writeInvocation(
  { write_args, write_reads_stdin }: HarnessDefinition,
  values: Values & { prompt: string },
): { args: string[]; stdin?: string } {
  const argsWith = (prompt: string): string[] => fill(write_args, { ...values, prompt });
  const { prompt } = values;
  if (!write_args.some((argument) => argument.includes("{prompt}"))) return { args: argsWith(prompt), stdin: prompt };
  const bytes = new TextEncoder().encode(prompt);
  if (bytes.length <= MAX_PROMPT_ARGUMENT_BYTES) return { args: argsWith(prompt) };
  if (write_reads_stdin) return { args: argsWith("Do as the text that comes with this message says."), stdin: prompt };
  const half = MAX_PROMPT_ARGUMENT_BYTES / 2 - 50;
  const ends = [bytes.subarray(0, half), bytes.subarray(-half)].map((end) => new TextDecoder().decode(end));
  return { args: argsWith(ends.join("\n\n[The middle of this text was too long to include.]\n\n")) };
}
