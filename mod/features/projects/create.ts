import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { givenPath } from "../../core/files/mod.ts";
import { git, gitLine, identityFor, resolveCommit, tryGit } from "../../core/git/mod.ts";
import { homeDir } from "../../core/profile/mod.ts";
import { getProject } from "./_store.ts";
import { addProject } from "./add.ts";
import type { Project } from "./contract.ts";

/** Files already in the folder stay uncommitted: they may hold secrets, and there is no .gitignore yet. */
export async function createProject(app: App, { path, name }: { path: string; name?: string }): Promise<Project> {
  const folder = givenPath(path);
  if (existsSync(join(folder, ".git"))) {
    throw new Failure(`Cannot create "${folder}": it is already a git repository; add it with \`ys project add\`.`);
  }
  if (folder === homeDir()) throw new Failure("Cannot make your home folder a repository; choose a folder inside it.");
  const firstMade = await mkdir(folder, { recursive: true }).catch((cause) => {
    throw new Failure(`Cannot create "${folder}": ${messageOf(cause)}; check the path.`, { cause });
  });
  if (!firstMade && (await tryGit(app, folder, ["ls-files", "--error-unmatch", "."])).code === 0) {
    throw new Failure(
      `Cannot create "${folder}": its files belong to the git repository above it; add that with \`ys project add\`.`,
    );
  }
  try {
    await git(app, folder, ["init", "--quiet"], { config: await defaultBranchConfig(app, folder) });
    await commitNothing(app, folder);
  } catch (error) {
    await Deno.remove(firstMade ?? join(folder, ".git"), { recursive: true }).catch(() => {});
    throw error;
  }
  return await addProject(app, { path: folder, name });
}

export async function makeFirstCommit(app: App, input: { project: string }): Promise<void> {
  const { path } = getProject(app, input.project);
  if (!await resolveCommit(app, path, "HEAD")) await commitNothing(app, path);
  app.changes.announce("projects");
}

async function defaultBranchConfig(app: App, folder: string): Promise<Record<string, string>> {
  return { "init.defaultBranch": await gitLine(app, folder, ["config", "--default=main", "init.defaultBranch"]) };
}

/** Built from plumbing, so that whatever the person has staged stays staged. */
async function commitNothing(app: App, dir: string): Promise<void> {
  const tree = await gitLine(app, dir, ["mktree"]);
  const env = await identityFor(app, dir);
  const commit = await gitLine(app, dir, ["commit-tree", "-m", "Initial commit", tree], { env });
  await git(app, dir, ["update-ref", "-m", "commit (initial): Initial commit", "HEAD", commit, ""], { env });
}
