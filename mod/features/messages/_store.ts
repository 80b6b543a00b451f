import type { App } from "../../core/app/mod.ts";
import { theOnly } from "../../core/store/mod.ts";
import { findSession, sessionRow } from "../sessions/mod.ts";
import { hasEnded, progressOf } from "../status/mod.ts";
import type { Message, MessageMode, MessageState } from "./contract.ts";

/**
 * Clients see three more steps as `queued`. `sending`: the keeper has been asked to paste, or is about to be. `pasted`:
 * the text is in, but a dialog opened before Enter. `entering`: the keeper has been asked for that Enter.
 */
export type RowState = MessageState | "sending" | "pasted" | "entering";

export interface MessageRow {
  id: string;
  sessionId: string;
  key: string | null;
  mode: MessageMode;
  sender: string;
  senderSessionId: string | null;
  state: RowState;
  reason: string | null;
  attempt: number;
  terminalId: string | null;
  turn: number | null;
  createdAt: number;
  sentAt: number | null;
  text: string;
}

const PENDING = "state IN ('queued', 'sending', 'pasted', 'entering')";
const MAX_LISTED = 500;

export function isUnderWay(state: RowState): state is "sending" | "pasted" | "entering" {
  return state === "sending" || state === "pasted" || state === "entering";
}

export function countPending(app: App, sessionId: string): number {
  const sql = `SELECT count(*) AS count FROM messages WHERE sessionId = ? AND ${PENDING}`;
  return app.db.get<{ count: number }>(sql, sessionId)!.count;
}

/** In the order they go: one under way, then steering, then follow-ups. */
export function pendingRows(app: App, sessionId: string): Omit<MessageRow, "text">[] {
  return app.db.all(
    `SELECT id, sessionId, key, mode, sender, senderSessionId, state, reason, attempt, terminalId, turn, createdAt, sentAt
     FROM messages WHERE sessionId = ? AND ${PENDING} ORDER BY state = 'queued', mode != 'steer', rowid`,
    sessionId,
  );
}

export function sessionsWithPending(app: App): string[] {
  return app.db.all<{ sessionId: string }>(`SELECT DISTINCT sessionId FROM messages WHERE ${PENDING}`)
    .map(({ sessionId }) => sessionId);
}

/** By id, or the start of it. */
export function findMessage(app: App, reference: string): MessageRow {
  const rows = app.db.all<MessageRow>("SELECT * FROM messages WHERE id >= ?1 AND id < ?1 || 'g' LIMIT 10", reference);
  return theOnly(rows, { noun: "message", reference, listedBy: "ys queue list --all", describe: ({ id }) => id });
}

function toMessage(app: App, row: MessageRow): Message {
  const { id, sessionId, text, mode, state, reason, turn, createdAt, sentAt } = row;
  const session = sessionRow(app, sessionId)!;
  const isOver = hasEnded(session) || session.terminalId !== row.terminalId;
  return {
    id,
    sessionId,
    workspace: session.workspace,
    text,
    mode,
    from: row.sender,
    fromSessionId: row.senderSessionId,
    state: isUnderWay(state) ? "queued" : state,
    reason,
    turn,
    answered: (state === "sent" || state === "delivered") &&
      (isOver || (progressOf(app, session)?.settledAt ?? 0) > sentAt!),
    createdAt,
    sentAt,
  };
}

export function getMessage(app: App, reference: string): Message {
  return toMessage(app, findMessage(app, reference));
}

/** The message that was sent with this key, if any. */
export function messageWithKey(app: App, key: string): Message | undefined {
  const row = app.db.get<MessageRow>("SELECT * FROM messages WHERE key = ?", key);
  return row && toMessage(app, row);
}

export function listMessages(app: App, { session, all }: { session?: string; all: boolean }): Message[] {
  // An unconfirmed message stops being news once a later one has gone in.
  const isOpen = `${PENDING} OR state = 'failed' OR (state = 'sent' AND NOT EXISTS
    (SELECT 1 FROM messages later WHERE later.sessionId = m.sessionId AND later.sentAt > m.sentAt))`;
  return app.db.all<MessageRow>(
    `SELECT * FROM messages m WHERE ${session ? "sessionId = ?1" : "?1 IS NULL"} AND (?2 OR ${isOpen})
     ORDER BY rowid DESC LIMIT ?3`,
    session && findSession(app, session).id,
    all,
    MAX_LISTED,
  ).reverse().map((row) => toMessage(app, row));
}
