import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { pathText, promptText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export type MemoryState = "waiting" | "approved" | "rejected" | "revoked";

export interface MemoryEntry {
  id: string;
  /** Null for an entry that every project has. */
  projectId: string | null;
  /** The folder of the repository that it is about, if only one. */
  directory: string | null;
  text: string;
  state: MemoryState;
  /** Who wrote it: `the user`, or such as `claude in fix-login`. */
  source: string;
  createdAt: number;
}

export interface MemoryChange {
  action: "written" | "proposed" | "approved" | "rejected" | "revoked" | "edited" | "moved";
  actor: string;
  replacedText: string | null;
  at: number;
}

export interface Proposed {
  id: string;
  /** That of the earlier entry, when this repeats one. */
  state: MemoryState;
  isRepeat: boolean;
}

/** What a launch is given. */
export interface MemorySection {
  /** Empty when there is nothing to give. */
  text: string;
  given: number;
  approved: number;
}

const inProject = z.object({ project: reference });
const oneEntry = z.object({ entry: reference });
/** Its real limit applies once white space is folded. */
const text = z.string().max(100_000, "must be at most 500 characters");
const directory = pathText.nullish();
const content = { text, directory, isGlobal: z.boolean().default(false) };
const topics = ["memories", "project_settings"];

export const memoryContract = {
  "memory.list": {
    kind: "query",
    summary: "List a project's approved lessons, newest first; with words, those that contain them all",
    access: "anyone",
    input: inProject.extend({ words: z.string().max(1000).array().max(100).default([]) }),
    output: plain<MemoryEntry[]>(),
    topics,
  },
  "memory.propose": {
    kind: "action",
    summary: "Propose a lesson of at most 500 characters; no agent sees it until the person approves it",
    access: "anyone",
    input: inProject.extend({ text, directory }),
    output: plain<Proposed>(),
  },
  "memory.section": {
    kind: "query",
    summary: "Show the memory that a launch with this task would be given",
    access: "person",
    input: inProject.extend({ task: promptText.default("") }),
    output: typed<MemorySection>(),
    topics,
  },
  "memory.waiting": {
    kind: "query",
    summary: "Count the proposals that wait, by project id",
    access: "person",
    input: z.object({}),
    output: typed<Record<string, number>>(),
    topics,
  },
  "memory.review": {
    kind: "query",
    summary: "List a project's entries in every state, newest first",
    access: "window",
    input: inProject,
    output: typed<MemoryEntry[]>(),
    topics,
  },
  "memory.history": {
    kind: "query",
    summary: "List every change to an entry, oldest first",
    access: "window",
    input: oneEntry,
    output: typed<MemoryChange[]>(),
    topics: ["memory_changes"],
  },
  "memory.add": {
    kind: "action",
    summary: "Write an entry, which is approved as written",
    access: "window",
    input: inProject.extend(content),
    output: typed<MemoryEntry>(),
  },
  "memory.edit": {
    kind: "action",
    summary: "Rewrite an entry, or change where it applies",
    access: "window",
    input: inProject.extend({ ...oneEntry.shape, ...content }),
    output: typed<MemoryEntry>(),
  },
  "memory.decide": {
    kind: "action",
    summary: "Approve an entry, or set it aside: a proposal is then rejected, and an approved entry revoked",
    access: "window",
    input: oneEntry.extend({ approve: z.boolean() }),
    output: typed<MemoryEntry>(),
  },
} as const satisfies Contract;
