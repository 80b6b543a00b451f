import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { each, plain, veiled } from "../../core/rpc/veil.ts";
import { type Job, JOB_TOPICS, jobStart, jobVeil, summaryVeil, taskText } from "../pipeline/contract.ts";

export interface PlanDocument {
  path: string;
  text: string;
}

/** Of the planning documents on a project's base branch. */
export interface PlanStanding {
  /** `amended`: only the architecture or decision records changed since. `changed`: the approval is void. */
  state: "none" | "approved" | "amended" | "changed";
  fingerprint: string;
  approvedAt: number | null;
  summary: string;
}

const onePlan = z.object({ plan: reference });

export const planningContract = {
  "plans.run": {
    kind: "action",
    summary: "Have requirements, an architecture, decision records and a roadmap written and reviewed",
    access: "person",
    input: jobStart.extend({ description: taskText }),
    output: typed<Job & { warnings: string[] }>(),
  },
  "plans.list": {
    kind: "query",
    summary: "List plans, newest first",
    access: "anyone",
    input: z.object({ project: reference.optional() }),
    output: veiled(each(summaryVeil)),
    topics: JOB_TOPICS,
  },
  "plans.get": {
    kind: "query",
    summary: "Show a plan's stage, findings with their decisions, and what it waits for",
    access: "anyone",
    input: onePlan,
    output: veiled(jobVeil),
    topics: JOB_TOPICS,
  },
  "plans.documents": {
    kind: "query",
    summary: "Read the documents that a plan waits to have approved",
    access: "anyone",
    input: onePlan.extend({ fingerprint: reference }),
    output: plain<PlanDocument[]>(),
  },
  "plans.continue": {
    kind: "action",
    summary: "Let a stopped plan go on, with the answer to its questions or the changes you want",
    access: "person",
    input: onePlan.extend({ answer: taskText.optional() }),
    output: typed<Job>(),
  },
  "plans.approve": {
    kind: "action",
    summary: "Approve exactly the documents that the window has shown",
    access: "window",
    input: onePlan.extend({ fingerprint: reference }),
    output: typed<Job>(),
  },
  "plans.cancel": {
    kind: "action",
    summary: "Cancel a plan and stop its agent; its workspace stays",
    access: "person",
    input: onePlan,
    output: typed<Job>(),
  },
  "plans.check": {
    kind: "query",
    summary: "Say whether the plan on a project's base branch is the one that was approved",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<PlanStanding>(),
    topics: ["plan_approvals", "runs"],
  },
} as const satisfies Contract;
