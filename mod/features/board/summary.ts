import { oneLine } from "../../core/text/mod.ts";
import type { Session } from "../sessions/contract.ts";
import { statusWords } from "../status/words_contract.ts";
import type { Step } from "../transcripts/contract.ts";

const LENGTH = 160;
/** A shorter first sentence, such as "Done.", says too little alone. */
const SHORTEST_SENTENCE = 12;

/** What a session is doing, from its status and the last thing in its transcript. */
export function summarize(session: Session, lastStep?: Step): string {
  const { status, statusText, exitCode, queueReason, state } = session;
  if (status === "working") return oneLine(statusText ?? describeStep(lastStep) ?? "Working", LENGTH);
  if (status === "done" || status === "idle" || status === "stopped") {
    const said = lastStep?.type === "assistant" ? gist(lastStep.text) : statusText;
    return oneLine(state === "interrupted" ? "Interrupted" : said ?? statusWords(session), LENGTH);
  }
  if (status === "needs-you" && statusText) return oneLine(statusText, LENGTH);
  const reason = statusText ?? queueReason ?? (exitCode ? `exit code ${exitCode}` : null);
  return oneLine(`${state === "queued" ? "Queued" : statusWords(session)}${reason ? `: ${reason}` : ""}`, LENGTH);
}

function describeStep(step?: Step): string | undefined {
  if (step?.type === "tool") return `${step.name} ${step.detail}`;
  return step?.type === "assistant" ? gist(step.text) : undefined;
}

/** The question that an answer ends with, or else its first sentence. */
function gist(answer: string): string {
  const plain = answer.replace(/^[ \t]*(#+|[-*>])\s+|\*\*|`+/gm, "").trim();
  const sentences = plain.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/).filter(Boolean);
  if (/[?？]$/.test(plain)) return sentences.at(-1)!;
  return (sentences[0]?.length ?? 0) < SHORTEST_SENTENCE ? plain : sentences[0]!;
}
