import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import type { FileChange } from "../../core/git/contract.ts";
import { gitLine, tryGitLine } from "../../core/git/mod.ts";
import { commitTree, diffTrees, type MergedTree } from "../../core/git/trees.ts";
import { landedPoint } from "../workspaces/mod.ts";
import { mergeCommits } from "./merge.ts";

/** A workspace at one moment: its HEAD, and its files with all that is uncommitted. */
export interface WorkState {
  workspaceId: string;
  head: string;
  tree: string;
}

/** What a workspace would bring to a base. */
export interface Work extends WorkState {
  /** Its files as a commit that git can merge. */
  commit: string;
  /** The commit that `changes` are measured from. */
  fork: string;
  /** Part of it has landed before; `fork` then holds that part, and is in no branch's history. */
  landedHead?: string;
  changes: FileChange[];
  isUncommitted: boolean;
}

/** A save changes neither HEAD's tree nor where HEAD left the base. */
const histories = remembered<[headTree: string, forked: string | undefined]>(1000);

/** `base` is a commit's id. Undefined when the workspace shares no history with it. */
export async function readWork(app: App, dir: string, state: WorkState, base: string): Promise<Work | undefined> {
  const { workspaceId, head } = state;
  const key = `${dir} ${head} ${base}`;
  const [landed, [headTree, forked]] = await Promise.all([
    landedPoint(app, dir, { workspaceId, head, base }),
    histories(
      key,
      () =>
        Promise.all([treeOf(app, dir, head), head === base ? head : tryGitLine(app, dir, ["merge-base", head, base])]),
    ),
  ]);
  // A shallow clone may yet be deepened.
  if (!forked) return void histories.forget(key);
  const fork = landed?.commit ?? forked;
  // Clearing away uncommitted files once they have landed is not a wish to take them out of the base.
  const isClearedAway = landed && !landed.isRevert && landed.head === head && state.tree === headTree;
  const tree = isClearedAway ? landed.tree : state.tree;
  const [commit, changes] = await Promise.all([
    !landed && tree === headTree ? head : commitTree(app, dir, tree, landed ? [head, fork] : [head]),
    diffTrees(app, dir, { from: fork, to: tree, plain: true }),
  ]);
  const isUncommitted = state.tree !== headTree;
  return { workspaceId, head, tree, commit, fork, landedHead: landed?.head, changes, isUncommitted };
}

export function treeOf(app: App, dir: string, commit: string): Promise<string> {
  return gitLine(app, dir, ["rev-parse", `${commit}^{tree}`]);
}

/** Merges a workspace with a commit that has its base in its history. The workspace is the first side. */
export async function mergeWithBase(app: App, dir: string, work: Work, base: string): Promise<MergedTree> {
  if (work.fork === base) return { tree: work.tree, conflicts: [] };
  const knowing = work.landedHead ? await commitTree(app, dir, `${base}^{tree}`, [base, work.fork]) : base;
  return mergeCommits(app, dir, [work.commit, knowing]);
}
