import type { App } from "../../core/app/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import type { SessionStatus, StatusInfo } from "../sessions/contract.ts";
import { asItEnded, isLive, keeperLink, type SessionRow, sessionRow } from "../sessions/mod.ts";
import { type Tracked, trackedOf } from "./_store.ts";
import { reportName } from "./claims.ts";
import { isAtRest, type Progress } from "./reducer.ts";

const TEXT_LENGTH = 300;

let countQueued = (_app: App, _sessionId: string): number => 0;

/** The message queue builds on status, and says here how many messages wait. */
export function provideQueueLength(count: typeof countQueued): void {
  countQueued = count;
}

export function hasEnded(session: Pick<SessionRow, "state">): boolean {
  return !isLive(session);
}

/** The progress of a session's current launch. */
export function progressOf(app: App, session: SessionRow): Progress | undefined {
  const tracked = trackedOf(app, session.id);
  return tracked?.terminalId === session.terminalId ? tracked.progress : undefined;
}

export function readStatus(app: App, row: SessionRow): StatusInfo {
  const session = asItEnded(app, row);
  const tracked = trackedOf(app, session.id);
  const progress = progressOf(app, session);
  const queuedMessages = session.kind === "agent" ? countQueued(app, session.id) : 0;
  const base: StatusInfo = {
    status: "starting",
    statusSince: session.endedAt ?? session.startedAt,
    statusSource: "process",
    isGuess: false,
    need: null,
    statusText: null,
    promptId: null,
    resetAt: null,
    turn: tracked?.progress.turn ?? 0,
    settled: false,
    settledAt: tracked?.progress.settledAt ?? null,
    queuedMessages,
    unread: app.db.get("SELECT 1 FROM inbox WHERE sessionId = ? AND readAt IS NULL", session.id) !== undefined,
    markedDone: tracked !== undefined && tracked.markedDoneAt === tracked.progress.turn,
  };
  if (hasEnded(session)) {
    return { ...base, status: finalStatus(session), settled: queuedMessages === 0, settledAt: session.endedAt };
  }
  if (session.state !== "running") return { ...base, statusText: session.queueReason ?? null };
  const signals = keeperLink(app).terminal(session.terminalId)?.signals;
  if (session.kind !== "agent") {
    const isBusy = session.kind === "program" && Boolean(signals?.busySince);
    const settled = session.kind === "shell" && !signals?.busySince;
    return { ...base, status: isBusy ? "working" : "idle", statusSource: "silence", isGuess: true, settled };
  }
  if (!progress) return base;
  const status = liveStatus(progress);
  const report = signals?.report;
  const message = report && reportName(report) === tracked!.seen.report && report.message;
  return {
    ...base,
    status,
    statusSince: progress.since,
    statusSource: status === "starting" ? "process" : progress.isGuess ? "silence" : progress.witness,
    isGuess: progress.isGuess,
    need: progress.need,
    statusText: message ? oneLine(message, TEXT_LENGTH) : null,
    promptId: promptId(tracked!),
    resetAt: progress.resetAt,
    settled: isAtRest(progress) && queuedMessages === 0,
  };
}

function finalStatus({ state, stopRequested, exitCode }: SessionRow): SessionStatus {
  if (state === "interrupted" || stopRequested) return "stopped";
  return exitCode === 0 ? "done" : "failed";
}

function liveStatus({ phase, isStalled, dueUntil, outcome }: Progress): SessionStatus {
  if (isStalled) return "stalled";
  if (dueUntil === null || phase === "needs-you") return phase;
  return outcome === null ? "starting" : "working";
}

function promptId({ terminalId, progress, answered }: Tracked): string | null {
  const isAnswerable = progress.need === "permission" && !progress.isGuess && answered !== progress.since;
  return isAnswerable ? `${terminalId}/${progress.since}` : null;
}

/** A moment in a session's life: a time, or a turn that must have begun. */
interface Mark {
  since?: number;
  turn?: number;
}

/**
 * Whether a session is at rest now, and came to rest at or after `since`, having begun `turn`. It reads rows, so the
 * answer is the same after a restart. One that has ended or is gone has settled, unless a message is about to resume it.
 */
export function hasSettled(app: App, sessionId: string, { since = 0, turn = 0 }: Mark = {}): boolean {
  const session = sessionRow(app, sessionId);
  if (!session) return true;
  const status = readStatus(app, session);
  return status.settled && (hasEnded(session) || ((status.settledAt ?? 0) >= since && status.turn >= turn));
}
