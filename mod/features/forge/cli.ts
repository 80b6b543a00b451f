// Shared by the `ys pr`, `ys task` and `ys repo` commands.
import { type Cli, option } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import type { Cached, Problem } from "./contract.ts";
import { describeCut, isCutShort, type ListStatus } from "./list_contract.ts";

export const PROJECT = { project: option("project", "The project, when not the one you are in") };
export const BODY = {
  body: option("text", "The text, or - to read it from standard input"),
  bodyFile: option("file", "Read the text from this file, or from standard input with -"),
};

export async function givenBody(
  cli: Cli,
  { body, bodyFile }: { body?: string; bodyFile?: string },
): Promise<string | undefined> {
  if (bodyFile === undefined) return body && cli.text(body);
  if (body !== undefined) {
    throw new Failure("The text was given twice; drop --body-file or the text.", { code: "usage" });
  }
  return await cli.file(bodyFile);
}

/** Describes what a command would have changed, had it been given `--yes`. `how` completes "To". */
export function unconfirmed(description: string, how: string): Failure {
  return new Failure(`${description}\nNothing was sent. To ${how}.`, { code: "needs-confirmation" });
}

/** The value, with a warning if it is old or partial; fails if there is none. */
export function cachedValue<Value extends { partial: Problem | null }>(
  cli: Cli,
  { value, problem, fetchedAt }: Cached<Value>,
): Value {
  if (!value) throw new Failure(problem!.message);
  if (problem) cli.warn(`${problem.message} This is from ${new Date(fetchedAt!).toLocaleString()}.`);
  if (value.partial) cli.warn(value.partial.message);
  return value;
}

interface Gathering<Row> {
  projects: ListStatus[];
  state: string;
  noun: string;
  /** The flags that make a search. */
  flags: string;
  /** Asks the forge itself. `kept` are the `rows` that pass the rest of the filter. */
  search?: (projectId: string) => Promise<{ rows: Row[]; kept: Row[]; total: number }>;
}

/**
 * Adds what a search finds beyond the loaded rows, and warns of what may be missing. Undefined when no project could
 * be read: an empty list would say that there are none, which nobody knows.
 */
export async function gatherRows<Row extends { projectId: string; id: string; updatedAt: number }>(
  cli: Cli,
  loaded: Row[],
  { projects, state, noun, flags, search }: Gathering<Row>,
): Promise<Row[] | undefined> {
  const found = new Map(loaded.map((row) => [row.projectId + row.id, row]));
  for (const status of projects) {
    const { project: name, projectId, problem, fetchedAt } = status;
    if (problem && fetchedAt === null && projects.length === 1) throw new Failure(problem.message);
    const age = fetchedAt && problem?.kind !== "partial"
      ? ` Listed as of ${new Date(fetchedAt).toLocaleString()}.`
      : "";
    if (problem && problem.kind !== "no-remote") cli.warn(`${name}: ${problem.message}${age}`);
    if (!isCutShort(status, state)) continue;
    if (problem || !search) {
      cli.warn(`${describeCut(status, state, noun)} ${flags} reach the rest.`);
      continue;
    }
    const { rows, kept, total } = await search(projectId);
    for (const row of kept) found.set(projectId + row.id, row);
    if (total > rows.length) cli.warn(`${name}: ${total} match, and some may be missing; narrow the search.`);
  }
  const hosted = projects.filter(({ problem }) => problem?.kind !== "no-remote");
  if (hosted.length > 0 && hosted.every(({ fetchedAt }) => fetchedAt === null)) return undefined;
  return [...found.values()].sort((a, b) => b.updatedAt - a.updatedAt);
}
