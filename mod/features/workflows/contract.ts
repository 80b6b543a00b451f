import { z } from "zod";
import type { Input, Problem } from "../../core/documents/types.ts";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { argumentText, nameText, reference } from "../../core/rpc/schemas.ts";
import { each, plain, type Quote, veiled, veilOf } from "../../core/rpc/veil.ts";
import type { RunState } from "../runs/contract.ts";
import type { EVENT_FIELDS } from "./format/vocabulary.ts";
import type { ActionName, Workflow } from "./model.ts";

export type { ActionName, Workflow, WorkflowStep } from "./model.ts";

export type StepStatus = "pending" | "running" | "waiting" | "succeeded" | "failed" | "skipped" | "cancelled";

/** The `event.*` variables of a run that a trigger queued. */
export type WorkflowEvent = Partial<Record<typeof EVENT_FIELDS[number], string | number>>;

export interface WorkflowEntry {
  id: string;
  name: string;
  description: string | null;
  /** `override` is the person's file in place of a built-in. */
  source: "builtin" | "user" | "override";
  path: string | null;
  isValid: boolean;
  needsUpdate: boolean;
  /** The earlier file with this id, which is the one used. */
  clashesWith: string | null;
  problems: Problem[];
  inputs: Input[];
  context: Workflow["context"] | null;
}

export interface WorkflowFile extends WorkflowEntry {
  text: string;
  workflow: Workflow | null;
}

export interface CheckedText {
  id: string | null;
  problems: Problem[];
  workflow: Workflow | null;
}

export type Decision = "approved" | "rejected" | "changes_requested";

/** Something a step waits for the person to settle. */
export interface PendingRequest {
  id: string;
  step: string;
  kind: "approval" | "questions";
  prompt: string;
  questions: string[];
  /** For `ys`. Only the window is told it, and not once wrong guesses have locked it. */
  code?: string;
}

export interface RunSummary {
  id: string;
  workflow: string;
  name: string;
  workspaceId: string | null;
  /** The workspace's name. */
  workspace: string | null;
  state: RunState;
  error: Quote | null;
  /** The schedule or trigger that queued it. */
  startedBy: string | null;
  waitingOn: string[];
  needsPerson: boolean;
  pullRequests: string[];
  createdAt: number;
  endedAt: number | null;
}

export interface RunStep {
  id: string;
  action: ActionName;
  state: StepStatus;
  /** Above 1 once a route has gone back over it. */
  round: number;
  /** Why it failed or was skipped, or what it waits on. */
  detail: string | null;
  notes: string[];
  outputs: Record<string, string>;
  session: string | null;
  testRun: string | null;
  startedAt: number | null;
  endedAt: number | null;
}

export interface WorkflowRun extends RunSummary {
  /** The file as it was when the run was queued. */
  definition: Workflow;
  inputs: Record<string, string>;
  steps: RunStep[];
  pendingApprovals: PendingRequest[];
  pendingQuestions: PendingRequest[];
  decisions: { step: string; decision: Decision; feedback: string; at: number }[];
  reports: { step: string; title: string; body: string }[];
  artifacts: { step: string; name: string; text: string }[];
}

const fileText = z.string().max(1_000_000, "is too long");
const words = argumentText.trim().max(32_000, "must be at most 32,000 characters");
const someWords = words.min(1, "must not be empty");
const oneWorkflow = z.object({ workflow: reference });
const oneRun = z.object({ run: reference });
/** `request` makes sure that an answer goes to the round that was read. */
const oneRequest = oneRun.extend({
  step: reference,
  request: reference.optional(),
  code: z.string().max(100).optional(),
});
const runFilter = z.object({
  workflow: reference.optional(),
  workspace: reference.optional(),
  live: z.boolean().default(false),
  limit: z.int().min(1).max(1000).default(50),
});
const topics = ["runs", "run_steps", "workflow_requests", "workspaces"];

const summaryVeil = veilOf<RunSummary, "workflow" | "name" | "workspace" | "startedBy" | "waitingOn" | "pullRequests">(
  ({ id, error }, sight) => ({ error: sight.readsRun(id) ? error : null }),
);
const unreadStep = veilOf<RunStep, "session" | "testRun">(() => ({ outputs: {}, detail: null, notes: [] }));
const runVeil = veilOf<WorkflowRun, "definition">((run, sight) =>
  sight.readsRun(run.id) ? run : {
    ...summaryVeil(run, sight),
    steps: each(unreadStep)(run.steps, sight),
    inputs: {},
    pendingApprovals: [],
    pendingQuestions: [],
    decisions: [],
    reports: [],
    artifacts: [],
  }
);

export const workflowsContract = {
  "workflows.list": {
    kind: "query",
    summary: "List the built-in workflows and the person's own",
    access: "anyone",
    input: z.object({}),
    output: plain<{ folder: string; workflows: WorkflowEntry[] }>(),
  },
  "workflows.get": {
    kind: "query",
    summary: "Read a workflow's file, its problems and its parsed form",
    access: "anyone",
    input: oneWorkflow,
    output: plain<WorkflowFile>(),
  },
  "workflows.check": {
    kind: "query",
    summary: "Find the problems in the text of a workflow",
    access: "anyone",
    input: z.object({ text: fileText }),
    output: plain<CheckedText>(),
  },
  "workflows.save": {
    kind: "action",
    summary: "Save a valid workflow in place of the person's file with its id",
    access: "person",
    // With `replacing`, a file that holds anything else is left alone.
    input: z.object({ text: fileText, replacing: fileText.optional() }),
    output: typed<WorkflowFile>(),
  },
  "workflows.copy": {
    kind: "action",
    summary: "Copy a workflow into the person's folder, never over another file",
    access: "person",
    input: oneWorkflow.extend({ as: reference.optional() }),
    output: typed<WorkflowFile>(),
  },
  "workflows.delete": {
    kind: "action",
    summary: "Delete the person's file of a workflow, which brings back a built-in that it replaced",
    access: "person",
    input: oneWorkflow,
    output: typed<WorkflowFile>(),
  },
  "workflows.draft": {
    kind: "action",
    summary: "Have an agent write a workflow from a description; it is checked and not saved",
    access: "person",
    input: z.object({ description: someWords, harness: reference.optional() }),
    output: typed<CheckedText & { text: string }>(),
  },
  "workflows.run": {
    kind: "action",
    summary: "Queue a workflow in a workspace, or in a new one of a project; an agent only in its own or a new one",
    access: "anyone",
    input: oneWorkflow.extend({
      workspace: reference.optional(),
      project: reference.optional(),
      name: nameText.optional(),
      inputs: z.record(z.string(), argumentText.max(200_000, "is too long")).default({}),
      pullRequest: reference.optional(),
    }),
    output: veiled(runVeil),
  },
  "workflows.runs": {
    kind: "query",
    summary: "List workflow runs, newest first",
    access: "anyone",
    input: runFilter,
    output: veiled(each(summaryVeil)),
    topics,
  },
  "workflows.runsInFull": {
    kind: "query",
    summary: "List workflow runs with their steps, decisions, reports and artifacts",
    access: "anyone",
    input: runFilter,
    output: veiled(each(runVeil)),
    topics,
  },
  "workflows.getRun": {
    kind: "query",
    summary: "Read a workflow run with its steps, decisions, reports and artifacts",
    access: "anyone",
    input: oneRun,
    output: veiled(runVeil),
    topics,
  },
  "workflows.cancel": {
    kind: "action",
    summary: "Cancel a workflow run and leave its agents running; an agent only a run it queued",
    access: "anyone",
    input: oneRun,
    output: veiled(runVeil),
  },
  "workflows.continue": {
    kind: "action",
    summary: "Redo a failed run's failed and skipped steps; an agent only a run it queued",
    access: "anyone",
    input: oneRun,
    output: veiled(runVeil),
  },
  "workflows.decide": {
    kind: "action",
    summary: "Decide an approval; outside the window it takes the code that the window shows",
    access: "person",
    input: oneRequest.extend({
      decision: z.enum(["approved", "rejected", "changes_requested"]),
      feedback: words.default(""),
    }),
    output: typed<void>(),
  },
  "workflows.answer": {
    kind: "action",
    summary: "Answer an agent's questions; outside the window it takes the code that the window shows",
    access: "person",
    input: oneRequest.extend({ text: someWords }),
    output: typed<void>(),
  },
  "workflows.ask": {
    kind: "action",
    summary: "As the agent of a clarifying step, put questions to the person",
    access: "anyone",
    input: z.object({ questions: someWords.max(2000, "is too long").array().min(1, "is missing").max(20) }),
    output: plain<{ roundsLeft: number }>(),
  },
  "workflows.summarize": {
    kind: "action",
    summary: "As the agent of a clarifying step, say what was agreed, which ends the step",
    access: "anyone",
    input: z.object({ text: someWords }),
    output: plain<void>(),
  },
} as const satisfies Contract;
