// How a status is said, in the window, in `ys` and in notifications.
import type { Need, SessionStatus, StatusInfo } from "../sessions/status_contract.ts";

const STATUS_WORDS: Record<SessionStatus, string> = {
  "starting": "Starting",
  "working": "Working",
  "needs-you": "Needs you",
  "done": "Done",
  "idle": "Idle",
  "failed": "Failed",
  "stopped": "Stopped",
  "stalled": "Stalled",
  "limited": "Usage limit",
};

const NEED_WORDS: Record<Need, string> = {
  permission: "Needs permission",
  question: "Has a question",
  dialog: "Waiting at a dialog",
};

/** Such as "Needs permission" or "Usage limit until 15:00". */
export function statusWords({ status, need, resetAt }: Pick<StatusInfo, "status" | "need" | "resetAt">): string {
  if (need) return NEED_WORDS[need];
  if (!resetAt) return STATUS_WORDS[status];
  const weekday = new Date(resetAt).toDateString() === new Date().toDateString() ? undefined : "short";
  const time = new Date(resetAt).toLocaleString(undefined, { weekday, hour: "numeric", minute: "2-digit" });
  return `${STATUS_WORDS[status]} until ${time}`;
}

const URGENCY: SessionStatus[] = ["needs-you", "failed", "stalled", "limited", "working", "starting", "done", "idle"];

/** Lower is more pressing. */
function urgency({ status }: Pick<StatusInfo, "status">): number {
  return URGENCY.includes(status) ? URGENCY.indexOf(status) : URGENCY.length;
}

/** The sessions that want the person, in the order to visit them: those that are blocked, then unread ones. */
export function wantingAttention<S extends StatusInfo>(sessions: S[]): S[] {
  return sessions.filter(({ status, unread }) => status === "needs-you" || unread)
    .sort((a, b) => urgency(a) - urgency(b) || a.statusSince - b.statusSince);
}
