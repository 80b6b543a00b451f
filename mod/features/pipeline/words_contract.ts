// How features and plans are said, in the window and in `ys`.
import { formatCost, formatTokens } from "../usage/words_contract.ts";
import type { UsageTotals } from "../usage/contract.ts";
import type { Completion, DecidedFinding, JobSummary, Question, Stop } from "./contract.ts";
import type { Waiver } from "./orders_contract.ts";

export const DECISIONS: Record<NonNullable<DecidedFinding["decision"]>, string> = {
  FIX_NOW: "Fix now",
  DEFER: "Deferred",
  ACCEPT: "Accepted",
  ADOPT: "Adopted",
  REJECT: "Rejected",
  ESCALATE: "Escalated",
  WAIVE: "Waived",
};

const CRITERION_STATES: Record<Completion["criteria"][number]["status"], string> = {
  met: "Met",
  not_met: "Not met",
  not_applicable: "Not applicable",
  pending: "Pending",
};

/** One with no evidence has had no record yet. */
export function criterionState({ status, evidence }: Completion["criteria"][number]): string {
  return evidence ? CRITERION_STATES[status] : "Open";
}

export const QUEUE_CONF = ".agents/queue.conf";

export const queueState = (isRunning: boolean): string => `The queue is ${isRunning ? "" : "not "}running.`;

const FIXES = { fixed: "Fixed", refuted: "Refuted", not_reproduced: "Not reproduced", not_executable: "Not tried" };

export const GROUNDS: Record<Waiver["ground"], string> = {
  "not-applicable": "It does not apply",
  "risk-accepted": "The risk is accepted",
};

export function isBlocker({ severity }: Pick<DecidedFinding, "severity">): boolean {
  return severity === "critical" || severity === "major";
}

export function needsDecision({ kind }: Stop): boolean {
  return kind === "question" || kind === "approval";
}

/** Why a finding stands as it does. */
export function groundsOf({ waiver, fix, rationale }: DecidedFinding): string | undefined {
  return waiver ? `${GROUNDS[waiver.ground]}: ${waiver.reason}` : fix?.evidence ?? rationale;
}

export function standingOf({ decision, fix, waiver }: DecidedFinding): string {
  if (waiver) return decision === "WAIVE" ? DECISIONS.WAIVE : "Waiver lapsed";
  return fix ? FIXES[fix.result] : decision ? DECISIONS[decision] : "Undecided";
}

export function exitCodeOf({ stop, state }: Pick<JobSummary, "stop"> & Partial<JobSummary>): number {
  if (state === "cancelled") return 130;
  return !stop ? 0 : needsDecision(stop) ? 3 : 1;
}

export function questionText({ question, options, recommendation }: Question): string {
  return [question, ...options.map((option) => `  - ${option}`), recommendation && `  Recommended: ${recommendation}`]
    .filter(Boolean).join("\n");
}

export function usageText(usage: UsageTotals | null, isPartial = false): string {
  return usage ? `${isPartial ? "≥ " : ""}${formatTokens(usage.tokens)}, ${formatCost(usage)}` : "unknown";
}
