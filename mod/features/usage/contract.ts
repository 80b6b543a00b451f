import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import type { LimitWindow } from "../transcripts/contract.ts";
import { DEFAULT_DAYS, GROUPINGS } from "./words_contract.ts";

export interface UsageTotals {
  /** The sum of the next four. */
  tokens: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** In dollars, leaving out `unpricedTokens`. */
  cost: number;
  unpricedTokens: number;
  replies: number;
}

export type Grouping = typeof GROUPINGS[number];

export interface UsageRow extends UsageTotals {
  /** A date, a name, or the id of a project, workspace or session. */
  key: string;
  label: string;
  detail: string | null;
}

export interface PlanLimit extends LimitWindow {
  agent: string;
  name: string | null;
  plan: string | null;
  /** When the agent wrote it down. */
  seenAt: number;
}

export interface UsageReport {
  totals: UsageTotals;
  /** Days are in order, empty ones too; other rows are the costliest first. */
  rows: UsageRow[];
  /** Every day, with each agent's share. */
  days: { date: string; agents: Record<string, Pick<UsageTotals, "tokens" | "cost">> }[];
  unpricedModels: string[];
  limits: PlanLimit[];
  prices: { date: string; source: string };
  /** What could not be read. */
  warnings: string[];
}

export interface TreeUse {
  /** Null for Yardsort's own processes. */
  sessionId: string | null;
  label: string;
  workspace: string | null;
  processes: number;
  /** 100 is one whole core. */
  cpuPercent: number;
  memoryBytes: number;
}

export interface MachineUse {
  cores: number;
  totalBytes: number;
  availableBytes: number;
  trees: TreeUse[];
}

export const usageContract = {
  "usage.report": {
    kind: "query",
    summary: "Report tokens and cost over the last days, from the agents' own transcripts",
    access: "anyone",
    input: z.object({
      days: z.int().min(1, "must be at least 1").max(3660, "must be at most 3660").default(DEFAULT_DAYS),
      by: z.enum(GROUPINGS).default("day"),
      /** Where days begin and end; by default as on the daemon's machine. */
      timeZone: z.string().max(100).optional(),
    }),
    output: plain<UsageReport>(),
    topics: ["usage"],
  },
  "usage.total": {
    kind: "query",
    summary: "Add up all the tokens and cost of some sessions, or of a workspace",
    access: "anyone",
    input: z.union([z.object({ sessions: reference.array().max(1000) }), z.object({ workspace: reference })]),
    output: plain<UsageTotals>(),
    topics: ["usage"],
  },
  "usage.machine": {
    kind: "query",
    summary: "Measure the CPU and memory of each terminal's process tree",
    access: "anyone",
    input: z.object({}),
    output: plain<MachineUse>(),
  },
} as const satisfies Contract;
