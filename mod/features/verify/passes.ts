import type { App } from "../../core/app/mod.ts";
import type { PlannedCheck } from "./check_list.ts";

interface Subject {
  projectId: string;
  fingerprint: string;
  rules: string;
  checks: Pick<PlannedCheck, "name" | "since">[];
}

/** A check that looks at the changed files has passed only for the commit that they were measured from. */
const labelsOf = ({ checks }: Subject): string[] => checks.map(({ name, since }) => since ? `${name} ${since}` : name);

export function recordPass(app: App, subject: Subject, runId: string): void {
  const { projectId, fingerprint, rules } = subject;
  const checks = JSON.stringify(labelsOf(subject));
  app.db.insert("verify_passes", { projectId, fingerprint, rules, checks, runId }, "REPLACE");
}

export function forgetPass(app: App, projectId: string, fingerprint: string): void {
  app.db.run("DELETE FROM verify_passes WHERE projectId = ? AND fingerprint = ?", projectId, fingerprint);
}

/** The id of the run in which this content passed at least these checks. */
export function findPass(app: App, subject: Subject): string | undefined {
  const { projectId, fingerprint, rules } = subject;
  const pass = app.db.get<{ checks: string; runId: string }>(
    "SELECT checks, runId FROM verify_passes WHERE projectId = ? AND fingerprint = ? AND rules = ?",
    ...[projectId, fingerprint, rules],
  );
  const ran: string[] = pass ? JSON.parse(pass.checks) : [];
  return labelsOf(subject).every((label) => ran.includes(label)) ? pass?.runId : undefined;
}
