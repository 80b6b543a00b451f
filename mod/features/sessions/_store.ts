import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { theOnly } from "../../core/store/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import { getWorkspace, namesWorkspace } from "../workspaces/mod.ts";
import type { Session, StatusInfo } from "./contract.ts";

export interface SessionRow extends Omit<Session, keyof StatusInfo | "closed" | "pinned" | "sandbox" | "ownSandbox"> {
  conversationId: string | null;
  /** For a fork, the conversation it copies. */
  sourceConversationId: string | null;
  /** `talked`: it has a history, so its first prompt must not run again. `saved`: its transcript has been seen too. */
  stage: "unstarted" | "started" | "talked" | "saved";
  terminalId: string;
  stopRequested: number;
  closed: number;
  pinned: number;
  /** `LaunchOptions`, as JSON. */
  options: string;
  startedAt: number;
}

const SELECT = "SELECT s.*, w.name AS workspace FROM sessions s JOIN workspaces w ON w.id = s.workspaceId";
const LIVE = "s.state IN ('queued', 'starting', 'running')";
const LISTED = "w.state = 'ready' AND w.projectId IN (SELECT id FROM projects WHERE removedAt IS NULL)";
const FILTERS = { live: LIVE, open: `NOT s.closed AND ${LISTED}`, all: LISTED };

/** It runs, or is going to. */
export function isLive({ state }: Pick<Session, "state">): boolean {
  return state === "queued" || state === "starting" || state === "running";
}

export function sessionRows(app: App, include: keyof typeof FILTERS, workspaceId?: string): SessionRow[] {
  const query = `${SELECT} WHERE ${FILTERS[include]}`;
  return workspaceId === undefined
    ? app.db.all(`${query} ORDER BY s.rowid`)
    : app.db.all(`${query} AND s.workspaceId = ? ORDER BY s.rowid`, workspaceId);
}

export function sessionRow(app: App, id: string): SessionRow | undefined {
  return app.db.get(`${SELECT} WHERE s.id = ?`, id);
}

/** Everything a session started, directly or through its children, oldest first. */
export function descendantsOf(app: App, id: string): SessionRow[] {
  return app.db.all(
    `WITH RECURSIVE below(id) AS (
       SELECT id FROM sessions WHERE parentId = ? UNION SELECT c.id FROM sessions c JOIN below ON c.parentId = below.id)
     ${SELECT} WHERE s.id IN below ORDER BY s.rowid`,
    id,
  );
}

export function sessionInTerminal(app: App, terminalId: string): SessionRow | undefined {
  return app.db.get(`${SELECT} WHERE s.terminalId = ?`, terminalId);
}

/** Finds a session by its id or the start of it, by its workspace, or with no reference as the only one running. */
export function findSession(app: App, reference?: string): SessionRow {
  const describe = (row: SessionRow): string => `${shortId(row.id)} (${row.harness ?? row.kind} in ${row.workspace})`;
  if (reference === undefined) {
    const live = sessionRows(app, "live");
    if (live.length === 1) return live[0]!;
    if (live.length === 0) throw new Failure("No session is running; name one from `ys session list --all`.");
    throw new Failure(`Several sessions are running; name one of: ${live.slice(0, 10).map(describe).join(", ")}.`);
  }
  return sessionRow(app, reference) ??
    theOnly(candidates(app, reference), { noun: "session", reference, listedBy: "ys session list --all", describe });
}

/** Like `findSession`, for what only an agent can take: a workspace stands for its latest agent before any shell. */
export function findAgent(app: App, reference: string): SessionRow {
  const session = findSession(app, reference);
  if (session.kind === "agent" || session.id === reference || !namesWorkspace(app, reference)) return session;
  return sessionRows(app, "all", session.workspaceId).findLast(({ kind }) => kind === "agent") ?? session;
}

function candidates(app: App, reference: string): SessionRow[] {
  if (!namesWorkspace(app, reference)) {
    return app.db.all(`${SELECT} WHERE s.id >= ?1 AND s.id < ?1 || 'g' AND instr(s.id, ?1) = 1 LIMIT 10`, reference);
  }
  // A workspace stands for its running agent, then for anything running, then for the last thing that ran.
  const all = sessionRows(app, "all", getWorkspace(app, reference).id);
  const live = all.filter(isLive);
  return [live.filter(({ kind }) => kind === "agent"), live].find((rows) => rows.length > 0) ?? all.slice(-1);
}

/** The first message an agent was given. */
export function sessionPrompt(app: App, id: string): string | undefined {
  return app.db.get<{ prompt: string }>("SELECT prompt FROM session_prompts WHERE sessionId = ?", id)?.prompt;
}

/** Records the harness's own id for a session's conversation, which changes when the person clears or switches it. */
export function setConversationId(app: App, sessionId: string, conversationId: string): void {
  // It comes from another program, and will be an argument and part of a file's name.
  if (!/^\w[\w.-]{0,127}$/.test(conversationId)) return;
  app.db.run(
    `UPDATE sessions SET conversationId = ?2, stage = iif(conversationId IS NULL, stage, 'talked')
    WHERE id = ?1 AND conversationId IS NOT ?2 AND sourceConversationId IS NOT ?2`,
    sessionId,
    conversationId,
  );
}
