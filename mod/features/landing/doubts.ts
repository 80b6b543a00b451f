// What a person should hear before a workspace lands as it is.
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { entryAt } from "../../core/files/mod.ts";
import { tryGit, tryGitLine } from "../../core/git/mod.ts";
import { plumbing, splitRecords } from "../../core/git/plumbing.ts";
import { diffTrees, mergeTrees, SUBMODULE_MODE } from "../../core/git/trees.ts";
import { readWork, type Work, type WorkState } from "../conflicts/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { landedPoint } from "../workspaces/mod.ts";
import { tipOf } from "./move.ts";
import { listed } from "./words_contract.ts";

/** Sentences without their full stop. */
export async function doubtsAbout(
  app: App,
  { name, path }: Workspace,
  { state, leftOut, base }: { state: WorkState; leftOut: string[]; base: string },
): Promise<string[]> {
  const tip = await tipOf(app, path, base);
  const work = await readWork(app, path, state, tip);
  if (!work) return [];
  const [dropped, { nested, unpushed }, edited] = await Promise.all([
    droppedSinceLanding(app, path, work, tip),
    brokenLinks(app, path, work),
    editedSubmodules(app, path),
  ]);
  const about = (paths: string[], say: (list: string) => string): string[] =>
    paths.length > 0 ? [`${name} would ${say(listed(paths))}`] : [];
  return [
    about(leftOut, (list) => `land without ${list} (too large or unreadable)`),
    about(
      dropped,
      (list) => `take its earlier work on ${list} back out of ${base} (update it from ${base} to keep that)`,
    ),
    about(nested, (list) => `land the nested repository ${list} as a link with no files`),
    about(unpushed, (list) => `point the submodule ${list} at a commit that is not pushed`),
    about(edited, (list) => `land without the uncommitted edits inside the submodule ${list}`),
  ].flat();
}

/** Files whose uncommitted changes landed and have since gone from the workspace: tidied away, or taken out on purpose. */
async function droppedSinceLanding(
  app: App,
  dir: string,
  { workspaceId, head, tree }: Work,
  base: string,
): Promise<string[]> {
  const landed = await landedPoint(app, dir, { workspaceId, head, base });
  if (!landed || landed.isRevert) return [];
  // Making those changes again alters only what lacks them. Where they were reworked, it conflicts.
  const again = await mergeTrees(app, dir, { base: landed.head, ours: tree, theirs: landed.tree });
  const pathsBetween = async (from: string, to: string): Promise<string[]> =>
    (await diffTrees(app, dir, { from, to, plain: true })).map(({ path }) => path);
  const uncommitted = new Set(await pathsBetween(landed.head, landed.tree));
  return (await pathsBetween(tree, again.tree))
    .filter((path) => uncommitted.has(path) && !again.conflicts.includes(path));
}

/** Links to commits that no other checkout could fetch. */
async function brokenLinks(app: App, dir: string, work: Work): Promise<Record<"nested" | "unpushed", string[]>> {
  const found = { nested: [] as string[], unpushed: [] as string[] };
  const links = work.changes.filter(({ after }) => after?.mode === SUBMODULE_MODE);
  if (links.length === 0) return found;
  const { stdout } = await tryGit(app, dir, ["config", "-z", "--blob", `${work.tree}:.gitmodules`, "--list"]);
  const declared = splitRecords(stdout).map((record) => /^submodule\..*\.path\n(.*)/s.exec(record)?.[1]);
  for (const { path, after } of links) {
    const holders = ["for-each-ref", "--count=1", "--contains", after!.id, "refs/remotes"];
    if (!declared.includes(path)) found.nested.push(path);
    else if (entryAt(dir, `${path}/.git`) && !await tryGitLine(app, join(dir, path), holders)) {
      found.unpushed.push(path);
    }
  }
  return found;
}

async function editedSubmodules(app: App, dir: string): Promise<string[]> {
  if (!entryAt(dir, ".gitmodules")) return [];
  const args = [
    "status",
    "--porcelain=v2",
    "-z",
    "--no-renames",
    "--untracked-files=normal",
    "--ignore-submodules=none",
  ];
  return splitRecords(await plumbing(app, dir, args))
    .flatMap((record) => /^1 .. S.(?:M.|.U)(?: \w+){5} (.*)/s.exec(record)?.[1] ?? []);
}
