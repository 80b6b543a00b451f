// What a change of status sets off: a line of activity, a guard at the keeper, and news for the person.
import type { App } from "../../core/app/mod.ts";
import { recordFact } from "../activity/mod.ts";
import { optionsOf, type SessionStatus, type StatusInfo } from "../sessions/contract.ts";
import { type SessionRow, withTerminal } from "../sessions/mod.ts";
import type { Tone } from "./contract.ts";
import { notify, withdrawNotice } from "./inbox.ts";
import { hasEnded, progressOf } from "./read.ts";
import { WORK_BURST_MS } from "./reducer.ts";
import { statusSettings } from "./settings.ts";
import { statusWords } from "./words_contract.ts";

interface Change {
  session: SessionRow;
  status: StatusInfo;
  previous: StatusInfo;
}

const TONES: Partial<Record<SessionStatus, Tone>> = {
  "needs-you": "needs-you",
  "failed": "problem",
  "stalled": "problem",
  "limited": "problem",
  "done": "done",
};

export function recordStatus(app: App, { session, status, previous }: Change): void {
  if (status.statusSource === "process" || (status.status === previous.status && status.need === previous.need)) return;
  recordFact(app, session, {
    kind: "status.changed",
    payload: { status: status.status, need: status.need ?? undefined, resetAt: status.resetAt ?? undefined },
    producer: "yardsort",
    method: status.statusSource,
    fidelity: status.isGuess ? "inferred" : "reported",
  });
}

/** The keeper refuses to paste into a dialog that an agent reports to it. Of the others it has to be told. */
export async function guardTerminal(
  app: App,
  { session, status, previous }: Omit<Change, "previous"> & Partial<Change>,
): Promise<void> {
  const needsGuard = ({ need, statusSource }: StatusInfo): boolean => need !== null && statusSource !== "report";
  const isBlocked = needsGuard(status);
  if (previous && needsGuard(previous) === isBlocked) return;
  await withTerminal(app, session, (keeper, id) => keeper.call("guard", { id, isBlocked }));
}

/** A session has one entry in the inbox for its status, which goes when that no longer holds. */
export function replaceStatusNotice(
  app: App,
  session: SessionRow,
  news?: { words: string; tone: Tone; desktop: boolean },
): void {
  const key = `status/${session.id}`;
  withdrawNotice(app, key);
  if (!news) return;
  const { words, ...how } = news;
  notify(app, {
    ...how,
    key,
    title: `${session.workspace}: ${words}`,
    body: session.title,
    target: { session: session.id },
  });
}

export function tellPerson(app: App, { session, status, previous }: Change): void {
  const fields = ["status", "need", "turn"] as const;
  const isNewPrompt = status.promptId !== null && status.promptId !== previous.promptId;
  if (!isNewPrompt && fields.every((field) => status[field] === previous[field])) return;
  const tone = TONES[status.status];
  if (!tone || (tone === "done" && !isWorthTelling(app, session, status, previous))) {
    return replaceStatusNotice(app, session);
  }
  // An agent's children report to it, and the person hears when it is done itself.
  const desktop = tone !== "done" || (app.settings.get(statusSettings).notify_when_done && session.parentId === null);
  replaceStatusNotice(app, session, { words: statusWords(status), tone, desktop });
}

function isWorthTelling(app: App, session: SessionRow, status: StatusInfo, previous: StatusInfo): boolean {
  // Whatever runs it says when the whole job is done.
  if (optionsOf(session).unattended) return false;
  if (hasEnded(session)) return !previous.settled;
  if (status.queuedMessages > 0) return false;
  return !status.isGuess || status.statusSince - (progressOf(app, session)?.turnStartedAt ?? 0) >= WORK_BURST_MS;
}
