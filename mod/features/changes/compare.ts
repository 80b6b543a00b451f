import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import type { FileChange } from "../../core/git/contract.ts";
import type { Snapshot } from "../../core/git/private_index.ts";
import { diffTrees, type TreePair } from "../../core/git/trees.ts";
import { getProject } from "../projects/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import type { ReadOptions } from "./_tracker.ts";
import type { Comparison, Scope, Summary, Totals } from "./contract.ts";
import { positionOf } from "./position.ts";
import { snapshotOf, trackerOf } from "./working_tree.ts";

/** Objects never change, so neither does a comparison of two. Enough for every view of a few dozen workspaces. */
const comparisons = remembered<FileChange[]>(128);

/** The files that differ between any two trees or commits of a project, given by their full ids. */
export async function compareTrees(app: App, project: string, { from, to }: TreePair): Promise<Comparison> {
  const { id: projectId, path } = getProject(app, project);
  const files = await comparisons(`${projectId} ${from} ${to}`, () => diffTrees(app, path, { from, to }));
  return { projectId, from, to, files };
}

/** `snapshotOf`, for a caller that will ask for `positionOf` next: git finds both at the same time. */
function snapshotWithRefs(app: App, workspace: Workspace, options?: ReadOptions): Promise<Snapshot> {
  return snapshotOf(app, workspace, { ...options, onScan: () => void positionOf(app, workspace) });
}

export async function compareScope(
  app: App,
  workspace: Workspace,
  { scope, ...options }: ReadOptions & { scope: Scope },
): Promise<Comparison> {
  const { tree, staged } = await (scope === "unstaged" ? snapshotOf : snapshotWithRefs)(app, workspace, options);
  if (scope === "unstaged") return compareTrees(app, workspace.projectId, { from: staged, to: tree });
  const { start, forkPoint } = await positionOf(app, workspace);
  return compareTrees(app, workspace.projectId, {
    from: scope === "branch" ? forkPoint : start,
    to: scope === "staged" ? staged : tree,
  });
}

export function totalsOf({ files }: Comparison): Totals {
  const sum = (key: "added" | "removed"): number => files.reduce((total, file) => total + (file[key] ?? 0), 0);
  return { files: files.length, added: sum("added"), removed: sum("removed") };
}

export async function summarize(app: App, workspace: Workspace, options?: ReadOptions): Promise<Summary> {
  const { tree, conflicts, leftOut } = await snapshotWithRefs(app, workspace, options);
  const { baseCommit: _, ...position } = await positionOf(app, workspace);
  const since = async (from: string): Promise<Totals> =>
    totalsOf(await compareTrees(app, workspace.projectId, { from, to: tree }));
  const [uncommitted, onBranch] = await Promise.all([since(position.start), since(position.forkPoint)]);
  return { ...position, uncommitted, onBranch, conflicts, leftOut, isPolling: trackerOf(app, workspace).isPolling };
}
