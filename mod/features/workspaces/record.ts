// Git's record of a worktree is the folder `<repository>/worktrees/<name>`, laid out as gitrepository-layout(5) says.
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readText, realPath } from "../../core/files/mod.ts";
import type { GitOptions } from "../../core/git/mod.ts";
import type { Project } from "../projects/contract.ts";
import type { WorkspaceRow } from "./_store.ts";

/** A worktree's two halves, wherever they are now. Either may be missing. */
export interface Checkout {
  folder?: string;
  record?: string;
}

/** Unlike `existsSync`, true for a link that leads nowhere. */
export function isTaken(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** A small file of git's, without its newline. */
export function readGitFile(...path: string[]): string | undefined {
  try {
    return readText(join(...path)).replace(/\r?\n$/, "");
  } catch {
    return undefined;
  }
}

/** Replaces a file of git's in one step. */
export function writeGitFile(path: string, line: string): void {
  const draft = `${path}.yardsort`;
  // Made anew, since a link left under that name would be written through.
  rmSync(draft, { force: true });
  Deno.writeTextFileSync(draft, `${line}\n`, { createNew: true });
  Deno.renameSync(draft, path);
}

export function subfolders(folder: string): string[] {
  if (!isTaken(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
    .map(({ name }) => join(folder, name));
}

export function listRecords(project: Project): string[] {
  return subfolders(join(project.gitDir, "worktrees"));
}

/** The folder that a record says it describes. */
export function folderOf(record: string): string | undefined {
  const link = readGitFile(record, "gitdir");
  return link && realPath(dirname(resolve(record, link)));
}

/** The record that a folder says describes it. */
export function recordOf(folder: string): string | undefined {
  const link = readGitFile(folder, ".git")?.replace(/^gitdir: /, "");
  return link && realPath(resolve(folder, link));
}

/** Finds what is still this workspace's own. A folder or record that now serves another checkout is not. */
export function locate(project: Project, { path, gitDir }: WorkspaceRow): Checkout {
  const real = realPath(path);
  const linked = recordOf(path);
  const record = [linked, gitDir ?? undefined].find((candidate) =>
    candidate && dirname(candidate) === join(project.gitDir, "worktrees") && folderOf(candidate) === real
  );
  if (!isTaken(path) || !lstatSync(path).isDirectory()) return { record };
  const isForeign = linked ? linked !== record && linked !== gitDir && isTaken(linked) : isTaken(join(path, ".git"));
  return { folder: isForeign ? undefined : path, record };
}

/** At the same depth as a live record, so its relative links hold, but where git neither lists nor prunes it. */
export function asideRecord(project: Pick<Project, "gitDir">, id: string): string {
  return join(project.gitDir, "yardsort-trash", id);
}

/** The halves of a removed workspace that the trash holds. */
export function asideCheckout(project: Project, { id, trashPath }: WorkspaceRow): Checkout {
  const record = asideRecord(project, id);
  return {
    folder: trashPath && isTaken(trashPath) ? trashPath : undefined,
    record: isTaken(record) ? record : undefined,
  };
}

/** Points git at a checkout without following the links between its halves, which break while it is set aside. */
export function aimedAt({ folder, record }: Checkout & { record: string }): GitOptions {
  return { env: { GIT_DIR: record, GIT_WORK_TREE: folder ?? record } };
}

/** The reason on the lock that a record carries while it is being made, which proves whose it is. */
export function makersLock(id: string): string {
  return `Yardsort is making ${id}`;
}

export function recordBeingMade(project: Project, id: string): string | undefined {
  return listRecords(project).find((record) => readGitFile(record, "locked") === makersLock(id));
}

export function releaseMakersLock(record: string, id: string): void {
  if (readGitFile(record, "locked") === makersLock(id)) Deno.removeSync(join(record, "locked"));
}

/** The branch being rebased, which HEAD does not name, and the file that does. */
export function rebaseOf(record: string): { file: string; branch: string; commit?: string } | undefined {
  for (const folder of ["rebase-merge", "rebase-apply"]) {
    const file = join(record, folder, "head-name");
    const branch = /^refs\/heads\/(.+)/.exec(readGitFile(file) ?? "")?.[1];
    if (branch) return { file, branch, commit: readGitFile(record, folder, "orig-head") };
  }
}
