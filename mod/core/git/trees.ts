import { Failure } from "../errors/mod.ts";
import type { BlobContent, FileChange, FolderEntry, TreeEntry } from "./contract.ts";
import { OWN_IDENTITY } from "./identity.ts";
import { joinRecords, plumbing, type PlumbingOptions, plumbingOptions, splitRecords } from "./plumbing.ts";
import { filesIn } from "./raw_diff.ts";
import { git, type GitHost, gitReason, tryGit } from "./run.ts";

export const SUBMODULE_MODE = "160000";
const FOLDER_MODE = "040000";
const MAX_SHOWN_BYTES = 10 * 1024 * 1024;
const MAX_PATCH_BYTES = 48 * 1024 * 1024;
const DIFF = ["diff-tree", "-r", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"];
const RENAMES = ["--find-renames", "-l2000"];

/** Two trees or commits. */
export interface TreePair {
  from: string;
  to: string;
}

/** The files that differ. `plain` skips the cost of finding renames and counting lines. */
export async function diffTrees(
  host: GitHost,
  dir: string,
  { from, to, plain }: TreePair & { plain?: boolean },
): Promise<FileChange[]> {
  if (from === to) return [];
  const detail = plain ? ["--no-renames"] : [...RENAMES, "--numstat"];
  return filesIn(await plumbing(host, dir, [...DIFF, "-z", "--raw", ...detail, from, to, "--"]), { plain });
}

/** A unified diff, of everything or of `paths`. */
export async function patchBetween(
  host: GitHost,
  dir: string,
  { from, to, paths = [] }: TreePair & { paths?: string[] },
): Promise<Uint8Array> {
  const args = [...DIFF, ...RENAMES, "--patch", "--no-color", from, to, "--", ...paths];
  const result = await tryGit(host, dir, args, plumbingOptions({ maxBytes: MAX_PATCH_BYTES }));
  if (result.code !== 0) throw new Failure(`Cannot compare the files: ${gitReason(result)}.`);
  return result.bytes;
}

/** Every file of a tree, or those at or under `path`. */
export function listTree(host: GitHost, dir: string, tree: string, path?: string): Promise<TreeEntry[]> {
  return entriesOf(host, dir, ["-r", tree, "--", ...path ? [path] : []]);
}

/** The file at exactly `path`. */
export async function fileInTree(
  host: GitHost,
  dir: string,
  tree: string,
  path: string,
): Promise<TreeEntry | undefined> {
  const entries = path ? await entriesOf(host, dir, [tree, "--", path]) : [];
  return entries.find((entry) => entry.path === path && entry.mode !== FOLDER_MODE);
}

/** What is directly in a folder of a tree; "" is the top. */
export async function listFolder(host: GitHost, dir: string, tree: string, folder: string): Promise<FolderEntry[]> {
  const entries = await entriesOf(host, dir, [tree, "--", ...folder ? [`${folder}/`] : []]);
  return entries.map(({ path, mode }) => ({ path, isFolder: mode === FOLDER_MODE }));
}

async function entriesOf(host: GitHost, dir: string, args: string[]): Promise<TreeEntry[]> {
  return splitRecords(await plumbing(host, dir, ["ls-tree", "-z", "--full-tree", ...args])).map((record) => {
    const tab = record.indexOf("\t");
    const [mode, _type, id] = record.slice(0, tab).split(" ");
    return { path: record.slice(tab + 1), mode: mode!, id: id! };
  });
}

/** The path of every file of a tree, each ended by a NUL. As bytes, they cost nothing to pass on. */
export async function listPaths(host: GitHost, dir: string, tree: string): Promise<Uint8Array> {
  const result = await tryGit(
    host,
    dir,
    ["ls-tree", "-r", "-z", "--name-only", "--full-tree", tree],
    plumbingOptions(),
  );
  if (result.code !== 0) throw new Failure(`Cannot list the files: ${gitReason(result)}.`);
  return result.bytes;
}

export async function readBlob(host: GitHost, dir: string, id: string): Promise<BlobContent> {
  try {
    const result = await tryGit(host, dir, ["cat-file", "blob", id], { maxBytes: MAX_SHOWN_BYTES });
    if (result.code === 0) return { size: result.bytes.length, bytes: result.bytes };
    throw new Failure(`Cannot read the file: ${gitReason(result)}.`, { code: "not-found" });
  } catch (error) {
    if (!(error instanceof Failure && error.reason === "too-large")) throw error;
    return { size: Number(await git(host, dir, ["cat-file", "-s", id])) };
  }
}

/** Stores bytes as they are, with no filter. */
export async function writeBlob(host: GitHost, dir: string, bytes: Uint8Array): Promise<string> {
  return (await git(host, dir, ["hash-object", "-w", "--stdin"], { stdin: bytes })).trim();
}

export async function emptyTree(host: GitHost, dir: string): Promise<string> {
  return (await git(host, dir, ["mktree"], { stdin: "" })).trim();
}

/** Makes an index hold the `after` side of each change. */
export async function setIndexEntries(
  host: GitHost,
  dir: string,
  changes: Pick<FileChange, "before" | "after">[],
  options?: PlumbingOptions,
): Promise<void> {
  const removals = changes.flatMap(({ before, after }) =>
    before && before.path !== after?.path ? `0 ${before.id}\t${before.path}` : []
  );
  const additions = changes.flatMap(({ after }) => after ? `${after.mode} ${after.id}\t${after.path}` : []);
  const stdin = joinRecords([...removals, ...additions]);
  await plumbing(host, dir, ["update-index", "-z", "--index-info"], { ...options, stdin });
}

/** A commit of Yardsort's own, on no branch. The same tree and parents always give the same id. */
export async function commitTree(host: GitHost, dir: string, tree: string, parents: string[] = []): Promise<string> {
  const args = ["commit-tree", "--no-gpg-sign", "-m", "Snapshot", ...parents.flatMap((id) => ["-p", id]), tree];
  const date = "@1000000000 +0000";
  const env = { ...OWN_IDENTITY, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  return (await plumbing(host, dir, args, { env })).trim();
}

export interface MergedTree {
  /** Conflicted files hold their markers. */
  tree: string;
  conflicts: string[];
}

/** A three-way merge of trees that touches no checkout. */
export async function mergeTrees(
  host: GitHost,
  dir: string,
  { base, ours, theirs }: { base: string; ours: string; theirs: string },
): Promise<MergedTree> {
  const parent = await commitTree(host, dir, `${base}^{tree}`);
  const sides = await Promise.all([ours, theirs].map((tree) => commitTree(host, dir, `${tree}^{tree}`, [parent])));
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ...sides];
  const result = await tryGit(host, dir, args, plumbingOptions({ config: { "merge.directoryRenames": "false" } }));
  const [tree, ...conflicts] = splitRecords(result.stdout);
  if (!tree) throw new Failure(`Cannot merge the files: ${gitReason(result)}.`);
  return { tree, conflicts };
}
