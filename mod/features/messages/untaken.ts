import { type App, until } from "../../core/app/mod.ts";
import { keeperLink, type SessionRow, sessionRow } from "../sessions/mod.ts";
import { hasEnded, isAtRest, notify, progressOf } from "../status/mod.ts";

/** A first prompt for which an agent that reports its turns begins none becomes a failed message, to be sent again. */
export async function keepIfUntaken(app: App, session: SessionRow, text: string): Promise<void> {
  const isUntaken = (): boolean => {
    const now = sessionRow(app, session.id);
    if (now?.terminalId !== session.terminalId || hasEnded(now)) return false;
    const progress = progressOf(app, now);
    return progress?.outcome === null && !progress.isInTurn && progress.witness !== "silence";
  };
  const wait = (isOver: () => boolean) =>
    until(app.changes, { topics: ["status", "sessions"] }, () => !isUntaken() || isOver() || undefined);
  await wait(() => {
    const progress = progressOf(app, session)!;
    return isAtRest(progress) && progress.quietSince !== null;
  });
  if (!isUntaken()) return;

  // One for each launch, however many daemons look.
  const id = session.terminalId;
  const reason = "The agent began no turn for this prompt.";
  const message = { id, sessionId: session.id, mode: "follow-up", sender: "person", createdAt: Date.now(), text };
  app.db.insert("messages", { ...message, state: "failed", reason }, "IGNORE");
  const title = `${session.workspace}: A prompt was not taken`;
  notify(app, { title, body: reason, tone: "problem", target: { session: session.id }, key: `messages/${id}` });

  // It may only have been slow: a turn that no key and no other message explains is this prompt's.
  await wait(() => false);
  const terminal = keeperLink(app).terminal(session.terminalId);
  if (!terminal || terminal.exit) return;
  app.db.run(
    `UPDATE messages SET state = 'delivered', reason = NULL, terminalId = ?2, sentAt = ?3 WHERE id = ?1
       AND state = 'failed' AND createdAt >= ?4
       AND NOT EXISTS (SELECT 1 FROM messages WHERE terminalId = ?2 AND sentAt IS NOT NULL)`,
    id,
    session.terminalId,
    session.startedAt,
    terminal.signals.lastKey?.at ?? 0,
  );
}
