import { defineFeature, type Feature } from "../../core/app/mod.ts";
import {
  beforeRoadmapFeature,
  cancelJob,
  listJobs,
  registerJobKind,
  replyToJob,
  summarizeJob,
} from "../pipeline/mod.ts";
import { getProject } from "../projects/mod.ts";
import { planningContract } from "./contract.ts";
import { requireApprovedPlan, standingOf } from "./documents.ts";
import { approvePlan, findPlan, getPlan, readDocuments, runPlan } from "./plans.ts";
import { planKind } from "./script.ts";

export const planning: Feature = defineFeature({
  contract: planningContract,
  handlers: {
    "plans.run": runPlan,
    "plans.list": (app, { project }) => listJobs(app, "plan", project).map((run) => summarizeJob(app, run)),
    "plans.get": getPlan,
    "plans.documents": readDocuments,
    "plans.continue"(app, input) {
      replyToJob(app, findPlan(app, input.plan), input.answer);
      return getPlan(app, input);
    },
    "plans.approve": approvePlan,
    async "plans.cancel"(app, input) {
      await cancelJob(app, findPlan(app, input.plan));
      return getPlan(app, input);
    },
    "plans.check": (app, { project }) => standingOf(app, getProject(app, project)),
  },
  start(app) {
    registerJobKind(app, planKind);
    beforeRoadmapFeature.add(requireApprovedPlan);
  },
});
