import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { paced } from "../../core/app/pace.ts";
import { Failure } from "../../core/errors/mod.ts";
import { givenPath, isInside, realPath } from "../../core/files/mod.ts";
import { readHeadBranch } from "../../core/git/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import type { Project } from "../projects/contract.ts";
import { defaultBase, getProject, listProjects } from "../projects/mod.ts";
import { getWorkspace, isNameTaken, type WorkspaceRow } from "./_store.ts";
import type { Importable, Workspace } from "./contract.ts";
import { folderOf, isTaken, listRecords, readGitFile } from "./record.ts";
import { worktreeRoot } from "./settings.ts";

/** Git's worktrees that are not listed as workspaces. Found without starting git, so it costs next to nothing. */
export function listImportable(app: App, request: { project: string }): Importable[] {
  return unlisted(app, getProject(app, request.project)).map(({ gitDir: _, ...worktree }) => worktree);
}

function unlisted(app: App, project: Project): (Importable & { gitDir: string })[] {
  const rows = app.db.all<WorkspaceRow>(
    "SELECT state, path, gitDir, nextPath FROM workspaces WHERE projectId = ? AND state NOT IN ('archived', 'deleted')",
    project.id,
  );
  const pathsOf = (wanted: (row: WorkspaceRow) => boolean): Set<unknown> =>
    new Set(rows.filter(wanted).flatMap(({ path, nextPath }) => [path, nextPath]));
  const known = pathsOf(({ state }) => state !== "forgotten");
  const forgotten = pathsOf(({ state }) => state === "forgotten");
  return listRecords(project).flatMap((gitDir) => {
    // Nearly every record names a known folder outright, which spares resolving its links.
    if (known.has(dirname(readGitFile(gitDir, "gitdir") ?? ""))) return [];
    const path = folderOf(gitDir);
    if (!path || known.has(path) || !isTaken(join(path, ".git"))) return [];
    if (/^(initializing|Yardsort is making)/.test(readGitFile(gitDir, "locked") ?? "")) return [];
    return [{ path, gitDir, branch: readHeadBranch(gitDir) ?? null, wasForgotten: forgotten.has(path) }];
  });
}

/** Keeps up with `git worktree move`. */
export function followMoves(app: App): void {
  const rows = app.db.all<WorkspaceRow>(
    "SELECT id, path, gitDir, branch FROM workspaces WHERE state = 'ready' AND kind = 'worktree'",
  );
  for (const { id, path, gitDir, branch } of rows.filter(({ path }) => !existsSync(path) && !isTaken(path))) {
    const moved = folderOf(gitDir!);
    // Git reuses the name of a pruned record, so the branch has to match too.
    if (!moved || moved === path || !isTaken(moved) || readHeadBranch(gitDir!) !== branch) continue;
    const isListed = app.db.get("SELECT 1 FROM workspaces WHERE path = ? AND state IN ('ready', 'creating')", moved);
    if (!isListed) app.db.update("workspaces", id, { path: moved });
  }
}

/** Makes workspaces of the unlisted worktrees under the worktree root. Those anywhere else wait to be imported. */
export async function adoptWorktrees(app: App): Promise<void> {
  try {
    followMoves(app);
    const root = realPath(worktreeRoot(app));
    await paced(listProjects(app), async (project) => {
      const found = unlisted(app, project).filter(({ path, wasForgotten }) => !wasForgotten && isInside(root, path));
      for (const { path } of found) await enlist(app, project, { path, origin: "adopted" });
    }, { atOnce: 20 });
  } catch (error) {
    // Unreadable settings or a broken repository must not hide the workspaces that are known.
    app.log.error("Cannot look for worktrees to adopt", error);
  }
}

export async function importWorktrees(app: App, request: { project: string; paths: string[] }): Promise<Workspace[]> {
  const project = getProject(app, request.project);
  const paths = request.paths.map((path) => realPath(givenPath(path)));
  const worktrees = new Set([project.path, ...listRecords(project).map(folderOf)]);
  const stranger = paths.find((path) => !worktrees.has(path) || !isTaken(path));
  if (stranger) {
    throw new Failure(
      `Cannot import "${stranger}": it is not a worktree of ${project.name}; see \`git worktree list\`.`,
    );
  }
  for (const path of paths) await enlist(app, project, { path, origin: "imported" });
  return paths.map((path) => getWorkspace(app, path));
}

async function enlist(app: App, project: Project, { path, origin }: Pick<Workspace, "path" | "origin">): Promise<void> {
  const base = await defaultBase(app, project);
  // Looked up after the wait, in which another call may have listed it, or removed the project.
  if (!app.db.get("SELECT 1 FROM projects WHERE id = ? AND removedAt IS NULL", project.id)) return;
  const worktree = unlisted(app, project).find((found) => found.path === path);
  if (!worktree) return;
  const { gitDir, branch } = worktree;
  const forgotten = app.db.get<WorkspaceRow>(
    "SELECT id, name FROM workspaces WHERE projectId = ? AND path = ? AND state = 'forgotten'",
    project.id,
    path,
  );
  const wanted = forgotten?.name ?? (oneLine(basename(path), 100) || "worktree");
  let name = wanted;
  for (let number = 2; isNameTaken(app, project.id, name); number++) name = `${wanted}-${number}`;
  if (forgotten) return void app.db.update("workspaces", forgotten.id, { state: "ready", gitDir, name });
  const made = {
    id: crypto.randomUUID(),
    projectId: project.id,
    kind: "worktree",
    state: "ready",
    createdAt: Date.now(),
  };
  app.db.insert("workspaces", { ...made, name, path, gitDir, branch, base, origin });
}
