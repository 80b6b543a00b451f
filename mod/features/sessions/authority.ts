import type { App, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { isOpenedForPerson, lineage } from "../../core/process/ancestry.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { getWorkspace } from "../workspaces/mod.ts";
import { findSession, type SessionRow, sessionRow } from "./_store.ts";
import { sandboxOf } from "./contract.ts";
import { keeperLink } from "./keeper_link.ts";

type Agent = Extract<Caller, { kind: "agent" }>;
type Terminal = Pick<SessionRow, "id" | "kind" | "parentId" | "pid" | "options">;

/** Drafts, checks and git hooks run what agents wrote. They are agents with no session, so nothing is their own. */
const DAEMONS_CHILD: Agent = { kind: "agent", sessionId: "daemon" };

/** A shell or program has an agent's limits when an agent started it, or when it is sandboxed. */
function isAgents(terminal: Terminal): boolean {
  return terminal.kind === "agent" || terminal.parentId !== null || sandboxOf(terminal) !== null;
}

/**
 * Says who a process speaks for. The terminal it descends from decides, so clearing the environment changes nothing;
 * the session it claims counts only for a process that has left every terminal.
 */
export function identifyCaller(app: App, pid: number, claimedSessionId?: string): Caller {
  const origin = originOf(app, pid);
  if (origin === "daemon") return DAEMONS_CHILD;
  if (origin && isAgents(origin)) return { kind: "agent", sessionId: origin.id };
  const claimed = claimedSessionId && sessionRow(app, claimedSessionId);
  return claimed ? { kind: "agent", sessionId: claimed.id } : { kind: "person" };
}

/** The keeper may be the daemon's child, and the daemon a terminal's, so the nearest of them counts. */
function originOf(app: App, pid: number): Terminal | "daemon" | undefined {
  const running = app.db.all<Terminal>("SELECT id, kind, parentId, pid, options FROM sessions WHERE state = 'running'");
  const byPid = new Map(running.map((terminal) => [terminal.pid, terminal]));
  for (const relative of lineage(pid)) {
    if (byPid.has(relative)) return byPid.get(relative);
    if (relative === keeperLink(app).pid || isOpenedForPerson(relative)) return undefined;
    if (relative === Deno.pid) return "daemon";
  }
}

/** Whether a session is the agent's own, or one it started directly or through its children. */
export function descendsFrom(app: App, sessionId: string | null, agent: Agent): boolean {
  if (agent.reachesAll) return true;
  while (sessionId !== null && sessionId !== agent.sessionId) sessionId = sessionRow(app, sessionId)?.parentId ?? null;
  return sessionId !== null;
}

export function requireOwnSession(app: App, agent: Agent, reference: string): SessionRow {
  const session = findSession(app, reference);
  if (descendsFrom(app, session.id, agent)) return session;
  throw new Failure("An agent may act only on its own session and those it started; ask the person to do this.", {
    code: "forbidden",
  });
}

/** Whether the agent works in the workspace, or made it, itself or through its children. */
export function isOwnWorkspace(
  app: App,
  agent: Agent,
  { id, parentSessionId }: Pick<Workspace, "id" | "parentSessionId">,
): boolean {
  return sessionRow(app, agent.sessionId)?.workspaceId === id || descendsFrom(app, parentSessionId, agent);
}

export function requireOwnWorkspace(app: App, agent: Agent, reference: string): Workspace {
  const workspace = getWorkspace(app, reference);
  if (isOwnWorkspace(app, agent, workspace)) return workspace;
  throw new Failure("An agent may act only on its own workspace and those it made; ask the person to do this.", {
    code: "forbidden",
  });
}
