import type { App, Call } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { isAncestor } from "../../core/git/ancestry.ts";
import { ignoredAmong } from "../../core/git/ignore.ts";
import { untrackedInTheWay } from "../../core/git/in_the_way.ts";
import { git, resolveCommit, tryGit, tryGitLine } from "../../core/git/mod.ts";
import { diffTrees } from "../../core/git/trees.ts";
import type { Workspace } from "../workspaces/contract.ts";
import type { Outcome, Updated } from "./contract.ts";
import { positionOf } from "./position.ts";
import { runShown } from "./run_shown.ts";
import { editQueue } from "./undo.ts";
import { snapshotOf } from "./working_tree.ts";

const FETCH_PATIENCE_MS = 20_000;

/** Pushes the branch to one of its own name, and nothing else. Never forced. */
export async function push(
  app: App,
  { path, branch, name }: Workspace,
  call: Pick<Call, "signal" | "progress">,
): Promise<Outcome> {
  if (!branch) throw new Failure(`Cannot push "${name}": it is on no branch; check one out first.`);
  await app.environment.ready();
  if ((await tryGitLine(app, path, ["config", `branch.${branch}.merge`]))?.startsWith("refs/pull/")) {
    throw new Failure(`Cannot push "${name}": ${branch} is a copy of someone else's pull request; make a new branch.`);
  }
  const remotes = await listRemotes(app, path);
  const configured = await Promise.all(
    [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`]
      .map((key) => tryGitLine(app, path, ["config", key])),
  );
  const remote = [...configured, "origin", remotes[0]].find((choice) => choice && remotes.includes(choice));
  if (!remote) {
    throw new Failure(`Cannot push "${name}": the repository has no remote; add one with \`git remote add\`.`);
  }
  const ref = `refs/heads/${branch}`;
  const track = configured[2] ? [] : ["--set-upstream"];
  call.progress(`Pushing to ${remote}`);
  return runShown(app, path, ["push", ...track, "--", remote, `${ref}:${ref}`], { call });
}

/** Brings the base's new commits into the branch. Nothing is stashed, and conflicts are left to be resolved. */
export function update(
  app: App,
  workspace: Workspace,
  { how, call }: { how: "merge" | "rebase" | "continue" | "abort"; call: Call },
): Promise<Updated> {
  return editQueue.run(workspace.id, async () => {
    const { path, name } = workspace;
    await app.environment.ready();
    await snapshotOf(app, workspace);
    const { base, operation } = await positionOf(app, workspace);
    const finish = async (args: string[], warning?: string): Promise<Updated> => ({
      ...await runShown(app, path, args, { call }),
      conflicts: (await snapshotOf(app, workspace)).conflicts,
      warning: warning ?? null,
    });
    if (how === "continue" || how === "abort") {
      if (operation) return finish([operation, `--${how}`]);
      throw new Failure(`Cannot ${how}: no merge or rebase is under way in "${name}".`);
    }
    if (operation) throw new Failure(`Cannot update "${name}": a ${operation} is under way; finish or abort it first.`);
    if (!base) throw new Failure(`Cannot update "${name}": it has no base branch to take commits from.`);
    const { ref, warning } = await newestOf(app, path, base.name, call);
    await refuseToOverwrite(app, workspace, ref);
    const flags = how === "merge" ? ["--no-edit", "--ff"] : [];
    return finish([how, "--no-autostash", ...flags, ref], warning);
  });
}

/** Git's own --no-overwrite-ignore holds only for a fast-forward. */
async function refuseToOverwrite(app: App, { path, name }: Workspace, ref: string): Promise<void> {
  const fork = await tryGitLine(app, path, ["merge-base", "HEAD", ref]);
  const changes = await diffTrees(app, path, { from: fork ?? "HEAD", to: ref, plain: true });
  const [file] = await ignoredAmong(app, path, await untrackedInTheWay(app, path, changes));
  if (file) throw new Failure(`Cannot update "${name}": ${ref} would overwrite the ignored ${file}; move that first.`);
}

async function listRemotes(app: App, dir: string): Promise<string[]> {
  return (await git(app, dir, ["remote"])).split("\n").filter(Boolean);
}

/** The base, or after a fetch its upstream when that holds all of it and more. */
export async function newestOf(
  app: App,
  dir: string,
  base: string,
  call: Pick<Call, "signal" | "progress">,
): Promise<{ ref: string; warning?: string }> {
  const isLocal = await resolveCommit(app, dir, `refs/heads/${base}`);
  const upstream = isLocal ? await tryGitLine(app, dir, ["rev-parse", "--abbrev-ref", `${base}@{upstream}`]) : base;
  const remote = (await listRemotes(app, dir)).find((remote) => upstream?.startsWith(`${remote}/`));
  if (!upstream || !remote) return { ref: base };
  call.progress(`Fetching ${upstream}`);
  const fetch = ["fetch", "--quiet", "--no-write-fetch-head", "--", remote, upstream.slice(remote.length + 1)];
  const fetched = await tryGit(app, dir, fetch, { timeoutMs: FETCH_PATIENCE_MS, signal: call.signal })
    .catch(() => call.signal.throwIfAborted());
  const holdsBase = await isAncestor(app, dir, base, upstream);
  const isSame = await resolveCommit(app, dir, upstream) === isLocal;
  return {
    ref: holdsBase && !isSame ? upstream : base,
    warning: fetched?.code === 0 ? undefined : `Could not fetch from ${remote}, so the last known ${base} was used.`,
  };
}
