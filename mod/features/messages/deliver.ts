// Moves each session's queue along. Every step is decided from rows, so a new daemon carries on where the last stopped.
import {
  type App,
  type Caller,
  Hook,
  inBackground,
  KeyedQueue,
  onceWritable,
  perApp,
  within,
} from "../../core/app/mod.ts";
import { messageOf } from "../../core/errors/mod.ts";
import { keeperLink, resumeSession, type SessionRow, sessionRow, withTerminal } from "../sessions/mod.ts";
import {
  caughtUp,
  hasEnded,
  isAtRest,
  notePrompt,
  notify,
  progressOf,
  putTurnInThePast,
  showsDialog,
} from "../status/mod.ts";
import { countPending, findMessage, type MessageRow, pendingRows } from "./_store.ts";
import { enterAgainIfStuck } from "./stuck.ts";

type Pending = Omit<MessageRow, "text">;

const WAITS = {
  starting: "The agent is starting.",
  dialog: "The agent has a prompt or dialog open.",
  draft: "You have unsent text in the agent's terminal.",
  turn: "The agent's turn has not ended.",
  limit: "The agent has hit a usage limit.",
  earlier: "An earlier message goes first.",
};

const LISTENER_PATIENCE_MS = 10_000;

/** A follow-up is about to be typed to an agent at rest. It waits for the listeners, for ten seconds at most. */
export const beforeDelivery: Hook<{ session: SessionRow }> = new Hook();

const runtime = perApp(() => ({ queue: new KeyedQueue(), due: new Set<string>() }));

/** Call whenever something happened that may let a message through. */
export function deliverSoon(app: App, sessionId: string): void {
  const { queue, due } = runtime(app);
  if (due.has(sessionId) || countPending(app, sessionId) === 0) return;
  due.add(sessionId);
  inBackground(app, "deliver a message", () =>
    queue.run(sessionId, async () => {
      // A dialog may have opened while no daemon ran, and the news of it is still in the spool.
      await app.ready;
      due.delete(sessionId);
      while (await onceWritable(app, () => advance(app, sessionId)));
    }));
}

/** Takes one step, and says whether another may follow at once. */
async function advance(app: App, sessionId: string): Promise<boolean> {
  await caughtUp(app, sessionId);
  const session = sessionRow(app, sessionId);
  const [next, ...rest] = pendingRows(app, sessionId);
  if (!session || !next) return false;
  if (next.state !== "queued" && (hasEnded(session) || next.terminalId !== session.terminalId)) {
    // It may have gone in just before the end, and must not go twice.
    app.db.update("messages", next.id, { state: "sent", reason: null });
    return true;
  }
  if (hasEnded(session)) return await wake(app, session, next);

  const isInDoubt = next.state === "sending" || next.state === "entering";
  const wait = isInDoubt ? undefined : obstacle(app, session, next) ?? await prepare(app, session, next);
  if (!wait) return await paste(app, session, next.id);
  explain(app, next, wait);
  for (const later of rest) explain(app, later, WAITS.earlier);
  return false;
}

/** Does what takes time before a paste, then looks again. */
async function prepare(app: App, session: SessionRow, message: Pending): Promise<string | undefined> {
  if (message.state === "queued" && !progressOf(app, session)!.isInTurn) {
    const listened = beforeDelivery.run(app, { session }).catch((error) => app.log.error("A listener failed", error));
    await within(LISTENER_PATIENCE_MS, listened);
  }
  const dialog = await unreportedDialog(app, session);
  await caughtUp(app, session.id);
  return dialog ?? obstacle(app, session, message);
}

function obstacle(app: App, session: SessionRow, { mode, state, createdAt }: Pending): string | undefined {
  const progress = progressOf(app, session);
  if (session.state !== "running" || !progress || progress.phase === "starting") return WAITS.starting;
  // What is pasted into an agent that is being stopped would be lost.
  if (session.stopRequested) return WAITS.starting;
  if (progress.phase === "needs-you") return WAITS.dialog;
  if (keeperLink(app).terminal(session.terminalId)?.signals.hasDraft) return WAITS.draft;
  if (state === "pasted") return undefined;
  if (mode === "steer") return progress.dueUntil === null ? undefined : WAITS.turn;
  if (!isAtRest(progress)) return WAITS.turn;
  if (progress.phase !== "limited") return undefined;
  // With no time to wait for, only a message written in full view of the limit is tried.
  return (progress.resetAt ? Date.now() < progress.resetAt : createdAt <= progress.since) ? WAITS.limit : undefined;
}

/** The status of an agent that reports nothing lags its screen by seconds. */
async function unreportedDialog(app: App, session: SessionRow): Promise<string | undefined> {
  const { witness, isGuess } = progressOf(app, session) ?? {};
  const isKnown = witness === "report" || (witness === "hook" && !isGuess);
  return !isKnown && await showsDialog(app, session) ? WAITS.dialog : undefined;
}

function explain(app: App, message: Pending, reason: string): void {
  if (message.reason === reason) return;
  app.db.run("UPDATE messages SET reason = ? WHERE id = ? AND state = ?", reason, message.id, message.state);
}

async function paste(app: App, session: SessionRow, id: string): Promise<boolean> {
  const before = findMessage(app, id);
  if (before.state === "cancelled") return true;
  if (before.state === "queued" || before.state === "pasted") {
    putTurnInThePast(app, session.id);
    app.db.update("messages", id, {
      state: before.state === "queued" ? "sending" : "entering",
      attempt: before.attempt + 1,
      terminalId: session.terminalId,
      sentAt: Date.now(),
    });
  }
  const { state, attempt, text, sentAt } = findMessage(app, id);
  const request = { text: state === "sending" ? text : "", key: `${id}/${attempt}`, unlessBusy: true };
  const outcome = await withTerminal(app, session, (keeper, id) => keeper.call("paste", { id, ...request }));
  if (outcome === undefined) return false;
  if (outcome === "entered") {
    await notePrompt(app, session, sentAt!);
    app.db.update("messages", id, { state: "sent", reason: null, turn: null });
    confirmDelivery(app, session);
    enterAgainIfStuck(app, session, id);
    return true;
  }
  const isIn = outcome === "pasted" || state === "entering";
  app.db.update("messages", id, isIn ? { state: "pasted" } : { state: "queued", sentAt: null });
  // The signal that made the keeper hold back is on its way, and brings us here again.
  return false;
}

/** A message is delivered when the agent itself says that a turn began, or that it took a prompt, after it went in. */
export function confirmDelivery(app: App, session: SessionRow, promptTakenAt?: number): void {
  const progress = progressOf(app, session);
  if (!progress || (progress.witness === "silence" && promptTakenAt === undefined)) return;
  app.db.run(
    `UPDATE messages SET state = 'delivered', turn = ?1 WHERE id = (
       SELECT id FROM messages WHERE sessionId = ?2 AND terminalId = ?3 AND state = 'sent' AND sentAt <= ?4
         AND sentAt >= ?5 ORDER BY sentAt DESC LIMIT 1)`,
    progress.turn,
    session.id,
    session.terminalId,
    promptTakenAt ?? progress.turnStartedAt,
    // One that the agent came to rest without answering did not begin this turn.
    progress.isInTurn ? progress.settledAt ?? 0 : 0,
  );
}

/** A message written after the end resumes the conversation. One left over from before must not undo a stop. */
async function wake(app: App, session: SessionRow, message: Pending): Promise<boolean> {
  try {
    if (message.createdAt <= session.endedAt!) throw new Error("The session ended before this could be sent.");
    explain(app, message, WAITS.starting);
    const caller: Caller = message.senderSessionId
      ? { kind: "agent", sessionId: message.senderSessionId }
      : { kind: "person" };
    await resumeSession(app, session.id, { caller });
  } catch (error) {
    app.db.update("messages", message.id, { state: "failed", reason: messageOf(error) });
    if (!session.stopRequested) {
      const title = `${session.workspace}: A message was not sent`;
      const key = `messages/${session.terminalId}`;
      notify(app, { title, body: messageOf(error), tone: "problem", target: { session: session.id }, key });
    }
  }
  return true;
}
