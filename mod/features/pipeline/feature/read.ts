import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { findRun, listRuns } from "../../runs/mod.ts";
import type { FeatureRun } from "../contract.ts";
import { hasWorkspace } from "../course/job.ts";
import { describeJob, replayed } from "../course/summary.ts";
import { criterionId } from "../rules.ts";
import { featureKind, type FeatureRunRow, FeatureScript } from "./script.ts";

/** By the start of its id, its issue's number or its workspace's name. */
export function findFeature(app: App, reference: string): FeatureRunRow {
  const named = app.db.all<{ id: string; projectId: string }>(
    `SELECT r.id, r.projectId FROM runs r LEFT JOIN workspaces w ON w.id = r.workspaceId
     WHERE r.kind = ?1 AND (r.subject = '#' || ltrim(?2, '#') OR ?2 IN (w.name, w.id)) ORDER BY r.rowid DESC`,
    featureKind.name,
    reference,
  );
  const isOne = new Set(named.map(({ projectId }) => projectId)).size === 1;
  if (!isOne && named.length > 0) {
    throw new Failure(`Several projects have a feature "${reference}"; use its id from \`ys feature list\`.`);
  }
  return findRun(app, featureKind.name, named[0]?.id ?? reference, "ys feature list");
}

export function latestFeature(app: App, projectId: string, subject: string): FeatureRunRow | undefined {
  return listRuns(app, { kind: featureKind.name, projectId, subject, limit: 1 })[0] as FeatureRunRow | undefined;
}

export const replay = (app: App, run: FeatureRunRow): FeatureScript => replayed(app, run, new FeatureScript(run));

export function describeFeature(app: App, run: FeatureRunRow): FeatureRun {
  const { course: { answers }, brief, completion, ledger, risk, approvalReasons } = replay(app, run);
  const job = describeJob(app, run, { answers, findings: ledger.findings });
  const isAtRest = job.state !== "running" && job.state !== "done" && hasWorkspace(app, run);
  const recorded = completion?.criteria ?? [];
  const unrecorded = brief.criteria.map((criterion, index): FeatureRun["criteria"][number] => (
    { id: criterionId(index), criterion, status: "not_met", evidence: "", gate: "implementation" }
  )).filter(({ id }) => !recorded.some((entry) => entry.id === id));
  return {
    ...job,
    issue: run.input.issue ?? null,
    criteria: [...recorded, ...unrecorded],
    remaining: completion?.remaining ?? [],
    manualSteps: completion?.manual_steps ?? [],
    waivable: isAtRest ? ledger.waivable.map(({ round, id }) => ({ round, id })) : [],
    risk: risk ? { level: risk.level, reasons: risk.reasons } : null,
    approvalReasons,
  };
}
