import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import { type Evidence, type Verdict, VERDICTS } from "./words_contract.ts";

/** A workspace, as one agent's try at its first message. */
export interface Attempt {
  /** The workspace's id. */
  id: string;
  projectId: string;
  project: string;
  name: string;
  /** The start of the first message. */
  task: string;
  harness: string;
  model: string | null;
  effort: string | null;
  state: "ready" | "archived" | "deleted";
  /** What the person said. */
  label: Verdict | null;
  /** What happened to the work. */
  evidence: Evidence | null;
  /** The label, or else what the evidence counts as. */
  outcome: Verdict | null;
  createdAt: number;
}

/** One agent's outcomes, across projects. */
export interface History {
  harness: string;
  total: number;
  /** Null while there are too few to say. */
  counts: Record<Verdict, number> | null;
}

export const outcomesContract = {
  "outcomes.list": {
    kind: "query",
    summary: "List agents' attempts and whether their work was kept, newest first",
    access: "person",
    input: z.object({ project: reference.optional() }),
    output: typed<Attempt[]>(),
    topics: ["outcomes", "workspaces", "projects"],
  },
  "outcomes.history": {
    kind: "query",
    summary: "Count each agent's outcomes across projects",
    access: "anyone",
    input: z.object({}),
    output: plain<History[]>(),
    topics: ["outcomes", "projects"],
  },
  "outcomes.set": {
    kind: "action",
    summary: "Label an attempt, or with null take the label back",
    access: "person",
    input: z.object({ workspace: reference, label: z.enum(VERDICTS).nullable() }),
    output: typed<Attempt>(),
  },
  "outcomes.due": {
    kind: "query",
    summary: "Give the attempt that was last put away with no outcome, until the person has been asked",
    access: "person",
    input: z.object({}),
    output: typed<Attempt | null>(),
    topics: ["outcomes", "workspaces", "projects"],
  },
  "outcomes.dismiss": {
    kind: "action",
    summary: "Stop asking how that attempt went",
    access: "person",
    input: z.object({}),
    output: typed<void>(),
  },
} as const satisfies Contract;
