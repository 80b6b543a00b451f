import { rmdirSync } from "node:fs";
import { basename, join } from "node:path";
import { entryAt } from "../files/mod.ts";
import type { FileChange } from "./contract.ts";
import { foldersAbove, ignoredAmong } from "./ignore.ts";
import { plumbing, splitRecords } from "./plumbing.ts";
import type { GitHost } from "./run.ts";
import { setIndexEntries, SUBMODULE_MODE } from "./trees.ts";

/**
 * Turns working files from the `before` side of each change, which must be a current snapshot, into the `after` side.
 * The index is not touched, and neither is anything the snapshot lacks or the restored rules ignore. Returns the paths
 * left alone for that reason.
 */
export async function restoreFiles(host: GitHost, dir: string, changes: FileChange[]): Promise<string[]> {
  const skipped: string[] = [];
  const unless = (files: FileChange[], isUnsafe: (file: FileChange) => unknown): FileChange[] =>
    files.filter((file) => isUnsafe(file) ? (skipped.push(file.path), false) : true);

  const hidden = await hiddenFromGit(host, dir);
  const possible = unless(
    changes,
    ({ path, before, after }) =>
      before?.mode === SUBMODULE_MODE || after?.mode === SUBMODULE_MODE || path.includes("\ufffd") || hidden.has(path),
  );
  const write = (files: FileChange[]): Promise<void> =>
    checkOut(host, dir, unless(files, (file) => !file.before && isInTheWay(dir, file.path)));
  const isRules = ({ path }: FileChange): boolean => basename(path) === ".gitignore";

  await write(possible.filter((file) => file.after && isRules(file)));
  const removals = possible.filter((file) => !file.after);
  const ignored = await ignoredAmong(host, dir, removals.map(({ path }) => path));
  for (const { path } of unless(removals, (file) => ignored.has(file.path))) await removeFile(dir, path);
  await write(possible.filter((file) => file.after && !isRules(file)));
  return skipped;
}

/** Files marked assume-unchanged or skip-worktree, whose edits no snapshot holds. */
async function hiddenFromGit(host: GitHost, dir: string): Promise<Set<string>> {
  const entries = splitRecords(await plumbing(host, dir, ["ls-files", "-v", "-z"]));
  return new Set(entries.filter((entry) => /^[a-zS]/.test(entry)).map((entry) => entry.slice(2)));
}

function isInTheWay(dir: string, path: string): boolean {
  return !!entryAt(dir, path) || foldersAbove(path).some((folder) => entryAt(dir, folder)?.isDirectory === false);
}

async function removeFile(dir: string, path: string): Promise<void> {
  if (entryAt(dir, path)) await Deno.remove(join(dir, path));
  try {
    for (const folder of foldersAbove(path).reverse()) rmdirSync(join(dir, folder));
  } catch {
    // The first folder that still holds something ends it.
  }
}

async function checkOut(host: GitHost, dir: string, files: FileChange[]): Promise<void> {
  if (files.length === 0) return;
  const scratch = await Deno.makeTempDir({ prefix: "yardsort-index-" });
  const options = { index: join(scratch, "index"), config: { "core.sparseCheckout": "false" } };
  try {
    await setIndexEntries(host, dir, files, options);
    await plumbing(host, dir, ["checkout-index", "--all", "--force"], options);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
