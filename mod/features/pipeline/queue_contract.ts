import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";

export interface QueueEntry {
  issue: number;
  /** The issues whose work must be merged before it starts. */
  after: number[];
  /** The file that takes the place of agents.conf for it. */
  agents: string | null;
  title: string | null;
  featureId: string | null;
  state: "waiting" | "failed" | "running" | "needs-you" | "stopped" | "done" | "partial" | "cancelled";
  /** What it waits for, or why it could not start. */
  note: string | null;
}

export interface FeatureQueue {
  isRunning: boolean;
  /** While it runs, as the file was at its start. */
  entries: QueueEntry[];
  /** Why the file cannot be read. */
  problem: string | null;
}

const inProject = z.object({ project: reference });

export const queueContract = {
  "features.queue": {
    kind: "query",
    summary: "Show the issues of a project's .agents/queue.conf, and how far each has come",
    access: "person",
    input: inProject,
    output: typed<FeatureQueue>(),
    topics: ["runs", "run_steps", "pipeline_calls", "workspaces"],
  },
  "features.startQueue": {
    kind: "action",
    summary: "Run a feature for each issue of .agents/queue.conf, a few at a time",
    access: "person",
    input: inProject,
    output: typed<FeatureQueue>(),
  },
  "features.stopQueue": {
    kind: "action",
    summary: "Start no more features from the queue; those under way go on",
    access: "person",
    input: inProject,
    output: typed<FeatureQueue>(),
  },
} as const satisfies Contract;
