import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { decide, listApprovals } from "./approvals.ts";
import { settingsContract } from "./contract.ts";
import { getSetting, listGroups, setSetting } from "./values.ts";

export {
  approvalDecided,
  type ApprovalRequest,
  askAgain,
  findApproval,
  hasEverApproved,
  isApproved,
  lastApproved,
  requestApproval,
  withdrawApproval,
} from "./approvals.ts";
export { projectSection } from "./project.ts";

export const settings: Feature = defineFeature({
  contract: settingsContract,
  handlers: {
    "settings.list": (app, _input, call) => ({
      path: app.settings.path,
      problem: app.settings.problem(),
      groups: listGroups(app, {}, call),
    }),
    "settings.ofProject": listGroups,
    "settings.get": getSetting,
    "settings.set": setSetting,
    "approvals.list": listApprovals,
    "approvals.approve": (app, { id }) => decide(app, id, "approved"),
    "approvals.decline": (app, { id }) => decide(app, id, "declined"),
  },
});
