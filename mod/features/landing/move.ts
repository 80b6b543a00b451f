import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { isAncestor } from "../../core/git/ancestry.ts";
import { gitReason, resolveCommit, tryGit } from "../../core/git/mod.ts";
import { getProject } from "../projects/mod.ts";
import type { Effect } from "../runs/mod.ts";
import { type LandedWork, recordLandedWork, workspaceRow } from "../workspaces/mod.ts";
import { readCheckout, updateCheckout } from "./checkout.ts";
import { landed, type LandingOutcome, landingUndone } from "./hooks.ts";

export interface Move {
  from: string;
  to: string;
  records: LandedWork[];
  outcome: LandingOutcome;
  isUndo: boolean;
}

/** With no obstacles and no move, the base was no longer at `from`. */
export interface Moved {
  hasMoved: boolean;
  obstacles: string[];
}

export async function tipOf(app: App, dir: string, base: string): Promise<string> {
  const tip = await resolveCommit(app, dir, `refs/heads/${base}`);
  if (!tip) throw new Failure(`Cannot land on ${base}: there is no local branch of that name; make one first.`);
  return tip;
}

/** Moves the base only if it is still at `from`. It heeds no cancel, so that it is never left half done. */
export const moveBase: Effect<Move, Moved, { hasBegun: true }> = {
  name: "move",
  async perform(app, { from, to, records, outcome, isUndo }, step) {
    const dir = getProject(app, outcome.projectId).path;
    const { base } = outcome;
    await app.environment.ready();
    const hasArrived = async (tip: string): Promise<boolean> =>
      await isAncestor(app, dir, to, tip) &&
      (!await isAncestor(app, dir, to, from) || !await isAncestor(app, dir, from, tip));
    let refusal: string | undefined;

    if (await tipOf(app, dir, base) === from) {
      // Files first, as in a fast-forward: in between, they read as staged work and not as its reversal.
      const checkout = await readCheckout(app, dir, base);
      step.save({ hasBegun: true });
      const obstacles = checkout ? await updateCheckout(app, checkout, { from, to }) : [];
      if (obstacles.length > 0) return { hasMoved: false, obstacles };
      for (const record of records) if (workspaceRow(app, record.workspaceId)) recordLandedWork(app, record);
      const reason = `yardsort: ${isUndo ? "undo a landing" : "land"}`;
      const swap = await tryGit(app, dir, ["update-ref", "-m", reason, `refs/heads/${base}`, to, from]);
      if (swap.code !== 0) refusal = gitReason(swap);
    }

    const tip = await tipOf(app, dir, base);
    if (await hasArrived(tip)) {
      (isUndo ? landingUndone : landed).notify(app, outcome);
      return { hasMoved: true, obstacles: [] };
    }
    const checkout = step.note?.hasBegun && await readCheckout(app, dir, base);
    if (checkout) await updateCheckout(app, checkout, { from: to, to: tip });
    if (tip === from) throw new Failure(`Cannot move ${base}: ${refusal}.`);
    return { hasMoved: false, obstacles: [] };
  },
};
