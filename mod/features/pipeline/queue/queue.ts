import { type App, KeyedQueue } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { landed } from "../../landing/mod.ts";
import { getProject } from "../../projects/mod.ts";
import type { Run, Step } from "../../runs/contract.ts";
import { cancelRun, isRunLive, listRuns, registerRunKind, runSteps, startRun, whenRunEnds } from "../../runs/mod.ts";
import { pullMerged } from "../../pulls/mod.ts";
import { notify } from "../../status/mod.ts";
import { Cast } from "../course/cast.ts";
import { readProjectFile } from "../course/project_file.ts";
import { summarizeJob } from "../course/summary.ts";
import { latestFeature } from "../feature/read.ts";
import type { FeatureQueue, QueueEntry } from "../queue_contract.ts";
import { QUEUE_CONF } from "../words_contract.ts";
import { pipelineSettings } from "../settings.ts";
import { featureKey, mergeKey, type QueueInput, queueKind, wakeQueues } from "./kind.ts";
import { type QueueLine, readQueueConf } from "./queue_conf.ts";

type InProject = { project: string };

const turns = new KeyedQueue();

function latestQueue(app: App, projectId: string): Run<QueueInput> | undefined {
  return listRuns<QueueInput, unknown>(app, { kind: queueKind.name, projectId, limit: 1 })[0];
}

function standing(
  app: App,
  projectId: string,
  { issue, after }: QueueLine,
  steps: ReadonlyMap<string, Step>,
): Omit<QueueEntry, keyof QueueLine> {
  const feature = latestFeature(app, projectId, `#${issue}`);
  if (feature) {
    const { id: featureId, title, state, waitingFor: note } = summarizeJob(app, feature);
    return { featureId, title, state: feature.result?.isPartial ? "partial" : state, note };
  }
  const error = [featureKey(issue), ...after.map(mergeKey)].map((key) => steps.get(key)?.error).find(Boolean);
  const unmerged = after.filter((each) => steps.get(mergeKey(each))?.state !== "succeeded").map((each) => `#${each}`);
  const note = error ?? (unmerged.length > 0 ? `It starts after the merge of ${unmerged.join(", ")}.` : null);
  return { featureId: null, title: null, state: error ? "failed" : "waiting", note };
}

export async function describeQueue(app: App, input: InProject): Promise<FeatureQueue> {
  const project = getProject(app, input.project);
  const run = latestQueue(app, project.id);
  const isRunning = run !== undefined && isRunLive(run);
  try {
    const lines = isRunning ? run.input.entries : await readQueueConf(project);
    const steps = run ? runSteps(app, run.id) : new Map();
    const entries = lines.map(({ issue, after, agents }) => (
      { issue, after, agents, ...standing(app, project.id, { issue, after, agents }, steps) }
    ));
    return { isRunning, entries, problem: null };
  } catch (error) {
    if (error instanceof Failure) return { isRunning, entries: [], problem: error.message };
    throw error;
  }
}

async function halt(app: App, projectId: string): Promise<void> {
  const run = latestQueue(app, projectId);
  if (!run) return;
  cancelRun(app, run.id);
  await whenRunEnds(app, run.id);
}

/** It takes the place of a queue that is running, whose features go on. */
export async function startQueue(app: App, input: InProject): Promise<FeatureQueue> {
  const project = getProject(app, input.project);
  const entries = await Array.fromAsync(await readQueueConf(project), async (line) => {
    if (!line.agents) return line;
    const agentsFile = { path: line.agents, text: await readProjectFile(project, line.agents) };
    await Cast.read(app, project, undefined, { agentsFile });
    return { ...line, agentsFile };
  });
  if (entries.length === 0) throw new Failure(`Nothing is queued; list issue numbers in ${QUEUE_CONF}, one a line.`);
  await turns.run(project.id, async () => {
    await halt(app, project.id);
    const atOnce = pipelineSettings.read(app, project.id).at_once;
    startRun(app, queueKind, { projectId: project.id, input: { entries, atOnce } });
  });
  return describeQueue(app, input);
}

export async function stopQueue(app: App, input: InProject): Promise<FeatureQueue> {
  const { id } = getProject(app, input.project);
  await turns.run(id, () => halt(app, id));
  return describeQueue(app, input);
}

/** An issue that could not start has no feature to tell the person. */
function tellOfFailures(app: App, { id, state, projectId }: Run): void {
  const failed = state !== "cancelled" && runSteps(app, id).values().find((s) => s.error);
  if (!failed) return;
  notify(app, {
    key: `feature-queue/${projectId}`,
    tone: "problem",
    title: "Not every queued feature could start",
    body: failed.error!,
    target: { view: "features", params: { project: projectId!, tab: "queue" } },
  });
}

export function registerQueues(app: App): void {
  registerRunKind(app, queueKind, { onEnd: tellOfFailures });
  pullMerged.add(wakeQueues);
  landed.add(wakeQueues);
}
