// The trial: which workspaces may land, in what order, and what they make together. It touches no checkout.
import type { App } from "../../core/app/mod.ts";
import { messageOf } from "../../core/errors/mod.ts";
import { isAncestor } from "../../core/git/ancestry.ts";
import { tryGitLine } from "../../core/git/mod.ts";
import { commitTree } from "../../core/git/trees.ts";
import { conflictsBetween, mergeWithBase, readWork, treeOf, type Work, type WorkState } from "../conflicts/mod.ts";
import { getProject } from "../projects/mod.ts";
import type { Run } from "../runs/contract.ts";
import type { Effect } from "../runs/mod.ts";
import { planUpdate, readCheckout } from "./checkout.ts";
import { checksOf } from "./checks.ts";
import type { Hold, Method } from "./contract.ts";
import { listed } from "./words_contract.ts";
import { beforeLand, type Check } from "./hooks.ts";
import { tipOf } from "./move.ts";

/** A workspace as it was when it was queued. */
export interface Candidate extends WorkState {
  name: string;
  branch: string | null;
  task: string | null;
  uncommitted: number;
}

export interface LandingInput {
  base: string;
  method: Method;
  candidates: Candidate[];
}

/** The base with some workspaces merged in. */
export interface Trial {
  commit: string;
  tree: string;
}

export interface Plan {
  start: Trial;
  /** Workspace ids. */
  order: string[];
  holds: Record<string, Hold>;
  checks: Check[];
}

/** The trial that ends with this workspace. */
export interface Link extends Trial {
  workspaceId: string;
}

export interface Combination {
  chain: Link[];
  holds: Record<string, Hold>;
}

export function landingOf(app: App, run: Run): LandingInput & { dir: string; projectId: string } {
  return { ...run.input as LandingInput, dir: getProject(app, run.projectId!).path, projectId: run.projectId! };
}

export const plan: Effect<null, Plan> = {
  name: "plan",
  async perform(app, _args, { run }) {
    const { dir, projectId, base, method, candidates } = landingOf(app, run);
    await app.environment.ready();
    const baseCommit = await tipOf(app, dir, base);
    const upstream = await tryGitLine(app, dir, ["rev-parse", "--abbrev-ref", `${base}@{upstream}`]);
    const holds: Record<string, Hold> = {};
    const works: Work[] = [];
    for (const candidate of candidates) {
      const { workspaceId, head } = candidate;
      const refuse = (message: string): void => void (holds[workspaceId] = { reason: "refused", message, files: [] });
      const work = await readWork(app, dir, candidate, baseCommit);
      const shared = upstream && method !== "merge" && await tryGitLine(app, dir, ["merge-base", head, upstream]);
      if (!work) refuse(`It shares no history with ${base}.`);
      else if (shared && !await isAncestor(app, dir, shared, baseCommit)) {
        refuse(`It has commits of ${upstream} that ${base} lacks, which a ${method} would copy; pull ${base} first.`);
      } else {
        const { tree, fork } = work;
        const request = { landingId: run.id, projectId, base, method, baseCommit, workspaceId, head, tree, fork };
        await (work.changes.length > 0 ? beforeLand.run(app, request) : Promise.resolve())
          .then(() => works.push(work), (error) => refuse(messageOf(error)));
      }
    }
    return {
      start: { commit: baseCommit, tree: await treeOf(app, dir, baseCommit) },
      order: await orderOf(app, dir, works),
      holds,
      checks: await checksOf(app, { projectId, baseCommit }),
    };
  },
};

/** As they were given, except that one which would shut out several others goes after them. */
async function orderOf(app: App, dir: string, works: Work[]): Promise<string[]> {
  const rivals = new Map(works.map((work) => [work, 0]));
  for (const [index, a] of works.entries()) {
    for (const b of works.slice(index + 1)) {
      if ((await conflictsBetween(app, dir, a, b)).length === 0) continue;
      for (const work of [a, b]) rivals.set(work, rivals.get(work)! + 1);
    }
  }
  const rank = (work: Work): number => Math.max(1, rivals.get(work)!);
  return works.toSorted((a, b) => rank(a) - rank(b)).map(({ workspaceId }) => workspaceId);
}

/** Merges workspaces one after another. One that adds nothing is in neither the chain nor the holds. */
export const combine: Effect<Pick<Plan, "start" | "order">, Combination> = {
  name: "combine",
  async perform(app, { start, order }, { run, signal }) {
    const { dir, base, candidates } = landingOf(app, run);
    const checkout = await readCheckout(app, dir, base);
    const chain: Link[] = [];
    const holds: Record<string, Hold> = {};
    const taken: { name: string; work: Work }[] = [];
    for (const workspaceId of order) {
      signal.throwIfAborted();
      const candidate = candidates.find((each) => each.workspaceId === workspaceId)!;
      const work = (await readWork(app, dir, candidate, start.commit))!;
      const previous = chain.at(-1) ?? start;
      const { tree, conflicts } = await mergeWithBase(app, dir, work, previous.commit);
      if (conflicts.length > 0) {
        const names = taken.filter(({ work }) => work.changes.some(({ path }) => conflicts.includes(path)));
        const other = names.length > 0 ? listed(names.map(({ name }) => name)) : base;
        const message = `It conflicts with ${other} in ${listed(conflicts)}.`;
        holds[workspaceId] = { reason: "conflict", message, files: conflicts };
        continue;
      }
      if (tree === previous.tree) continue;
      const files = checkout ? (await planUpdate(app, checkout, { from: start.tree, to: tree })).obstacles : [];
      if (files.length > 0) {
        const message = `It would overwrite your own ${listed(files)} in the checkout of ${base}; commit or move that.`;
        holds[workspaceId] = { reason: "local-changes", message, files };
        continue;
      }
      chain.push({ workspaceId, tree, commit: await commitTree(app, dir, tree, [previous.commit, work.commit]) });
      taken.push({ name: candidate.name, work });
    }
    return { chain, holds };
  },
};
