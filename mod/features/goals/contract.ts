import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { argumentText, reference } from "../../core/rpc/schemas.ts";
import { each, NOT_SHARED, type Quote, veiled, veilOf } from "../../core/rpc/veil.ts";

export const MAX_TURNS = 200;
export const MAX_NOTES = 100;

export interface Spending {
  turns: number;
  /** Without those read from a cache, and with those of the agents it started. */
  tokens: number;
  ms: number;
}

export type Budget = Pick<Spending, "turns"> & Partial<Spending>;

/** `blocked`: the agent asked for the person. `paused`: its work was interrupted. `stopped`: someone stopped the goal. */
export type GoalState = "working" | "checking" | "met" | "spent" | "blocked" | "paused" | "stopped" | "failed";

export interface Evidence {
  claim: string;
  /** The tree of the workspace's files when the claim was made. */
  tree: string;
  at: number;
}

export interface WorkingState {
  done: string[];
  failed: string[];
  next: string[];
  evidence: Evidence[];
}

export interface GateRun {
  /** The terminal it ran in. */
  sessionId: string;
  /** Null on a pass. */
  problem: string | null;
  /** The end of what it printed. */
  output: string;
  tree: string;
  at: number;
}

export interface Goal {
  id: string;
  sessionId: string;
  workspaceId: string;
  /** The workspace's name. */
  workspace: string;
  objective: Quote;
  criteria: string[];
  gate: string;
  gateTimeoutMs: number;
  budget: Budget;
  /** As of the last turn's end. */
  used: Spending;
  state: GoalState;
  /** Why it has ended. */
  reason: string | null;
  lastGate: GateRun | null;
  /** Of the working state. An update must name it. */
  revision: number;
  work: WorkingState;
  /** The agent session that set it, if one did. */
  setBy: string | null;
  createdAt: number;
}

export interface GoalDetail extends Goal {
  /** The tree of the files now: evidence for another tree is out of date. */
  tree: string | null;
}

const text = (limit: number): z.ZodString =>
  argumentText.trim().min(1, "must not be empty").max(limit, `must be at most ${limit} characters`);
const notes = text(1000).array().max(MAX_NOTES, `must be at most ${MAX_NOTES} items`);
const positive = z.int().min(1, "must be more than 0");
const budget = z.object({
  turns: positive.max(MAX_TURNS, `must be at most ${MAX_TURNS}`).optional(),
  tokens: positive.optional(),
  ms: positive.optional(),
}).default({});
/** A goal's id or the start of it, a session or a workspace. An agent may leave it out for its own. */
const oneGoal = z.object({ goal: reference.optional() });
const topics = ["goals", "runs", "run_steps", "workspaces"];

const goalVeil = veilOf<Goal, "workspace" | "gate" | "setBy">((goal, sight) => {
  const { sessionId, reason, work, lastGate } = goal;
  if (sight.readsSession(sessionId)) return { ...goal, ...sight.censored(sessionId, { reason, work }) };
  return {
    objective: NOT_SHARED,
    criteria: [],
    reason: null,
    work: { done: [], failed: [], next: [], evidence: [] },
    lastGate: lastGate && { ...lastGate, output: "" },
  };
});
const detailVeil = veilOf<GoalDetail, "tree">(goalVeil);

export const goalsContract = {
  "goals.set": {
    kind: "action",
    summary: "Keep an agent working until a command passes or a budget is spent; an agent only for one it started",
    access: "own-session",
    input: z.object({
      session: reference,
      objective: text(20_000),
      criteria: notes.default([]),
      gate: text(4000),
      gateTimeoutMs: positive.default(15 * 60_000),
      budget,
    }),
    output: veiled(goalVeil),
  },
  "goals.resume": {
    kind: "action",
    summary: "Carry on with a goal that has ended, with larger budgets, an answer, or a fresh conversation",
    access: "anyone",
    input: oneGoal.extend({ budget, answer: text(20_000).optional(), fresh: z.boolean().default(false) }),
    output: veiled(goalVeil),
  },
  "goals.stop": {
    kind: "action",
    summary: "Stop a goal and leave its agent running; an agent only one that it set",
    access: "anyone",
    input: oneGoal,
    output: veiled(goalVeil),
  },
  "goals.note": {
    kind: "action",
    summary: "Add to a goal's working state and replace what is next; refused unless revision is the current one",
    access: "anyone",
    input: oneGoal.extend({
      revision: z.int(),
      done: notes.default([]),
      failed: notes.default([]),
      evidence: notes.default([]),
      next: notes.optional(),
    }),
    output: veiled(goalVeil),
  },
  "goals.block": {
    kind: "action",
    summary: "Say that a goal cannot go on without an answer from whoever set it",
    access: "anyone",
    input: oneGoal.extend({ question: text(2000) }),
    output: veiled(goalVeil),
  },
  "goals.get": {
    kind: "query",
    summary: "Read a goal with its working state; an agent's own by default",
    access: "anyone",
    input: oneGoal,
    output: veiled(detailVeil),
    topics,
  },
  "goals.list": {
    kind: "query",
    summary: "List the latest goal of each session, newest first",
    access: "anyone",
    input: z.object({}),
    output: veiled(each(goalVeil)),
    topics,
  },
} as const satisfies Contract;
