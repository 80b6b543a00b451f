// Which workspace a pull request belongs to.
import { type App, inBackground, perApp } from "../../core/app/mod.ts";
import { readText } from "../../core/files/mod.ts";
import type { ProjectForge } from "../forge/contract.ts";
import type { Project } from "../projects/contract.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { listWorkspaces, workspaceRow } from "../workspaces/mod.ts";
import type { Pull } from "./contract.ts";
import { pullMerged } from "./hooks.ts";

export interface Clues {
  workspace: Workspace;
  /** Each branch it has had, with when it first did. */
  branches: Map<string, number>;
  /** Those made in it. */
  commits: Set<string>;
  /** The numbers of the pull requests opened from it or checked out in it. */
  numbers: number[];
}

/** The forge's times are whole seconds, from another clock. */
const SLACK_MS = 2000;

export function link(app: App, workspaceId: string, url: string, how: "opened" | "checked-out" | "tracked"): void {
  app.db.insert("workspace_pulls", { workspaceId, url, how, createdAt: Date.now() }, "IGNORE");
}

export function cluesOf(app: App, project: Project): Clues[] {
  return listWorkspaces(app, { project: project.id }).map((workspace) => {
    const links = app.db.all<{ url: string }>(
      "SELECT url FROM workspace_pulls WHERE workspaceId = ? AND how != 'tracked'",
      workspace.id,
    );
    // The project's own checkout visits every branch sooner or later, so only its present counts.
    const isLocal = workspace.kind === "local";
    const numbers = isLocal ? [] : links.map(({ url }) => Number(url.split("/").at(-1)));
    const history = readReflog(isLocal ? null : workspaceRow(app, workspace.id).gitDir);
    if (workspace.base) history.branches.delete(workspace.base);
    return { workspace, numbers, ...history };
  });
}

export function owns({ workspace, branches, commits, numbers }: Clues, pull: Pull, forge: ProjectForge): boolean {
  if (numbers.includes(pull.number) || commits.has(pull.head)) return true;
  const isCurrent = pull.branch === workspace.branch;
  if (!isCurrent && !((branches.get(pull.branch) ?? Infinity) <= pull.createdAt + SLACK_MS)) return false;
  // A branch's name may have been used before, and a stranger's fork may have a branch of that name too.
  const wasOver = pull.closedAt !== null &&
    (workspace.kind === "local" || pull.closedAt + SLACK_MS < workspace.createdAt);
  return !wasOver && remoteHolding(pull, forge) !== undefined;
}

/** The project's remote that has the pull request's branch. */
export function remoteHolding({ isFork, headRepository }: Pull, { base, remotes }: ProjectForge): string | undefined {
  if (!isFork) return base.remote;
  return remotes.find(({ host, owner, name }) =>
    host === base.host && `${owner}/${name}`.toLowerCase() === headRepository?.toLowerCase()
  )?.remote;
}

/** The one that has its branch now comes first. */
export function ownersOf(clues: Clues[], pull: Pull, forge: ProjectForge): Workspace[] {
  return clues.filter((each) => owns(each, pull, forge)).map(({ workspace }) => workspace)
    .sort((a, b) => Number(b.branch === pull.branch) - Number(a.branch === pull.branch));
}

const announcing = perApp(() => new Set<string>());

export function announceMerge(app: App, workspace: Workspace, pull: Pull): void {
  const key = `${workspace.id} ${pull.url}`;
  if (pull.state !== "merged" || announcing(app).has(key)) return;
  announcing(app).add(key);
  if (app.db.get("SELECT 1 FROM announced_merges WHERE workspaceId = ? AND url = ?", workspace.id, pull.url)) return;
  inBackground(app, "announce a merge", async () => {
    await pullMerged.run(app, { workspace, pull });
    app.db.insert("announced_merges", { workspaceId: workspace.id, url: pull.url }, "IGNORE");
  });
}

function readReflog(gitDir: string | null): Pick<Clues, "branches" | "commits"> {
  const [branches, commits] = [new Map<string, number>(), new Set<string>()];
  let log = "";
  try {
    if (gitDir) log = readText(`${gitDir}/logs/HEAD`);
  } catch {
    // Reflogs are off, the worktree is gone, or this one is too long to go through.
  }
  for (const [, commit, seconds, action] of log.matchAll(/^\w+ (\w+) .* (\d+) [+-]\d+\t(.*)$/gm)) {
    if (/^(commit|cherry-pick|revert|rebase.*\((pick|continue|squash|fixup|reword)\))/.test(action!)) {
      commits.add(commit!);
    }
    const [, from, to] = /^checkout: moving from (\S+) to (\S+)$/.exec(action!) ?? [];
    if (!from || !to) continue;
    if (branches.size === 0) branches.set(from, 0);
    if (!branches.has(to)) branches.set(to, Number(seconds) * 1000);
  }
  return { branches, commits };
}
