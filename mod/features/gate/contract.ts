import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export type Impact = "none" | "minor" | "major" | "breaking";
export type ReviewVerdict = "PASS" | "PASS_WITH_MINOR_FINDINGS" | "CHANGES_REQUIRED";

/** Why the person must approve. Landing runs the checks itself, so `unverified` alone does not hold it back. */
export interface Reason {
  kind: "protected" | "rules" | "unreviewed" | "findings" | "impact" | "concern" | "unverified";
  text: string;
}

export interface GateReview {
  reviewer: string;
  round: number;
  verdict: ReviewVerdict;
  impact: Impact;
}

export interface Gate {
  /** `off`: the base has no guardrails file and no feature run made the work. `open`: nothing needs approval. */
  state: "off" | "open" | "needs-approval" | "approved";
  /** The highest class among the changed paths. */
  level: "none" | "sensitive" | "protected";
  reasons: Reason[];
  protectedPaths: string[];
  sensitivePaths: string[];
  /** The latest complete review of exactly this change. */
  review: GateReview | null;
  /** Null when there are no checks. */
  verified: boolean | null;
  fingerprint: string;
  /** Names this change and the kinds of reason, for `gate.approve`. */
  token: string;
  /** For showing the change. */
  projectId: string;
  from: string;
  to: string;
  files: number;
}

const subject = z.union([
  z.object({ workspace: reference }),
  z.object({ project: reference, number: z.int().positive() }),
]);
export type Subject = z.output<typeof subject>;

export const gateContract = {
  "gate.get": {
    kind: "query",
    summary: "Say whether a workspace or pull request needs the person's approval to merge, and why",
    access: "anyone",
    input: subject,
    /** Null for a watched pull request that the gate does not apply to, which spares fetching it. */
    output: plain<Gate | null>(),
    topics: ["gated_work", "gate_reviews", "gate_approvals", "verify_passes", "approvals", "project_settings"],
  },
  "gate.approve": {
    kind: "action",
    summary: "Approve the merge of exactly the change that the window has shown",
    access: "window",
    input: z.object({ subject, token: reference }),
    output: typed<void>(),
  },
  "gate.revoke": {
    kind: "action",
    summary: "Take the approval of a merge back",
    access: "person",
    input: subject,
    output: typed<void>(),
  },
} as const satisfies Contract;
