import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { plain } from "../../core/rpc/veil.ts";
import { inWorkspace } from "../changes/contract.ts";

export const riskLevel = z.enum(["low", "medium", "high"]);
export type Level = z.output<typeof riskLevel>;

/** What a level asks of the process. */
export interface Depth {
  /** The groups that rounds before the last may run; null for all. */
  verifyGroups: string[] | null;
  /** `full`: every round reviews everything. `delta`: rounds in between review only what changed. */
  review: "full" | "delta" | "none";
  triage: "full" | "light";
}

export interface Risk extends Depth {
  /** Also picks the model: the `role@level` line of agents.conf. */
  level: Level;
  /** One line each, the highest first. */
  reasons: string[];
  profile: "standard" | "light" | null;
}

export const riskContract = {
  "risk.get": {
    kind: "query",
    summary: "Compute a workspace's risk from its changes, with the rules of its base",
    access: "anyone",
    input: inWorkspace,
    output: plain<Risk>(),
    topics: ["risk_floors"],
  },
  "risk.raise": {
    kind: "action",
    summary: "Raise a workspace's risk for good",
    access: "own-workspace",
    input: inWorkspace.extend({ level: riskLevel }),
    output: plain<Risk>(),
  },
} as const satisfies Contract;
