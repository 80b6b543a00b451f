// The paragraphs that the prompts of features and plans share.
import type { App } from "../../../core/app/mod.ts";
import { patchBetween, type TreePair } from "../../../core/git/trees.ts";
import { frameUntrusted } from "../../forge/mod.ts";
import type { Answer, DecidedFinding } from "../contract.ts";

const MAX_DIFF_CHARS = 60_000;

export const PLAN_PATHS = {
  requirements: "docs/PROJECT_REQUIREMENTS.md",
  roadmap: "docs/roadmap.md",
  architecture: "docs/architecture.md",
  decisions: "docs/decisions",
};

export type Part = string | false | 0 | null | undefined;

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");
export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");
export const section = (title: string, body: Part): Part => body && `## ${title}\n\n${body}`;
export const asJson = (value: unknown): string => JSON.stringify(value, null, 1);

export const PRECEDENCE = section(
  "What counts",
  `Read those of these that exist before anything else. Where they disagree, the earlier one wins:

1. The owner's answers and comments
2. Accepted decision records in ${PLAN_PATHS.decisions}/
3. The task's acceptance criteria
4. AGENTS.md
5. ${PLAN_PATHS.architecture}, with ${PLAN_PATHS.requirements} and ${PLAN_PATHS.roadmap}
6. A plan for this feature in .agents/plans/
7. The notes of earlier sessions
8. What earlier agents assumed`,
);

export const QUESTIONS_SHAPE = `"questions": [{"question": "…", "options": ["…"], "recommendation": "…"}]`;

export function ownerAnswers(answers: Answer[]): Part {
  const exchanges = answers.map(({ asked, answer }) => `Asked:\n${bullets(asked)}\nThe owner replied:\n${answer}`);
  return section("The owner's answers", paragraphs(...exchanges));
}

export function earlierFindings(findings: DecidedFinding[]): Part {
  return section(
    "Earlier findings and what was decided",
    findings.length > 0 && paragraphs(
      asJson(findings.map(({ impact: _impact, followup: _followup, ...finding }) => finding)),
      `Check that each one that was to be fixed is fixed; if not, report it again at the same severity with "previous": \
{"round": 1, "id": "M1", "relation": "unresolved"}. Leave the settled ones alone, and those with the decision WAIVE, unless later work made one worse: \
then use the relation "worsened" and add a "reason".`,
    ),
  );
}

export async function diffSection(app: App, path: string, title: string, trees: TreePair): Promise<Part> {
  const patch = new TextDecoder().decode(await patchBetween(app, path, trees));
  return section(
    title,
    paragraphs(
      frameUntrusted("the diff under review", patch.slice(0, MAX_DIFF_CHARS)),
      patch.length > MAX_DIFF_CHARS && `It is cut short. Read the rest with \`git diff ${trees.from} ${trees.to}\`.`,
    ),
  );
}

export function handIn(shape: string, rules: string[]): Part {
  return section(
    "Hand in",
    `Nobody watches this terminal, and only what you hand in is read. As your last act, run this with your own values, \
then end your turn. If it is refused, it says why, and you may try once more.

ys feature submit <<'JSON'
${shape}
JSON

${bullets(rules)}`,
  );
}

export const HAND_IN_REVIEW = handIn(
  `{"verdict": "PASS | PASS_WITH_MINOR_FINDINGS | CHANGES_REQUIRED",
 "findings": [{"severity": "critical | major | minor | suggestion", "title": "…", "evidence": "file and line, and what is there", "impact": "…", "recommendation": "…", "previous": null}],
 "architecture_impact": {"level": "none | minor | major | breaking", "rationale": "…", "checked_against": ["the documents you read"]},
 "unverified_criteria": [{"criterion": "…", "reason": "why you could not confirm it"}],
 "limitations": ["what you could not look at"]}`,
  [
    "The verdict is PASS with no findings, CHANGES_REQUIRED with any critical or major one, and otherwise PASS_WITH_MINOR_FINDINGS.",
    "The impact is minor inside the accepted design; major for shared infrastructure, a public interface, the data model, " +
    "a new kind of dependency, the build or deployment; breaking against an accepted decision, which is also a critical finding.",
  ],
);
