import { entryAt } from "../files/mod.ts";
import type { FileChange } from "./contract.ts";
import { foldersAbove } from "./ignore.ts";
import { plumbing, splitRecords } from "./plumbing.ts";
import type { GitHost } from "./run.ts";

/** More names than this do not fit on a command line, and all count as in the way. */
const MAX_ASKED = 1000;

/** The untracked files that making these changes would overwrite. Git overwrites the ignored ones without a word. */
export async function untrackedInTheWay(host: GitHost, dir: string, changes: FileChange[]): Promise<string[]> {
  const deleted = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  const added = changes.filter(({ before }) => !before).map(({ path }) => path);
  const isFile = (folder: string): boolean => entryAt(dir, folder)?.isDirectory === false && !deleted.has(folder);
  const taken = added.filter((path) => entryAt(dir, path));
  const untracked = taken.length === 0
    ? []
    : splitRecords(await plumbing(host, dir, ["ls-files", "--others", "-z", "--", ...taken.slice(0, MAX_ASKED)]));
  return [...new Set([...added.flatMap(foldersAbove).filter(isFile), ...untracked, ...taken.slice(MAX_ASKED)])];
}
