// Which workspace was started from which task. It is recorded, never guessed.
import type { App, Caller } from "../../core/app/mod.ts";
import { isOwnWorkspace } from "../sessions/mod.ts";
import type { ListedTask, TaskLink } from "./contract.ts";

export function linkTask(app: App, workspaceId: string, { url, number, title }: Omit<TaskLink, "key">): void {
  app.db.insert("workspace_tasks", { workspaceId, url, number, title }, "REPLACE");
}

export function tasksOfWorkspaces(app: App): Record<string, TaskLink[]> {
  const links: Record<string, TaskLink[]> = {};
  type Row = Omit<TaskLink, "key"> & { workspaceId: string };
  for (const { workspaceId, ...link } of app.db.all<Row>("SELECT * FROM workspace_tasks ORDER BY rowid")) {
    (links[workspaceId] ??= []).push({ key: `#${link.number}`, ...link });
  }
  return links;
}

interface Linked {
  url: string;
  id: string;
  name: string;
  parentSessionId: string | null;
}

function linked(app: App, projectId: string): Linked[] {
  return app.db.all<Linked>(
    `SELECT t.url, w.id, w.name, w.parentSessionId FROM workspace_tasks t JOIN workspaces w ON w.id = t.workspaceId
     WHERE w.projectId = ? AND w.state = 'ready' ORDER BY w.createdAt`,
    projectId,
  );
}

/** Gives the listed workspaces of any of a project's tasks. */
export function workspaceFinder(app: App, projectId: string): (task: { url: string }) => ListedTask["workspaces"] {
  const byUrl = Map.groupBy(linked(app, projectId), ({ url }) => url);
  return ({ url }) => byUrl.get(url)?.map(({ id, name }) => ({ id, name })) ?? [];
}

/** Whether the agent's own workspace, or one it started, was started from the task. */
export function worksOn(
  app: App,
  caller: Caller & { kind: "agent" },
  task: { projectId: string; url: string },
): boolean {
  return linked(app, task.projectId).some((each) => each.url === task.url && isOwnWorkspace(app, caller, each));
}
