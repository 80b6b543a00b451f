import { basename, dirname, join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { repositoryQueue } from "../../core/git/mod.ts";
import type { Project } from "../projects/contract.ts";
import { projectOf, type WorkspaceRow, workspaceRow } from "./_store.ts";
import { unpinObjects } from "./pins.ts";
import { rebuild } from "./rebuild.ts";
import { reclaimBranch } from "./reclaim_branch.ts";
import {
  asideCheckout,
  asideRecord,
  folderOf,
  isTaken,
  listRecords,
  releaseMakersLock,
  writeGitFile,
} from "./record.ts";
import { removeIfEmpty } from "./scratch.ts";
import { moveAll, trashPathFor } from "./set_aside.ts";
import { relinkSubmodules } from "./submodules.ts";

export interface Return {
  warnings: string[];
  isFreshCheckout: boolean;
}

/** Takes a workspace out of the trash, making again what the trash no longer holds. On failure it stays there. */
export function bringBack(app: App, row: WorkspaceRow): Promise<Return> {
  app.db.update("workspaces", row.id, { state: "restoring", trashPath: row.trashPath ?? trashPathFor(app, row) });
  return finishBringingBack(app, row.id);
}

/** Each step looks at the disk first, so this also finishes what a dead daemon began. */
export async function finishBringingBack(app: App, id: string): Promise<Return> {
  const row = workspaceRow(app, id);
  const project = projectOf(app, row);
  const result: Return = { warnings: [], isFreshCheckout: false };
  const hasLeft = (): boolean => workspaceRow(app, id).nextPath !== null && !asideCheckout(project, row).folder;
  try {
    if (!hasLeft()) result.isFreshCheckout = await rebuild(app, project, row);
    await repositoryQueue.run(project.gitDir, async () => {
      const { record } = asideCheckout(project, row);
      if (!record) return;
      result.warnings = await reclaimBranch(app, project, workspaceRow(app, id), record);
      moveHome(app, project, row);
    });
  } catch (error) {
    if (!hasLeft()) app.db.update("workspaces", id, { state: row.removedAs, nextPath: null, nextGitDir: null });
    throw error;
  }

  const { nextPath, nextGitDir } = workspaceRow(app, id);
  const [path, gitDir] = [nextPath!, nextGitDir!];
  writeGitFile(join(path, ".git"), `gitdir: ${gitDir}`);
  const recordWas = row.gitDir ?? gitDir;
  if (path !== row.path || gitDir !== recordWas) {
    await relinkSubmodules(app, gitDir, { from: row.path, to: path, recordWas });
  }
  if (path !== row.path) result.warnings.push(`"${row.path}" is taken, so the workspace is in "${path}".`);
  for (const held of [row.trashPath!, asideRecord(project, id)]) removeIfEmpty(dirname(held));
  // A pin that stays is only untidy, and goes when the workspace is purged.
  await unpinObjects(app, project, id).catch((error) => app.log.error("Cannot drop a pin", error));
  const cleared = { removedAs: null, removedAt: null, trashPath: null, nextPath: null, nextGitDir: null };
  const arrival = result.isFreshCheckout ? "rebuilt" : "restored";
  app.db.update("workspaces", id, { ...cleared, state: "ready", path, gitDir, arrival });
  return result;
}

/** The folder goes first: a record whose folder is not there yet is what `git worktree prune` destroys. */
function moveHome(app: App, project: Project, row: WorkspaceRow): void {
  const { folder } = asideCheckout(project, row);
  const record = asideRecord(project, row.id);
  const claimed = new Set(listRecords(project).map(folderOf));
  if (folder && !claimed.has(row.path)) removeIfEmpty(row.path);
  const isReserved = (path: string): boolean =>
    path !== row.path && app.db.get("SELECT 1 FROM workspaces WHERE path = ?", path) !== undefined;
  const nextPath = folder ? firstFree(row.path, (path) => claimed.has(path) || isReserved(path)) : row.nextPath!;
  const nextGitDir = firstFree(join(project.gitDir, "worktrees", basename(row.gitDir ?? row.path)));
  app.db.update("workspaces", row.id, { nextPath, nextGitDir });
  releaseMakersLock(record, row.id);
  writeGitFile(join(record, "gitdir"), join(nextPath, ".git"));
  moveAll(folder ? [[folder, nextPath], [record, nextGitDir]] : [[record, nextGitDir]]);
}

function firstFree(wanted: string, isSpokenFor?: (path: string) => boolean): string {
  let path = wanted;
  for (let number = 2; isTaken(path) || isSpokenFor?.(path); number++) path = `${wanted}-${number}`;
  return path;
}
