import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { stopTree } from "../../core/process/tree.ts";
import { counted } from "../../core/text/mod.ts";
import type { Project } from "../projects/contract.ts";
import { listWorkspaces, type Removal } from "../workspaces/mod.ts";
import { findSession, isLive, type SessionRow, sessionRows } from "./_store.ts";
import { keeperLink } from "./keeper_link.ts";
import { leaveQueue } from "./queue.ts";
import { whenLaunched } from "./wait.ts";

const GRACE_MS = 3000;

/** Ends a session's whole process tree, or takes it out of the queue. Stopping one that has ended does nothing. */
export async function stopSession(app: App, reference: string): Promise<void> {
  const session = await whenLaunched(app, findSession(app, reference).id);
  if (!session || !isLive(session)) return;
  if (session.state === "queued") return leaveQueue(app, session.id, { stopRequested: true, queueReason: null });
  app.db.update("sessions", session.id, { stopRequested: true });
  await keeperLink(app).stop(session.terminalId);
}

export async function stopSessions(app: App, sessions: SessionRow[]): Promise<void> {
  await Promise.all(sessions.map(({ id }) => stopSession(app, id)));
}

export async function closeSession(app: App, input: { session: string }): Promise<void> {
  const { id } = findSession(app, input.session);
  await stopSession(app, id);
  app.db.update("sessions", id, { closed: true });
}

/** Stops every terminal, and then the keeper. */
export async function stopEverything(app: App): Promise<void> {
  await stopSessions(app, sessionRows(app, "live"));
  await keeperLink(app).retire();
}

/** A removed project's terminals would run on where nobody sees them. */
export async function clearProject(app: App, { project, force }: { project: Project; force: boolean }): Promise<void> {
  const live = listWorkspaces(app, { project: project.id }).flatMap(({ id }) => sessionRows(app, "live", id));
  if (live.length > 0 && !force) {
    const message = `Cannot remove ${project.name}: it has ${counted(live.length, "running terminal")}`;
    throw new Failure(`${message}; stop them, or use --force.`, { code: "needs-confirmation" });
  }
  await stopSessions(app, live);
}

/** Stops a workspace's sessions and, when its folder is to go, what ended ones left running in the background. */
export async function clearWorkspace(app: App, workspaceId: string, how: Removal): Promise<void> {
  await stopSessions(app, sessionRows(app, "live", workspaceId));
  if (how === "forget" || !app.db.get("SELECT 1 FROM sessions WHERE workspaceId = ?", workspaceId)) return;
  await stopStrays(app, `YARDSORT_WORKSPACE_ID=${workspaceId}`);
}

/** Stops the processes outside every terminal that have `marker` in their environment, or descend from `root`. */
export function stopStrays(
  app: App,
  marker: string,
  { root, graceMs = GRACE_MS }: { root?: number; graceMs?: number } = {},
): Promise<void> {
  return stopTree({ root, marker, spared: () => [Deno.pid, keeperLink(app).pid ?? Deno.pid] }, graceMs);
}
