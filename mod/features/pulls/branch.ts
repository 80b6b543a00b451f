import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { isAncestor } from "../../core/git/ancestry.ts";
import { git, listWorktrees, resolveCommit, tryGitLine } from "../../core/git/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { findForge, refresh, valueOf } from "../forge/mod.ts";
import type { Project } from "../projects/contract.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { listWorkspaces, type WorkspaceRow } from "../workspaces/mod.ts";
import { type ProjectPull, urlOf } from "./address.ts";
import { fetchRefs } from "./code.ts";
import type { PullBranch } from "./contract.ts";
import { detailOf } from "./detail.ts";
import { link, remoteHolding } from "./owners.ts";

const COPY = /^pr\/(\d{1,9})$/;

/** Git allows more than this, but such a name could pass for an option or mislead in a terminal. */
const isPlain = (name: string): boolean => !name.startsWith("-") && oneLine(name) === name;

/**
 * Gives a pull request a local branch: its own name when one of the project's remotes holds it, otherwise `pr/<n>`,
 * whose upstream is the pull request. A branch that exists is only ever moved forward, and not while it is checked out.
 */
export async function branchFor(app: App, located: ProjectPull): Promise<PullBranch> {
  const { project, forge, number } = located;
  const dir = project.path;
  const { pull } = valueOf(await refresh(app, detailOf(app, located)));
  if (pull.state !== "open") throw new Failure(`Cannot check out #${number}: it is ${pull.state}.`);
  const holder = isPlain(pull.branch) && pull.branch !== pull.base ? remoteHolding(pull, forge) : undefined;
  const [branch, remote] = holder ? [pull.branch, holder] : [`pr/${number}`, forge.base.remote];
  const upstream = holder ? `refs/heads/${branch}` : `refs/pull/${number}/head`;
  const fetched = holder ? `refs/remotes/${remote}/${branch}` : `refs/yardsort/pull/${number}/head`;
  const ref = `refs/heads/${branch}`;

  const workspace = listWorkspaces(app, { project: project.id }).find((each) => each.branch === branch) ?? null;
  const remoteBase = `${forge.base.remote}/${pull.base}`;
  const hasBase = isPlain(pull.base) && await resolveCommit(app, dir, `refs/heads/${pull.base}`);
  const base = hasBase ? pull.base : remoteBase;
  try {
    await fetchRefs(app, located, [`+${upstream}:${fetched}`], remote);
    await fetchRefs(app, located, [`+refs/heads/${pull.base}:refs/remotes/${remoteBase}`]);
  } catch (error) {
    if (workspace) return { branch, base, workspace, behind: null };
    throw error;
  }

  const [tip, local] = [(await resolveCommit(app, dir, fetched))!, await resolveCommit(app, dir, ref)];
  const isCheckedOut = (await listWorktrees(app, dir)).some((worktree) => worktree.branch === branch);
  const isForward = !local || await isAncestor(app, dir, local, tip);
  if (isForward && !isCheckedOut) await git(app, dir, ["update-ref", ref, tip, local ?? ""]);
  if (!await tryGitLine(app, dir, ["config", `branch.${branch}.merge`])) {
    await git(app, dir, ["config", "--", `branch.${branch}.remote`, remote]);
    await git(app, dir, ["config", "--", `branch.${branch}.merge`, upstream]);
  }
  return {
    branch,
    base,
    workspace,
    behind: Number(await git(app, dir, ["rev-list", "--count", `${ref}..${tip}`, "--"])),
  };
}

/** A workspace that opens a `pr/<n>` branch belongs to that pull request. */
export async function linkCheckout(
  app: App,
  { workspace, project }: { workspace: Workspace; project: Project },
): Promise<void> {
  const number = COPY.exec(workspace.branch ?? "")?.[1];
  const upstream = number && await tryGitLine(app, project.path, ["config", `branch.${workspace.branch}.merge`]);
  const forge = upstream === `refs/pull/${number}/head` && await findForge(app, project);
  if (forge) link(app, workspace.id, urlOf({ repository: forge.base, number: Number(number) }), "checked-out");
}

/** Whether it is on a `pr/<n>` branch, was made on one, or branched from one. */
export function isStrangers(app: App, { id, branch, base }: WorkspaceRow): boolean {
  return [branch, base].some((name) => COPY.test(name ?? "")) ||
    Boolean(app.db.get("SELECT 1 FROM workspace_pulls WHERE workspaceId = ? AND how = 'checked-out'", id));
}
