// What some work would bring to its base.
import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import type { FileChange } from "../../core/git/contract.ts";
import { resolveCommit, tryGitLine } from "../../core/git/mod.ts";
import { plumbing, splitRecords } from "../../core/git/plumbing.ts";
import { diffTrees, emptyTree } from "../../core/git/trees.ts";
import { workingTree } from "../changes/mod.ts";
import { defaultBase, getProject } from "../projects/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { landedPoint } from "../workspaces/mod.ts";
import { fingerprintOfTree } from "./fingerprint.ts";

export interface Change {
  projectId: string;
  dir: string;
  /** The commits of the base, here and on the remote. Rules are read from these. Empty when the base is unknown. */
  bases: string[];
  /** The commit that the work is measured from. */
  fork: string;
  /** Every file that would land. */
  tree: string;
  fingerprint: string;
  /** A rename counts as a deletion and an addition. */
  files: FileChange[];
}

const diffs = remembered<FileChange[]>(256);
const matches = remembered<string[]>(256);

/** The commits of `main` and `origin/main`, given either name. */
export async function baseCommits(app: App, dir: string, name: string): Promise<string[]> {
  const branch = name.replace(/^origin\//, "");
  const refs = [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`, `refs/remotes/${name}`];
  const listing = await plumbing(app, dir, ["for-each-ref", "--format=%(refname) %(objectname)", ...refs]);
  const found = new Map(listing.split("\n").map((line) => line.split(" ") as [string, string]));
  const commits = refs.flatMap((ref) => found.get(ref) ?? []);
  return [...new Set(commits.length > 0 ? commits : [await resolveCommit(app, dir, name) ?? []].flat())];
}

export async function basesOf(app: App, workspace: Workspace): Promise<string[]> {
  const project = getProject(app, workspace.projectId);
  const name = workspace.base ?? await defaultBase(app, project);
  return name ? baseCommits(app, project.path, name) : [];
}

export async function changeBetween(
  app: App,
  given: Pick<Change, "projectId" | "bases" | "fork" | "tree">,
): Promise<Change> {
  const { fork, tree } = given;
  const dir = getProject(app, given.projectId).path;
  const [fingerprint, files] = await Promise.all([
    fingerprintOfTree(app, dir, tree),
    diffs(`${fork} ${tree}`, () => diffTrees(app, dir, { from: fork, to: tree, plain: true })),
  ]);
  return { ...given, dir, fingerprint, files };
}

/** A workspace's work as it is now, or as it was at `head` with the files of `tree`. */
export async function changeOf(
  app: App,
  workspace: Workspace,
  given: { head?: string; tree?: string; live?: boolean } = {},
): Promise<Change> {
  const { id: workspaceId, projectId } = workspace;
  const dir = getProject(app, projectId).path;
  const [bases, tree, head] = await Promise.all([
    basesOf(app, workspace),
    given.tree ?? workingTree(app, workspace, { live: given.live }),
    given.head ?? resolveCommit(app, workspace.path, "HEAD"),
  ]);
  const fork = head && bases.length > 0 && (
    (await landedPoint(app, dir, { workspaceId, head, base: bases[0]! }))?.commit ??
      await tryGitLine(app, dir, ["merge-base", head, ...bases])
  );
  return changeBetween(app, { projectId, bases, tree, fork: fork || await emptyTree(app, dir) });
}

function diffOf(app: App, { dir, fork, tree }: Change, format: string, specs: string[]): Promise<string[]> {
  if (specs.length === 0) return Promise.resolve([]);
  const args = [
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    "--ignore-submodules=none",
    format,
    fork,
    tree,
    "--",
    ...specs,
  ];
  const env = { GIT_LITERAL_PATHSPECS: "0" };
  return matches(args.join("\0"), async () => splitRecords(await plumbing(app, dir, args, { env })));
}

/** The changed paths that git's pathspecs name. */
export async function pathsMatching(app: App, change: Change, specs: string[]): Promise<Set<string>> {
  return new Set(await diffOf(app, change, "--name-only", specs));
}

/** Those of them that existed, and were more than added to. */
export async function pathsLosingLines(app: App, change: Change, specs: string[]): Promise<Set<string>> {
  const records = await diffOf(app, change, "--numstat", specs);
  const removed = new Map(records.map((record) => {
    const [_added, count, ...path] = record.split("\t");
    return [path.join("\t"), count];
  }));
  const losing = change.files.filter(({ path, before, after }) =>
    before && removed.has(path) && (!after || removed.get(path) !== "0")
  );
  return new Set(losing.map(({ path }) => path));
}
