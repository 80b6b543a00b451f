// A pull request's commits, kept under refs of our own and never checked out.
import { type App, KeyedQueue, perApp } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { gitReason, tryGit, tryGitLine } from "../../core/git/mod.ts";
import { plumbing } from "../../core/git/plumbing.ts";
import type { Comparison } from "../changes/contract.ts";
import { compareTrees } from "../changes/mod.ts";
import type { Project } from "../projects/contract.ts";
import type { ProjectPull } from "./address.ts";
import type { Pull } from "./contract.ts";

const ROOT = "refs/yardsort/pull";
const FETCH_PATIENCE_MS = 5 * 60_000;
const QUIETLY = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];

const turns = new KeyedQueue();
/** Those read since the daemon started, as `<project> <number>`: a search may show one that no list holds. */
const inUse = perApp(() => new Set<string>());

export async function fetchRefs(
  app: App,
  { project, forge, number }: ProjectPull,
  refspecs: string[],
  remote = forge.base.remote,
): Promise<void> {
  await app.environment.ready();
  const args = ["fetch", ...QUIETLY, "--", remote, ...refspecs];
  const result = await turns.run(project.id, () => tryGit(app, project.path, args, { timeoutMs: FETCH_PATIENCE_MS }));
  if (result.code !== 0) throw new Failure(`Cannot fetch #${number}: ${gitReason(result)}.`);
}

/** Measured from the base commit that the forge recorded, so one merged long ago still shows its own changes. */
export async function pullCode(
  app: App,
  located: ProjectPull,
  { head, baseCommit }: { head: string; baseCommit: string },
): Promise<Comparison> {
  const { project, number } = located;
  inUse(app).add(`${project.id} ${number}`);
  // Git contacts no server for commits that it has.
  await fetchRefs(app, located, [`+${head}:${ROOT}/${number}/head`, `+${baseCommit}:${ROOT}/${number}/base`]);
  const from = await tryGitLine(app, project.path, ["merge-base", baseCommit, head]);
  if (from) return compareTrees(app, project.id, { from, to: head });
  throw new Failure(`Cannot find where #${number} left its base; in a shallow clone, run \`git fetch --unshallow\`.`);
}

/** Only for a list that holds every open pull request. */
export async function dropUnlistedRefs(app: App, project: Project, listed: Pull[]): Promise<void> {
  const numbers = new Set(listed.map(({ number }) => String(number)));
  const refs = (await plumbing(app, project.path, ["for-each-ref", "--format=%(refname)", ROOT])).match(/.+/g) ?? [];
  const unlisted = refs.filter((ref) => {
    const number = ref.split("/")[3]!;
    return !numbers.has(number) && !inUse(app).has(`${project.id} ${number}`);
  });
  const stdin = unlisted.map((ref) => `delete ${ref}\n`).join("");
  if (stdin) await turns.run(project.id, () => plumbing(app, project.path, ["update-ref", "--stdin"], { stdin }));
}
