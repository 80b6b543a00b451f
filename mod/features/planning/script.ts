// The course of a plan. It is replayed against the run's steps, so it reads nothing but their results.
import type { App } from "../../core/app/mod.ts";
import { diffTrees } from "../../core/git/trees.ts";
import type { DecidedFinding, Delivery } from "../pipeline/contract.ts";
import type { Finding } from "../pipeline/formats_contract.ts";
import {
  bullets,
  type CallEffect,
  commitEffect,
  Course,
  COURSE_EFFECTS,
  deliver,
  type JobInput,
  type JobRun,
  paragraphs,
  PLAN_PATHS,
  publishEffect,
  recordedEffect,
  runKindOf,
  workspaceOf,
} from "../pipeline/mod.ts";
import { DECISIONS } from "../pipeline/words_contract.ts";
import { type RunKind, type Sequence, sequence } from "../runs/mod.ts";
import { changeOf } from "../verify/mod.ts";
import { design, type Draft, type Drafting, interview, reviewPlan, revise } from "./assignments.ts";
import { DESIGN, type Documents, documentsIn, isAmong } from "./documents.ts";

export interface PlanInput {
  description: string;
}

export type PlanRun = JobRun<PlanInput, Delivery>;

/** `flaw` says why these documents cannot be taken. */
type Inspected = Documents & { flaw?: string };

const { requirements, architecture, roadmap, decisions } = PLAN_PATHS;

const inspect = recordedEffect("inspect", async (app: App, { isWhole }: { isWhole: boolean }, { run }) => {
  const { dir, fork, fingerprint: tree } = await changeOf(app, workspaceOf(app, run));
  const documents = await documentsIn(app, dir, tree);
  const files = await diffTrees(app, dir, { from: fork, to: tree, plain: true });
  const stray = files.find(({ path }) => !isAmong([requirements, ...DESIGN], path));
  const deleted = files.find(({ path, status }) => status === "deleted" && isAmong([decisions], path));
  const missing = (isWhole ? [requirements, architecture, roadmap] : [requirements])
    .find((path) => !documents.paths.includes(path));
  const flaw = (stray && `Planning may not change ${stray.path}; put it back`) ??
    (deleted && `A decision record is superseded, never deleted; put ${deleted.path} back`) ??
    (missing && `${missing} is missing`);
  return { ...documents, flaw } satisfies Inspected;
});

const recordApproval = recordedEffect("record-approval", (app: App, { fingerprint, scope }: Documents, { run }) => {
  app.db.insert("plan_approvals", { projectId: run.projectId, fingerprint, scope, approvedAt: Date.now() }, "REPLACE");
  return Promise.resolve();
});

export class PlanScript {
  readonly course: Course;
  readonly findings: DecidedFinding[] = [];
  readonly #run: PlanRun;
  #summary: string[] = [];
  #round = 0;
  #reviewer = "";

  constructor(run: PlanRun) {
    this.#run = run;
    this.course = new Course(run.input.limits);
  }

  *play(): Sequence<Delivery> {
    let agreed = yield* this.#agreeRequirements();
    let needsDesign = true;
    while (true) {
      if (needsDesign) yield* this.#draft(design, {});
      const documents = yield* this.course.do(inspect, { isWhole: true });
      if (documents.requirements !== agreed) {
        agreed = yield* this.#agreeRequirements(documents);
        needsDesign = true;
        continue;
      }
      needsDesign = documents.flaw !== undefined;
      if (needsDesign || !(yield* this.#isCleared(documents))) continue;

      const { fingerprint, tree, paths } = documents;
      const reason = "The plan is reviewed, and needs your approval.";
      const subject = { fingerprint, tree, paths };
      const { isApproval, answer } = yield* this.course.stop({ kind: "approval", reason, subject });
      needsDesign = answer !== "";
      const delivery = isApproval && (yield* this.#deliver(documents));
      if (delivery) return delivery;
    }
  }

  /** Gives the fingerprint of the requirements that the person approved. `edited` ones need no interview first. */
  *#agreeRequirements(edited?: Documents): Sequence<string> {
    let documents = edited;
    while (true) {
      documents ??= (yield* this.#draft(interview, {})).documents;
      const subject = { fingerprint: documents.requirements, tree: documents.tree, paths: [requirements] };
      const reason = "The requirements need your approval.";
      const { isApproval, answer } = yield* this.course.stop({ kind: "approval", reason, subject });
      if (isApproval) return subject.fingerprint;
      const now = answer ? undefined : yield* this.course.do(inspect, { isWhole: false });
      documents = now?.flaw ? undefined : now;
    }
  }

  /** Runs sessions until one leaves documents that can be taken. */
  *#draft(
    effect: CallEffect<Drafting, Draft>,
    { findings, reviewed }: { findings?: Finding[]; reviewed?: Documents },
  ): Sequence<{ draft: Draft; documents: Documents }> {
    let objection: string | undefined;
    this.course.refill("sessions");
    while (true) {
      yield* this.course.spend("sessions", objection ?? "");
      const result = yield* this.course.call(effect, () => ({ ...this.#background(), findings, objection }));
      if (result.outcome !== "handed-in") {
        objection = result.problem;
        continue;
      }
      const draft = result.value;
      if (draft.questions.length > 0) {
        yield* this.course.ask("The planner needs a decision before it goes on.", draft.questions);
        continue;
      }
      const documents = yield* this.course.do(inspect, { isWhole: effect !== interview });
      const isUnapplied = documents.fingerprint === reviewed?.fingerprint &&
        draft.decisions.some(({ decision }) => decision === "ADOPT");
      objection = documents.flaw ?? (isUnapplied ? "A finding was adopted, but no document changed" : undefined);
      if (objection) continue;
      this.#summary = draft.summary;
      return { draft, documents };
    }
  }

  /** One round. True when it leaves these very documents with nothing adopted or escalated. */
  *#isCleared(reviewed: Documents): Sequence<boolean> {
    yield* this.course.spend("review_rounds", "The plan needs one more");
    const { tree, paths } = reviewed;
    const request = { round: this.#round + 1, tree, paths, earlier: [...this.findings] };
    const result = yield* this.course.consult(reviewPlan, () => ({ ...this.#background(), ...request }));
    if (!result) return false;
    this.#round++;
    this.#reviewer = result.by;
    const { findings } = result.value;
    if (findings.length === 0) return true;

    const listed = findings.map((finding): DecidedFinding => ({ ...finding }));
    this.findings.push(...listed);
    while (true) {
      const { draft, documents } = yield* this.#draft(revise, { findings, reviewed });
      for (const { finding_id, ...decided } of draft.decisions) {
        Object.assign(listed.find(({ id }) => id === finding_id)!, decided);
      }
      const escalated = listed.filter(({ decision }) => decision === "ESCALATE");
      if (escalated.length === 0) return documents.tree === tree;
      const questions = escalated.map(({ title, rationale }) => ({ question: `${title}: ${rationale}`, options: [] }));
      yield* this.course.ask("The planner leaves a finding to you.", questions);
    }
  }

  *#deliver(documents: Documents): Sequence<Delivery | undefined> {
    const title = `Plan: ${this.#run.input.title}`;
    const decided = this.findings.map(({ round, id, title, decision, rationale }) =>
      `Round ${round}, ${id}: ${title}. ${DECISIONS[decision!]}: ${rationale}`
    );
    const body = paragraphs(
      bullets(this.#summary),
      `Review:\n${bullets([`Round ${this.#round}, by ${this.#reviewer}`, ...decided])}`,
      `Approved by the owner, for the documents with the fingerprint ${documents.fingerprint}.`,
    );
    yield* this.course.do(recordApproval, documents);
    return yield* deliver(this.course, documents.tree, { title, body });
  }

  #background(): Pick<Drafting, "description" | "answers"> {
    return { description: this.#run.input.description, answers: [...this.course.answers] };
  }
}

export const planKind: RunKind<JobInput & PlanInput, Delivery> = {
  name: runKindOf("plan"),
  effects: [
    ...COURSE_EFFECTS,
    interview,
    design,
    revise,
    reviewPlan,
    inspect,
    recordApproval,
    commitEffect,
    publishEffect,
  ],
  next: sequence((run) => new PlanScript(run as PlanRun).play()),
};
