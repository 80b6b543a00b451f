import { lstatSync, statfsSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { realPath } from "../../core/files/mod.ts";
import type { Ref, Worktree } from "../../core/git/mod.ts";
import type { Project } from "../projects/contract.ts";
import { slug } from "./naming.ts";
import { nearestExisting } from "./scratch.ts";
import { workspaceSettings, worktreeRoot } from "./settings.ts";

export interface Wish {
  /** The name to show. */
  name: string;
  /** What the folder and a new branch are named after. */
  stem: string;
  /** An existing branch, which leaves only the name and folder to find. */
  branch?: string;
}

export interface Allocation {
  name: string;
  path: string;
  branch: string;
}

/** Where a project's new worktrees go. */
export function projectFolder(app: App, project: Project): string {
  return realPath(join(worktreeRoot(app), slug(project.name) || "project"));
}

/** The room on the disk where they go. */
export function freeBytesFor(app: App, project: Project): number {
  const { bavail, bsize } = statfsSync(nearestExisting(projectFolder(app, project)));
  return bavail * bsize;
}

/** Finds the first number at which the name, the folder and the branch are all free. Case is ignored, as on macOS. */
export function allocate(
  app: App,
  project: Project,
  known: { wish: Wish; refs: Ref[]; worktrees: Worktree[] },
): Allocation {
  const { wish, refs, worktrees } = known;
  const folder = projectFolder(app, project);
  const rows = app.db.all<{ projectId: string; name: string; path: string }>(
    "SELECT projectId, name, path FROM workspaces",
  );
  const names = lowered(["local", ...rows.filter((row) => row.projectId === project.id).map((row) => row.name)]);
  const paths = lowered([...rows, ...worktrees].map(({ path }) => path));
  // A remote's branch counts: pushing ours would collide with it.
  const branches = lowered(refs.map(({ name, remote }) => remote ? name.slice(name.indexOf("/") + 1) : name));
  const parents = new Set([...branches].flatMap(parentsOf));
  const prefix = usablePrefix(app.settings.require(workspaceSettings).branch_prefix, branches);

  for (let number = 1;; number++) {
    const suffix = number === 1 ? "" : `-${number}`;
    const name = wish.name + suffix;
    const path = join(folder, wish.stem + suffix);
    const branch = wish.branch ?? prefix + wish.stem + suffix;
    const isBranchFree = wish.branch || !(branches.has(branch.toLowerCase()) || parents.has(branch.toLowerCase()));
    const isFree = isBranchFree && !names.has(name.toLowerCase()) && !paths.has(path.toLowerCase());
    if (isFree && !lstatSync(path, { throwIfNoEntry: false })) return { name, path, branch };
  }
}

/** While a branch named `ys` exists, git allows no `ys/anything`, so a dash stands in for the slash. */
function usablePrefix(setting: string, branches: Set<string>): string {
  const prefix = setting && `${setting.replace(/\/$/, "")}/`;
  const isBlocked = parentsOf(prefix.toLowerCase()).some((parent) => branches.has(parent));
  return isBlocked ? prefix.replaceAll("/", "-") : prefix;
}

/** `a/b/c` gives `a` and `a/b`. */
function parentsOf(branch: string): string[] {
  return [...branch.matchAll(/\//g)].map(({ index }) => branch.slice(0, index));
}

function lowered(texts: string[]): Set<string> {
  return new Set(texts.map((text) => text.toLowerCase()));
}
