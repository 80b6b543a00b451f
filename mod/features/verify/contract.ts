import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import { inWorkspace } from "../changes/contract.ts";
import type { CheckId } from "../landing/contract.ts";
import type { Approval } from "../settings/contract.ts";

export interface CheckResult {
  name: string;
  group: string;
  command: string;
  /** `known` failed in the baseline too, and still fails; `accepted` and `budget` do not fail the verification. */
  result: "waiting" | "running" | "pass" | "fail" | "known" | "accepted" | "budget" | "cancelled";
  /** Such as "exited with 1". */
  problem: string | null;
  exit: number | null;
  seconds: number | null;
  /** For `landing.output`, once it has started. */
  outputId: CheckId | null;
}

export interface Verification {
  id: string;
  fingerprint: string;
  /**
   * Only `passed` counts. `partial`: the chosen groups passed. `changed`: the files changed while the checks ran.
   * `no-checks`: there was nothing to run.
   */
  state: "running" | "passed" | "partial" | "failed" | "changed" | "cancelled" | "no-checks";
  /** An earlier pass of the same content, so nothing ran. */
  reused: boolean;
  /** Null for all of them. */
  groups: string[] | null;
  checks: CheckResult[];
  /** Edited files that the fingerprint leaves out. With any, a pass is not kept. */
  unseen: string[];
  /** One sentence on how it went. */
  summary: string;
  /** Set when it took longer than `budget-seconds`. */
  overBudget: string | null;
  seconds: number;
  endedAt: number | null;
}

export interface VerifyStatus {
  fingerprint: string;
  /** Where the checks come from; null when there are none. */
  source: string | null;
  checks: { name: string; group: string; command: string }[];
  /** Why the check list cannot be read. */
  problem: string | null;
  /** The request to run these commands, until it is approved. */
  approval: Approval | null;
  /** The full pass of this content. */
  pass: Verification | null;
  /** The workspace's latest run, of whatever content. */
  latest: Verification | null;
}

const TOPICS = ["runs", "run_steps", "verify_passes"];

export const verifyContract = {
  "verify.start": {
    kind: "action",
    summary: "Start a workspace's checks, or return the pass of the same content",
    access: "own-workspace",
    input: inWorkspace.extend({
      groups: reference.array().min(1, "must name a group").max(200).optional(),
      all: z.boolean().default(false),
      reuse: z.boolean().default(true),
    }),
    output: plain<Verification>(),
  },
  "verify.get": {
    kind: "query",
    summary: "Show one verification",
    access: "anyone",
    input: z.object({ id: z.uuid() }),
    output: plain<Verification>(),
    topics: TOPICS,
  },
  "verify.status": {
    kind: "query",
    summary: "Show a workspace's checks, and whether its content has passed them",
    access: "anyone",
    input: inWorkspace,
    output: plain<VerifyStatus>(),
    topics: [...TOPICS, "approvals", "project_settings"],
  },
  "verify.baseline": {
    kind: "action",
    summary: "Write the results of a full verification into the workspace as its baseline; returns the file's path",
    access: "person",
    input: inWorkspace.extend({ id: z.uuid() }),
    output: typed<string>(),
  },
  "verify.cancel": {
    kind: "action",
    summary: "Stop a workspace's checks",
    access: "own-workspace",
    input: inWorkspace,
    output: plain<void>(),
  },
} as const satisfies Contract;
