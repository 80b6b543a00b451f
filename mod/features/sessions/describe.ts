// How `ys` speaks of a session.
import { fields } from "../../core/cli/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import type { Session } from "./contract.ts";

export const SESSION_HELP = "A session's id or the start of it, or a workspace's name";

export function started(session: Session, verb = "started"): string {
  const { id, state, workspace, title, harness, queueReason } = session;
  return fields(`${state === "queued" ? "queued" : verb} ${shortId(id)}`, {
    workspace,
    [harness ? "agent" : "command"]: harness ?? title,
    waiting: queueReason,
  });
}

export function stateWords({ state, exitCode, queueReason }: Session): string {
  const detail = queueReason ?? exitCode;
  return detail === null ? state : `${state} (${detail})`;
}

export function outcome(session: Session): string {
  const { id, state, status, exitCode, queueReason } = session;
  if (state !== "ended") return `${shortId(id)} is ${state === "running" ? status : stateWords(session)}`;
  return `${shortId(id)} ${exitCode === null ? "left the queue" : `exited with ${exitCode}`}${
    queueReason ? `: ${queueReason}` : ""
  }`;
}

/** What to say when a new agent joins others in one checkout. */
export function sharingWarning({ id, workspace }: Session, writers: Session[]): string | undefined {
  const others = writers.filter((writer) => writer.id !== id).map(({ id, harness }) => `${harness} (${shortId(id)})`);
  if (others.length === 0) return undefined;
  return `This agent shares ${workspace} with ${others.join(", ")}, and they can overwrite each other's changes; ` +
    "`ys workspace new` gives an agent a worktree of its own.";
}
