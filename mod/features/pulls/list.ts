import { type App, type Call, inBackground } from "../../core/app/mod.ts";
import type { Problem, ProjectForge, Repository } from "../forge/contract.ts";
import type { ListStatus } from "../forge/list_contract.ts";
import {
  findForge,
  listAcrossProjects,
  listStatus,
  readOfProject,
  repositoryKey,
  requireForge,
  type Resource,
} from "../forge/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject } from "../projects/mod.ts";
import { dropUnlistedRefs } from "./code.ts";
import type { ListedPull, Pull, PullList } from "./contract.ts";
import { cluesOf, ownersOf } from "./owners.ts";
import { pullSettings } from "./settings.ts";
import { type PullSource, pullSource } from "./source.ts";

export interface Listing {
  pulls: Pull[];
  openTotal: number;
  total: number;
  partial: Problem | null;
  /** When it was last read to its full length, and what that length was. */
  whole: { at: number; limit: number };
}

/** Every poll reads this many; the rest of a longer list is read less often. */
const POLLED_ROWS = 200;
const WHOLE_EVERY_MS = 15 * 60_000;

export const listKey = (repository: Repository): string => `pulls/list/${repositoryKey(repository)}`;

export async function listPulls(app: App, input: { project?: string; limit?: number }, call?: Call): Promise<PullList> {
  const { rows, projects } = await listAcrossProjects(app, input, (project) => listOf(app, project, call));
  return { pulls: rows, projects };
}

export async function searchPulls(
  app: App,
  { project: reference, ...terms }: { project: string; text: string; author?: string; state: string },
): Promise<{ pulls: ListedPull[]; total: number; partial: Problem | null }> {
  const project = getProject(app, reference);
  const forge = await requireForge(app, project);
  const { pulls, total, partial } = await pullSource(app, forge.base).search(terms);
  return { pulls: inProject(app, project, forge, pulls), total, partial };
}

async function listOf(app: App, project: Project, call?: Call): Promise<{ rows: ListedPull[]; status: ListStatus }> {
  const cached = await readOfProject(app, project, ({ base }) => listing(app, project, base), call);
  const forge = cached.value && await findForge(app, project);
  const rows = forge ? inProject(app, project, forge, cached.value!.pulls) : [];
  return { rows, status: listStatus(project, cached, rows) };
}

function inProject(app: App, project: Project, forge: ProjectForge, pulls: Pull[]): ListedPull[] {
  const clues = cluesOf(app, project);
  return pulls.map((pull) => {
    const [owner] = ownersOf(clues, pull, forge);
    return {
      ...pull,
      projectId: project.id,
      project: project.name,
      workspace: owner ? { id: owner.id, name: owner.name } : null,
    };
  });
}

function listing(app: App, project: Project, repository: Repository): Resource<Listing> {
  const source = pullSource(app, repository);
  return {
    key: listKey(repository),
    host: repository.host,
    load: (context) => load(source, app.settings.get(pullSettings).max_open, context),
    onValue({ pulls, openTotal, partial }) {
      if (partial || countOpen(pulls) < openTotal) return;
      inBackground(app, "drop the refs of old pull requests", () => dropUnlistedRefs(app, project, pulls));
    },
  };
}

async function load(
  source: PullSource,
  limit: number,
  { previous, show }: Parameters<Resource<Listing>["load"]>[0],
): Promise<Listing> {
  const recent = await source.page("any");
  const isWholeDue = previous?.whole.limit !== limit || Date.now() - previous.whole.at > WHOLE_EVERY_MS;
  const found = new Map(recent.pulls.map((pull) => [pull.number, pull]));
  const result = {
    total: recent.total,
    openTotal: countOpen(recent.pulls),
    partial: recent.partial,
    whole: isWholeDue ? { at: Date.now(), limit } : previous.whole,
  };
  const snapshot = (): Listing => ({ ...result, pulls: [...found.values()] });
  let next: string | null = null;
  for (let read = 0; recent.next && (read === 0 || (next && read < limit)); read += 50) {
    if (read >= POLLED_ROWS && !isWholeDue) {
      // Any that has been closed since is among the recent ones.
      const oldest = Math.min(...Array.from(found.values(), ({ updatedAt }) => updatedAt));
      const rest = previous.pulls.filter(({ state, updatedAt }) => state === "open" && updatedAt <= oldest);
      for (const pull of rest) found.getOrInsert(pull.number, pull);
      break;
    }
    show(snapshot());
    const page = await source.page("open", next);
    for (const pull of page.pulls) found.set(pull.number, pull);
    Object.assign(result, { openTotal: page.total, partial: result.partial ?? page.partial });
    next = page.next;
  }
  return snapshot();
}

function countOpen(pulls: Pull[]): number {
  return pulls.filter(({ state }) => state === "open").length;
}
