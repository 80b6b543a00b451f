import { join, normalize } from "node:path";
import { Failure } from "../errors/mod.ts";
import { readText } from "../files/mod.ts";
import { git, type GitHost } from "./run.ts";

export interface Worktree {
  path: string;
  /** Null when HEAD is detached, or the repository is bare. */
  branch: string | null;
  isBare: boolean;
  /** Git's record points at a folder that is gone. */
  isPrunable: boolean;
}

/** The main worktree comes first. */
export async function listWorktrees(host: GitHost, dir: string): Promise<Worktree[]> {
  return worktreesIn(await git(host, dir, ["worktree", "list", "--porcelain", "-z"]));
}

export function worktreesIn(listing: string): Worktree[] {
  return listing.split("\0\0").flatMap((record) => {
    const fields = new Map(record.split("\0").map((field) => field.split(/ (.*)/s, 2) as [string, string | undefined]));
    const path = fields.get("worktree");
    if (!record) return [];
    // Passing over it would make the next worktree look like the main one.
    if (!path) throw new Failure("Cannot read git's list of worktrees; check that nothing wrapped around git prints.");
    return {
      path: normalize(path),
      branch: fields.get("branch")?.replace("refs/heads/", "") ?? null,
      isBare: fields.has("bare"),
      isPrunable: fields.has("prunable"),
    };
  });
}

/**
 * The branch a worktree is on, read without starting git. Null when detached; undefined when the file cannot say, as in
 * a reftable repository or one that is gone.
 */
export function readHeadBranch(gitDir: string): string | null | undefined {
  try {
    const branch = /^ref: refs\/heads\/(.+)/.exec(readText(join(gitDir, "HEAD")))?.[1] ?? null;
    return branch === ".invalid" ? undefined : branch;
  } catch {
    return undefined;
  }
}
