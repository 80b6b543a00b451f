import { type App, defineFeature, type Feature } from "../../core/app/mod.ts";
import { approvalDecided } from "../settings/mod.ts";
import { analysisKind, latestAnalysis, startAnalysis } from "./analysis.ts";
import { type FeatureRun, pipelineContract } from "./contract.ts";
import { registerJobKind } from "./course/register.ts";
import { submit } from "./course/submit.ts";
import { listJobs, summarizeJob } from "./course/summary.ts";
import { cancelJob, replyToJob } from "./course/stops.ts";
import { describeFeature, findFeature } from "./feature/read.ts";
import { featureKind } from "./feature/script.ts";
import { waiveFinding } from "./feature/orders.ts";
import { continueApproved } from "./feature/resume.ts";
import { runFeature } from "./feature/start.ts";
import { proposeFiles } from "./init.ts";
import { describeQueue, registerQueues, startQueue, stopQueue } from "./queue/queue.ts";
import { exportRecords, reportOf } from "./report.ts";

export { type CallEffect, callEffect } from "./course/call.ts";
export { recast, tipOf } from "./course/cast.ts";
export { Course, COURSE_EFFECTS } from "./course/course.ts";
export { commitEffect, deliver, publishEffect } from "./course/deliver.ts";
export { describeJob, listJobs, replayed, summarizeJob } from "./course/summary.ts";
export {
  hasWorkspace,
  isJobId,
  type JobInput,
  type JobRun,
  runKindOf,
  subjectOfText,
  titleOfText,
  workspaceOf,
} from "./course/job.ts";
export * from "./course/prompts.ts";
export { recordedEffect } from "./course/records.ts";
export { registerJobKind } from "./course/register.ts";
export { checkSetup, createJobWorkspace, fetchBase, startJob } from "./course/start.ts";
export { cancelJob, continueJob, replyToJob, stopOf } from "./course/stops.ts";
export { beforeRoadmapFeature } from "./feature/start.ts";
export { acceptReview, demand, demandEachOnce, inFormat } from "./rules.ts";

const getFeature = (app: App, { feature }: { feature: string }): FeatureRun =>
  describeFeature(app, findFeature(app, feature));

export const pipeline: Feature = defineFeature({
  contract: pipelineContract,
  handlers: {
    "features.run": runFeature,
    "features.list": (app, { project }) => listJobs(app, "feature", project).map((run) => summarizeJob(app, run)),
    "features.get": getFeature,
    "features.continue"(app, input) {
      replyToJob(app, findFeature(app, input.feature), input.answer);
      return getFeature(app, input);
    },
    async "features.cancel"(app, input) {
      await cancelJob(app, findFeature(app, input.feature));
      return getFeature(app, input);
    },
    async "features.waive"(app, input) {
      await waiveFinding(app, input);
      return getFeature(app, input);
    },
    "features.queue": describeQueue,
    "features.startQueue": startQueue,
    "features.stopQueue": stopQueue,
    "features.submit": submit,
    "features.report": (app, { feature, project }) =>
      (feature ? [findFeature(app, feature)] : listJobs(app, "feature", project)).map((run) => reportOf(app, run)),
    "features.records": (app, { feature }) => exportRecords(app, findFeature(app, feature)),
    "features.analyse": startAnalysis,
    "features.analysis": latestAnalysis,
    "features.init": proposeFiles,
  },
  start(app) {
    registerJobKind(app, featureKind);
    registerJobKind(app, analysisKind);
    registerQueues(app);
    approvalDecided.add(continueApproved);
  },
});
