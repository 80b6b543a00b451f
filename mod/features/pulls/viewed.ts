import type { App } from "../../core/app/mod.ts";
import { getProject } from "../projects/mod.ts";
import type { Target } from "./contract.ts";

export function viewedFiles(app: App, { project, number }: Target): [string, string][] {
  return app.db.all<{ path: string; version: string }>(
    "SELECT path, version FROM viewed_pull_files WHERE projectId = ? AND number = ?",
    getProject(app, project).id,
    number,
  ).map(({ path, version }) => [path, version]);
}

export function markViewed(
  app: App,
  { project, number, path, version }: Target & { path: string; version: string | null },
): void {
  const projectId = getProject(app, project).id;
  const unmark = "DELETE FROM viewed_pull_files WHERE projectId = ? AND number = ? AND path = ?";
  if (version === null) app.db.run(unmark, projectId, number, path);
  else app.db.insert("viewed_pull_files", { projectId, number, path, version }, "REPLACE");
}
