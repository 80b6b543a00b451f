import pLimit from "p-limit";
import { type App, type Call, perApp } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { positionOf, watchWorkspace, workingTree } from "../changes/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject, listProjects } from "../projects/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { listWorkspaces } from "../workspaces/mod.ts";
import type { Conflict } from "./contract.ts";
import { conflictsBetween } from "./pairs.ts";
import { mergeWithBase, readWork, type Work } from "./work.ts";

/** Says that two workspaces are not meant to land together, so that their conflicts are no news. */
export const alternatives: ((app: App, ids: [string, string]) => boolean)[] = [];

const gitTurns = pLimit(4);

export interface Standing {
  workspace: Workspace;
  base: { name: string; commit: string };
  work: Work;
}

/** The latest work of each workspace. Results hang on those objects, so only what changed is merged again. */
const latest = perApp(() => new Map<string, { key: string; work: Promise<Work | undefined> }>());
const results = new WeakMap<Work, WeakMap<Work, Promise<string[]>>>();

export function forgetWork(app: App, workspaceId: string): void {
  latest(app).delete(workspaceId);
}

export async function listConflicts(app: App, { project }: { project?: string }, call: Call): Promise<Conflict[]> {
  const projects = project === undefined ? listProjects(app) : [getProject(app, project)];
  return (await Promise.all(projects.filter(({ missing }) => !missing).map((each) => forecast(app, each, call))))
    .flat();
}

/** Undefined for a workspace with no commit or no base. A watched query is asked again when it changes. */
export async function standingOf(app: App, workspace: Workspace, call: Call): Promise<Standing | undefined> {
  if (call.isWatch) call.dependOn(watchWorkspace(app, workspace, call.signal));
  const dir = getProject(app, workspace.projectId).path;
  const tree = await workingTree(app, workspace, { live: call.isWatch });
  const position = await positionOf(app, workspace);
  const { head } = position;
  const name = position.base?.name ?? position.branch;
  if (!head || !name) return undefined;
  const commit = position.baseCommit ?? head;
  const key = `${head} ${tree} ${commit}`;
  if (latest(app).get(workspace.id)?.key !== key) {
    const work = readWork(app, dir, { workspaceId: workspace.id, head, tree }, commit);
    work.catch(() => forgetWork(app, workspace.id));
    latest(app).set(workspace.id, { key, work });
  }
  const work = await latest(app).get(workspace.id)!.work;
  return work && { workspace, base: { name, commit }, work };
}

async function forecast(app: App, { id: projectId, path }: Project, call: Call): Promise<Conflict[]> {
  const present = listWorkspaces(app, { project: projectId }).filter(({ missing }) => !missing);
  const standings = await Promise.all(
    present.map((workspace) =>
      gitTurns(() => standingOf(app, workspace, call)).catch((error) => {
        // A checkout that is going away, or is broken, must not hide the conflicts of the rest.
        if (!(error instanceof Failure)) throw error;
        app.log.error(`Cannot forecast the conflicts of ${workspace.name}`, error);
      })
    ),
  );
  const changed = standings.filter((standing): standing is Standing => Boolean(standing?.work.changes.length));

  async function withBase({ workspace, base, work }: Standing): Promise<Conflict> {
    const files = await once(work, work, async () => (await mergeWithBase(app, path, work, base.commit)).conflicts);
    return { workspaces: [workspace.name, base.name], ids: [workspace.id, null], withBase: true, projectId, files };
  }
  async function between(a: Standing, b: Standing): Promise<Conflict> {
    const ids: [string, string] = [a.workspace.id, b.workspace.id];
    const found = await once(a.work, b.work, () => conflictsBetween(app, path, a.work, b.work));
    const files = found.length && alternatives.some((areAlternatives) => areAlternatives(app, ids)) ? [] : found;
    return { workspaces: [a.workspace.name, b.workspace.name], ids, withBase: false, projectId, files };
  }
  const all = changed.flatMap((a, index) => [withBase(a), ...changed.slice(index + 1).map((b) => between(a, b))]);
  return (await Promise.all(all)).filter(({ files }) => files.length > 0);
}

function once(a: Work, b: Work, merge: () => Promise<string[]>): Promise<string[]> {
  const known = results.getOrInsertComputed(a, () => new WeakMap());
  return known.getOrInsertComputed(b, () => {
    const files = merge();
    files.catch(() => known.delete(b));
    return files;
  });
}
