import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { argumentText, nameText, reference } from "../../core/rpc/schemas.ts";
import { each, NOT_SHARED, plain, type Quote, type Veil, veiled, veilOf } from "../../core/rpc/veil.ts";
import { agentChoice } from "../harnesses/contract.ts";
import { type Level, riskLevel } from "../risk/contract.ts";
import type { StepState } from "../runs/contract.ts";
import type { UsageTotals } from "../usage/contract.ts";
import { type Completion, type Conclusions, type DecidedFinding, type Question } from "./formats_contract.ts";
import { reasonText, shortcuts, waiverGround } from "./orders_contract.ts";
import { queueContract } from "./queue_contract.ts";

export type { Completion, DecidedFinding, Question };

/** Why a run will not go on by itself. A `limit` or an `error` needs no decision, only to be continued. */
export interface Stop {
  kind: "question" | "approval" | "limit" | "error";
  reason: string;
  questions?: Question[];
  /** What an approval would be of. */
  subject?: { fingerprint: string; tree: string; paths: string[] };
}

/** The person's reply at a stop. */
export interface Answer {
  asked: string[];
  answer: string;
}

/** What features, plans and analyses have in common. */
export interface JobSummary {
  id: string;
  title: string;
  projectId: string;
  project: string;
  workspaceId: string | null;
  workspace: string | null;
  state: "running" | "needs-you" | "stopped" | "done" | "cancelled";
  /** The step it is at, or last did. */
  stage: string;
  /** One sentence, or null when it waits for nothing. */
  waitingFor: Quote | null;
  stop: Stop | null;
  createdAt: number;
  endedAt: number | null;
}

export interface JobStep {
  title: string;
  state: StepState;
  detail: string | null;
  sessionId: string | null;
  startedAt: number;
  endedAt: number | null;
}

/** Where finished work is. */
export interface Delivery {
  commit: string;
  branch: string;
  pullRequest: string | null;
  /** The forge's own form, where Yardsort could not open the pull request. */
  form: string | null;
  /** The person asked for unfinished work, as a draft. */
  isPartial?: boolean;
}

export interface Job extends JobSummary {
  steps: JobStep[];
  answers: Answer[];
  findings: DecidedFinding[];
  delivery: Delivery | null;
}

export interface FeatureRun extends Job {
  issue: { number: number; url: string } | null;
  criteria: Completion["criteria"];
  remaining: string[];
  manualSteps: string[];
  /** The findings that the person can waive, while the files are as they were reviewed. */
  waivable: Pick<DecidedFinding, "round" | "id">[];
  risk: { level: Level; reasons: string[] } | null;
  /** Why merging it needs the person's approval, as of its commit. */
  approvalReasons: string[];
}

export interface AgentTotals {
  role: string;
  agent: string;
  model: string | null;
  level: Level | null;
  calls: number;
  seconds: number;
  /** Null when the agent keeps no record that Yardsort can read. */
  usage: UsageTotals | null;
}

export interface FeatureReport extends Pick<JobSummary, "id" | "title" | "state"> {
  /** Time at work, without the waits for the person. */
  seconds: number;
  rounds: number;
  repairs: number;
  verifications: { runs: number; reused: number; failed: number; seconds: number };
  findings: Record<DecidedFinding["severity"], number>;
  stops: Quote[];
  agents: AgentTotals[];
  usage: UsageTotals | null;
  /** Some agent's tokens are unknown, so `usage` is a lower bound. */
  isUsagePartial: boolean;
}

export interface RunRecord extends Record<string, unknown> {
  schema: "run-record/v1";
  run: string;
  time: string;
  epoch: number;
  type: string;
}

export interface Analysis extends JobSummary {
  result: Conclusions | null;
}

export interface ProposedFile {
  path: string;
  text: string;
  /** The repository has this file, which is never replaced. */
  exists: boolean;
}

export const taskText = argumentText.max(50_000, "must be at most 50,000 characters")
  .refine((text) => text.trim() !== "", "must not be empty");
export const JOB_TOPICS = ["runs", "run_steps", "pipeline_calls", "workspaces"] as const;

/** It takes the place of .agents/agents.conf for one run. */
const agentsFile = z.object({ path: z.string().max(4096), text: z.string().max(65_536, "must be at most 64 KiB") });
export type AgentsFile = z.output<typeof agentsFile>;

/** What a feature or a plan is started with. */
export const jobStart = z.object({
  project: reference,
  base: nameText.optional(),
  agent: agentChoice.optional(),
  reviewer: agentChoice.optional(),
  agentsFile: agentsFile.optional(),
});

const featureRequest = jobStart.extend({
  task: taskText,
  risk: riskLevel.optional(),
  /** Where work that is `implemented` lies. */
  workspace: reference.optional(),
  ...shortcuts.shape,
});
export type FeatureRequest = z.output<typeof featureRequest>;

const oneFeature = z.object({ feature: reference });
const inProject = z.object({ project: reference.optional() });

export const summaryVeil: Veil<JobSummary> = veilOf<JobSummary, "title" | "project" | "workspace" | "stage">(
  ({ projectId, waitingFor, stop }, sight) =>
    sight.readsProject(projectId)
      ? { waitingFor, stop }
      : { waitingFor: stop && NOT_SHARED, stop: stop && { kind: stop.kind, reason: NOT_SHARED } },
);
export const jobVeil: Veil<Job> = veilOf<Job, "findings" | "delivery">((job, sight) =>
  sight.readsProject(job.projectId)
    ? job
    : { ...summaryVeil(job, sight), answers: [], steps: job.steps.map((step) => ({ ...step, detail: null })) }
);
const featureVeil = veilOf<FeatureRun, "issue" | "criteria" | "manualSteps" | "risk" | "approvalReasons" | "waivable">(
  (feature, sight) => sight.readsProject(feature.projectId) ? feature : { ...jobVeil(feature, sight), remaining: [] },
);
const reportVeil = veilOf<FeatureReport, "title" | "agents">(({ id, stops }, sight) => ({
  stops: sight.readsRun(id) ? stops : stops.map(() => NOT_SHARED),
}));
const analysisVeil: Veil<Analysis | null> = (analysis, sight) =>
  analysis && veilOf<Analysis, "result">(summaryVeil)(analysis, sight);

export const pipelineContract = {
  "features.run": {
    kind: "action",
    summary: "Take an issue or a text to a reviewed pull request, or continue the feature that was started from it",
    access: "person",
    input: featureRequest,
    output: typed<FeatureRun & { warnings: string[] }>(),
  },
  "features.list": {
    kind: "query",
    summary: "List features, newest first",
    access: "anyone",
    input: inProject,
    output: veiled(each(summaryVeil)),
    topics: JOB_TOPICS,
  },
  "features.get": {
    kind: "query",
    summary: "Show a feature's stage, criteria, findings and what it waits for",
    access: "anyone",
    input: oneFeature,
    output: veiled(featureVeil),
    topics: JOB_TOPICS,
  },
  "features.continue": {
    kind: "action",
    summary: "Let a stopped feature go on, with the answer to its questions if it has any",
    access: "person",
    input: oneFeature.extend({ answer: taskText.optional() }),
    output: typed<FeatureRun>(),
  },
  "features.waive": {
    kind: "action",
    summary: "Waive one critical or major finding of the latest review, for exactly the reviewed content",
    access: "window",
    input: oneFeature.extend({ round: z.int(), finding: reference, ground: waiverGround, reason: reasonText }),
    output: typed<FeatureRun>(),
  },
  "features.cancel": {
    kind: "action",
    summary: "Cancel a feature and stop its agent; its workspace stays",
    access: "person",
    input: oneFeature,
    output: typed<FeatureRun>(),
  },
  "features.submit": {
    kind: "action",
    summary: "Hand in the JSON that a feature, plan or analysis asked this agent session for",
    access: "anyone",
    input: z.object({ json: z.string().max(500_000, "must be at most 500,000 characters") }),
    output: plain<void>(),
  },
  "features.report": {
    kind: "query",
    summary: "Report the time, rounds, findings and tokens of features",
    access: "anyone",
    input: inProject.extend({ feature: reference.optional() }),
    output: veiled(each(reportVeil)),
    topics: ["pipeline_records"],
  },
  "features.records": {
    kind: "query",
    summary: "Read a feature's run records",
    access: "person",
    input: oneFeature,
    output: typed<RunRecord[]>(),
    topics: ["pipeline_records"],
  },
  "features.analyse": {
    kind: "action",
    summary: "Have a read-only agent propose improvements from the reports of a project's features",
    access: "person",
    input: z.object({ project: reference }),
    output: typed<Analysis>(),
  },
  "features.analysis": {
    kind: "query",
    summary: "Show a project's latest analysis",
    access: "anyone",
    input: z.object({ project: reference }),
    output: veiled(analysisVeil),
    topics: JOB_TOPICS,
  },
  "features.init": {
    kind: "action",
    summary: "Propose a repository's checks, risk rules, guardrails and agents, and write the missing files if asked",
    access: "person",
    input: z.object({ project: reference, write: z.boolean().default(false) }),
    output: typed<ProposedFile[]>(),
  },
  ...queueContract,
} as const satisfies Contract;
