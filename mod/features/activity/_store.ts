import type { App } from "../../core/app/mod.ts";
import { findSession, type SessionRow } from "../sessions/mod.ts";
import { getWorkspace } from "../workspaces/mod.ts";
import { MAX_EVENTS } from "./contract.ts";
import type { ActivityEvent, Fact, Source } from "./event_contract.ts";
import { announceEvidence } from "./evidence.ts";
import { pruneAfter } from "./retention.ts";
import { activitySettings } from "./settings.ts";

/** Keeps a fact. False if it was already kept. It never throws: a broken record must not stop an agent. */
export function recordFact(
  app: App,
  session: Pick<SessionRow, "id" | "workspaceId" | "terminalId">,
  { kind, payload, at = Date.now(), key = crypto.randomUUID(), ...source }: Fact & Source,
): boolean {
  if (!app.settings.get(activitySettings).record_lifecycle) return true;
  try {
    const kept = app.db.get<{ sequence: number }>(
      `INSERT OR IGNORE INTO activity
         (id, workspaceId, sessionId, runId, occurredAt, receivedAt, kind, producer, method, fidelity, payload)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING sequence`,
      `${session.id}/${key}`,
      session.workspaceId,
      session.id,
      session.terminalId,
      Math.round(at),
      Date.now(),
      kind,
      source.producer,
      source.method,
      source.fidelity,
      JSON.stringify(payload),
    );
    if (!kept) return false;
    announceEvidence(app, session.workspaceId, { kind, payload });
    pruneAfter(app, kept.sequence);
    return true;
  } catch (error) {
    app.log.error("Cannot record activity", error);
    return true;
  }
}

/** The key of the last fact kept of a session by this method. */
export function lastKey(app: App, sessionId: string, method: string): string | undefined {
  const sql = "SELECT id FROM activity WHERE sessionId = ? AND method = ? ORDER BY occurredAt DESC, sequence DESC";
  return app.db.get<{ id: string }>(sql, sessionId, method)?.id.slice(`${sessionId}/`.length);
}

export interface ActivityFilter {
  workspace?: string;
  session?: string;
  after?: [number, number];
  limit?: number;
}

/** Newest first; with `after`, oldest first. */
export function listActivity(
  app: App,
  { workspace, session, after, limit = MAX_EVENTS }: ActivityFilter,
): ActivityEvent[] {
  const conditions = Object.entries({
    "workspaceId = ?": workspace && [getWorkspace(app, workspace).id],
    "sessionId = ?": session && [findSession(app, session).id],
    "(occurredAt, sequence) > (?, ?)": after,
  }).filter(([, values]) => values);
  const order = after ? "ASC" : "DESC";
  return app.db.all<Omit<ActivityEvent, "payload"> & { payload: string }>(
    `SELECT *, 1 AS schemaVersion, 'metadata' AS privacy FROM activity
     WHERE ${conditions.map(([sql]) => sql).join(" AND ") || "true"}
     ORDER BY occurredAt ${order}, sequence ${order} LIMIT ?`,
    ...conditions.flatMap<string | number>(([, values]) => values!),
    Math.min(limit, MAX_EVENTS),
  ).map((row) => ({ ...row, payload: JSON.parse(row.payload) }));
}
