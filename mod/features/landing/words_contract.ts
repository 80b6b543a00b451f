// Words about a landing, shared by the daemon, `ys` and the window.
import { counted } from "../../core/text/mod.ts";
import { isRunLive as isLive } from "../runs/contract.ts";
import type { Landing, LandingEntry } from "./contract.ts";

export { isLive };

const MAX_LISTED = 4;

/** "a", "a and b", "a, b, c and 5 more". */
export function listed(names: string[]): string {
  const shown = names.length > MAX_LISTED
    ? [...names.slice(0, MAX_LISTED - 1), `${names.length - MAX_LISTED + 1} more`]
    : names;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}

export function isAgentsToFix({ hold }: LandingEntry): boolean {
  return hold?.reason === "conflict" || hold?.reason === "check";
}

export function headline({ state, base, entries, undo }: Landing): string {
  const count = (stage: LandingEntry["stage"]): number => entries.filter((entry) => entry.stage === stage).length;
  if (undo?.state === "succeeded") return undo.how === "revert" ? `Reverted on ${base}` : `Taken back from ${base}`;
  if (undo && isLive(undo)) return `Taking it back from ${base}`;
  if (state === "queued") return `Waiting to land on ${base}`;
  if (state === "running") return `Landing ${counted(entries.length, "workspace")} on ${base}`;
  if (state === "cancelled") return "Cancelled";
  const outcome = count("landed") > 0 ? `${count("landed")} landed on ${base}` : `Nothing landed on ${base}`;
  return count("held") > 0 ? `${outcome}, ${count("held")} held back` : outcome;
}

export const UNTESTED = "Nothing was tested: the project has no check command.";

/** What there is to say of a workspace besides its stage. */
export function remark({ stage, hold, uncommitted }: LandingEntry, base: string): string {
  if (hold) return hold.message;
  if (stage === "empty") return `${base} has all of it already.`;
  return uncommitted > 0 && stage !== "stopped" ? `Includes ${counted(uncommitted, "uncommitted file")}.` : "";
}
