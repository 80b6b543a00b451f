// How `ys` speaks of a session.
import { type Cli, fields } from "../../core/cli/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import type { Session } from "./contract.ts";

export const SESSION_HELP = "A session's id or the start of it, or a workspace's name";

/** A session's id, for a command that only an agent can take: a workspace stands for its latest, not for a shell. */
export async function agentNamed(cli: Cli, reference: string): Promise<string> {
  const { id, kind, workspaceId } = await cli.call("sessions.get", { session: cli.place(reference) });
  if (kind === "agent" || id.startsWith(reference)) return id;
  const sessions = await cli.call("sessions.list", { workspace: workspaceId, include: "all" });
  return sessions.findLast(({ kind }) => kind === "agent")?.id ?? id;
}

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
