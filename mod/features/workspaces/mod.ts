import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { beforeProjectAdd, beforeProjectRemove, projectAdded } from "../projects/mod.ts";
import { getWorkspace, listWorkspacesPaced } from "./_store.ts";
import { adoptWorktrees, importWorktrees, listImportable } from "./adopt.ts";
import { workspacesContract } from "./contract.ts";
import { findForkPoint } from "./fork.ts";
import { moveWorkspace, pinWorkspace, renameWorkspace } from "./label.ts";
import { recordLocal } from "./local.ts";
import { deleteMergedBranch } from "./merged.ts";
import { followRepository } from "./moved_repository.ts";
import { purgeProject, refuseWhileInTrash } from "./purge.ts";
import { archiveWorkspace, deleteWorkspace, forgetWorkspace } from "./remove.ts";
import { repairWorkspace, restoreWorkspace } from "./restore.ts";
import { workspaceSettings } from "./settings.ts";
import { holdSpare } from "./spare.ts";
import { keepSpare } from "./standing_spare.ts";
import { recoverWorkspaces } from "./turns.ts";

export {
  describeRow,
  findRow,
  getPresentWorkspace,
  getWorkspace,
  listWorkspaces,
  namesWorkspace,
  projectOf,
  type WorkspaceRow,
  workspaceRow,
} from "./_store.ts";
export { freeBytesFor } from "./allocate.ts";
export { type Created, createWorkspace, type NewWorkspace } from "./create.ts";
export { findForkPoint, forkRequest, lineageOf } from "./fork.ts";
export * from "./hooks.ts";
export { landedPoint, type LandedWork, recordLandedWork } from "./landed.ts";
export { mergeOf } from "./merged.ts";
export { slug } from "./naming.ts";
export { failedButKept } from "./prepare.ts";
export { purgeWorkspace } from "./purge.ts";
export { asideCheckout, type Checkout, locate, makersLock } from "./record.ts";
export { archiveWorkspace, deleteWorkspace } from "./remove.ts";
export { rollBack } from "./roll_back.ts";
export { erase } from "./scratch.ts";
export { findUnsaved } from "./unsaved.ts";

export const workspaces: Feature = defineFeature({
  contract: workspacesContract,
  settings: [workspaceSettings],
  handlers: {
    "workspaces.list": async (app, input) => {
      await adoptWorktrees(app);
      return listWorkspacesPaced(app, input);
    },
    "workspaces.get": (app, { workspace }) => getWorkspace(app, workspace),
    "workspaces.rename": renameWorkspace,
    "workspaces.pin": pinWorkspace,
    "workspaces.move": moveWorkspace,
    "workspaces.archive": archiveWorkspace,
    "workspaces.delete": deleteWorkspace,
    "workspaces.deleteBranch": deleteMergedBranch,
    "workspaces.restore": restoreWorkspace,
    "workspaces.repair": repairWorkspace,
    "workspaces.forget": forgetWorkspace,
    "workspaces.importable": listImportable,
    "workspaces.import": importWorktrees,
    "workspaces.forkPoint": findForkPoint,
    "workspaces.spare": holdSpare,
  },
  start() {
    // Before and after the listeners that stop its terminals.
    beforeProjectRemove.add(refuseWhileInTrash, -1);
    beforeProjectRemove.add(purgeProject, 1000);
    beforeProjectAdd.add(followRepository);
    projectAdded.add(async (app, { project, hasCheckout }) => {
      if (hasCheckout) await recordLocal(app, project);
      await adoptWorktrees(app);
      keepSpare(app, project);
    });
  },
  recover: recoverWorkspaces,
});
