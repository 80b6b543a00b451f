// The run that starts a project's queued features, each once the work it builds on is merged and a place is free.
import { type App, perApp } from "../../../core/app/mod.ts";
import { failedWith, Failure } from "../../../core/errors/mod.ts";
import { ForgeFailure } from "../../forge/mod.ts";
import { getProject } from "../../projects/mod.ts";
import { pullAt, readPull } from "../../pulls/mod.ts";
import type { Run, Step } from "../../runs/contract.ts";
import { type Effect, isRunLive, type Next, request, type RunKind, whenRunEnds } from "../../runs/mod.ts";
import type { Target } from "../../tasks/contract.ts";
import { readTask } from "../../tasks/mod.ts";
import { freeBytesFor, mergeOf, workspaceRow } from "../../workspaces/mod.ts";
import type { AgentsFile } from "../contract.ts";
import { latestFeature } from "../feature/read.ts";
import { ensureFeature } from "../feature/start.ts";
import { pipelineSettings } from "../settings.ts";
import type { QueueLine } from "./queue_conf.ts";

/** A merge on the forge is announced only while something else follows its pull request. */
const POLL_MS = 60_000;
const WAKE_TOPIC = "feature-queue";

export interface QueueInput {
  entries: (QueueLine & { agentsFile?: AgentsFile })[];
  atOnce: number;
}

export const mergeKey = (issue: number): string => `merge-${issue}`;
export const featureKey = (issue: number): string => `feature-${issue}`;

const wakes = perApp(() => ({ count: 0 }));

/** Something may have been merged. */
export function wakeQueues(app: App): void {
  wakes(app).count++;
  app.changes.announce(WAKE_TOPIC);
}

/** Its feature's pull request is merged or its branch has landed; with no such work, the issue is closed as done. */
async function isMerged(app: App, target: Target): Promise<boolean> {
  const run = latestFeature(app, target.project, `#${target.number}`);
  if (run && isRunLive(run)) return false;
  const { commit, pullRequest } = run?.result ?? {};
  if (commit && run!.workspaceId && await mergeOf(app, workspaceRow(app, run!.workspaceId), commit)) return true;
  const pull = pullRequest ? (await readPull(app, await pullAt(app, pullRequest))).pull : undefined;
  if (pull && pull.state !== "closed") return pull.state === "merged";
  const { state, closedAs } = (await readTask(app, target)).task;
  if (state === "open" || closedAs === "completed") return state === "closed";
  throw new Failure(`#${target.number} was closed without being done.`);
}

const awaitMerge: Effect<{ issue: number }, void> = {
  name: "await-merge",
  async perform(app, { issue }, { run, startedAt, until }) {
    while (true) {
      const { count } = wakes(app);
      try {
        if (await isMerged(app, { project: run.projectId!, number: issue })) return;
      } catch (error) {
        if (!(error instanceof ForgeFailure) || failedWith(error, "not-found")) throw error;
      }
      await until([WAKE_TOPIC], () => wakes(app).count > count || undefined, Date.now() + POLL_MS - startedAt)
        .catch((error) => failedWith(error, "timeout") || Promise.reject(error));
    }
  },
};

function requireRoom(app: App, projectId: string, issue: number): void {
  const least = pipelineSettings.read(app, projectId).min_free_gb;
  if (freeBytesFor(app, getProject(app, projectId)) >= least * 1e9) return;
  throw new Failure(
    `Cannot start #${issue}: the disk has under ${least} GB free; run \`ys workspace clear-merged\`, or lower features.min_free_gb.`,
  );
}

/** Holds its place until the feature is ready or stops. */
const runQueued: Effect<QueueInput["entries"][number], void> = {
  name: "run-feature",
  async perform(app, { issue, after, agentsFile }, { id, run, signal }) {
    if (!latestFeature(app, run.projectId!, `#${issue}`)) requireRoom(app, run.projectId!, issue);
    const asker = { caller: { kind: "person" }, signal, progress(): void {} } as const;
    const feature = await ensureFeature(app, { project: run.projectId!, number: issue }, {
      agentsFile,
      id,
      buildsOnMerge: after.length > 0,
    }, asker);
    await whenRunEnds(app, feature.id, signal);
  },
};

function nextInQueue({ input: { entries, atOnce } }: Run<QueueInput>, steps: ReadonlyMap<string, Step>): Next {
  const stateOf = (key: string): Step["state"] | undefined => steps.get(key)?.state;
  const free = atOnce - entries.filter(({ issue }) => stateOf(featureKey(issue)) === "running").length;
  const unstarted = entries.filter(({ issue }) => !steps.has(featureKey(issue)));
  const ready = unstarted.filter(({ after }) => after.every((issue) => stateOf(mergeKey(issue)) === "succeeded"));
  const awaited = [...new Set(unstarted.flatMap(({ after }) => after))].filter((issue) => !steps.has(mergeKey(issue)));
  const start = [
    ...awaited.map((issue) => request(awaitMerge, mergeKey(issue), { issue })),
    ...ready.slice(0, free).map((entry) => request(runQueued, featureKey(entry.issue), entry)),
  ];
  const isBusy = start.length > 0 || steps.values().some(({ state }) => state === "running");
  return isBusy ? { start } : { end: { state: "succeeded" } };
}

export const queueKind: RunKind<QueueInput> = {
  name: "feature-queue",
  effects: [awaitMerge, runQueued],
  next: nextInQueue,
};
