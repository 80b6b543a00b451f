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
  /** The newest. */
  round?: Round;

  /** Its findings are undecided until the round is entered again with their decisions. */
  enter(round: Round, findings: DecidedFinding[] = round.review.findings): void {
    const earlier = this.findings.filter((finding) => finding.round !== round.number);
    this.findings.splice(0, Infinity, ...earlier, ...findings.map((finding) => ({ ...finding })));
    this.round = round;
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
    return this.round?.tree === tree && !this.round.isDelta && this.toFix.length === 0;
  }

  waive(id: string, waiver: Waiver): void {
    Object.assign(this.waivable.find((finding) => finding.id === id)!, { decision: "WAIVE", waiver });
  }

  /** A waiver holds only for the content that was reviewed. */
  lapseWaivers(tree: string): void {
    if (tree !== this.round?.tree) this.waived.forEach((finding) => finding.decision = "FIX_NOW");
  }
}
