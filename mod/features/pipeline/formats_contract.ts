// What agents hand in. These are the shapes; rules.ts has what must hold between their parts.
import { z } from "zod";
import { riskLevel } from "../risk/contract.ts";
import type { Waiver } from "./orders_contract.ts";

export const text = z.string().trim().min(1, "must not be blank").max(8000, "must be at most 8000 characters");
export const texts = text.array().max(100).default([]);

export const questions = z.object({ question: text, options: texts, recommendation: text.nullish() })
  .array().max(20).default([]);
export type Question = z.output<typeof questions>[number];

export const completionFormat = z.object({
  status: z.enum(["complete", "awaiting_evidence", "partial", "blocked"]),
  clarification: text.nullish(),
  questions,
  criteria: z.object({
    id: text.nullish(),
    criterion: text,
    status: z.enum(["met", "not_met", "not_applicable", "pending"]),
    evidence: text,
    gate: z.enum(["implementation", "pr_ci", "owner_approval", "post_merge"]).default("implementation"),
  }).array().max(200).default([]),
  remaining: texts,
  summary: texts,
  manual_steps: texts,
  handoff: text.nullish(),
  risk: riskLevel.nullish(),
  checks: z.object({
    finding_id: text,
    result: z.enum(["fixed", "refuted", "not_reproduced", "not_executable"]),
    evidence: text,
  }).array().max(100).default([]),
});
export type Completion = z.output<typeof completionFormat>;

export const reviewFormat = z.object({
  verdict: z.enum(["PASS", "PASS_WITH_MINOR_FINDINGS", "CHANGES_REQUIRED"]),
  findings: z.object({
    severity: z.enum(["critical", "major", "minor", "suggestion"]),
    title: text,
    evidence: text,
    impact: text,
    recommendation: text,
    previous: z.object({
      round: z.int(),
      id: text,
      relation: z.enum(["unresolved", "worsened"]),
      reason: text.nullish(),
    }).nullish(),
  }).array().max(100),
  limitations: z.union([z.string().max(8000), texts]).nullish(),
  architecture_impact: z.object({
    level: z.enum(["none", "minor", "major", "breaking"]),
    rationale: text,
    checked_against: texts,
  }),
  unverified_criteria: z.object({ criterion: text, reason: text }).array().max(200).default([]),
});
type HandedReview = z.output<typeof reviewFormat>;

/** Ids, such as M1 and MIN2, are given by the daemon and count within a round. */
export type Finding = HandedReview["findings"][number] & { id: string; round: number };
export type Review = Omit<HandedReview, "findings"> & { findings: Finding[] };

export const triageFormat = z.object({
  decisions: z.object({
    finding_id: text,
    decision: z.enum(["FIX_NOW", "DEFER", "ACCEPT"]),
    rationale: text,
    followup: z.object({
      title: text,
      recommended_action: text,
      acceptance_criteria: text.array().min(1, "must not be empty").max(50),
    }).nullish(),
  }).array().max(100),
});
export type Decision = z.output<typeof triageFormat>["decisions"][number];

export interface DecidedFinding extends Finding {
  /** A plan's findings are adopted, rejected, deferred or escalated instead. */
  decision?: Decision["decision"] | "ADOPT" | "REJECT" | "ESCALATE" | "WAIVE";
  rationale?: string;
  followup?: Decision["followup"];
  /** It was decided in a light triage, which does not hold once the risk is high. */
  isLight?: boolean;
  /** The address of the issue that a deferred finding became. */
  issue?: string;
  /** What the agent that was to fix it reported. */
  fix?: Omit<Completion["checks"][number], "finding_id">;
  /** The person's. It has lapsed unless the decision is WAIVE. */
  waiver?: Waiver;
}

export const analysisFormat = z.object({
  summary: text,
  conclusions: z.object({ title: text, observation: text, proposal: text, features: texts }).array().max(20),
});
export type Conclusions = z.output<typeof analysisFormat>;
