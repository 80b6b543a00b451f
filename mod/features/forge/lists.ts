import type { App, Call } from "../../core/app/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject, listProjects } from "../projects/mod.ts";
import { readCached, type Resource } from "./cache.ts";
import type { Cached, Problem, ProjectForge } from "./contract.ts";
import type { ListStatus } from "./list_contract.ts";
import { problemOf } from "./problems.ts";
import { requireForge } from "./remotes.ts";

/** The rows of one project or of all, most recently updated first, and how each project's list stands. */
export async function listAcrossProjects<Row extends { updatedAt: number }, Status>(
  app: App,
  { project, limit }: { project?: string; limit?: number },
  listOf: (project: Project) => Promise<{ rows: Row[]; status: Status }>,
): Promise<{ rows: Row[]; projects: Status[] }> {
  const lists = await Promise.all((project ? [getProject(app, project)] : listProjects(app)).map(listOf));
  return {
    rows: lists.flatMap(({ rows }) => rows).sort((a, b) => b.updatedAt - a.updatedAt).slice(0, limit),
    projects: lists.map(({ status }) => status),
  };
}

/** Like `readCached`. That a project has no forge we can read is its `problem`, so the others are still listed. */
export async function readOfProject<Value>(
  app: App,
  project: Project,
  resourceOf: (forge: ProjectForge) => Resource<Value>,
  call?: Call,
): Promise<Cached<Value>> {
  try {
    return await readCached(app, resourceOf(await requireForge(app, project)), call);
  } catch (error) {
    return { value: null, fetchedAt: null, isRefreshing: false, problem: problemOf(error) };
  }
}

export function listStatus(
  project: Project,
  { value, problem, ...progress }: Cached<{ openTotal: number; total: number; partial: Problem | null }>,
  rows: { state: string }[],
): ListStatus {
  const openLoaded = rows.filter(({ state }) => state === "open").length;
  const { openTotal = 0, total = 0, partial = null } = value ?? {};
  const counts = { openLoaded, openTotal, hasOlder: total - openTotal > rows.length - openLoaded };
  return { projectId: project.id, project: project.name, ...progress, ...counts, problem: problem ?? partial };
}
