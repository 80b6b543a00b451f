// The checks on what agents hand in. Each gives the accepted value, or throws what the agent must correct.
import type { z } from "zod";
import { Failure } from "../../core/errors/mod.ts";
import { describeIssue } from "../../core/rpc/schemas.ts";
import {
  type Completion,
  completionFormat,
  type DecidedFinding,
  type Decision,
  type Finding,
  type Review,
  reviewFormat,
  triageFormat,
} from "./formats_contract.ts";
import { isBlocker } from "./words_contract.ts";

const PARTIAL_RUN = /\bverify(\.sh)? +--only\b/;
const ID_PREFIXES = { critical: "C", major: "M", minor: "MIN", suggestion: "S" };

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Failure(otherwise);
}

export function inFormat<Format extends z.ZodType>(format: Format, value: unknown): z.output<Format> {
  const { data, error } = format.safeParse(value, { reportInput: true });
  if (error) throw new Failure([...new Set(error.issues.map(describeIssue))].slice(0, 8).join("; "));
  return data;
}

export function demandEachOnce(where: string, wanted: string[], given: string[]): void {
  for (const id of wanted) {
    demand(given.filter((each) => each === id).length === 1, `${where} must have exactly one entry for ${id}`);
  }
  const unknown = given.find((id) => !wanted.includes(id));
  demand(unknown === undefined, `${where} names ${unknown}, which you were not given`);
}

export function criterionId(index: number): string {
  return `A${index + 1}`;
}

export function isFinished({ status }: Completion): boolean {
  return status === "complete" || status === "awaiting_evidence";
}

/** For work that the person calls implemented. As with any record, the reviewer tests its claims. */
export function claimedCompletion({ title, criteria }: { title: string; criteria: string[] }): Completion {
  const evidence = "The owner says that it is implemented";
  return completionFormat.parse({
    status: "complete",
    summary: [title || evidence],
    criteria: criteria.map((criterion, index) => ({ id: criterionId(index), criterion, status: "met", evidence })),
  });
}

/** `criteria` are the task's own, and `toFix` the ids of the findings that the agent was to fix. */
export function acceptCompletion(value: unknown, asked: { criteria: string[]; toFix: string[] }): Completion {
  const record = inFormat(completionFormat, value);
  const { status, criteria, questions, remaining } = record;
  const ids = asked.criteria.map((_, index) => criterionId(index));
  for (const entry of criteria) {
    // In the task's own words, so that no record can meet an easier criterion under the same id.
    entry.criterion = asked.criteria[ids.indexOf(entry.id ?? "")] ?? entry.criterion;
    const { status, gate } = entry;
    demand(status !== "pending" || gate !== "implementation", "a pending criterion needs a gate that it waits at");
    demand(status !== "met" || gate !== "owner_approval", "only the owner can meet a criterion at owner_approval");
    demand(status !== "met" || !PARTIAL_RUN.test(entry.evidence), "a run of only some checks is no evidence");
  }
  demand((status === "blocked") === questions.length > 0, 'questions go with the status "blocked", which needs one');
  demand(status !== "partial" || remaining.length > 0, 'with the status "partial", remaining must say what is left');
  if (!isFinished(record)) return record;

  demandEachOnce("criteria", ids, criteria.flatMap(({ id }) => id && ids.includes(id) ? id : []));
  demand(criteria.length > 0, "criteria must have an entry for each thing that was asked for");
  demand(
    remaining.length === 0 && criteria.every(({ status }) => status !== "not_met"),
    'while work remains or a criterion is not met, the status must be "partial"',
  );
  demand(
    criteria.some(({ status }) => status === "pending") === (status === "awaiting_evidence"),
    'the status must be "awaiting_evidence" exactly when a criterion is pending',
  );
  demand(record.summary.length > 0, "summary must have a line or more for the commit message");
  if (asked.toFix.length === 0) return { ...record, checks: [] };
  demandEachOnce("checks", asked.toFix, record.checks.map(({ finding_id }) => finding_id));
  return record;
}

export function acceptReview(value: unknown, { round, earlier }: { round: number; earlier: DecidedFinding[] }): Review {
  const review = inFormat(reviewFormat, value);
  const all = review.findings;
  const verdict = all.some(isBlocker) ? "CHANGES_REQUIRED" : all.length > 0 ? "PASS_WITH_MINOR_FINDINGS" : "PASS";
  demand(review.verdict === verdict, `with these findings the verdict must be ${verdict}`);
  demand(
    review.architecture_impact.level !== "breaking" || all.some(({ severity }) => severity === "critical"),
    "a breaking impact must also be a critical finding",
  );
  for (const { previous, severity } of all) {
    if (!previous) continue;
    const name = `${previous.id} of round ${previous.round}`;
    const target = earlier.find(({ round, id }) => round === previous.round && id === previous.id);
    demand(target, `there is no finding ${name}`);
    if (["ACCEPT", "DEFER", "REJECT", "WAIVE"].includes(target.decision ?? "")) {
      demand(previous.relation === "worsened" && previous.reason, `${name} is settled, unless worsened for a reason`);
    } else {
      const isSame = previous.relation === "unresolved" && severity === target.severity;
      demand(isSame, `${name} can only be unresolved, and stays ${target.severity}`);
    }
  }
  const findings = all.map((finding, index): Finding => {
    const number = all.slice(0, index + 1).filter(({ severity }) => severity === finding.severity).length;
    return { ...finding, round, id: ID_PREFIXES[finding.severity] + number };
  });
  return { ...review, findings };
}

export function acceptTriage(value: unknown, findings: Finding[]): Decision[] {
  const { decisions } = inFormat(triageFormat, value);
  demandEachOnce("decisions", findings.map(({ id }) => id), decisions.map(({ finding_id }) => finding_id));
  for (const { finding_id: id, decision, followup } of decisions) {
    const finding = findings.find((each) => each.id === id)!;
    demand(decision === "FIX_NOW" || !isBlocker(finding), `${id} is ${finding.severity}, so it must be FIX_NOW`);
    demand(decision !== "DEFER" || followup, `${id} is deferred, so it needs a followup`);
  }
  return decisions;
}
