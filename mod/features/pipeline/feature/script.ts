// The course of a feature. It is replayed against the run's steps, so it reads nothing but their results, and a step may
// be added only where no stored run would come to it.
import { type Level, riskLevel } from "../../risk/contract.ts";
import { type RunKind, type Sequence, sequence } from "../../runs/mod.ts";
import type { Delivery } from "../contract.ts";
import type { CallEffect } from "../course/call.ts";
import { Course, COURSE_EFFECTS } from "../course/course.ts";
import { commitEffect, deliver, publishEffect } from "../course/deliver.ts";
import { type JobInput, type JobRun, runKindOf } from "../course/job.ts";
import type { Completion, DecidedFinding, Decision } from "../formats_contract.ts";
import type { Order } from "../orders_contract.ts";
import { claimedCompletion, isFinished } from "../rules.ts";
import type { Limits } from "../settings.ts";
import { isBlocker } from "../words_contract.ts";
import { fix, implement, repair, review, triage, type Work } from "./assignments.ts";
import { type Brief, briefEffect } from "./brief.ts";
import {
  type Claim,
  gateEffect,
  type Hint,
  recordRound,
  type Risk,
  riskEffect,
  type Verification,
  verifyEffect,
} from "./gates.ts";
import { Ledger, type Round } from "./ledger.ts";
import { publishRound } from "./publish_round.ts";
import { statementOf } from "./statement.ts";

/** It takes effect before the step numbered `at`, so that a replay meets it at the same place. */
export type PlacedOrder = Order & { at: number; limits?: Limits };

export interface FeatureInput {
  /** As it was at the start. An issue is read again for every session. */
  brief: Brief;
  issue?: { number: number; url: string };
  risk?: Level;
  orders?: PlacedOrder[];
}

export type FeatureRunRow = JobRun<FeatureInput, Delivery>;

const KEEPS_CHANGING = "The files keep changing with no agent at work; see whether a check writes files";
export const ROADMAP_ID = /\bF\d{2,}\b/;

const rank = (level: Level): number => riskLevel.options.indexOf(level);

/** Thrown to leave whatever the script was doing when an order came. */
class Redirection extends Error {}

export class FeatureScript {
  readonly course: Course;
  readonly ledger: Ledger = new Ledger();
  brief: Brief;
  completion?: Completion;
  risk?: Risk;
  approvalReasons: string[] = [];
  readonly #run: FeatureRunRow;
  readonly #orders: PlacedOrder[];
  /** By their source. Nothing lowers a level, so they stay once given. */
  readonly #hints = new Map<Hint["source"], Level>();
  #isImplemented = false;
  #isPartial = false;
  #hasNewWaiver = false;
  /** The person's reason. */
  #noReview?: string;

  constructor(run: FeatureRunRow) {
    this.#run = run;
    this.#orders = [...run.input.orders ?? []];
    this.course = new Course(run.input.limits, (number) => this.#obeyOrders(number));
    this.brief = run.input.brief;
    this.#hint("command-line", run.input.risk);
    this.#hint("issue-label", this.brief.risk);
  }

  *play(): Sequence<Delivery> {
    while (true) {
      try {
        return yield* this.#proceed();
      } catch (error) {
        if (!(error instanceof Redirection)) throw error;
      }
    }
  }

  #obeyOrders(stepNumber: number): void {
    while (this.#orders[0]?.at === stepNumber) {
      const order = this.#orders.shift()!;
      if (order.limits) this.course.renew(order.limits);
      // An implementer's open question still needs its answer.
      const staysOnCourse = order.kind === "no-review" && !this.#isImplemented && !this.#isPartial;
      this.#isPartial = order.kind === "partial";
      if (order.kind === "no-review") this.#noReview = order.reason;
      if (order.kind === "waiver") {
        this.ledger.waive(order.finding, order.waiver);
        this.#hasNewWaiver = true;
      }
      if (order.kind === "implemented") {
        this.#isImplemented = true;
        if (!this.completion || !isFinished(this.completion)) this.completion = claimedCompletion(this.brief);
      }
      if (!staysOnCourse) throw new Redirection();
    }
  }

  *#proceed(): Sequence<Delivery> {
    while ((yield* this.#assess()).flaw && (this.#isImplemented || this.#isPartial)) {
      yield* this.course.halt(this.risk!.flaw!);
    }
    if (!this.#isImplemented && !this.#isPartial) {
      yield* this.#write(implement, {});
      this.#isImplemented = true;
    }
    if (this.#hasNewWaiver) {
      yield* this.#recordRound();
      this.#hasNewWaiver = false;
      yield* this.#fix();
    }
    while (true) {
      const verification = yield* (this.#isPartial ? this.#runChecks() : this.#verifyAndReview());
      const delivery = yield* this.#deliver(verification);
      if (delivery) return delivery;
      yield* this.course.spend("flaky_verifications", KEEPS_CHANGING);
    }
  }

  /** Goes round until one content has passed all the checks and, unless it needs none, a complete review. */
  *#verifyAndReview(): Sequence<Verification> {
    const { ledger } = this;
    while (true) {
      const verification = yield* this.#verify(ledger.toFix.length > 0 ? this.risk!.verifyGroups : null);
      const { tree } = verification;
      const isJustAssessed = this.risk!.tree === tree && this.risk !== ledger.round?.risk;
      const risk = isJustAssessed ? this.risk! : yield* this.#assess();
      const isSpared = risk.review === "none" || (this.#noReview !== undefined && risk.level === "low");
      if (isSpared && !ledger.round) return verification;
      if (!ledger.isCleared(tree)) yield* this.#reviewRound(tree);
      if (ledger.isCleared(tree)) yield* this.#redoLightTriage();
      if (ledger.isCleared(tree) && !verification.isPartial) return verification;
    }
  }

  #hint(source: Hint["source"], level?: Level | null): void {
    if (level && rank(level) > rank(this.#hints.get(source) ?? "low")) this.#hints.set(source, level);
  }

  *#assess(claim?: Claim): Sequence<Risk> {
    const hints = [...this.#hints].map(([source, level]): Hint => ({ source, level }));
    return this.risk = yield* this.course.do(riskEffect, { hints, claim });
  }

  *#readBrief(): Sequence<void> {
    const { projectId, input: { issue } } = this.#run;
    if (issue) this.brief = yield* this.course.do(briefEffect, { project: projectId!, number: issue.number });
    this.#hint("issue-label", this.brief.risk);
  }

  #background(): Pick<Work, "brief" | "answers"> & { level: Level } {
    return { brief: this.brief, answers: [...this.course.answers], level: this.risk!.level };
  }

  /** Runs sessions until one passes the completion gate, and gives the content it left. */
  *#write(effect: CallEffect<Work, Completion>, work: Pick<Work, "failures" | "toFix">): Sequence<string> {
    let objection: string | undefined;
    this.course.refill("sessions");
    while (true) {
      yield* this.course.spend("sessions", objection ?? "");
      yield* this.#readBrief();
      const request = (): Work => ({ ...this.#background(), ...work, earlier: this.completion, objection });
      const result = yield* this.course.call(effect, request);
      if (result.outcome !== "handed-in") {
        objection = result.problem;
        continue;
      }
      const record = this.completion = result.value;
      this.#hint("completion-record", record.risk);
      if (record.status === "blocked") {
        yield* this.course.ask("The agent needs a decision before it goes on.", record.questions);
        objection = undefined;
        continue;
      }
      const { flaw } = yield* this.#assess({ status: record.status, remaining: record.remaining.length });
      objection = isFinished(record) ? flaw : `Work remains: ${record.remaining.join("; ")}`;
      if (!objection) return result.tree;
    }
  }

  /** A check that fails twice is repaired; one that fails once is flaky. */
  *#verify(groups: string[] | null): Sequence<Verification> {
    while (true) {
      const first = yield* this.#runChecks(groups);
      if (!first.problem) return first;
      const second = yield* this.#runChecks(groups);
      const failures = second.failures.filter(({ name }) => first.failures.some((each) => each.name === name));
      if (failures.length === 0) {
        const hasStopped = yield* this.course.spend("flaky_verifications", first.problem);
        if (!second.problem && !hasStopped) return second;
      } else if (yield* this.course.spend("repairs", second.problem!)) {
        // The person may have repaired it meanwhile.
        this.course.refill("repairs");
      } else {
        yield* this.#write(repair, { failures });
      }
    }
  }

  *#runChecks(groups?: string[] | null): Sequence<Verification> {
    while (true) {
      const result = yield* this.course.do(verifyEffect, { groups: groups ?? undefined });
      if ("tree" in result) return result;
      yield* this.course.stop({ kind: "approval", reason: result.problem });
    }
  }

  *#reviewRound(tree: string): Sequence<void> {
    const { ledger } = this;
    const [last, risk] = [ledger.round, this.risk!];
    ledger.lapseWaivers(tree);
    const open = ledger.toFix.map(({ title }) => title).join("; ");
    yield* this.course.spend("review_rounds", open ? `The last one found: ${open}` : "It needs one more");
    yield* this.#readBrief();
    const number = (last?.number ?? 0) + 1;
    const isDelta = last !== undefined && open !== "" && risk.review === "delta" && tree !== last.tree &&
      risk.from === last.risk.from && rank(risk.level) <= rank(last.risk.level);
    const result = yield* this.course.consult(review, () => ({
      ...this.#background(),
      round: number,
      tree,
      since: isDelta ? last!.tree : undefined,
      risk,
      completion: this.completion!,
      earlier: [...ledger.findings],
    }));
    if (!result) return;

    const impact = result.value.architecture_impact;
    const round = { number, tree, isDelta, reviewer: result.by, review: result.value, risk };
    ledger.enter(round);
    yield* this.#recordRound();
    if (impact.level === "major" || impact.level === "breaking") yield* this.#assess();
    ledger.enter(round, yield* this.#decide(round, result.value.findings));
    yield* this.#fix();
  }

  *#redoLightTriage(): Sequence<void> {
    const { ledger } = this;
    // The review, a label or the person may have raised it since.
    if (!ledger.lightlySettled || (yield* this.#assess()).level !== "high") return;
    for (let settled; (settled = ledger.lightlySettled);) {
      const toFix = ledger.redecide(yield* this.#decide(settled.round, settled.findings, { isRedone: true }));
      yield* this.#fix(toFix);
    }
  }

  *#decide(round: Round, findings: DecidedFinding[], { isRedone = false } = {}): Sequence<DecidedFinding[]> {
    const isLight = !isRedone && this.risk!.triage === "light";
    const decisions = yield* this.#triage(findings, isLight);
    const decided = findings.map((finding): DecidedFinding => {
      const { decision, rationale, followup } = decisions.find(({ finding_id }) => finding_id === finding.id)!;
      return { ...finding, decision, rationale, followup, isLight };
    });
    const issue = this.#run.input.issue?.number;
    const origin = ROADMAP_ID.exec(this.brief.title)?.[0] ?? (issue ? `#${issue}` : this.#run.id.slice(0, 8));
    return yield* this.course.do(publishRound, { round, findings: decided, issue, origin, isRedone });
  }

  #recordRound(): Sequence<void> {
    const { round, waived } = this.ledger;
    return this.course.do(recordRound, { round: round!, criteria: this.completion!.criteria, waived });
  }

  *#triage(findings: DecidedFinding[], isLight: boolean): Sequence<Decision[]> {
    // With no choice to make, no agent is needed.
    if (findings.every(isBlocker)) {
      return findings.map(({ id, severity }) => ({
        finding_id: id,
        decision: "FIX_NOW",
        rationale: `A ${severity} finding is always fixed.`,
      }));
    }
    // An earlier decision would sway it.
    const undecided = findings.map(({ decision: _, rationale: _r, followup: _f, isLight: _l, ...finding }) => finding);
    const request = { findings: undecided, isLight };
    // It is given no content to hold to: a change meanwhile is caught before the commit.
    return (yield* this.course.consult(triage, () => ({ ...this.#background(), ...request })))!.value;
  }

  *#fix(toFix: DecidedFinding[] = this.ledger.toFix): Sequence<void> {
    const { disputed, round } = this.ledger;
    if (toFix.length === 0) return;
    if (disputed.length > 0) {
      yield* this.course.ask(
        "The reviewer repeats a finding that was refuted or waived.",
        disputed.map(({ title, evidence }) => ({
          question: `Who is right about "${title}"? ${evidence}`,
          options: [],
        })),
      );
    }
    while (true) {
      const tree = yield* this.#write(fix, { toFix: toFix.map((finding) => ({ ...finding })) });
      const { checks } = this.completion!;
      if (tree !== round!.tree || checks.every(({ result }) => result !== "fixed")) {
        for (const finding of toFix) finding.fix = checks.find(({ finding_id }) => finding_id === finding.id);
        return;
      }
      yield* this.course.halt("The agent reported a fix, but changed nothing");
    }
  }

  *#deliver(verification: Verification): Sequence<Delivery | undefined> {
    const { tree } = verification;
    const { ledger, brief: { title }, completion } = this;
    ledger.lapseWaivers(tree);
    const approvalReasons = this.approvalReasons = yield* this.course.do(gateEffect, {});
    const [issue, isPartial, noReview] = [this.#run.input.issue?.number, this.#isPartial, this.#noReview];
    const facts = { issue, completion, verification, risk: this.risk!, ledger, approvalReasons, isPartial, noReview };
    return yield* deliver(this.course, tree, { title, body: statementOf(facts), isPartial });
  }
}

export const featureKind: RunKind<JobInput & FeatureInput, Delivery> = {
  name: runKindOf("feature"),
  effects: [
    ...COURSE_EFFECTS,
    ...[implement, repair, fix, review, triage],
    ...[briefEffect, riskEffect, verifyEffect, recordRound, publishRound, gateEffect, commitEffect, publishEffect],
  ],
  next: sequence((run) => new FeatureScript(run as FeatureRunRow).play()),
};
