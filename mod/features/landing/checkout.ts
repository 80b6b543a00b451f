// Brings the checkout of a base along with its branch, as a fast-forward would.
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { entryAt, readOrEmpty } from "../../core/files/mod.ts";
import type { FileChange } from "../../core/git/contract.ts";
import { untrackedInTheWay } from "../../core/git/in_the_way.ts";
import { gitLine, listWorktrees, tryGit } from "../../core/git/mod.ts";
import { plumbing, plumbingOptions } from "../../core/git/plumbing.ts";
import { PrivateIndex, type Snapshot } from "../../core/git/private_index.ts";
import { diffTrees, setIndexEntries, SUBMODULE_MODE, type TreePair } from "../../core/git/trees.ts";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

export interface BaseCheckout extends Snapshot {
  path: string;
}

/** The checkout that has a branch, as it is now, if there is one. Fails while git is in the middle of something there. */
export async function readCheckout(app: App, dir: string, branch: string): Promise<BaseCheckout | undefined> {
  for (const { path, branch: current, isBare } of await listWorktrees(app, dir)) {
    if (isBare || (current !== branch && current !== null) || !entryAt(path, ".git")) continue;
    const gitDir = await gitLine(app, path, ["rev-parse", "--absolute-git-dir"]);
    const [file, operation] = Object.entries(OPERATIONS).find(([file]) => entryAt(gitDir, file)) ?? [];
    // A rebase detaches HEAD, and sets the branch when it ends.
    const rebased = operation === "rebase" && readOrEmpty(join(gitDir, file!, "head-name"));
    if (current === null && rebased !== `refs/heads/${branch}\n`) continue;
    if (operation) {
      throw new Failure(`Cannot move ${branch}: a ${operation} is under way in "${path}"; finish it first.`);
    }
    const scratch = await Deno.makeTempDir({ prefix: "yardsort-index-" });
    try {
      return { path, ...await new PrivateIndex(app, path, gitDir, join(scratch, "index")).scan() };
    } finally {
      await Deno.remove(scratch, { recursive: true });
    }
  }
}

export interface Update {
  /** Uncommitted, untracked or ignored files that it would overwrite. */
  obstacles: string[];
  /** Changes that the working files have already, as after "apply onto local" or an update cut short. */
  arrived: FileChange[];
}

export async function planUpdate(app: App, checkout: BaseCheckout, { from, to }: TreePair): Promise<Update> {
  const dir = checkout.path;
  const differing = async (pair: TreePair): Promise<Set<string>> =>
    new Set((await diffTrees(app, dir, { ...pair, plain: true })).map(({ path }) => path));
  const [changes, edited, unlike, staged, stagedUnlike] = await Promise.all([
    diffTrees(app, dir, { from, to, plain: true }),
    differing({ from, to: checkout.tree }),
    differing({ from: to, to: checkout.tree }),
    differing({ from, to: checkout.staged }),
    differing({ from: to, to: checkout.staged }),
  ]);
  const files = changes.filter(({ before, after }) =>
    before?.mode !== SUBMODULE_MODE || after?.mode !== SUBMODULE_MODE
  );
  const unseen = new Set([...checkout.leftOut, ...checkout.conflicts]);
  const isOwn = (path: string): boolean =>
    unseen.has(path) || (edited.has(path) && unlike.has(path)) || (staged.has(path) && stagedUnlike.has(path));
  const due = files.filter(({ path, after }) => !after || unlike.has(path));
  const obstacles = [...files.map(({ path }) => path).filter(isOwn), ...await untrackedInTheWay(app, dir, due)];
  return { obstacles: [...new Set(obstacles)], arrived: files.filter(({ path }) => !unlike.has(path)) };
}

/** Updates the index and files, but not HEAD. Safe to repeat. Returns the obstacles, and then changes nothing. */
export async function updateCheckout(app: App, checkout: BaseCheckout, pair: TreePair): Promise<string[]> {
  const { obstacles, arrived } = await planUpdate(app, checkout, pair);
  if (obstacles.length > 0) return obstacles;
  if (arrived.length > 0) await setIndexEntries(app, checkout.path, arrived);
  await tryGit(app, checkout.path, ["update-index", "-q", "--refresh"], plumbingOptions());
  await plumbing(app, checkout.path, ["read-tree", "-m", "-u", "--no-recurse-submodules", pair.from, pair.to]);
  return [];
}
