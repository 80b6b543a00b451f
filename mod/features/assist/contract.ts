import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { promptText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export interface Finding {
  kind: "credentials" | "secret" | "tests" | "checks" | "off-task" | "unaccounted";
  by: "local" | "jev";
  /** Never quotes a secret. */
  detail: string;
}

export interface Review {
  /** Only those with a finding. */
  files: { path: string; findings: Finding[] }[];
  /** How many changed files were read. */
  checked: number;
  /** Text files that were too large, or too many. */
  skipped: string[];
  /** How many files Jev is switched on for, and has not judged. */
  unjudged: number;
}

export interface Suggestion {
  harness: string | null;
  /** For each harness that takes one. */
  efforts: Record<string, string>;
}

/** By the proposal's id. */
export type ProposalMarks = Record<string, "repeats" | "contradicts">;

export interface AssistStatus {
  key: { source: "keychain" | "environment"; ending: string } | null;
  model: string;
  /** The settings that are switched on. */
  features: string[];
  /** Why the last request failed, until one succeeds. */
  problem: string | null;
}

export const assistContract = {
  "assist.check": {
    kind: "query",
    summary: "Check a workspace's changes for credentials, secrets, weakened tests and disabled checks",
    access: "anyone",
    input: z.object({ workspace: reference }),
    output: plain<Review>(),
    topics: ["workspaces", "settings", "assist_answers", "assist_key"],
  },
  "assist.suggest": {
    kind: "action",
    summary: "Ask Jev which agent and effort suit a task",
    access: "person",
    input: z.object({ prompt: promptText }),
    output: typed<Suggestion>(),
  },
  "assist.proposals": {
    kind: "query",
    summary: "Mark the memory proposals that Jev reads as repeating or contradicting an approved entry",
    access: "window",
    input: z.object({ project: reference }),
    output: typed<ProposalMarks>(),
    topics: ["memories", "settings", "assist_answers", "assist_key"],
  },
  "assist.status": {
    kind: "query",
    summary: "Say whether Assist has a key, and what is switched on",
    access: "person",
    input: z.object({}),
    output: typed<AssistStatus>(),
    topics: ["settings", "environment", "assist_key", "assist_problem"],
  },
  "assist.setKey": {
    kind: "action",
    summary: "Verify a TypeSafe key and keep it in the keychain",
    access: "person",
    input: z.object({ key: z.string().trim().regex(/^[!-~]{12,500}$/, "must be one word of 12 to 500 characters") }),
    output: typed<AssistStatus>(),
  },
  "assist.removeKey": {
    kind: "action",
    summary: "Remove the TypeSafe key from the keychain",
    access: "person",
    input: z.object({}),
    output: typed<AssistStatus>(),
  },
} as const satisfies Contract;
