import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { pathText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import { type Comparison, objectId } from "../changes/contract.ts";
import { type Actor, bodyText, type Cached, type Label, type Post, type Problem } from "../forge/contract.ts";
import type { ListStatus } from "../forge/list_contract.ts";
import type { Workspace } from "../workspaces/contract.ts";

export type CheckState = "passed" | "failed" | "pending" | "skipped";
export type ReviewState = "approved" | "changes_requested" | "commented" | "dismissed";
export type Attention = "checksFailing" | "conflicts" | "changesRequested" | "awaitingYou" | "unreviewed";

/** A pull request as a list shows it. */
export interface Pull {
  /** The forge's own id. */
  id: string;
  number: number;
  url: string;
  title: string;
  state: "open" | "merged" | "closed";
  isDraft: boolean;
  author: Actor | null;
  labels: Label[];
  createdAt: number;
  updatedAt: number;
  closedAt: number | null;
  branch: string;
  /** The commit at the tip of its branch. */
  head: string;
  /** `owner/name`; null once a fork is deleted. */
  headRepository: string | null;
  isFork: boolean;
  base: string;
  review: "none" | "required" | "approved" | "changes";
  /** Each reviewer's standing verdict. */
  reviews: { login: string; state: ReviewState }[];
  /** Logins, and teams as `team/<slug>`. */
  reviewRequests: string[];
  checkCounts: Record<CheckState, number>;
  mergeable: "mergeable" | "conflicting" | "unknown";
  isMine: boolean;
  isReviewedByMe: boolean;
  attention: Attention[];
}

export interface ListedPull extends Pull {
  projectId: string;
  project: string;
  workspace: { id: string; name: string } | null;
}

export interface Check {
  name: string;
  workflow: string | null;
  state: CheckState;
  url: string | null;
  summary: string;
  /** Set when the forge keeps its log. */
  jobId: number | null;
}

export interface Review extends Post {
  state: ReviewState;
}

/** Comments on lines. */
export interface Thread {
  id: string;
  path: string;
  side: "old" | "new";
  /** Null for a whole file. An outdated thread has the lines it was written on. */
  startLine: number | null;
  endLine: number | null;
  /** The diff that ends at its line. */
  hunk: string;
  isResolved: boolean;
  isOutdated: boolean;
  comments: Post[];
}

export interface PullDetail {
  pull: Pull;
  body: string;
  /** The base's commit as the forge recorded it. */
  baseCommit: string;
  added: number;
  removed: number;
  files: number;
  checks: Check[];
  comments: Post[];
  reviews: Review[];
  threads: Thread[];
  /** Those the repository allows, the person's usual one first. */
  mergeMethods: MergeMethod[];
  /** Says what is missing, if anything is. */
  partial: Problem | null;
}

/** How one project's list stands. */
export interface PullList {
  /** Most recently updated first. */
  pulls: ListedPull[];
  projects: ListStatus[];
}

export interface Opened {
  /** Null when it has to be opened in the forge's own form, at `url`. */
  pull: Pull | null;
  url: string;
  existing: boolean;
  /** Why the form is needed. */
  problem: Problem | null;
}

export interface PullBranch {
  branch: string;
  base: string;
  /** The workspace that has the branch already. */
  workspace: Workspace | null;
  /** Commits of the pull request that the branch lacks; null if the remote is unreachable. */
  behind: number | null;
}

export interface Sent {
  text: string;
  workspace: string | null;
  /** Null when nothing was sent: it was only asked for, or no agent works on the pull request. */
  sessionId: string | null;
}

const mergeMethod = z.enum(["merge", "squash", "rebase"]);
export type MergeMethod = z.output<typeof mergeMethod>;

const number = z.int().min(1).max(2 ** 31 - 1);
const target = z.object({ project: reference, number });
export type Target = z.output<typeof target>;

const inWorkspace = z.object({ workspace: reference });
const comment = bodyText.refine((text) => text.trim() !== "", "must not be empty");

const lines = z.object({
  path: pathText,
  side: z.enum(["old", "new"]).default("new"),
  startLine: number,
  endLine: number,
}).refine(({ startLine, endLine }) => startLine <= endLine, "must not end before they start");
export type Lines = z.output<typeof lines>;

const newPull = z.object({
  /** From the commits when omitted, as is the body. */
  title: z.string().trim().min(1, "must not be empty").max(256).optional(),
  body: bodyText.optional(),
  base: reference.optional(),
  isDraft: z.boolean().optional(),
});
export type NewPull = z.output<typeof newPull>;

const newReview = z.object({
  verdict: z.enum(["approve", "request-changes", "comment"]),
  body: bodyText.default(""),
  /** The commit that was reviewed. */
  head: objectId,
  comments: z.object({ lines, body: comment }).array().max(100).default([]),
});
export type NewReview = z.output<typeof newReview>;

const request = z.discriminatedUnion("what", [
  z.object({ what: z.enum(["checks", "comments", "conflict"]), note: bodyText.default("") }),
  z.object({ what: z.literal("lines"), note: comment, lines, blob: objectId.optional() }),
]);
export type AgentRequest = z.output<typeof request>;

const TOPICS = ["projects", "workspaces", "workspace_pulls", "forge", "settings"];

export const pullsContract = {
  "pulls.list": {
    kind: "query",
    summary: "List the open and the recent pull requests of every project, or of one",
    access: "anyone",
    input: z.object({ project: reference.optional(), limit: number.optional() }),
    output: plain<PullList>(),
    topics: TOPICS,
  },
  "pulls.search": {
    kind: "query",
    summary: "Search the forge for a project's pull requests, past those that are listed",
    access: "anyone",
    input: z.object({
      project: reference,
      text: z.string().max(200).default(""),
      author: z.string().max(100).optional(),
      state: z.enum(["open", "merged", "closed", "all"]).default("all"),
    }),
    output: plain<{ pulls: ListedPull[]; total: number; partial: Problem | null }>(),
  },
  "pulls.find": {
    kind: "query",
    summary: "Say which pull request a number or an address means; with neither, that of the workspace at here",
    access: "anyone",
    input: z.object({ pull: reference.optional(), here: reference }),
    output: plain<Target>(),
  },
  "pulls.get": {
    kind: "query",
    summary: "Read a pull request with its checks and its conversation",
    access: "anyone",
    input: target,
    output: plain<Cached<PullDetail> & Pick<ListedPull, "workspace">>(),
    topics: TOPICS,
  },
  "pulls.ofWorkspaces": {
    kind: "query",
    summary: "List each workspace's pull requests, by its id, the one that matters most first",
    access: "anyone",
    input: z.object({}),
    output: plain<Record<string, Pull[]>>(),
    topics: TOPICS,
  },
  "pulls.code": {
    kind: "query",
    summary: "Fetch a pull request's commits, without checking them out, and list the files it changes",
    access: "anyone",
    input: target.extend({ head: objectId, baseCommit: objectId }),
    output: plain<Comparison>(),
  },
  "pulls.viewed": {
    kind: "query",
    summary: "List the files of a pull request that are marked as viewed, each with its version",
    access: "anyone",
    input: target,
    output: plain<[path: string, version: string][]>(),
    topics: ["viewed_pull_files"],
  },
  "pulls.markViewed": {
    kind: "action",
    summary: "Mark a version of a file as viewed; null takes the mark away",
    access: "person",
    input: target.extend({ path: pathText, version: reference.nullable() }),
    output: typed<void>(),
  },
  "pulls.draft": {
    kind: "action",
    summary: "Suggest a title and a body for a workspace's pull request, from its commits or by its agent",
    access: "own-workspace",
    input: inWorkspace.extend({ byAgent: z.boolean().default(false) }),
    output: plain<{ title: string; body: string; base: string }>(),
  },
  "pulls.open": {
    kind: "action",
    summary: "Push a workspace's branch and open a pull request for it, unless it has one",
    access: "own-workspace",
    input: inWorkspace.extend(newPull.shape),
    output: plain<Opened>(),
  },
  "pulls.branch": {
    kind: "action",
    summary: "Fetch an open pull request into a local branch that a workspace can open",
    access: "person",
    input: target,
    output: typed<PullBranch>(),
  },
  "pulls.comment": {
    kind: "action",
    summary: "Comment on a pull request, or reply in one of its threads; an agent only on its own",
    access: "anyone",
    input: target.extend({ body: comment, thread: reference.optional() }),
    output: plain<{ url: string }>(),
  },
  "pulls.resolve": {
    kind: "action",
    summary: "Resolve a thread, or open it again; an agent only on its own pull request",
    access: "anyone",
    input: target.extend({ thread: reference, isResolved: z.boolean() }),
    output: plain<void>(),
  },
  "pulls.review": {
    kind: "action",
    summary: "Submit a review of one commit; an agent only on its own pull request, and never an approval",
    access: "anyone",
    input: target.extend(newReview.shape),
    output: plain<{ url: string }>(),
  },
  "pulls.setState": {
    kind: "action",
    summary: "Close a pull request, reopen it, or mark a draft as ready; an agent only its own",
    access: "anyone",
    input: target.extend({ to: z.enum(["closed", "open", "ready"]) }),
    output: plain<Pull>(),
  },
  "pulls.merge": {
    kind: "action",
    summary: "Merge a pull request if its head is still the given commit; no branch is deleted",
    access: "person",
    input: target.extend({
      head: z.string().regex(/^[0-9a-f]{7,64}$/, "must be a commit's id, or its first 7 characters or more"),
      method: mergeMethod.optional(),
    }),
    output: typed<Pull>(),
  },
  "pulls.send": {
    kind: "action",
    summary: "Send failing checks, unresolved comments, a conflict or some lines to the pull request's agent",
    access: "anyone",
    input: target.extend({ request, textOnly: z.boolean().default(false) }),
    output: plain<Sent>(),
  },
  "pulls.track": {
    kind: "action",
    summary: "Keep a pull request of another repository with a workspace",
    access: "own-workspace",
    input: inWorkspace.extend({ url: reference }),
    output: plain<Pull>(),
  },
  "pulls.untrack": {
    kind: "action",
    summary: "Stop tracking a pull request",
    access: "own-workspace",
    input: inWorkspace.extend({ url: reference }),
    output: plain<{ url: string }>(),
  },
  "pulls.tracked": {
    kind: "query",
    summary: "List the pull requests that a workspace tracks",
    access: "anyone",
    input: inWorkspace,
    output: plain<{ url: string; pull: Pull | null; problem: Problem | null }[]>(),
    topics: TOPICS,
  },
} as const satisfies Contract;
