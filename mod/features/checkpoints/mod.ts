import { defineFeature, type Feature, within } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { compareTrees, followWorkspace, restoreTree, workingTree } from "../changes/mod.ts";
import { beforeDelivery } from "../messages/mod.ts";
import { beforeLaunch, sessionEnded } from "../sessions/mod.ts";
import { turnEnded, turnStarted } from "../status/mod.ts";
import { getPresentWorkspace, getWorkspace } from "../workspaces/mod.ts";
import { getTurn, listTurns } from "./_store.ts";
import { checkpointsContract } from "./contract.ts";
import { endTurn, forgetSession, prepareTurn, startTurn, whenRecorded } from "./record.ts";
import { checkpointSettings } from "./settings.ts";

export { listTurns } from "./_store.ts";

/** The longest an agent's start waits for its first checkpoint. */
const LAUNCH_PATIENCE_MS = 5000;
/** A turn that starts later than this after a message was due is not that message's. */
const DELIVERY_MS = 15_000;

export const checkpoints: Feature = defineFeature({
  contract: checkpointsContract,
  settings: [checkpointSettings],
  handlers: {
    async "checkpoints.list"(app, input) {
      const { id } = getWorkspace(app, input.workspace);
      await whenRecorded(app, id);
      return listTurns(app, id);
    },
    async "checkpoints.compare"(app, input, call) {
      const workspace = getWorkspace(app, input.workspace);
      await whenRecorded(app, workspace.id);
      const { startTree, endTree } = getTurn(app, workspace, input.turn);
      const to = endTree ?? await workingTree(app, followWorkspace(app, workspace.id, call), { live: call.isWatch });
      return compareTrees(app, workspace.projectId, { from: startTree, to });
    },
    async "checkpoints.restore"(app, input) {
      const workspace = getPresentWorkspace(app, input.workspace);
      await whenRecorded(app, workspace.id);
      const { number, startTree, endTree } = getTurn(app, workspace, input.turn);
      const tree = input.to === "start" ? startTree : endTree;
      if (!tree) throw new Failure(`Cannot rewind to the end of turn ${number}: it has not ended.`);
      return restoreTree(app, workspace, { tree, label: `Rewind to the ${input.to} of turn ${number}` });
    },
  },
  start() {
    beforeLaunch.add((app, { agent, session }) =>
      agent?.prompt && within(LAUNCH_PATIENCE_MS, prepareTurn(app, session, Infinity))
    );
    beforeDelivery.add((app, { session }) => prepareTurn(app, session, DELIVERY_MS));
    turnStarted.add(startTurn);
    turnEnded.add(endTurn);
    sessionEnded.add(forgetSession);
  },
});
