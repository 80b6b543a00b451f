// Who has just added a project or made a workspace will soon want another, so a large one keeps a spare for a while.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type App, inBackground, perApp, within } from "../../core/app/mod.ts";
import { git, listBranches } from "../../core/git/mod.ts";
import { aborted } from "../../core/rpc/server.ts";
import type { Project } from "../projects/contract.ts";
import type { WorkspaceRow } from "./_store.ts";
import { freeBytesFor } from "./allocate.ts";
import { isTaken } from "./record.ts";
import { workspaceSettings } from "./settings.ts";
import { reserveSpare } from "./spare.ts";
import { findStartPoint } from "./start_point.ts";

/** The index of about 5,000 files. A smaller checkout is over before anyone waits for it. */
const LARGE_INDEX_BYTES = 400_000;
const MAX_BYTES = 2 * 1024 ** 3;
const MIN_FREE_BYTES = 5 * MAX_BYTES;
const MAX_PROJECTS = 3;
/** The new workspace's agent and setup start first. */
const HEAD_START_MS = 1000;
const KEPT_MS = 60 * 60_000;

/** What ends each project's spare, oldest first. */
const standing = perApp(() => new Map<string, AbortController>());

/** The daemon stays up for as long as the spare does, so that it is there to erase it. */
export function keepSpare(app: App, project: Project, made?: WorkspaceRow): void {
  const indexBytes = statSync(join(made?.gitDir ?? project.gitDir, "index"), { throwIfNoEntry: false })?.size ?? 0;
  if (indexBytes < LARGE_INDEX_BYTES) return;
  const all = standing(app);
  const end = new AbortController();
  all.get(project.id)?.abort();
  all.delete(project.id);
  all.set(project.id, end);
  for (const older of [...all.values()].slice(0, -MAX_PROJECTS)) older.abort();

  inBackground(app, "keep a spare checkout", async () => {
    await delay(HEAD_START_MS);
    if (end.signal.aborted || !app.settings.require(workspaceSettings).keep_spare) return;
    const commit = made?.startCommit ??
      (await findStartPoint(app, project, { refs: await listBranches(app, project.path), worktrees: [] })).commit;
    if (!await isAffordable(app, project, commit) || end.signal.aborted) return;
    // One worker leaves the other cores alone. A lower priority would hold up a workspace that has to wait for it.
    const reservation = await reserveSpare(app, project, { commit, workers: 1 });
    if (!reservation) return;
    reservation.isWhole.then((isWhole) => isWhole || end.abort());
    await within(KEPT_MS, aborted(AbortSignal.any([end.signal, reservation.gone])));
    reservation.release();
  });
}

async function isAffordable(app: App, project: Project, commit: string): Promise<boolean> {
  // The tree does not say how large files in Git LFS are.
  if (isTaken(join(project.gitDir, "lfs", "objects"))) return false;
  if (freeBytesFor(app, project) < MIN_FREE_BYTES) return false;
  const sizes = await git(app, project.path, ["ls-tree", "-r", "--format=%(objectsize)", commit]);
  return sizes.split("\n").reduce((sum, size) => sum + (Number(size) || 0), 0) <= MAX_BYTES;
}
