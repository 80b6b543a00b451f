// Edits that a workspace's tree leaves out. They would not be committed, yet checks and reviewers meet them on disk.
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import { Failure } from "../../core/errors/mod.ts";
import { entryAt } from "../../core/files/mod.ts";
import { tryGitLine } from "../../core/git/mod.ts";
import { joinRecords, plumbing, splitRecords } from "../../core/git/plumbing.ts";
import { snapshotOf } from "../changes/mod.ts";
import { listed } from "../landing/words_contract.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { workspaceRow } from "../workspaces/mod.ts";
import { fingerprintOfTree } from "./fingerprint.ts";

interface Unwatched {
  /** The index entries that are marked assume-unchanged or skip-worktree. */
  marked: string[];
  submodules: string[];
}

const listings = remembered<Unwatched>(256);

function unwatchedIn(app: App, { id, path }: Workspace): Promise<Unwatched> {
  const index = entryAt(workspaceRow(app, id).gitDir!, "index");
  return listings([id, index?.ino, index?.size, Number(index?.ctime)].join(), async () => {
    const listing = await plumbing(app, path, ["ls-files", "--stage", "-v", "-z"]);
    const entries = splitRecords(listing).filter((entry) => /^([a-zS]|. 160000)/.test(entry));
    const pathOf = (entry: string): string => entry.slice(entry.indexOf("\t") + 1);
    const isSparse = entries.length > 0 &&
      await tryGitLine(app, path, ["config", "--bool", "core.sparseCheckout"]) === "true";
    const isOutside = (entry: string): boolean => isSparse && /^s/i.test(entry) && !entryAt(path, pathOf(entry));
    return {
      marked: entries.filter((entry) => /^[a-zS]/.test(entry) && !isOutside(entry)).map((entry) => entry.slice(2)),
      submodules: entries.filter((entry) => entry.startsWith("160000", 2)).map(pathOf),
    };
  });
}

/** Git compares them once they are in an index with no marks. */
async function editedAmong(app: App, dir: string, marked: string[]): Promise<string[]> {
  if (marked.length === 0) return [];
  const scratch = await Deno.makeTempDir({ prefix: "yardsort-index-" });
  const options = { index: join(scratch, "index"), config: { "core.sparseCheckout": "false" } };
  try {
    await plumbing(app, dir, ["update-index", "-z", "--index-info"], { ...options, stdin: joinRecords(marked) });
    return splitRecords(await plumbing(app, dir, ["ls-files", "--modified", "-z"], options));
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

async function dirtyAmong(app: App, dir: string, submodules: string[]): Promise<string[]> {
  const present = submodules.filter((path) => entryAt(dir, path, ".git"));
  if (present.length === 0) return [];
  const args = ["status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=untracked", "--", ...present];
  const records = splitRecords(await plumbing(app, dir, args));
  return records.flatMap((record) => /^1 .. S.M.(?: \S+){5} (.*)/s.exec(record)?.[1] ?? []);
}

interface Content {
  fingerprint: string;
  /** The paths whose edits the fingerprint lacks. While there are any, no pass is kept or reused. */
  unseen: string[];
}

export async function contentOf(
  app: App,
  workspace: Workspace,
  options?: { fresh?: boolean; live?: boolean },
): Promise<Content> {
  const [{ tree, leftOut }, { marked, submodules }] = await Promise.all([
    snapshotOf(app, workspace, options),
    unwatchedIn(app, workspace),
  ]);
  const { path } = workspace;
  const hidden = await Promise.all([editedAmong(app, path, marked), dirtyAmong(app, path, submodules)]);
  return {
    fingerprint: await fingerprintOfTree(app, path, tree),
    unseen: [...new Set([...leftOut, ...hidden.flat()])],
  };
}

export function unseenText(unseen: string[]): string {
  return `edits to ${listed(unseen)} are outside the fingerprint (marked assume-unchanged or skip-worktree, ` +
    "over 100 MiB, unreadable, or in a nested repository)";
}

/** For work that is to be committed as it was checked and reviewed. */
export function requireSeen(unseen: string[]): void {
  if (unseen.length === 0) return;
  throw new Failure(`Cannot go on: ${unseenText(unseen)}; undo them, or unmark, stage or ignore those files.`);
}
