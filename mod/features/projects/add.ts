import { basename, dirname } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { givenPath } from "../../core/files/mod.ts";
import { gitLine, gitReason, listWorktrees, tryGit, tryGitLine } from "../../core/git/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { getProject, saveProject } from "./_store.ts";
import type { Project } from "./contract.ts";
import { beforeProjectAdd, projectAdded } from "./hooks.ts";

/** Adds the repository that holds `path`. However it is reached, a repository is one project. */
export async function addProject(app: App, input: { path: string; name?: string }): Promise<Project> {
  const folder = givenPath(input.path);
  const info = await Deno.stat(folder).catch(() => undefined);
  if (!info?.isDirectory) {
    throw new Failure(`Cannot add "${folder}": ${info ? "it is a file" : "there is no such folder"}; check the path.`);
  }
  const found = await tryGit(app, folder, ["rev-parse", "--path-format=absolute", "--git-common-dir"]);
  if (found.stderr.includes("not a git repository (or any")) {
    throw new Failure(
      `Cannot add "${folder}": it is not in a git repository; make it one with \`ys project create\`.`,
      {
        reason: "not-a-repository",
      },
    );
  }
  if (found.code !== 0) throw new Failure(`Cannot add "${folder}": ${gitReason(found)}.`);

  const gitDir = await Deno.realPath(found.stdout.replace(/\n$/, ""));
  const checkout = await mainCheckout(app, folder, gitDir);
  const path = checkout ? await Deno.realPath(checkout) : gitDir;
  await beforeProjectAdd.run(app, { path, gitDir });
  const project = getProject(app, saveProject(app, { name: input.name ?? nameFor(path), path, gitDir }));
  await projectAdded.run(app, { project, hasCheckout: checkout !== undefined });
  return project;
}

async function mainCheckout(app: App, folder: string, gitDir: string): Promise<string | undefined> {
  const topOf = (dir: string): Promise<string | undefined> => tryGitLine(app, dir, ["rev-parse", "--show-toplevel"]);
  const ownGitDir = await Deno.realPath(await gitLine(app, folder, ["rev-parse", "--absolute-git-dir"]));
  const top = await topOf(folder);
  if (top && ownGitDir === gitDir) return top;
  // For a submodule or a separate git directory, git lists that directory in place of the checkout.
  const [main] = await listWorktrees(app, folder);
  return main!.isBare ? undefined : await topOf(main!.path) ?? top;
}

function nameFor(path: string): string {
  const name = /^\.(git|bare)$/.test(basename(path)) ? basename(dirname(path)) : basename(path);
  return oneLine(name.replace(/\.git$/, "")) || "project";
}
