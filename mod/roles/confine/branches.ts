// A Linux sandbox commits to a copy of the branches. Its own branch is carried out to the repository, and every other
// is carried in, so that moving one of those changes nothing.
import { spawnSync } from "node:child_process";
import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { readOrEmpty } from "../../core/files/mod.ts";
import type { Checkout } from "../../features/sandbox/contract.ts";
import { standIns } from "./git_paths.ts";
import { atUntrusted, onChange, readUntrusted } from "./untrusted.ts";

const MAX_PACKED_BYTES = 256 * 1024 * 1024;
const COMMIT = /^[\da-f]{40}([\da-f]{24})?\n$/;

/** Keeps both sides in step. `carry` brings the objects out. The function it returns catches up at once. */
export function mirrorBranches({ commonDir, branch }: Checkout, folder: string, carry: () => void): () => void {
  const { common, heads } = standIns(folder);
  const realHeads = join(commonDir, "refs/heads");
  const ref = `refs/heads/${branch}`;
  const git = (...args: string[]): string =>
    spawnSync("git", ["--git-dir", commonDir, "-c", "core.hooksPath=/dev/null", ...args], { encoding: "utf8" }).stdout;
  let packed: string | undefined;
  /** Where the own branch was when both sides last agreed. */
  let agreed = "";

  function syncOwn(branch: string): void {
    const inside = readCopy(heads, branch);
    // After the branch was read, so that all it leads to has been written.
    carry();
    const isMoved = agreed !== "" && inside !== agreed && COMMIT.test(inside);
    // If it moved outside as well, that wins, and the sandbox's commit stays in HEAD's reflog.
    if (isMoved) git("update-ref", "--no-deref", "-m", "sandbox", ref, inside.trim(), agreed.trim());
    const outside = readOrEmpty(join(realHeads, branch)) || git("rev-parse", "--verify", "--quiet", ref);
    if (inside === outside || replaceCopy(heads, branch, inside, outside)) agreed = outside;
    else if (isMoved) agreed = outside;
  }

  function sync(): void {
    const real = looseRefs(realHeads);
    const now = readOrEmpty(join(commonDir, "packed-refs"), MAX_PACKED_BYTES);
    if (now !== packed && replaceCopy(common, "packed-refs", undefined, now)) packed = now;
    for (const name of new Set([...real, ...looseRefs(heads)])) {
      if (name === branch) continue;
      const [inside, outside] = [readCopy(heads, name), readOrEmpty(join(realHeads, name))];
      if (inside !== outside) replaceCopy(heads, name, inside, outside);
    }
    if (branch) syncOwn(branch);
    else carry();
  }

  sync();
  const isRef = (path: string): boolean => !path.endsWith(".lock");
  onChange([realHeads, heads], sync, { recursive: true, filter: isRef });
  onChange([commonDir], sync, { filter: (path) => path.endsWith("/packed-refs") });
  return sync;
}

function looseRefs(root: string, folder = root): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? looseRefs(root, path) : entry.name.endsWith(".lock") ? [] : [relative(root, path)];
    });
  } catch {
    // Git removes a folder when it is empty.
    return [];
  }
}

function readCopy(root: string, name: string): string {
  return atUntrusted(root, name, readUntrusted) ?? "";
}

/** Under git's own lock, so a commit made meanwhile is never overwritten. An empty text removes the file. */
function replaceCopy(root: string, name: string, expected: string | undefined, text: string): boolean {
  return atUntrusted(root, name, (path) => {
    const lock = `${path}.lock`;
    writeFileSync(lock, text, { flag: "wx" });
    const isCurrent = expected === undefined || readUntrusted(path) === expected;
    if (isCurrent && text) renameSync(lock, path);
    else for (const file of isCurrent ? [path, lock] : [lock]) rmSync(file, { force: true });
    return isCurrent;
  }) ?? false;
}
