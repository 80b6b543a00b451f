import { type App, type Call, defineFeature, type Feature } from "../../core/app/mod.ts";
import { followWorkspace } from "../changes/mod.ts";
import { beforeLand } from "../landing/mod.ts";
import { beforeMerge } from "../pulls/mod.ts";
import { type Gate, gateContract, type Subject } from "./contract.ts";
import { guardLanding } from "./landing.ts";
import { gateOfPull, guardMerge } from "./pulls.ts";
import { approve, gateOf, revoke } from "./verdict.ts";

export { proposeConfFiles } from "./proposals.ts";
export { type NewReview, recordReview } from "./reviews.ts";
export { placeUnderGate } from "./scope.ts";
export { gateOf } from "./verdict.ts";

function gateOfSubject(app: App, subject: Subject, call: Call): Promise<Gate | null> {
  return "workspace" in subject
    ? gateOf(app, followWorkspace(app, subject.workspace, call), { live: call.isWatch })
    : gateOfPull(app, subject, call);
}

export const gate: Feature = defineFeature({
  contract: gateContract,
  handlers: {
    "gate.get": gateOfSubject,
    "gate.approve": async (app, { subject, token }, call) =>
      approve(app, (await gateOfSubject(app, subject, call))!, token),
    "gate.revoke": async (app, subject, call) => revoke(app, (await gateOfSubject(app, subject, call))!),
  },
  start() {
    beforeLand.add(guardLanding);
    beforeMerge.add(guardMerge);
  },
});
