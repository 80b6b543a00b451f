import type { App } from "../../core/app/mod.ts";
import { getWorkspace } from "../workspaces/mod.ts";
import { findSession, type SessionRow, sessionRows } from "./_store.ts";
import { optionsOf, sandboxOf, type Session } from "./contract.ts";
import { statusOf } from "./status.ts";

export function toSession(app: App, row: SessionRow): Session {
  const { conversationId: _id, sourceConversationId: _source, stage: _stage, options: _options, ...rest } = row;
  const { terminalId: _terminal, stopRequested: _stop, startedAt: _start, ...shown } = rest;
  return {
    ...shown,
    closed: Boolean(row.closed),
    pinned: Boolean(row.pinned),
    sandbox: sandboxOf(row),
    ownSandbox: JSON.parse(row.options).ownSandbox ?? false,
    ...statusOf(app, row),
  };
}

export function getSession(app: App, reference?: string): Session {
  return toSession(app, findSession(app, reference));
}

export function listSessions(app: App, input: { workspace?: string; include: "live" | "open" | "all" }): Session[] {
  const workspaceId = input.workspace && getWorkspace(app, input.workspace).id;
  return sessionRows(app, input.include, workspaceId).map((row) => toSession(app, row));
}

export function changeSession(
  app: App,
  reference: string,
  changes: Partial<Pick<Session, "title" | "pinned">>,
): Session {
  const { id } = findSession(app, reference);
  app.db.update("sessions", id, changes);
  return getSession(app, id);
}

/** The agents that may be changing a workspace's files now. */
export function listWriters(app: App, { workspace }: { workspace: string }): Session[] {
  return sessionRows(app, "live", getWorkspace(app, workspace).id)
    .filter((row) => row.kind === "agent" && !optionsOf(row).readOnly)
    .map((row) => toSession(app, row));
}
