import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { isAncestor } from "../../core/git/ancestry.ts";
import { git } from "../../core/git/mod.ts";
import { mergeTrees } from "../../core/git/trees.ts";
import { treeOf } from "../conflicts/mod.ts";
import { getProject } from "../projects/mod.ts";
import type { Run } from "../runs/contract.ts";
import { type Effect, type RunKind, type Sequence, sequence, step } from "../runs/mod.ts";
import { workspaceRow } from "../workspaces/mod.ts";
import { checksOf, runChecks } from "./checks.ts";
import { committerFor, type Written } from "./commits.ts";
import { listed } from "./words_contract.ts";
import type { Check, LandingOutcome } from "./hooks.ts";
import { ROUNDS } from "./land.ts";
import { moveBase, tipOf } from "./move.ts";

export interface UndoInput {
  outcome: LandingOutcome & { workspaces: Written[] };
  names: string[];
}

export type UndoMethod = "reset" | "revert";

const planUndo: Effect<UndoInput, { from: string; to: string; how: UndoMethod; checks: Check[] }> = {
  name: "plan",
  async perform(app, { outcome: { projectId, base, from, to, workspaces }, names }, { signal }) {
    const dir = getProject(app, projectId).path;
    const tip = await tipOf(app, dir, base);
    const refusal = (why: string): Failure => new Failure(`Cannot undo the landing: ${why}.`);
    if (!await isAncestor(app, dir, to, tip)) throw refusal(`${base} no longer contains it`);
    if (tip === to && !await hasSpread(app, dir, base, workspaces)) {
      return { from: tip, to: from, how: "reset", checks: [] };
    }

    const { tree, conflicts } = await mergeTrees(app, dir, { base: to, ours: tip, theirs: from });
    if (conflicts.length > 0) throw refusal(`later commits changed the same lines of ${listed(conflicts)}`);
    if (tree === await treeOf(app, dir, tip)) throw refusal(`its changes are no longer in ${base}`);
    const message = `Revert the landing of ${listed(names)}\n\nThis reverts ${from}..${to}.`;
    const revert = await (await committerFor(app, dir, signal))({ tree, parents: [tip], message });
    return { from: tip, to: revert, how: "revert", checks: await checksOf(app, { projectId, baseCommit: tip }) };
  },
};

/** Whether a landing was pushed or built on, so that it would come back if the base merely forgot it. */
async function hasSpread(app: App, dir: string, base: string, workspaces: Written[]): Promise<boolean> {
  const args = ["for-each-ref", "--format=%(objectname) %(refname)", "--contains", workspaces[0]!.commit];
  const holders = await git(app, dir, [...args, "refs/heads", "refs/remotes"]);
  // A rebase can land a workspace's very commits, which its own branch, here or pushed, then holds.
  const isOwn = (holder: string): boolean =>
    workspaces.some(({ workspaceId, head }) =>
      holder.startsWith(head) && holder.endsWith(`/${workspaceRow(app, workspaceId)?.branch}`)
    );
  return holders.split("\n").some((holder) => holder && !holder.endsWith(` refs/heads/${base}`) && !isOwn(holder));
}

function* undo({ input }: Run<UndoInput>): Sequence<UndoMethod> {
  const { outcome } = input;
  for (let round = 1; round <= ROUNDS; round++) {
    const { from, to, how, checks } = yield* step(planUndo, `plan ${round}`, input);
    if (checks.length > 0) {
      const { problem } = yield* step(runChecks, `check ${round}`, {
        commit: to,
        checks,
        workspaces: [],
        workspaceIds: [],
      });
      if (problem) throw new Failure(`Cannot undo the landing: the checks fail without it (${problem}).`);
    }
    // History still holds reverted commits, so only these records let the same work land again.
    const records = (how === "revert" ? outcome.workspaces : []).map(({ workspaceId, head, forkTree }: Written) => (
      { workspaceId, head, tree: forkTree, landedAs: to, isRevert: true }
    ));
    const { hasMoved, obstacles } = yield* step(moveBase, `move ${round}`, {
      from,
      to,
      records,
      outcome,
      isUndo: true,
    });
    if (hasMoved) return how;
    if (obstacles.length > 0) {
      throw new Failure(
        `Cannot undo the landing: it would overwrite your own ${listed(obstacles)}; commit or move that.`,
      );
    }
  }
  throw new Failure(`Cannot undo the landing: ${outcome.base} kept moving; try again when it is quiet.`);
}

export const undoKind: RunKind<UndoInput, UndoMethod> = {
  name: "landing-undo",
  effects: [planUndo, runChecks, moveBase],
  next: sequence(undo),
};
