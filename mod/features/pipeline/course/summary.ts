import type { App } from "../../../core/app/mod.ts";
import { oneLine } from "../../../core/text/mod.ts";
import { getProject } from "../../projects/mod.ts";
import type { Step } from "../../runs/contract.ts";
import { isRunLive, listRuns, runSteps, type Sequence, sequence } from "../../runs/mod.ts";
import { workspaceRow } from "../../workspaces/mod.ts";
import type { Delivery, Job, JobStep, JobSummary, Stop } from "../contract.ts";
import { needsDecision } from "../words_contract.ts";
import { assignments } from "./call.ts";
import { agentName, callsOf } from "./call_rows.ts";
import { type JobInput, type JobRun, runKindOf } from "./job.ts";
import { finishOf, isCancelled, lastStep, stopEffect, stopOf } from "./stops.ts";

const MAX_LISTED = 200;

/** The steps worth showing besides those of agents, and what a run waits for during each. */
const CHORES: Record<string, [title: string, waitingFor: string]> = {
  verify: ["Verification", "The checks are running."],
  commit: ["Commit", "The work is being committed."],
  publish: ["Publishing", "The pull request is being opened."],
  wait: ["Pause", "An agent crashed, and will be started again."],
};
const STOPS = { question: "Question", approval: "Approval", limit: "Stop", error: "Stop" };

const titleOf = (effect: string): string | undefined => assignments.get(effect)?.title ?? CHORES[effect]?.[0];

export function listJobs(app: App, kind: JobInput["kind"], project?: string): JobRun[] {
  const projectId = project && getProject(app, project).id;
  return listRuns(app, { kind: runKindOf(kind), projectId, limit: MAX_LISTED });
}

export function summarizeJob(app: App, run: JobRun): JobSummary {
  const { id, projectId, workspaceId, createdAt, endedAt } = run;
  const workspace = workspaceId ? workspaceRow(app, workspaceId) : undefined;
  // Nothing can continue in a workspace that was put away, so it asks nothing of the person.
  const isAbandoned = run.state === "failed" && workspace?.state !== "ready";
  const stop = isAbandoned ? null : stopOf(app, run);
  const effects = app.db.all<Pick<Step, "effect">>("SELECT effect FROM run_steps WHERE runId = ? ORDER BY rowid", id);
  const stage = effects.map(({ effect }) => titleOf(effect)).findLast(Boolean) ?? "Starting";
  return {
    id,
    title: run.input.title,
    projectId: projectId!,
    project: app.db.get<{ name: string }>("SELECT name FROM projects WHERE id = ?", projectId)!.name,
    workspaceId,
    workspace: workspace?.name ?? null,
    state: isAbandoned ? "cancelled" : stateOf(run, stop),
    stage: run.state === "succeeded" ? finishOf(run) : stage,
    waitingFor: stop?.questions?.[0]?.question ?? stop?.reason ?? (isRunLive(run) ? workUnderWay(app, id) : null),
    stop,
    createdAt,
    endedAt,
  };
}

function stateOf(run: JobRun, stop: Stop | null): JobSummary["state"] {
  if (isRunLive(run)) return "running";
  if (isCancelled(run)) return "cancelled";
  return !stop ? "done" : needsDecision(stop) ? "needs-you" : "stopped";
}

function workUnderWay(app: App, runId: string): string | null {
  const step = lastStep(app, runId);
  const call = callsOf(app, runId).find(({ id }) => id === step?.id);
  return call ? `${agentName(call)} is at work.` : CHORES[step?.effect ?? ""]?.[1] ?? null;
}

/** Plays a script as far as its run has come. */
export function replayed<Script extends { play(): Sequence<unknown> }>(app: App, run: JobRun, script: Script): Script {
  sequence(() => script.play())(run, runSteps(app, run.id));
  return script;
}

export function describeJob(app: App, run: JobRun<unknown, Delivery>, found: Pick<Job, "answers" | "findings">): Job {
  return { ...summarizeJob(app, run), ...found, steps: describeSteps(app, run.id), delivery: run.result };
}

function describeSteps(app: App, runId: string): JobStep[] {
  const calls = new Map(callsOf(app, runId).map((call) => [call.id, call]));
  return [...runSteps(app, runId).values()].flatMap(
    ({ id, effect, args, result, error, state, startedAt, endedAt }) => {
      const stop = effect === stopEffect.name ? args as Stop : undefined;
      const title = stop ? STOPS[stop.kind] : titleOf(effect);
      if (!title || (stop && state !== "succeeded")) return [];
      const { problem, remark } = (result ?? {}) as { problem?: string; remark?: string };
      const call = calls.get(id);
      const detail = stop?.reason ?? error ?? problem ?? remark ?? (call && agentName(call));
      return {
        title,
        state: problem ? "failed" : state,
        detail: detail ? oneLine(detail, 300) : null,
        sessionId: call?.id ?? null,
        startedAt,
        endedAt,
      };
    },
  );
}
