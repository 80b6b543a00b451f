import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type App, perApp } from "../../core/app/mod.ts";
import { paced } from "../../core/app/pace.ts";
import { Failure } from "../../core/errors/mod.ts";
import { deepestHolder, realPath } from "../../core/files/mod.ts";
import { readHeadBranch } from "../../core/git/mod.ts";
import { theOnly } from "../../core/store/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject } from "../projects/mod.ts";
import type { Workspace } from "./contract.ts";

export type RemovedState = Exclude<Workspace["state"], "ready">;

export interface WorkspaceRow extends Omit<Workspace, "project" | "missing" | "state" | "pinned"> {
  /** A change is written down before it is made, as one of the `-ing` states. Only a ready row is listed. */
  state: Workspace["state"] | "forgotten" | "creating" | "removing" | "restoring";
  gitDir: string | null;
  ownsBranch: boolean | number;
  pinned: boolean | number;
  startCommit: string | null;
  /** How its files arrived, until other features have been told to prepare it. */
  arrival?: "made" | "rebuilt" | "restored" | null;
  removedAs?: RemovedState | null;
  removedAt?: number | null;
  headCommit?: string | null;
  trashPath?: string | null;
  nextPath?: string | null;
  nextGitDir?: string | null;
}

type Listed = Omit<Workspace, "missing" | "pinned"> & { gitDir: string; pinned: number };

/** A row on its way into or out of the trash counts as being there. */
const STATE = "iif(w.state IN ('removing', 'restoring'), w.removedAs, w.state)";
const SELECT = `
  SELECT w.id, w.name, w.kind, ${STATE} AS state, w.branch, w.path, w.projectId, p.name AS project, w.base, w.origin,
    w.pinned, w.forkedFrom, substr(w.task, 1, 500) AS task, w.parentSessionId, w.createdAt, w.gitDir
  FROM workspaces w JOIN projects p ON p.id = w.projectId`;
const IN_STATES = `${SELECT} WHERE p.removedAt IS NULL AND ${STATE} IN (SELECT value FROM json_each(?1))`;

function toWorkspace({ gitDir, ...row }: Listed): Workspace {
  const isReady = row.state === "ready";
  const head = isReady ? readHeadBranch(gitDir) : undefined;
  const branch = head === undefined ? row.branch : head;
  const missing = isReady && !(existsSync(row.path) && (head !== undefined || existsSync(gitDir)));
  return { ...row, pinned: Boolean(row.pinned), branch, missing };
}

interface ListFilter {
  project?: string;
  all?: boolean;
}

export function listWorkspaces(app: App, filter: ListFilter = {}): Workspace[] {
  return listedRows(app, filter).map(toWorkspace);
}

/** Like `listWorkspaces`, for a list that may be too long to look at every folder in one go. */
export async function listWorkspacesPaced(app: App, filter: ListFilter): Promise<Workspace[]> {
  const workspaces: Workspace[] = [];
  await paced(listedRows(app, filter), (row) => {
    const workspace = toWorkspace(row);
    // One that was removed during a pause has not lost its folder.
    const current = workspace.missing && matching(app, row.id, listedStates(filter)).map(toWorkspace);
    workspaces.push(...current || [workspace]);
  }, { atOnce: 100 });
  return workspaces;
}

function listedStates({ all }: ListFilter): Workspace["state"][] {
  return all ? ["ready", "archived"] : ["ready"];
}

function listedRows(app: App, { project, all }: ListFilter): Listed[] {
  return app.db.all<Listed>(
    `${IN_STATES} AND ${project === undefined ? "?2 IS NULL" : "p.id = ?2"}
     ORDER BY p.position, w.kind, w.state != 'ready', w.pinned DESC, w.position NULLS LAST, w.createdAt, w.rowid`,
    JSON.stringify(listedStates({ all })),
    project && getProject(app, project).id,
  );
}

/** Finds a workspace by id, name, `project/name`, or the absolute path of something inside it. */
export function getWorkspace(app: App, reference: string): Workspace {
  return toWorkspace(find(app, reference, ["ready"]));
}

/** Like `getWorkspace`, in any of `states`. A name shared by several is looked for in that order. */
export function findRow(app: App, reference: string, states: Workspace["state"][]): WorkspaceRow {
  return workspaceRow(app, find(app, reference, states).id);
}

function find(app: App, reference: string, states: Workspace["state"][]): Listed {
  const matches = matching(app, reference, states);
  const [removed] = matches.length === 0 ? matching(app, reference, ["archived", "deleted"]) : [];
  if (removed) {
    const { name, state } = removed;
    throw new Failure(`Workspace "${name}" is ${state}; bring it back with \`ys workspace restore\`.`, {
      code: "not-found",
    });
  }
  const preferred = states.find((state) => matches.some((match) => match.state === state));
  return theOnly(matches.filter(({ state }) => state === preferred), {
    noun: "workspace",
    reference,
    listedBy: states[0] === "ready" ? "ys workspace list" : "ys trash list",
    describe: ({ id, name, project }) => `${project}/${name} (${id})`,
  });
}

export function namesWorkspace(app: App, reference: string): boolean {
  return matching(app, reference, ["ready"]).length > 0;
}

function matching(app: App, reference: string, wanted: Workspace["state"][]): Listed[] {
  const states = JSON.stringify(wanted);
  if (isAbsolute(reference)) {
    const real = realPath(reference);
    // LIKE only narrows the search: it ignores case, and a path may hold its wildcards.
    const rows = app.db.all<Listed>(`${IN_STATES} AND ?2 LIKE w.path || '%'`, states, real);
    const exact = rows.filter(({ path }) => path === real);
    return exact.length > 0
      ? exact
      : [deepestHolder(rows.filter(({ state }) => state === "ready"), reference) ?? []].flat();
  }
  const byId = app.db.get<Listed>(`${IN_STATES} AND w.id = ?2`, states, reference);
  return byId
    ? [byId]
    : app.db.all<Listed>(`${IN_STATES} AND ?2 IN (w.name, p.name || '/' || w.name)`, states, reference);
}

const foundMissing = perApp(() => new Set<string>());

/** Like `getWorkspace`, for work that needs its folder. */
export function getPresentWorkspace(app: App, reference: string): Workspace {
  const workspace = getWorkspace(app, reference);
  const known = foundMissing(app);
  if (!workspace.missing) {
    known.delete(workspace.id);
    return workspace;
  }
  // No row changes when a folder goes. Only once, since the watchers that this wakes come back here.
  if (!known.has(workspace.id)) app.changes.announce("workspaces");
  known.add(workspace.id);
  const advice = workspace.kind === "local" ? "put it back first" : "run `ys workspace repair`";
  throw new Failure(`The checkout of workspace "${workspace.name}" is missing: ${workspace.path}; ${advice}.`);
}

/** Everything recorded of a workspace, its whole task included. */
export function workspaceRow(app: App, id: string): WorkspaceRow {
  return app.db.get<WorkspaceRow>("SELECT * FROM workspaces WHERE id = ?", id)!;
}

/** A workspace as clients see it, listed or not. */
export function describeRow(app: App, id: string): Workspace {
  return toWorkspace(app.db.get<Listed>(`${SELECT} WHERE w.id = ?`, id)!);
}

/** Found even after the project has been removed from the list. */
export function projectOf(app: App, { projectId }: Pick<WorkspaceRow, "projectId">): Project {
  const row = app.db.get<Omit<Project, "missing">>(
    "SELECT id, name, path, gitDir FROM projects WHERE id = ?",
    projectId,
  )!;
  return { ...row, missing: !existsSync(row.path) || !existsSync(row.gitDir) };
}

/** Names in the trash stay taken, so that a restore by name is never in doubt. */
export function isNameTaken(app: App, projectId: string, name: string): boolean {
  const sql = "SELECT 1 FROM workspaces WHERE projectId = ? AND name = ? COLLATE NOCASE AND state != 'forgotten'";
  return name.toLowerCase() === "local" || app.db.get(sql, projectId, name) !== undefined;
}

export function refuseLocal({ kind }: WorkspaceRow, verb: string): void {
  if (kind === "local") throw new Failure(`Cannot ${verb} "local": it is the project's own checkout.`);
}
