import { join, relative, resolve } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { isInside } from "../../core/files/mod.ts";
import { git, tryGitLine } from "../../core/git/mod.ts";
import { homeDir } from "../../core/profile/mod.ts";
import { isTaken, subfolders, writeGitFile } from "./record.ts";

export interface Submodule {
  gitDir: string;
  /** Where its own configuration says it is checked out. */
  folder?: string;
}

/** The submodules whose repositories a record holds, at any depth. Their links are read as from `recordWas`. */
export function listSubmodules(app: App, record: string, recordWas = record): Promise<Submodule[]> {
  return Promise.all(
    repositoriesIn(join(record, "modules")).map(async (gitDir) => {
      const link = await tryGitLine(app, homeDir(), ["config", "--file", join(gitDir, "config"), "core.worktree"]);
      return { gitDir, folder: link && resolve(recordWas, relative(record, gitDir), link) };
    }),
  );
}

function repositoriesIn(folder: string): string[] {
  return subfolders(folder).flatMap((child) =>
    isTaken(join(child, "HEAD")) ? [child, ...repositoriesIn(join(child, "modules"))] : repositoriesIn(child)
  );
}

/** Mends the links between submodules and their folders after a worktree or its record has moved. Safe to repeat. */
export async function relinkSubmodules(
  app: App,
  record: string,
  moved: { from: string; to: string; recordWas?: string },
): Promise<void> {
  for (const { gitDir, folder: was } of await listSubmodules(app, record, moved.recordWas)) {
    if (!was) continue;
    const folder = isInside(moved.from, was) ? join(moved.to, relative(moved.from, was)) : was;
    if (!isInside(moved.to, folder)) continue;
    if (isTaken(join(folder, ".git"))) writeGitFile(join(folder, ".git"), `gitdir: ${relative(folder, gitDir)}`);
    // Last, since a repeat finds the folder by the old value.
    await git(app, homeDir(), ["config", "--file", join(gitDir, "config"), "core.worktree", relative(gitDir, folder)]);
  }
}
