// A run that needs the person ends, and costs nothing while it waits. Continuing it repeats the step that stopped it.
import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { BUILD } from "../../../core/process/build.ts";
import type { Run, Step } from "../../runs/contract.ts";
import { cancelRun, continueRun, type Effect, isRunLive, runSteps, whenRunEnds } from "../../runs/mod.ts";
import { notify, withdrawNotice } from "../../status/mod.ts";
import type { Delivery, Stop } from "../contract.ts";
import { type Limits, pipelineSettings } from "../settings.ts";
import { exitCodeOf, needsDecision } from "../words_contract.ts";
import { type JobRun, workspaceOf } from "./job.ts";
import { record } from "./records.ts";

export interface Pass {
  answer: string;
  isApproval: boolean;
}

const VIEWS = { feature: "features", plan: "planning", analysis: "features" };
const noticeKey = (runId: string): string => `pipeline/${runId}`;

export const stopEffect: Effect<Stop, Pass & { limits: Limits }> = {
  name: "stop",
  perform(app, { reason }, { id, run }) {
    const pass = app.db.get<Pass>(
      "SELECT p.answer, isApproval FROM pipeline_passes p JOIN run_steps s USING (runId, key) WHERE s.id = ?",
      id,
    );
    if (!pass) throw new Failure(reason);
    return { ...pass, isApproval: Boolean(pass.isApproval), limits: pipelineSettings.read(app, run.projectId!) };
  },
};

export function lastStep(app: App, runId: string): Pick<Step, "id" | "key" | "effect"> | undefined {
  return app.db.get("SELECT id, key, effect FROM run_steps WHERE runId = ? ORDER BY rowid DESC LIMIT 1", runId);
}

export function stopOf(app: App, run: Run): Stop | null {
  if (run.state !== "failed" || run.cancelRequested) return null;
  const step = lastStep(app, run.id);
  return step?.effect === stopEffect.name
    ? runSteps(app, run.id).get(step.key)!.args as Stop
    : { kind: "error", reason: run.error! };
}

export function isCancelled({ state, cancelRequested }: Run): boolean {
  return state === "cancelled" || (state === "failed" && cancelRequested);
}

export function finishOf({ result }: Run): string {
  return (result as Delivery | null)?.isPartial ? "Partial" : "Ready";
}

export function recordStart(app: App, { id, subject, projectId, input }: JobRun, command: string): void {
  // The prompts are part of the build.
  const versions = { yardsort: BUILD.version, built_at: BUILD.builtAt };
  record(app, id, "run-start", { kind: input.kind, subject, command, repository: projectId, versions });
}

/** Without a `pass`, a run that has a question for the person asks it again. */
export function continueJob(app: App, run: JobRun, pass?: Pass): void {
  if (run.state === "succeeded") throw new Failure(`Cannot continue this ${run.input.kind}: it is finished.`);
  workspaceOf(app, run);
  const step = lastStep(app, run.id);
  const stop = stopOf(app, run);
  app.db.transaction(() => {
    continueRun(app, run.id);
    const needsReply = stop?.kind === "question" || stop?.subject;
    const given = pass ?? (stop && !needsReply ? { answer: "", isApproval: false } : undefined);
    if (given && step?.effect === stopEffect.name) {
      app.db.insert("pipeline_passes", { runId: run.id, key: step.key, ...given }, "REPLACE");
    }
    recordStart(app, run, "continue");
    record(app, run.id, "resumed", { after: stop?.kind ?? "cancel", previous_status: exitCodeOf({ stop }) });
    if (pass) record(app, run.id, "intervention", { what: pass.isApproval ? "approval" : "answer" });
    withdrawNotice(app, noticeKey(run.id));
  });
}

/** The person's words, or with none their wish to go on. */
export function replyToJob(app: App, run: JobRun, answer?: string): void {
  const stop = stopOf(app, run);
  if (answer === undefined && (stop?.kind === "question" || stop?.subject)) {
    throw new Failure(`Cannot continue this ${run.input.kind}: it waits for your decision.`);
  }
  if (answer !== undefined && (!stop || stop.kind === "error")) {
    throw new Failure(`Cannot take an answer: this ${run.input.kind} has asked nothing.`);
  }
  continueJob(app, run, answer === undefined ? undefined : { answer, isApproval: false });
}

export async function cancelJob(app: App, run: JobRun): Promise<void> {
  if (run.state === "succeeded") throw new Failure(`Cannot cancel this ${run.input.kind}: it is finished.`);
  withdrawNotice(app, noticeKey(run.id));
  if (!isRunLive(run)) return void app.db.update("runs", run.id, { state: "cancelled" });
  cancelRun(app, run.id);
  await whenRunEnds(app, run.id);
}

/** Nobody may be watching, so every end but a cancel must find the person. */
export function noteEnd(app: App, run: JobRun): void {
  const { id, projectId, workspaceId, input: { kind, title } } = run;
  const stop = stopOf(app, run);
  const why = stop && { step: lastStep(app, id)?.key, reason: stop.reason };
  if (why) record(app, id, "stop", why);
  record(app, id, "run-end", { status: exitCodeOf({ stop, state: isCancelled(run) ? "cancelled" : "done" }), ...why });
  if (isCancelled(run)) return;
  notify(app, {
    key: noticeKey(id),
    tone: !stop ? "done" : needsDecision(stop) ? "needs-you" : "problem",
    title: `${!stop ? finishOf(run) : needsDecision(stop) ? "Needs you" : "Stopped"}: ${title}`,
    body: stop?.questions?.[0]?.question ?? stop?.reason,
    target: {
      workspace: workspaceId ?? undefined,
      view: VIEWS[kind],
      params: kind === "analysis" ? { project: projectId!, tab: "reports" } : { [kind]: id },
    },
  });
}
