import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import { inWorkspace, type Replaced } from "../changes/contract.ts";
import type { RunState } from "../runs/contract.ts";

export const landingMethod = z.enum(["merge", "squash", "rebase"]);
export type Method = z.output<typeof landingMethod>;

/** Names the output of one run of the checks. */
export interface CheckId {
  run: string;
  step: string;
}

export interface CheckRun {
  id: CheckId;
  /** The workspaces that were combined with the base; none for the base alone. */
  workspaces: string[];
  state: "running" | "passed" | "failed" | "cancelled";
  /** Such as "npm test exited with 1". */
  problem: string | null;
  startedAt: number;
  endedAt: number | null;
}

/** Why a workspace did not land. */
export interface Hold {
  reason: "conflict" | "check" | "base-failing" | "local-changes" | "refused";
  /** One sentence. */
  message: string;
  files: string[];
  /** The tree whose checks failed. */
  tree?: string;
}

export interface LandingEntry {
  workspaceId: string;
  /** Its name. */
  workspace: string;
  /** `empty`: the base has all of it already. `stopped`: the landing ended first. */
  stage: "waiting" | "combining" | "checking" | "landing" | "landed" | "held" | "empty" | "stopped";
  /** The base's commit once it has landed. */
  commit: string | null;
  /** How many files were uncommitted. They land too. */
  uncommitted: number;
  hold: (Hold & { check: CheckId | null }) | null;
  /** Its agent has been sent the evidence. */
  isSent: boolean;
}

export interface Landing {
  id: string;
  projectId: string;
  base: string;
  method: Method;
  state: RunState;
  error: string | null;
  /** In the order they land. */
  entries: LandingEntry[];
  checks: CheckRun[];
  /** False when the project has no check command. Null until that is known. */
  isTested: boolean | null;
  /** The base's commit before and after, once it has moved. */
  moved: { from: string; to: string } | null;
  /** The latest attempt to take it back. `revert` added a commit, because the base had moved on or been pushed. */
  undo: { state: RunState; how: "reset" | "revert" | null; error: string | null; checks: CheckRun[] } | null;
  createdAt: number;
  endedAt: number | null;
}

const oneLanding = z.object({ landing: reference });
const TOPICS = ["runs", "run_steps", "messages"];

export const landingContract = {
  "landing.start": {
    kind: "action",
    summary: "Queue workspaces to land as they are now; needs `force` for one whose agent is mid-turn",
    access: "person",
    input: z.object({
      workspaces: reference.array().min(1, "must name a workspace").max(100, "must name at most 100"),
      method: landingMethod.optional(),
      force: z.boolean().default(false),
    }),
    output: typed<Landing>(),
  },
  "landing.list": {
    kind: "query",
    summary: "List landings, newest first",
    access: "anyone",
    input: z.object({ project: reference.optional(), limit: z.int().min(1).max(200).default(20) }),
    output: plain<Landing[]>(),
    topics: TOPICS,
  },
  "landing.get": {
    kind: "query",
    summary: "Show one landing",
    access: "anyone",
    input: oneLanding,
    output: plain<Landing>(),
    topics: TOPICS,
  },
  "landing.options": {
    kind: "query",
    summary: "Show a project's usual method and its checks",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<{ method: Method; checks: string[] }>(),
    topics: ["project_settings", "approvals"],
  },
  "landing.output": {
    kind: "query",
    summary: "Read the end of what a run of the checks printed",
    access: "anyone",
    input: z.object({ run: z.uuid(), step: z.uuid() }),
    output: plain<string>(),
  },
  "landing.cancel": {
    kind: "action",
    summary: "Stop a landing, or its undo, unless the base has begun to move",
    access: "person",
    input: oneLanding,
    output: typed<Landing>(),
  },
  "landing.undo": {
    kind: "action",
    summary: "Queue taking a landing back out of its base",
    access: "person",
    input: oneLanding,
    output: typed<Landing>(),
  },
  "landing.sendToAgent": {
    kind: "action",
    summary: "Send the agent of a workspace that was held back the reason and the evidence",
    access: "person",
    input: oneLanding.extend({ workspace: reference }),
    output: typed<{ sessionId: string; workspaceId: string }>(),
  },
  "landing.apply": {
    kind: "action",
    summary: "Put a workspace's changes into the project's own checkout as uncommitted edits, undoably",
    access: "person",
    input: inWorkspace,
    output: typed<Replaced & { localId: string }>(),
  },
} as const satisfies Contract;
