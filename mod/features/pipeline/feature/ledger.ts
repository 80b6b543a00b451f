// What the reviews of a feature have found so far, and what became of each finding.
import type { DecidedFinding, Review } from "../formats_contract.ts";
import type { Waiver } from "../orders_contract.ts";
import { isBlocker } from "../words_contract.ts";
import type { Risk } from "./gates.ts";

export interface Round {
  number: number;
  tree: string;
  /** It covered only what changed since the round before. */
  isDelta: boolean;
  reviewer: string;
  review: Review;
  risk: Risk;
}

export class Ledger {
  readonly findings: DecidedFinding[] = [];
  readonly #rounds = new Map<number, Round>();
  /** A finding that the newest review was shown as settled is to be fixed after all. */
  #isReopened = false;

  /** The newest. */
  get round(): Round | undefined {
    return this.#rounds.get(this.#rounds.size);
  }

  /** Its findings are undecided until the round is entered again with their decisions. */
  enter(round: Round, findings: DecidedFinding[] = round.review.findings): void {
    const earlier = this.findings.filter((finding) => finding.round !== round.number);
    this.findings.splice(0, Infinity, ...earlier, ...findings.map((finding) => ({ ...finding })));
    this.#rounds.set(round.number, round);
    this.#isReopened = false;
  }

  /** The earliest round in which a light triage let findings stand, with those findings. */
  get lightlySettled(): { round: Round; findings: DecidedFinding[] } | undefined {
    const all = this.findings.filter(({ isLight, decision }) =>
      isLight && (decision === "ACCEPT" || decision === "DEFER")
    );
    const round = all[0] && this.#rounds.get(all[0].round)!;
    return round && { round, findings: all.filter((finding) => finding.round === round.number) };
  }

  /** Gives those that are now to be fixed. */
  redecide(decided: DecidedFinding[]): DecidedFinding[] {
    const toFix = decided.map((finding) =>
      Object.assign(this.findings.find(({ round, id }) => round === finding.round && id === finding.id)!, finding)
    ).filter(({ decision }) => decision === "FIX_NOW");
    this.#isReopened ||= toFix.length > 0;
    return toFix;
  }

  get toFix(): DecidedFinding[] {
    return this.findings.filter(({ round, decision = "FIX_NOW" }) =>
      round === this.round?.number && decision === "FIX_NOW"
    );
  }

  /** Critical and major findings that come back after the implementer refuted them or the person waived them. */
  get disputed(): DecidedFinding[] {
    return this.toFix.filter((finding) =>
      isBlocker(finding) &&
      this.findings.some(({ round, id, fix, waiver }) =>
        (fix?.result === "refuted" || waiver) && round === finding.previous?.round && id === finding.previous.id
      )
    );
  }

  get waivable(): DecidedFinding[] {
    return this.toFix.filter((finding) => isBlocker(finding) && finding.decision && finding.fix?.result !== "fixed");
  }

  get waived(): DecidedFinding[] {
    return this.findings.filter(({ decision }) => decision === "WAIVE");
  }

  /** Whether the newest review read all of this very content and left nothing to fix. */
  isCleared(tree: string): boolean {
    return this.round?.tree === tree && !this.round.isDelta && this.toFix.length === 0 && !this.#isReopened;
  }

  waive(id: string, waiver: Waiver): void {
    Object.assign(this.waivable.find((finding) => finding.id === id)!, { decision: "WAIVE", waiver });
  }

  /** A waiver holds only for the content that was reviewed. */
  lapseWaivers(tree: string): void {
    if (tree !== this.round?.tree) this.waived.forEach((finding) => finding.decision = "FIX_NOW");
  }
}
