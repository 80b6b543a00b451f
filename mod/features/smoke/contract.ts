import { z } from "zod";
import type { Input, Problem } from "../../core/documents/types.ts";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { argumentText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import type { Approval } from "../settings/contract.ts";
import type { ActionName, Phase, SmokeTest } from "./model.ts";

export type { Phase } from "./model.ts";

export type Verdict = "passed" | "failed" | "refused" | "cancelled" | "errored";
export type TestRunState = "awaiting_approval" | "queued" | "running" | Verdict;
export type TestStepState = "pending" | "running" | "waiting" | "passed" | "failed" | "skipped" | "cancelled";
export type Stream = "stdout" | "stderr";

export interface TestEntry {
  id: string;
  name: string;
  description: string | null;
  path: string;
  runnable: boolean;
  usesBrowser: boolean;
  /** It has a manual step. */
  needsPerson: boolean;
  /** This very content is approved. */
  isApproved: boolean;
  needsUpdate: boolean;
  /** The earlier file with this id, which is the one used. */
  clashesWith: string | null;
  problems: Problem[];
  inputs: Input[];
}

export interface TestFile extends TestEntry {
  text: string;
  test: SmokeTest | null;
}

export interface TestRunSummary {
  id: string;
  test: string;
  name: string;
  projectId: string;
  workspaceId: string | null;
  /** The workspace's name. */
  workspace: string | null;
  state: TestRunState;
  /** Why it did not pass. */
  error: string | null;
  /** The workflow, schedule or trigger that queued it. */
  startedBy: string | null;
  needsPerson: boolean;
  createdAt: number;
  endedAt: number | null;
}

export interface TestRunStep {
  id: string;
  phase: Phase;
  action: ActionName;
  /** What it does, in words. */
  does: string;
  /** How it differs from the file last approved, while the run awaits approval. */
  change: "new" | "changed" | null;
  state: TestStepState;
  /** Why it did not pass. */
  problems: string[];
  /** A manual step's question, once it is asked. */
  prompt: string | null;
  outputs: Record<string, string>;
  screenshots: string[];
  startedAt: number | null;
  endedAt: number | null;
}

export interface TestRun extends TestRunSummary {
  inputs: Record<string, string>;
  /** What the person has yet to decide on. */
  approval: Approval | null;
  port: number | null;
  steps: TestRunStep[];
  /** What `ys test wait` prints, and an agent is sent. */
  report: string;
}

export interface StepLog {
  step: string;
  path: string;
  text: string;
  /** Its start is left out. */
  isCut: boolean;
  outputs: Record<string, string>;
}

const oneRun = z.object({ run: reference });
const oneTest = z.object({ workspace: reference, test: reference });
const topics = ["runs", "run_steps", "workspaces"];

export const smokeContract = {
  "tests.list": {
    kind: "query",
    summary: "List a workspace's smoke tests",
    access: "anyone",
    input: z.object({ workspace: reference }),
    output: plain<TestEntry[]>(),
    topics: ["approvals"],
  },
  "tests.get": {
    kind: "query",
    summary: "Read a smoke test's file, its problems and its parsed form",
    access: "anyone",
    input: oneTest,
    output: plain<TestFile>(),
    topics: ["approvals"],
  },
  "tests.run": {
    kind: "action",
    summary: "Queue a smoke test; a new or changed file waits for the person's approval",
    access: "own-workspace",
    input: oneTest.extend({ inputs: z.record(z.string(), argumentText.max(32_000, "is too long")).default({}) }),
    output: plain<TestRun>(),
  },
  "tests.runs": {
    kind: "query",
    summary: "List smoke test runs, newest first; for an agent, those of its own workspaces",
    access: "anyone",
    input: z.object({
      test: reference.optional(),
      project: reference.optional(),
      workspace: reference.optional(),
      live: z.boolean().default(false),
      limit: z.int().min(1).max(1000).default(50),
    }),
    output: plain<TestRunSummary[]>(),
    topics,
  },
  "tests.getRun": {
    kind: "query",
    summary: "Read a smoke test run with its steps; an agent that watches its own run is not also sent the result",
    access: "anyone",
    input: oneRun,
    output: plain<TestRun>(),
    topics: ["workspaces"],
  },
  "tests.log": {
    kind: "query",
    summary: "Read a step's output; by default that of the first failed step, else the last",
    access: "anyone",
    input: oneRun.extend({
      step: reference.optional(),
      stream: z.enum(["stdout", "stderr"]).default("stdout"),
      lastBytes: z.int().min(0).optional(),
    }),
    output: plain<StepLog>(),
  },
  "tests.screenshot": {
    kind: "query",
    summary: "Read a screenshot of a run, as PNG",
    access: "person",
    input: oneRun.extend({ name: reference }),
    output: typed<{ bytes: Uint8Array }>(),
  },
  "tests.cancel": {
    kind: "action",
    summary: "Cancel a smoke test run, which still tears down",
    access: "anyone",
    input: oneRun,
    output: plain<TestRun>(),
  },
  "tests.judge": {
    kind: "action",
    summary: "Pass or fail a manual step",
    access: "window",
    input: oneRun.extend({ step: reference, passes: z.boolean(), note: argumentText.trim().max(4000).default("") }),
    output: typed<void>(),
  },
  "tests.tell": {
    kind: "action",
    summary: "Send a finished run's result to the workspace's agent",
    access: "person",
    input: oneRun,
    output: typed<{ session: string }>(),
  },
} as const satisfies Contract;
