import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { nameText, pathText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export interface Project {
  id: string;
  name: string;
  /** The main checkout, or the repository itself when it is bare. */
  path: string;
  /** The real common git directory, which is what identifies a project. */
  gitDir: string;
  missing: boolean;
}

export interface Branch {
  /** `main`, or `origin/main` for a remote's. */
  name: string;
  remote: boolean;
  /** Git allows a branch in one worktree at a time, so such a branch cannot be opened. */
  checkedOut: boolean;
}

export interface Branches {
  /** Null until the repository has a commit. */
  defaultBase: string | null;
  /** Most recently committed first. */
  branches: Branch[];
}

export interface FolderListing {
  path: string;
  parent: string | null;
  isRepository: boolean;
  folders: { name: string; path: string; isRepository: boolean }[];
}

export const projectsContract = {
  "projects.list": {
    kind: "query",
    summary: "List projects in their order",
    access: "anyone",
    input: z.object({}),
    output: plain<Project[]>(),
    topics: ["projects"],
  },
  "projects.add": {
    kind: "action",
    summary: "Add the repository that holds a folder; fails with reason not-a-repository when there is none",
    access: "person",
    input: z.object({ path: pathText }),
    output: typed<Project>(),
  },
  "projects.create": {
    kind: "action",
    summary: "Make a folder a new repository with an empty first commit, and add it",
    access: "person",
    input: z.object({ path: pathText, name: nameText.optional() }),
    output: typed<Project>(),
  },
  "projects.firstCommit": {
    kind: "action",
    summary: "Give a repository with no commits an empty first one, leaving its files and index alone",
    access: "person",
    input: z.object({ project: reference }),
    output: typed<void>(),
  },
  "projects.move": {
    kind: "action",
    summary: "Move a project to a position in the list, counted from 0",
    access: "person",
    input: z.object({ project: reference, position: z.int().min(0) }),
    output: typed<void>(),
  },
  "projects.remove": {
    kind: "action",
    summary: "Take a project out of the list; nothing on disk changes, and adding it again brings its history back",
    access: "person",
    /** With live terminals it fails with the code needs-confirmation; `force` stops them. `dropHistory` is for good. */
    input: z.object({ project: reference, force: z.boolean().default(false), dropHistory: z.boolean().default(false) }),
    output: typed<Project>(),
  },
  "projects.branches": {
    kind: "query",
    summary: "List the branches a workspace can start from",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<Branches>(),
    topics: ["projects", "workspaces"],
  },
  "projects.browse": {
    kind: "query",
    summary: "List the folders in a folder of the daemon's machine; ~ is the home folder",
    access: "person",
    input: z.object({ path: pathText.default("~") }),
    output: typed<FolderListing>(),
  },
} as const satisfies Contract;
