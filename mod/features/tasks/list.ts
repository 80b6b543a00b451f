import type { App, Call } from "../../core/app/mod.ts";
import type { Problem, Repository } from "../forge/contract.ts";
import {
  amend,
  listAcrossProjects,
  listStatus,
  readOfProject,
  repositoryKey,
  requireForge,
  type Resource,
} from "../forge/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject } from "../projects/mod.ts";
import type { ListedTask, SearchTerms, Task, TaskList } from "./contract.ts";
import { workspaceFinder } from "./links.ts";
import { taskSettings } from "./settings.ts";
import { type Page, type TaskSource, taskSource } from "./source.ts";

interface Listing extends Omit<Page, "next"> {
  /** Every change up to this time, by the forge's clock, is in `tasks`. */
  seenUpTo: number;
  /** When it was last read to its full length, and what that length was. */
  whole: { at: number; limit: number };
}

/** A poll reads only the latest changes. Some, such as a deletion, leave no trace there. */
const WHOLE_EVERY_MS = 15 * 60_000;

const listKey = (repository: Repository): string => `tasks/list/${repositoryKey(repository)}`;

export async function listTasks(app: App, input: { project?: string; limit?: number }, call?: Call): Promise<TaskList> {
  const { rows, projects } = await listAcrossProjects(app, input, async (project) => {
    const cached = await readOfProject(app, project, ({ base }) => listing(app, base), call);
    const rows = inProject(app, project, cached.value?.tasks ?? []);
    return { rows, status: { ...listStatus(project, cached, rows), hasTasksOff: !!cached.value?.hasTasksOff } };
  });
  return { tasks: rows, projects };
}

/** Two projects may be clones of one repository; its tasks count once. */
export async function countUnanswered(app: App, _input: object, call: Call): Promise<number> {
  const { tasks } = await listTasks(app, {}, call);
  return new Set(tasks.filter(({ needsAnswer }) => needsAnswer).map(({ url }) => url)).size;
}

export async function searchTasks(
  app: App,
  { project: reference, ...terms }: SearchTerms & { project: string },
): Promise<{ rows: ListedTask[]; total: number; partial: Problem | null }> {
  const project = getProject(app, reference);
  const { tasks, ...rest } = await taskSource(app, (await requireForge(app, project)).base).search(terms);
  return { rows: inProject(app, project, tasks), ...rest };
}

/** Puts a row that is known to be current into the list. */
export function publish(app: App, repository: Repository, task: Task, was?: Task["state"]): void {
  amend<Listing>(app, listKey(repository), (listing) => {
    const before = listing.tasks.find(({ id }) => id === task.id)?.state ?? was;
    return {
      ...listing,
      tasks: [task, ...listing.tasks.filter(({ id }) => id !== task.id)],
      total: listing.total + Number(before === undefined),
      openTotal: listing.openTotal + Number(task.state === "open") - Number(before === "open"),
    };
  });
}

function inProject(app: App, { id, name }: Project, tasks: Task[]): ListedTask[] {
  const workspacesOf = workspaceFinder(app, id);
  return tasks.map((task) => ({ ...task, projectId: id, project: name, workspaces: workspacesOf(task) }));
}

function listing(app: App, repository: Repository): Resource<Listing> {
  const source = taskSource(app, repository);
  return {
    key: listKey(repository),
    host: repository.host,
    load: (context) => load(source, app.settings.get(taskSettings).max_open, context),
  };
}

async function load(
  source: TaskSource,
  limit: number,
  { previous, show }: Parameters<Resource<Listing>["load"]>[0],
): Promise<Listing> {
  const { tasks: recent, next: older, ...result } = await source.page("any");
  const found = new Map(recent.map((task) => [task.number, task]));
  const snapshot = (whole = { at: Date.now(), limit }): Listing => (
    { ...result, tasks: [...found.values()], seenUpTo: recent[0]?.updatedAt ?? 0, whole }
  );
  if (!older) return snapshot();
  if (
    previous?.whole.limit === limit && Date.now() - previous.whole.at < WHOLE_EVERY_MS && !previous.partial &&
    result.total >= previous.total && recent.some(({ updatedAt }) => updatedAt < previous.seenUpTo)
  ) {
    for (const task of previous.tasks) found.getOrInsert(task.number, task);
    return snapshot(previous.whole);
  }
  async function read(which: "open" | "closed", after?: string): Promise<string | null> {
    show(snapshot());
    const page = await source.page(which, after);
    for (const task of page.tasks) found.set(task.number, task);
    result.partial ??= page.partial;
    return page.next;
  }
  let next = await read("open");
  for (let count = 50; next && count < limit; count += 50) next = await read("open", next);
  if (result.total > result.openTotal) await read("closed");
  return snapshot();
}
