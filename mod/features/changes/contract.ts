import { z } from "zod";
import type { BlobContent, FileChange, FolderEntry, Hunk, TreeEntry } from "../../core/git/contract.ts";
import type { Contract } from "../../core/rpc/contract.ts";
import { argumentText, pathText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export type { BlobContent, FileChange, FolderEntry, Hunk, TreeEntry } from "../../core/git/contract.ts";

/** Two trees or commits of a project, and the files that differ between them. */
export interface Comparison {
  projectId: string;
  from: string;
  to: string;
  files: FileChange[];
}

export interface Totals {
  files: number;
  added: number;
  removed: number;
}

/** Another branch, and how many commits ours is ahead of it and behind it. */
export interface Distance {
  name: string;
  ahead: number;
  behind: number;
}

export interface Position {
  /** Null before the first commit. */
  head: string | null;
  /** What uncommitted changes are measured from: HEAD, or the empty tree. */
  start: string;
  /** What the branch's changes are measured from: where it left its base. */
  forkPoint: string;
  branch: string | null;
  base: Distance | null;
  upstream: Distance | null;
  operation: "merge" | "rebase" | null;
}

export interface Summary extends Position {
  uncommitted: Totals;
  /** Since the fork point, committed or not. */
  onBranch: Totals;
  conflicts: string[];
  /** Changed files that are over 100 MiB, unreadable, or a repository with no commit. */
  leftOut: string[];
  /** The watch limit was reached, so changes show late. */
  isPolling: boolean;
}

export interface Replaced {
  /** Null when no file had to change. */
  undoId: string | null;
  files: number;
  /** Left alone, because they are ignored, submodules, or in no snapshot. */
  skipped: string[];
}

/** How a git command ended, and what it and the repository's hooks printed. */
export interface Outcome {
  ok: boolean;
  output: string;
}

export interface Committed extends Outcome {
  commit: string | null;
}

export interface Updated extends Outcome {
  conflicts: string[];
  warning: string | null;
}

/** `reported`: the agent said it wrote the file. `observed`: the file changed while a command of the agent's ran. */
export interface Author {
  how: "reported" | "observed";
  sessionId: string;
  harness: string;
}

export const objectId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "must be the full id of a git object");
export const inWorkspace = z.object({ workspace: reference });

const scope = z.enum(["uncommitted", "staged", "unstaged", "branch"]);
export type Scope = z.output<typeof scope>;

const pair = z.object({ project: reference, from: objectId, to: objectId });
const line = z.int().min(0);

const selection = z.object({
  /** Files or folders; everything when omitted. */
  paths: pathText.array().min(1).optional(),
  /** Of one file: its number in the diff, from 1, or its lines with the blobs they were read from. */
  hunk: z.union([
    z.int().min(1),
    z.object({
      oldStart: line,
      oldLines: line,
      newStart: line,
      newLines: line,
      before: objectId.nullable(),
      after: objectId.nullable(),
    }),
  ]).optional(),
});
export type Selection = z.output<typeof selection>;

export const changesContract = {
  "diff.files": {
    kind: "query",
    summary: "List the files that differ between two trees or commits of a project",
    access: "anyone",
    input: pair,
    output: plain<Comparison>(),
  },
  "diff.patch": {
    kind: "query",
    summary: "Give the unified diff between two trees or commits of a project",
    access: "anyone",
    input: pair.extend({ paths: pathText.array().max(1000).optional() }),
    output: plain<{ bytes: Uint8Array; files: FileChange[] }>(),
  },
  "diff.hunks": {
    kind: "query",
    summary: "List the changed lines between two versions of a file, given by their ids",
    access: "anyone",
    input: pair,
    output: plain<Hunk[]>(),
  },
  "diff.blob": {
    kind: "query",
    summary: "Read one version of a file by its id",
    access: "anyone",
    input: z.object({ project: reference, id: objectId }),
    output: plain<BlobContent>(),
  },
  "changes.summary": {
    kind: "query",
    summary: "Count a workspace's changes, and say where its branch stands",
    access: "anyone",
    input: inWorkspace,
    output: plain<Summary>(),
    topics: ["workspaces"],
  },
  "changes.compare": {
    kind: "query",
    summary: "List a workspace's changed files",
    access: "anyone",
    input: inWorkspace.extend({ scope: scope.default("uncommitted") }),
    output: plain<Comparison>(),
    topics: ["workspaces"],
  },
  "changes.authors": {
    kind: "query",
    summary: "Say who wrote each file changed on a workspace's branch; a file that is not listed is unknown",
    access: "anyone",
    input: inWorkspace,
    output: plain<[path: string, author: Author][]>(),
  },
  "changes.files": {
    kind: "query",
    summary: "List the paths of a workspace's files that git does not ignore, each ended by a NUL",
    access: "anyone",
    input: inWorkspace,
    output: plain<{ bytes: Uint8Array }>(),
  },
  "changes.folder": {
    kind: "query",
    summary: "List what git does not ignore in one folder of a workspace",
    access: "anyone",
    input: inWorkspace.extend({ path: pathText }),
    output: plain<FolderEntry[]>(),
  },
  "changes.file": {
    kind: "query",
    summary: "Find one of a workspace's files, to read with diff.blob; null when there is none",
    access: "anyone",
    input: inWorkspace.extend({ path: pathText }),
    output: plain<TreeEntry | null>(),
  },
  "changes.stage": {
    kind: "action",
    summary: "Stage files or a hunk",
    access: "own-workspace",
    input: inWorkspace.extend(selection.shape),
    output: plain<{ files: number }>(),
  },
  "changes.unstage": {
    kind: "action",
    summary: "Unstage files or a hunk",
    access: "own-workspace",
    input: inWorkspace.extend(selection.shape),
    output: plain<{ files: number }>(),
  },
  "changes.discard": {
    kind: "action",
    summary: "Drop the unstaged changes of files or a hunk, undoably",
    access: "own-workspace",
    input: inWorkspace.extend(selection.shape),
    output: plain<Replaced>(),
  },
  "changes.undo": {
    kind: "action",
    summary: "Take back a discard or a rewind, the latest by default",
    access: "own-workspace",
    input: inWorkspace.extend({ id: reference.optional(), force: z.boolean().default(false) }),
    output: plain<Replaced & { label: string }>(),
  },
  "changes.commit": {
    kind: "action",
    summary: "Commit what is staged, or everything when nothing is",
    access: "own-workspace",
    input: inWorkspace.extend({
      message: argumentText.trim().min(1, "must not be empty").max(100_000),
      all: z.boolean().default(false),
    }),
    output: plain<Committed>(),
  },
  "changes.draftMessage": {
    kind: "action",
    summary: "Have the workspace's agent write a commit message",
    access: "own-workspace",
    input: inWorkspace,
    output: plain<{ message: string }>(),
  },
  "changes.push": {
    kind: "action",
    summary: "Push a workspace's branch, never by force",
    access: "own-workspace",
    input: inWorkspace,
    output: plain<Outcome>(),
  },
  "changes.update": {
    kind: "action",
    summary: "Bring the base's new commits into a workspace's branch",
    access: "own-workspace",
    input: inWorkspace.extend({ how: z.enum(["merge", "rebase", "continue", "abort"]).default("merge") }),
    output: plain<Updated>(),
  },
} as const satisfies Contract;
