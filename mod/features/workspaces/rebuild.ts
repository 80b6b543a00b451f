import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { git, repositoryQueue, resolveCommit } from "../../core/git/mod.ts";
import type { Project } from "../projects/contract.ts";
import { type WorkspaceRow, workspaceRow } from "./_store.ts";
import { traceable } from "./orphans.ts";
import {
  aimedAt,
  asideCheckout,
  asideRecord,
  type Checkout,
  isTaken,
  makersLock,
  recordBeingMade,
  writeGitFile,
} from "./record.ts";
import { eraseLater, makeScratch, move } from "./scratch.ts";

/** Refuses a workspace of which nothing is left to restore. */
export async function requireRestorable(app: App, project: Project, row: WorkspaceRow, left: Checkout): Promise<void> {
  if (project.missing) {
    throw new Failure(
      `Cannot restore "${row.name}": its repository, "${project.path}", is missing; put that back, or add it as a project where it is now.`,
    );
  }
  if (left.folder || left.record || await lastCommit(app, project, row)) return;
  throw new Failure(`Cannot restore "${row.name}": its folder and its branch are both gone; delete the workspace.`, {
    reason: "gone",
  });
}

async function lastCommit(app: App, project: Project, row: WorkspaceRow): Promise<string | undefined> {
  for (const revision of [row.branch && `refs/heads/${row.branch}`, row.headCommit]) {
    const commit = revision && await resolveCommit(app, project.path, revision);
    if (commit) return commit;
  }
}

/** Makes, in the trash, whichever half of a worktree is missing there. Returns whether that was the folder. */
export async function rebuild(app: App, project: Project, row: WorkspaceRow): Promise<boolean> {
  const left = asideCheckout(project, row);
  const record = left.record ?? await makeRecord(app, project, row);
  const hasIndex = isTaken(join(record, "index"));
  // Not HEAD, whose branch may be gone until it is reclaimed.
  const tree = workspaceRow(app, row.id).headCommit ?? "HEAD";
  if (left.folder) {
    const options = traceable(row.id, aimedAt({ folder: left.folder, record }));
    if (!hasIndex) await git(app, left.folder, ["read-tree", tree], options);
    return false;
  }
  const scratch = makeScratch(app, row.path);
  try {
    const folder = join(scratch, "files");
    Deno.mkdirSync(folder);
    writeGitFile(join(folder, ".git"), `gitdir: ${record}`);
    // An index that outlived its folder still holds what was staged.
    const checkOut = hasIndex
      ? ["checkout-index", "--all", "--force", "--index"]
      : ["read-tree", "--reset", "-u", "--no-recurse-submodules", tree];
    await git(app, folder, checkOut, traceable(row.id));
    move(folder, row.trashPath!);
    return true;
  } finally {
    eraseLater(app, scratch);
  }
}

async function makeRecord(app: App, project: Project, row: WorkspaceRow): Promise<string> {
  const headCommit = await lastCommit(app, project, row) ?? await resolveCommit(app, project.path, row.base ?? "HEAD");
  app.db.update("workspaces", row.id, { headCommit });
  const scratch = makeScratch(app, row.path);
  const aside = asideRecord(project, row.id);
  await repositoryQueue.run(project.gitDir, async () => {
    const abandoned = recordBeingMade(project, row.id);
    if (abandoned) Deno.removeSync(abandoned, { recursive: true });
    const add = ["worktree", "add", "--quiet", "--no-checkout", "--detach", "--lock", "--reason", makersLock(row.id)];
    await git(app, project.path, [...add, "--", scratch, headCommit ?? "HEAD"], traceable(row.id));
    if (row.branch) await git(app, scratch, ["symbolic-ref", "HEAD", `refs/heads/${row.branch}`], traceable(row.id));
    move(recordBeingMade(project, row.id)!, aside);
  }).finally(() => eraseLater(app, scratch));
  return aside;
}
