import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { packetGathered } from "../handoff/mod.ts";
import { strangerTests } from "../preparation/mod.ts";
import { getPresentWorkspace, workspaceCreated } from "../workspaces/mod.ts";
import { locate } from "./address.ts";
import { branchFor, isStrangers, linkCheckout } from "./branch.ts";
import { pullCode } from "./code.ts";
import { pullsContract } from "./contract.ts";
import { getPull } from "./detail.ts";
import { draftPull } from "./draft.ts";
import { listPulls, searchPulls } from "./list.ts";
import { findPull, pullsOfWorkspaces } from "./of_workspace.ts";
import { openPull } from "./open.ts";
import { addChecksToPacket } from "./packet.ts";
import { sendToAgent } from "./send.ts";
import { pullSettings } from "./settings.ts";
import { listTracked, track, untrack } from "./tracked.ts";
import { markViewed, viewedFiles } from "./viewed.ts";
import { comment, merge, resolveThread, review, setState } from "./write.ts";

export { locate, type PullAddress, pullAt } from "./address.ts";
export { pullCode } from "./code.ts";
export { getPull, readPull, waitForPull } from "./detail.ts";
export { beforeMerge, pullMerged } from "./hooks.ts";
export { followWorkspacePulls, pullsOfWorkspace } from "./of_workspace.ts";
export { openPull } from "./open.ts";
export { trackedUrls } from "./tracked.ts";
export { restatePull } from "./write.ts";

/** Before preparation, which may fail. */
const EARLY = -100;

export const pulls: Feature = defineFeature({
  contract: pullsContract,
  settings: [pullSettings],
  handlers: {
    "pulls.list": listPulls,
    "pulls.search": searchPulls,
    "pulls.find": findPull,
    "pulls.get": getPull,
    "pulls.ofWorkspaces": pullsOfWorkspaces,
    "pulls.code": async (app, input) => pullCode(app, await locate(app, input), input),
    "pulls.viewed": viewedFiles,
    "pulls.markViewed": markViewed,
    "pulls.draft": (app, { workspace, byAgent }, { signal, caller }) =>
      draftPull(app, getPresentWorkspace(app, workspace), { byAgent, signal, caller }),
    "pulls.open": (app, input, call) => openPull(app, getPresentWorkspace(app, input.workspace), input, call),
    "pulls.branch": async (app, input) => branchFor(app, await locate(app, input)),
    "pulls.comment": comment,
    "pulls.resolve": resolveThread,
    "pulls.review": review,
    "pulls.setState": setState,
    "pulls.merge": merge,
    "pulls.send": sendToAgent,
    "pulls.track": track,
    "pulls.untrack": untrack,
    "pulls.tracked": listTracked,
  },
  start() {
    workspaceCreated.add(linkCheckout, EARLY);
    strangerTests.push(isStrangers);
    packetGathered.add(addChecksToPacket);
  },
});
