// Who may read a conversation.
import { z } from "zod";
import type { App, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { runById } from "../runs/mod.ts";
import { descendsFrom, findSession, type SessionRow, sessionRow, sessionRows } from "../sessions/mod.ts";
import { projectSection } from "../settings/mod.ts";
import { workspaceRow } from "../workspaces/mod.ts";

export const contextSettings = projectSection({
  key: "context",
  title: "Conversation context",
  schema: z.object({
    share: z.enum(["ask", "on", "off"]).default("ask").meta({
      title: "Let agents read each other's conversations",
      description: "What one agent was told can then reach another agent's provider. It is off until you answer.",
    }),
  }),
});

export function sharesContext(app: App, projectId: string): boolean {
  return contextSettings.read(app, projectId).share === "on";
}

export function projectOfSession(app: App, sessionId: string): string | undefined {
  const session = sessionRow(app, sessionId);
  return session && workspaceRow(app, session.workspaceId).projectId;
}

/** An agent may read its own conversation and those it started, and its project's others while that shares them. */
export function mayRead(app: App, caller: Caller, sessionId: string): boolean {
  if (caller.kind !== "agent" || descendsFrom(app, sessionId, caller)) return true;
  const projectId = projectOfSession(app, sessionId);
  return projectId !== undefined && sharesWith(app, caller, projectId);
}

/** Whether the caller may read all of a project's conversations. */
export function sharesWith(app: App, caller: Caller, projectId: string): boolean {
  if (caller.kind !== "agent" || caller.reachesAll) return true;
  return projectId === projectOfSession(app, caller.sessionId) && sharesContext(app, projectId);
}

/** A run's inputs and results quote conversations, so they are shared as those are, and with the agent that began it. */
export function mayReadRun(app: App, caller: Caller, runId: string): boolean {
  if (caller.kind !== "agent") return true;
  const run = runById<{ caller?: Caller }, unknown>(app, runId);
  const owner = run?.input.caller;
  if (owner?.kind === "agent" && descendsFrom(app, owner.sessionId, caller)) return true;
  return sharesWith(app, caller, run?.projectId ?? "");
}

export function notShared(): Failure {
  return new Failure(
    "Other conversations are not shared with this agent; the person can turn on conversation context for its project.",
    { code: "forbidden" },
  );
}

export function requireSharedSession(app: App, caller: Caller, reference: string): SessionRow {
  const session = findSession(app, reference);
  if (session.kind === "agent" && !mayRead(app, caller, session.id)) throw notShared();
  return session;
}

/** Oldest first. */
export function agentsOf(app: App, workspaceId: string): SessionRow[] {
  return sessionRows(app, "all", workspaceId).filter(({ kind }) => kind === "agent");
}

/** A workspace's task is the first message of its first agent. */
export function mayReadTask(app: App, caller: Caller, workspaceId: string): boolean {
  const sql = "SELECT id FROM sessions WHERE workspaceId = ? AND kind = 'agent' ORDER BY rowid";
  const first = app.db.get<{ id: string }>(sql, workspaceId);
  return !first || mayRead(app, caller, first.id);
}
