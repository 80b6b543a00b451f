import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { checkProviders } from "../landing/mod.ts";
import { registerRunKind, whenRunEnds } from "../runs/mod.ts";
import { beforeWorkspaceRemove, getPresentWorkspace, getWorkspace } from "../workspaces/mod.ts";
import { writeBaseline } from "./baseline.ts";
import { verifyContract } from "./contract.ts";
import { checksForLanding } from "./for_landing.ts";
import { readVerification } from "./read.ts";
import { verifyKind } from "./run.ts";
import { verifyStatus } from "./status.ts";
import { cancelVerifications, startVerification } from "./verify.ts";

export { baseCommits, type Change, changeBetween, changeOf, pathsLosingLines, pathsMatching } from "./change.ts";
export { checkListFiles } from "./check_list.ts";
export { type ConfLine, confLines, keyAndWords, lineFailure, pathspecs, readConf } from "./conf_file.ts";
export { detectChecks, topLevelNames } from "./detect.ts";
export { fingerprintOf, isRecordPath } from "./fingerprint.ts";
export { isVerified, verifyStatus } from "./status.ts";
export { contentOf, requireSeen } from "./unseen.ts";
export { type Verified, verifyWorkspace } from "./verify.ts";
export { BASELINE, VERIFY_CONF, WORKFLOW_CONF } from "./verify_conf.ts";

export const verify: Feature = defineFeature({
  contract: verifyContract,
  handlers: {
    "verify.start": (app, input) => startVerification(app, getPresentWorkspace(app, input.workspace), input),
    "verify.get": (app, { id }) => readVerification(app, id),
    "verify.baseline": (app, { workspace, id }) =>
      writeBaseline(getPresentWorkspace(app, workspace), readVerification(app, id)),
    "verify.status": verifyStatus,
    "verify.cancel": (app, { workspace }) => void cancelVerifications(app, getWorkspace(app, workspace).id),
  },
  start(app) {
    registerRunKind(app, verifyKind, { keptDays: 90 });
    checkProviders.push(checksForLanding);
    beforeWorkspaceRemove.add((app, { workspace }) =>
      Promise.all(cancelVerifications(app, workspace.id).map((id) => whenRunEnds(app, id)))
    );
  },
});
