import { join, relative } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { git, readHeadBranch } from "../../core/git/mod.ts";
import { splitRecords } from "../../core/git/plumbing.ts";
import { run } from "../../core/process/run.ts";
import { counted } from "../../core/text/mod.ts";
import { irreplaceableIgnored } from "./ignored.ts";
import { aimedAt, type Checkout, isTaken } from "./record.ts";
import { listSubmodules, type Submodule } from "./submodules.ts";

const UNCHECKED = "files that git cannot check";
const NAMED_FILES = 3;
const OPERATIONS = {
  "rebase-merge": "a rebase",
  "rebase-apply": "a rebase",
  MERGE_HEAD: "a merge",
  CHERRY_PICK_HEAD: "a cherry-pick",
  REVERT_HEAD: "a revert",
  BISECT_LOG: "a bisect",
};
/** Nothing that the person has configured may hide a change. */
const DISTRUST = { "core.fsmonitor": "false", "core.untrackedCache": "false" };

interface Inspection extends Checkout {
  /** Where the folder belongs, when it is in the trash. The search then also covers ignored and unwatched files. */
  home?: string;
  /** The project's own checkout. An ignored file that is the same there is not unsaved. */
  main?: string;
  /** The commit it was at when it went to the trash. Its branch may have moved or been deleted since. */
  head?: string | null;
  /** Asked when no branch holds that commit any more. */
  isMerged?: () => Promise<unknown>;
}

/** Describes the work that exists only in this checkout, as phrases such as "2 uncommitted files". */
export async function findUnsaved(app: App, inspection: Inspection): Promise<string[]> {
  const { folder, record, home, main, head } = inspection;
  if (!record) return folder ? [UNCHECKED] : [];
  const checkout = { folder, record, head };
  const submodules = (await listSubmodules(app, record)).map(({ gitDir, folder: path }) => ({
    gitDir,
    folder: folder && path && join(folder, relative(home ?? folder, path)),
  }));
  const checks: Promise<string | false | 0>[] = [
    // In the trash git cannot follow the links to submodules, so they are asked one by one.
    countUncommitted(app, checkout, home ? "all" : "none").then((count) => count && counted(count, "uncommitted file")),
  ];
  if (head || !readHeadBranch(record)) checks.push(strandedCommits(app, record, inspection));
  checks.push(...submodules.map((submodule) => submoduleWork(app, submodule, home !== undefined)));
  if (home && folder) {
    checks.push(
      unwatchedFiles(app, { folder, record }),
      nestedRepositories(app, folder, submodules),
      ignoredWork(app, { folder, record, main }, submodules),
    );
  }

  const found = await Promise.all(checks.map((check) => check.catch(() => UNCHECKED)));
  const underWay = Object.entries(OPERATIONS).filter(([name]) => isTaken(join(record, name)));
  return [...new Set([...found.filter(Boolean) as string[], ...underWay.map(([, what]) => `${what} in progress`)])];
}

/** Staged, changed and untracked files. */
export async function countUncommitted(
  app: App,
  checkout: Pick<Inspection, "folder" | "head"> & { record: string },
  ignoreSubmodules: "all" | "none" = "none",
): Promise<number> {
  const { folder, record, head } = checkout;
  const list = async (command: string, ...args: string[]): Promise<string[]> =>
    splitRecords(
      await git(
        app,
        folder ?? record,
        [command, "-z", "--no-renames", `--ignore-submodules=${ignoreSubmodules}`, ...args],
        { ...aimedAt(checkout), config: DISTRUST },
      ),
    );
  const status = folder ? await list("status", "--porcelain", "--untracked-files=all") : [];
  if (folder && !head) return status.length;
  const unstaged = status.filter((entry) => entry[1] !== " ").map((entry) => entry.slice(3));
  return new Set([...unstaged, ...await list("diff", "--cached", "--name-only", ...head ? [head, "--"] : [])]).size;
}

async function countCommits(app: App, record: string, revisions: string[]): Promise<number> {
  return Number(await git(app, record, ["rev-list", "--count", ...revisions], aimedAt({ record })));
}

async function strandedCommits(app: App, record: string, { head, isMerged }: Inspection): Promise<string | false> {
  const count = await countCommits(app, record, [head ?? "HEAD", "--not", "--branches", "--remotes", "--tags"]);
  if (count > 0 && await isMerged?.()) return false;
  return count > 0 && `${counted(count, "commit")} on no branch`;
}

async function submoduleWork(app: App, { gitDir, folder }: Submodule, isAside: boolean): Promise<string | false> {
  const own = isAside ? ["--all"] : ["HEAD", "--branches", "--glob=refs/stas[h]"];
  if (await countCommits(app, gitDir, [...own, "--not", "--remotes"])) return "commits only in a submodule";
  if (!isAside || !folder || !isTaken(join(folder, ".git"))) return false;
  return await countUncommitted(app, { folder, record: gitDir }, "all") > 0 && "changes in a submodule";
}

/** Files marked assume-unchanged or skip-worktree can be edited without `git status` ever saying so. */
async function unwatchedFiles(app: App, checkout: Required<Checkout>): Promise<string | false> {
  const entries = (await git(app, checkout.folder, ["ls-files", "-v", "-z"], aimedAt(checkout))).split("\0");
  const count =
    entries.filter((entry) => /^[a-zS] /.test(entry) && isTaken(join(checkout.folder, entry.slice(2)))).length;
  return count > 0 && `${counted(count, "file")} that git was told not to watch`;
}

async function ignoredWork(
  app: App,
  { folder: top, record, main }: Required<Checkout> & { main?: string },
  submodules: Submodule[],
): Promise<string | false> {
  const found: string[] = [];
  for (const { folder, gitDir } of [{ folder: top, gitDir: record }, ...submodules]) {
    if (!folder || (folder !== top && !isTaken(join(folder, ".git")))) continue;
    const prefix = relative(top, folder);
    const paths = await irreplaceableIgnored(app, { folder, record: gitDir }, main && join(main, prefix));
    for (const path of paths) found.push(join(prefix, path));
  }
  const more = found.length > NAMED_FILES ? ` and ${found.length - NAMED_FILES} more` : "";
  return found.length > 0 && `ignored files (${found.slice(0, NAMED_FILES).join(", ")}${more})`;
}

async function nestedRepositories(app: App, folder: string, submodules: Submodule[]): Promise<string | false> {
  const { code, stdout } = await run(["find", folder, "-name", ".git", "-prune", "-print0"], {
    env: app.environment.current,
  });
  if (code !== 0) return UNCHECKED;
  const known = new Set([folder, ...submodules.map(({ folder }) => folder ?? "")].map((path) => join(path, ".git")));
  const count = stdout.split("\0").filter((path) => path && !known.has(path)).length;
  return count > 0 && counted(count, "nested repository", "nested repositories");
}
