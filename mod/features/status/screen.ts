// The two things read off a screen: an open dialog that the agent does not report, and a usage limit.
import { parseDuration } from "../../core/text/mod.ts";
import type { Claim } from "./reducer.ts";

const DIALOG_LINES = 14;
const PROMPT_LINES = 2;
const LIMIT_LINES = 10;

const CHOICE_LIST = /^[\s│┃]*[❯›●>→]\s*(\d\.\s*)?(yes|no, |trust|allow|approve|update now)\b/i;
const OTHER_CHOICE = /^[\s│┃○]*(\d\.\s+\S|(yes|no)\b)/i;
const KEY_PROMPTS = [
  /[[(]y(es)?[/,|]no?([/,|][\w?]+)*[\])]|\(y\)es\/\(n\)o/i,
  /\b(enter|return|any key)\b.{0,12}\b(confirm|continue|allow|approve|accept|select)s?\b/i,
  /^[\s│┃]*(skip|reject|deny|cancel)\b.{0,30}\((esc|n)\b[\w ]*\)[\s│┃]*$/i,
  /\b(password|passphrase)\b.*:\s*$/i,
];
const LIMIT = /^[^\w>›❯]*(error: )?(you['’]ve (hit|reached) your [\w -]{0,30}limit|(claude )?usage limit reached)/i;
const USER_MESSAGE = /^\s*[>›❯] \S/;

function lastLines(text: string, count: number): string[] {
  return text.split("\n").filter((line) => /[\p{L}\p{N}>]/u.test(line)).slice(-count);
}

export function dialogOnScreen(text: string): Claim | undefined {
  const lines = lastLines(text, DIALOG_LINES);
  const hasChoices = lines.some((line, index) =>
    CHOICE_LIST.test(line) && [lines[index - 1], lines[index + 1]].some((other) => OTHER_CHOICE.test(other ?? ""))
  );
  const asksForKey = lines.slice(-PROMPT_LINES).some((line) => KEY_PROMPTS.some((prompt) => prompt.test(line)));
  return hasChoices || asksForKey ? { phase: "needs-you", need: "dialog" } : undefined;
}

/** A limit counts only if nothing was said after it, so that an old one further up is not taken for news. */
export function limitOnScreen(text: string, now: number): Claim | undefined {
  const lines = lastLines(text, LIMIT_LINES);
  const index = lines.findLastIndex((line) => LIMIT.test(line));
  if (index < 0) return undefined;
  const later = lines.slice(index + 1);
  if (later.some((line) => /^\s*[●•⏺] /.test(line)) || later.filter((line) => USER_MESSAGE.test(line)).length > 1) {
    return undefined;
  }
  return { phase: "limited", resetAt: resetTime(lines.slice(index, index + 3).join(" "), now) };
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const RESET_AT =
  /(?:resets?|try again)(?: at| on)?\s+(?:([a-z]{3})[a-z]*\s+(\d{1,2})\w*,?\s+(?:\d{4},?\s+)?(?:at\s+)?)?(\d{1,2})(?::(\d\d))?\s*([ap])m(?:\s*\(([\w/+-]+)\))?/i;
const RESET_IN = /(?:resets?|try again) in ((?:~?\d+\s*[dhms][a-z]*,?\s*)+)/i;
const MINUTE_MS = 60_000;

/** Reads "resets 3pm (Europe/Oslo)", "try again at Jan 5th, 2027 3:45 PM" or "try again in 2 hours 5 minutes". */
export function resetTime(text: string, now: number): number | null {
  const wait = RESET_IN.exec(text)?.[1]?.toLowerCase();
  if (wait) {
    return [...wait.matchAll(/(\d+)\s*([dhms])/g)].reduce((at, [, n, unit]) => at + parseDuration(n! + unit!), now);
  }
  const [, monthName, day, hour, minute = "0", half, zone = Temporal.Now.timeZoneId()] = RESET_AT.exec(text) ?? [];
  if (!hour) return null;
  try {
    const date = monthName ? { month: MONTHS.indexOf(monthName.toLowerCase()) + 1, day: Number(day) } : {};
    const time = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone).startOfDay()
      .with({ ...date, hour: Number(hour) % 12 + (/p/i.test(half!) ? 12 : 0), minute: Number(minute) });
    const isPast = time.epochMilliseconds + MINUTE_MS <= now;
    if (isPast) return time.add(monthName ? { years: 1 } : { days: 1 }).epochMilliseconds;
    // Seconds are not shown, so a limit that names this very minute has not reset until the minute is over.
    return time.epochMilliseconds + (time.epochMilliseconds <= now ? MINUTE_MS : 0);
  } catch {
    return null;
  }
}
