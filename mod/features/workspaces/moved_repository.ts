import { basename, join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { realPath } from "../../core/files/mod.ts";
import type { Project } from "../projects/contract.ts";
import type { WorkspaceRow } from "./_store.ts";
import { asideRecord, folderOf, isTaken, recordOf, writeGitFile } from "./record.ts";
import { relinkSubmodules } from "./submodules.ts";

type Row = Pick<WorkspaceRow, "id" | "projectId" | "path" | "state"> & { gitDir: string; repository: string };

/**
 * A repository that has the records of a missing project's workspaces is that project, moved. The project follows it,
 * and the workspaces, in which git has failed since the move, are linked to it again.
 */
export async function followRepository(app: App, found: Pick<Project, "path" | "gitDir">): Promise<void> {
  if (app.db.get("SELECT 1 FROM projects WHERE gitDir = ?", found.gitDir)) return;
  const movedRecord = (row: Row): string => join(found.gitDir, "worktrees", basename(row.gitDir));
  const hasRecord = (row: Row): boolean =>
    row.state === "ready" ? folderOf(movedRecord(row)) === realPath(row.path) : isTaken(asideRecord(found, row.id));
  const orphans = app.db.all<Row>(
    `SELECT w.id, w.projectId, w.path, w.state, w.gitDir, p.gitDir AS repository
     FROM workspaces w JOIN projects p ON p.id = w.projectId
     WHERE w.kind = 'worktree' ORDER BY p.rowid`,
  ).filter((row) => !isTaken(row.repository) && hasRecord(row));
  const projectId = orphans[0]?.projectId;
  if (!projectId) return;
  // Those set aside are linked when they are restored.
  const rows = orphans.filter((row) => row.projectId === projectId && row.state === "ready");

  // The rows change last, so that adding it again finishes what a dead daemon began.
  for (const row of rows) {
    const record = movedRecord(row);
    const linked = recordOf(row.path);
    if (!linked || (linked !== record && isTaken(linked))) continue;
    writeGitFile(join(row.path, ".git"), `gitdir: ${record}`);
    await relinkSubmodules(app, record, { from: row.path, to: row.path, recordWas: row.gitDir });
  }
  app.db.transaction(() => {
    app.db.update("projects", projectId, found);
    for (const row of rows) app.db.update("workspaces", row.id, { gitDir: movedRecord(row) });
  });
}
