import { createHash } from "node:crypto";
import { type App, perApp } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { oneLine } from "../../../core/text/mod.ts";
import { watchWorkspace } from "../../changes/mod.ts";
import type { Run } from "../../runs/contract.ts";
import { runById } from "../../runs/mod.ts";
import type { Workspace } from "../../workspaces/contract.ts";
import { getPresentWorkspace, workspaceRow } from "../../workspaces/mod.ts";
import type { Limits } from "../settings.ts";
import type { Wishes } from "./cast.ts";

export interface JobInput extends Wishes {
  kind: "feature" | "plan" | "analysis";
  title: string;
  /** As they were at the start. Each stop reads them anew. */
  limits: Limits;
}

export type JobRun<Input = unknown, Result = unknown> = Run<JobInput & Input, Result>;

export const runKindOf = (kind: JobInput["kind"]): string => `pipeline-${kind}`;

export function isJob(run: Run): run is JobRun {
  return run.kind.startsWith("pipeline-");
}

/** Whether what the person typed as a task is the start of a run's id. */
export const isJobId = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f-]*)?$/.test(text);

export const titleOfText = (text: string): string => oneLine(text.trim().split(/[\r\n]/)[0]!.replace(/^#+/, ""), 100);

/** The same words find the same run. */
export const subjectOfText = (text: string): string =>
  createHash("sha256").update(text.trim()).digest("hex").slice(0, 16);

/** Only for what a replay does not read, or meets at no step that is done. */
export function amendInput<Job extends JobRun>(app: App, run: Job, changes: Partial<Job["input"]>): Job {
  const input = { ...runById<JobInput, unknown>(app, run.id)!.input, ...changes };
  app.db.update("runs", run.id, { input: JSON.stringify(input) });
  return { ...run, input };
}

const watches = perApp(() => new Map<string, AbortController>());

/** Watches a run's files until it ends, so that its many fingerprints do not each read them all. */
export function keepWatching(app: App, run: Run): void {
  const { signal } = watches(app).getOrInsertComputed(run.id, () => new AbortController());
  watchWorkspace(app, workspaceOf(app, run), signal);
}

export function stopWatching(app: App, { id }: Run): void {
  watches(app).get(id)?.abort();
  watches(app).delete(id);
}

export function hasWorkspace(app: App, { workspaceId }: Run): boolean {
  return workspaceId !== null && workspaceRow(app, workspaceId).state === "ready";
}

export function workspaceOf(app: App, { workspaceId }: Run): Workspace {
  if (!workspaceId) throw new Failure("Its workspace is gone.");
  return getPresentWorkspace(app, workspaceId);
}
