// What each agent of a plan is asked, and what is accepted from it.
import { z } from "zod";
import type { Answer, DecidedFinding } from "../pipeline/contract.ts";
import { type Finding, questions, type Review, text, texts } from "../pipeline/formats_contract.ts";
import {
  acceptReview,
  asJson,
  bullets,
  type CallEffect,
  callEffect,
  demand,
  demandEachOnce,
  earlierFindings,
  HAND_IN_REVIEW,
  handIn,
  inFormat,
  ownerAnswers,
  paragraphs,
  PLAN_PATHS,
  QUESTIONS_SHAPE,
  section,
} from "../pipeline/mod.ts";
import { isBlocker } from "../pipeline/words_contract.ts";

const { requirements, architecture, decisions, roadmap } = PLAN_PATHS;

const draftFormat = z.object({
  questions,
  summary: texts,
  decisions: z.object({ finding_id: text, decision: z.enum(["ADOPT", "REJECT", "DEFER", "ESCALATE"]), rationale: text })
    .array().max(100).default([]),
});
export type Draft = z.output<typeof draftFormat>;

interface Background {
  description: string;
  answers: Answer[];
}

export interface Drafting extends Background {
  /** Why the last session's work was not taken. */
  objection?: string;
  /** Each needs a decision. */
  findings?: Finding[];
}

const background = ({ description, answers }: Background): string =>
  paragraphs(section("What the owner wants", description), ownerAnswers(answers));

function acceptDraft(value: unknown, { findings = [] }: Pick<Drafting, "findings">): Draft {
  const draft = inFormat(draftFormat, value);
  if (draft.questions.length > 0) return draft;
  demand(draft.summary.length > 0, "summary must say what you wrote");
  demandEachOnce("decisions", findings.map(({ id }) => id), draft.decisions.map(({ finding_id }) => finding_id));
  for (const { finding_id: id, decision } of draft.decisions) {
    const finding = findings.find((each) => each.id === id)!;
    const isAllowed = !isBlocker(finding) || decision === "ADOPT" || decision === "ESCALATE";
    demand(isAllowed, `${id} is ${finding.severity}, so it can only be ADOPT or ESCALATE`);
  }
  return draft;
}

function drafter(
  { instructions, ...rest }: {
    name: string;
    title: string;
    role: "project-grill" | "project-planner";
    instructions: string;
  },
): CallEffect<Drafting, Draft> {
  const decided =
    `,\n "decisions": [{"finding_id": "M1", "decision": "ADOPT | REJECT | DEFER | ESCALATE", "rationale": "…"}]`;
  return callEffect({
    ...rest,
    writes: true,
    prompt: (_app, { objection, findings, ...given }: Drafting) =>
      paragraphs(
        instructions,
        background(given),
        section("The review's findings", findings && asJson(findings)),
        section("Why the last session's work was not taken", objection),
        handIn(
          `{"summary": ["two to six lines on the documents as a whole"],\n ${QUESTIONS_SHAPE}${
            findings ? decided : ""
          }}`,
          [
            "With questions, the owner is asked and a fresh session gets the answers. With none, the list is empty.",
            "Do not commit.",
            ...findings
              ? [
                "Decide each finding once. ADOPT means that you changed the documents for it. ESCALATE leaves it to the " +
                "owner. A critical or major finding can only be adopted or escalated.",
              ]
              : [],
          ],
        ),
      ),
    accept: acceptDraft,
  });
}

export const interview = drafter({
  name: "interview",
  title: "Requirements",
  role: "project-grill",
  instructions:
    `Settle the requirements for what the owner wants, and write them to ${requirements}, updating it if it \
exists. Change no other file. Read the repository first. Cover who it is for, what it must do, what it will not do, its \
constraints, and how to tell that each requirement is met. Invent nothing: ask about every open decision that would \
change the result, the weightiest first, each with options and your recommendation.`,
});

const PLAN_RULES = `Change only ${architecture}, ${roadmap} and ${decisions}/. The architecture gives the parts, their \
boundaries and the data. Each decision that would be costly to reverse gets a numbered record with its context, the \
alternatives and the consequences; supersede a record, never delete it. The roadmap lists features small enough for one \
pull request, each with an id such as F01, what it depends on and acceptance criteria; never renumber an id.`;

export const design = drafter({
  name: "design",
  title: "Design",
  role: "project-planner",
  instructions: `Write the plan for the approved requirements in ${requirements}, or bring the existing plan in line \
with them and with the owner's answers. ${PLAN_RULES}`,
});

export const revise = drafter({
  name: "revise",
  title: "Revision",
  role: "project-planner",
  instructions: `Revise the plan in this worktree after its independent review. ${PLAN_RULES}`,
});

export const reviewPlan: CallEffect<
  Background & { round: number; paths: string[]; earlier: DecidedFinding[] },
  Review
> = callEffect({
  name: "review-plan",
  title: "Review",
  role: "planning-reviewer",
  writes: false,
  prompt: (_app, { round, paths, earlier, ...given }) =>
    paragraphs(
      `Plan review round ${round}. Another agent wrote the plan in this worktree. You are its independent reviewer: \
read it, and change nothing, or your review is discarded. The requirements are approved. Look for a requirement that \
nothing covers, scope that none asks for, contradictions, costly decisions with no record, features in an impossible \
order, and acceptance criteria that cannot be checked.`,
      section("The documents", bullets(paths)),
      background(given),
      earlierFindings(earlier),
      HAND_IN_REVIEW,
    ),
  accept: (value, request) => acceptReview(value, request),
});
