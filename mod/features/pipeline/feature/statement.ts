// What is said of a feature in its commit, its pull request and its issue.
import { oneLine } from "../../../core/text/mod.ts";
import { bullets, paragraphs, type Part } from "../course/prompts.ts";
import type { Completion, DecidedFinding } from "../formats_contract.ts";
import { groundsOf, standingOf } from "../words_contract.ts";
import type { Risk, Verification } from "./gates.ts";
import type { Ledger, Round } from "./ledger.ts";

const CLOSING_WORDS = /\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?=(?:[\w.-]+\/[\w.-]+)?#\d|https?:)/gi;

export interface Facts {
  issue?: number;
  /** Partial work may have none. */
  completion?: Completion;
  verification: Verification;
  risk: Risk;
  ledger: Ledger;
  approvalReasons: string[];
  isPartial: boolean;
  /** The person's reason for having no review. */
  noReview?: string;
}

const list = (heading: string, lines: string[]): Part =>
  lines.length > 0 && `${heading}\n${bullets(lines.map((line) => oneLine(line, 600)))}`;

function findingLine(finding: DecidedFinding): string {
  const { round, id, title, issue } = finding;
  const outcome = [standingOf(finding), issue ?? groundsOf(finding)].filter(Boolean).join(": ");
  return `Round ${round}, ${id}: ${title}. ${outcome}`;
}

function reviewLine({ ledger: { round }, verification, isPartial, noReview }: Facts): string {
  if (!round) {
    return isPartial ? "None" : `None, as the risk is low${noReview ? `. The owner's reason: ${noReview}` : ""}`;
  }
  const outdated = round.tree === verification.tree ? "" : ", of earlier content";
  return `${round.review.verdict} in round ${round.number}, by ${round.reviewer}${outdated}`;
}

export function statementOf(facts: Facts): string {
  const { issue, completion, verification, risk, ledger, isPartial } = facts;
  const { summary = [], status, criteria = [], manual_steps = [], remaining = [], questions = [] } = completion ?? {};
  const text = paragraphs(
    isPartial && "This work is not finished. The owner asked for it as it stands.",
    bullets(summary.map((line) => oneLine(line, 600))),
    list(
      `Completion: ${isPartial ? "partial" : status}`,
      criteria.map((each) => `${each.status}: ${each.criterion} (${each.evidence})`),
    ),
    list("Remaining:", [...remaining, ...questions.map(({ question }) => question)]),
    list("Verification:", [verification.remark]),
    list("Review:", [reviewLine(facts), ...ledger.findings.map(findingLine)]),
    list("Merge approval: required from the owner, for exactly this content", facts.approvalReasons) ||
      "Merge approval: not required",
    list(`Risk: ${risk.level}`, risk.reasons.slice(0, 20)),
    list("Manual steps:", manual_steps),
  );
  const staysOpen = isPartial || criteria.some(({ status, gate }) => status === "pending" && gate === "post_merge");
  // An agent's words must not close issues on the merge.
  return paragraphs(text.replace(CLOSING_WORDS, "$1 issue "), issue && `${staysOpen ? "Refs" : "Closes"} #${issue}`);
}

export function roundReport(
  { number, tree, isDelta, reviewer, review }: Round,
  findings: DecidedFinding[],
  isRedone = false,
): string {
  return paragraphs(
    `## Review round ${number}: ${review.verdict}`,
    `${reviewer} read ${isDelta ? "what changed up to" : "all of"} the content ${tree}.`,
    isRedone && "The risk has become high, so these findings were triaged again, in full.",
    ...findings.map((finding) =>
      paragraphs(
        `### ${finding.id}. ${oneLine(finding.title)}`,
        finding.evidence,
        `**${standingOf(finding)}**, with nobody watching: ${finding.rationale} ${finding.issue ?? ""}`,
      )
    ),
  );
}

export function followupOf(finding: DecidedFinding, origin: string): { title: string; body: string } {
  const { title, recommended_action, acceptance_criteria } = finding.followup!;
  return {
    title: oneLine(`[${origin}][R${String(finding.round).padStart(2, "0")}][${finding.id}] ${title}`, 200),
    body: paragraphs(
      `Deferred from the review of ${origin}: ${finding.title}`,
      finding.evidence,
      finding.impact,
      recommended_action,
      `## Acceptance criteria\n\n${bullets(acceptance_criteria.map((each) => `[ ] ${oneLine(each)}`))}`,
    ),
  };
}
