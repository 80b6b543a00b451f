import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { nameText, pathText, promptText, reference } from "../../core/rpc/schemas.ts";
import { each, plain, type Quote, type Veil, veiled, veilOf } from "../../core/rpc/veil.ts";

export interface Workspace {
  id: string;
  name: string;
  /** `local` is the project's own checkout. */
  kind: "local" | "worktree";
  /** Only `ready` ones are listed, unless asked otherwise. */
  state: "ready" | "archived" | "deleted";
  /** Who made the worktree: Yardsort, or someone else, outside the worktree root or inside it. */
  origin: "made" | "imported" | "adopted";
  pinned: boolean;
  /** The id of the workspace it was forked from. */
  forkedFrom: string | null;
  projectId: string;
  /** The project's name. */
  project: string;
  /** The branch checked out now; null when HEAD is detached. */
  branch: string | null;
  /** The branch it started from, and lands on. */
  base: string | null;
  path: string;
  /** The first 500 characters of the task it was made for. */
  task: Quote | null;
  /** The folder, or git's record of it, is gone. */
  missing: boolean;
  /** The agent session that made it, if one did. */
  parentSessionId: string | null;
  createdAt: number;
}

export interface Outcome extends Workspace {
  /** Trouble that did not stop it. */
  warnings: string[];
}

export interface Removed extends Outcome {
  /** `deletable` is a kept branch that Yardsort made, and whose work is all in the base. */
  branchFate: "kept" | "deletable" | "deleted";
}

export interface Importable {
  path: string;
  branch: string | null;
  wasForgotten: boolean;
}

export interface ForkPoint {
  source: Workspace;
  branch: string;
  commit: string;
  /** How many files a fork would leave behind. */
  uncommitted: number;
}

/** Where a workspace is named, these would be taken for a folder, and so for another workspace. */
const workspaceName = nameText.refine((name) => !/^(\/|\.\.?(\/|$))/.test(name), "must not look like a path");

const target = z.object({ workspace: reference });
/** With unsaved work and no `force` it fails with the code needs-confirmation; the reason says what that work is. */
const removal = target.extend({ force: z.boolean().default(false) });

/** What it takes to make a workspace. */
export const newWorkspaceInput = z.object({
  project: reference,
  /** The task, which also names the workspace. */
  prompt: promptText.default(""),
  name: workspaceName.optional(),
  /** Make a new branch from this one; the project's default base when omitted. */
  base: nameText.optional(),
  /** Open this existing branch instead of making one. */
  branch: nameText.optional(),
});

export const workspaceVeil: Veil<Workspace> = veilOf<
  Workspace,
  "name" | "forkedFrom" | "project" | "branch" | "base" | "path"
>(({ id, task }, sight) => ({ task: sight.readsTask(id) ? task : null }));
const outcomeVeil = veilOf<Outcome, "warnings">(workspaceVeil);
const removedVeil = veilOf<Removed>(outcomeVeil);
const forkPointVeil = veilOf<ForkPoint, "branch" | "commit">(({ source }, sight) => ({
  source: workspaceVeil(source, sight),
}));

export const workspacesContract = {
  "workspaces.list": {
    kind: "query",
    summary: "List workspaces by project, local first, then pinned, then as arranged; all adds archived ones",
    access: "anyone",
    input: z.object({ project: reference.optional(), all: z.boolean().default(false) }),
    output: veiled(each(workspaceVeil)),
    topics: ["workspaces", "projects"],
  },
  "workspaces.get": {
    kind: "query",
    summary: "Find a workspace by id, name, project/name, or the absolute path of something inside it",
    access: "anyone",
    input: target,
    output: veiled(workspaceVeil),
    topics: ["workspaces", "projects"],
  },
  "workspaces.rename": {
    kind: "action",
    summary: "Change a workspace's name; its folder and branch stay",
    access: "own-workspace",
    input: target.extend({ name: workspaceName }),
    output: veiled(workspaceVeil),
  },
  "workspaces.pin": {
    kind: "action",
    summary: "Keep a workspace at the top of its project, or stop doing so",
    access: "own-workspace",
    input: target.extend({ pinned: z.boolean().default(true) }),
    output: veiled(workspaceVeil),
  },
  "workspaces.move": {
    kind: "action",
    summary: "Move a workspace to a position among its project's worktrees, counted from 0",
    access: "person",
    input: target.extend({ position: z.int().min(0) }),
    output: typed<Workspace>(),
  },
  "workspaces.archive": {
    kind: "action",
    summary: "Stop a workspace's terminals and put it away, keeping its branch and sessions",
    access: "own-workspace",
    input: removal,
    output: veiled(removedVeil),
  },
  "workspaces.delete": {
    kind: "action",
    summary: "Stop a workspace's terminals and move it to the trash; its branch stays",
    access: "own-workspace",
    input: removal.extend({ deleteBranch: z.boolean().default(false) }),
    output: veiled(removedVeil),
  },
  "workspaces.deleteBranch": {
    kind: "action",
    summary: "Delete the branch of a removed workspace, if Yardsort made it and it is merged",
    access: "person",
    input: target,
    output: typed<Workspace>(),
  },
  "workspaces.restore": {
    kind: "action",
    summary: "Undo an archive or a delete",
    access: "person",
    input: target,
    output: typed<Outcome>(),
  },
  "workspaces.repair": {
    kind: "action",
    summary: "Make a missing folder or git record again; fails with reason gone when the branch is lost too",
    access: "own-workspace",
    input: target,
    output: veiled(outcomeVeil),
  },
  "workspaces.forget": {
    kind: "action",
    summary: "Take a workspace out of the list, touching nothing on disk",
    access: "person",
    input: target.extend({ dropHistory: z.boolean().default(false) }),
    output: typed<Outcome>(),
  },
  "workspaces.importable": {
    kind: "query",
    summary: "List a project's worktrees that are not workspaces",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<Importable[]>(),
    topics: ["workspaces"],
  },
  "workspaces.import": {
    kind: "action",
    summary: "Make workspaces of existing worktrees",
    access: "person",
    input: z.object({ project: reference, paths: z.array(pathText).max(1000) }),
    output: typed<Workspace[]>(),
  },
  "workspaces.forkPoint": {
    kind: "query",
    summary: "Say where a fork of a workspace would start, and how many uncommitted files it would leave",
    access: "anyone",
    input: target,
    output: veiled(forkPointVeil),
  },
  "workspaces.spare": {
    kind: "stream",
    summary: "While open, keep a checkout ready so that a workspace with this start is made at once",
    access: "person",
    input: newWorkspaceInput.pick({ project: true, base: true, branch: true }),
    output: typed<{ isReady: boolean }>(),
  },
} as const satisfies Contract;
