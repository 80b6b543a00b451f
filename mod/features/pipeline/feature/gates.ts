// The steps that ask the checks, the risk rules and the merge gate.
import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { fileInTree } from "../../../core/git/trees.ts";
import { keepTrees } from "../../changes/mod.ts";
import { gateOf, recordReview } from "../../gate/mod.ts";
import type { Level, Risk as Assessed } from "../../risk/contract.ts";
import { highest, raiseRisk, riskOf } from "../../risk/mod.ts";
import type { Effect } from "../../runs/mod.ts";
import { type Change, changeOf, requireSeen, type Verified, verifyWorkspace } from "../../verify/mod.ts";
import { creditProblem } from "../course/attribution.ts";
import { workspaceOf } from "../course/job.ts";
import { PLAN_PATHS } from "../course/prompts.ts";
import { record, recordedEffect, secondsSince } from "../course/records.ts";
import type { Completion, DecidedFinding } from "../formats_contract.ts";
import type { Round } from "./ledger.ts";

const HINTS = {
  "command-line": "The feature was started at this level",
  "issue-label": "The issue has this risk label",
  "completion-record": "The implementer's record claims this level",
};

export interface Hint {
  level: Level;
  source: keyof typeof HINTS;
}

export interface Risk extends Assessed {
  /** The commit that the change is measured from. */
  from: string;
  tree: string;
  /** Why the change cannot be a finished feature, whatever its record says. */
  flaw?: string;
}

/** What a writer's record says of its work. */
export interface Claim {
  status: Completion["status"];
  remaining: number;
}

export type FailedCheck = Verified["failures"][number];

export interface Verification {
  tree: string;
  /** Only some groups ran, which will do for a round but never for the commit. */
  isPartial?: boolean;
  /** Absent when it passed, or there was nothing to run. */
  problem?: string;
  remark: string;
  failures: FailedCheck[];
}

async function flawOf(app: App, path: string, change: Change): Promise<string | undefined> {
  const { files, dir, fork } = change;
  if (files.length === 0) return "No file has changed";
  const planned = files.find(({ path }) => path === PLAN_PATHS.requirements || path === PLAN_PATHS.roadmap);
  const hasPlan = planned && await fileInTree(app, dir, fork, PLAN_PATHS.requirements);
  return hasPlan ? `Only planning may change ${planned.path}; put it back` : creditProblem(app, path, change);
}

export const riskEffect = recordedEffect(
  "risk",
  async (app: App, { hints, claim }: { hints: Hint[]; claim?: Claim }, { id, run }): Promise<Risk> => {
    const workspace = workspaceOf(app, run);
    for (const { level, source } of hints) raiseRisk(app, workspace.id, level, HINTS[source]);
    const change = await changeOf(app, workspace);
    const { fork: from, fingerprint: tree, files } = change;
    const risk = await riskOf(app, workspace, { hold: files.length > 0 });
    const flaw = await flawOf(app, workspace.path, change);
    record(app, run.id, "risk", { when: id, level: risk.level, reasons: risk.reasons, hints });
    if (claim) {
      const reasons = [claim.remaining > 0 && "Work remains", flaw].filter(Boolean);
      record(app, run.id, "completion-gate", {
        check: id,
        claim: claim.status,
        status: reasons.length > 0 ? 1 : 0,
        reasons,
        content: tree,
      });
    }
    // Work that has not begun is not known to be of low risk.
    const level = files.length === 0 ? highest([risk.level, "medium"]) : risk.level;
    return { ...risk, level, from, tree, flaw };
  },
);

/** Gives only a problem while the person has not approved the checks' commands. */
export const verifyEffect: Effect<{ groups?: string[] }, Verification | { problem: string }> = {
  name: "verify",
  async perform(app, { groups }, { id, run, signal, startedAt }) {
    let verified: Verified;
    record(app, run.id, "verification-start", { id, groups: groups?.join() ?? "all" });
    const verify = (groups?: string[]): Promise<Verified> =>
      verifyWorkspace(app, workspaceOf(app, run), { id, signal, groups });
    try {
      // A group that the checks lack is read as the strictest rule.
      verified = await verify(groups).catch((error) =>
        error instanceof Failure && error.reason === "unknown-group" ? verify() : Promise.reject(error)
      );
    } catch (error) {
      if (error instanceof Failure && error.reason === "needs-approval") return { problem: error.message };
      throw error;
    }
    const { state, fingerprint: tree, summary, reused, failures, checks } = verified;
    if (state === "cancelled") throw new Failure("The checks were cancelled.");
    requireSeen(verified.unseen);
    const isPass = state === "passed" || state === "partial" || state === "no-checks";
    record(app, run.id, "verification", {
      id,
      groups: verified.groups?.join() ?? "all",
      status: isPass ? 0 : 1,
      seconds: secondsSince(startedAt),
      reused,
      budgets: checks.filter(({ result }) => result === "budget").map(({ name, exit }) => ({
        name,
        status: "over",
        exit,
      })),
      checks: checks.map(({ name, seconds, result }) => ({ name, seconds, result })),
    });
    const remark = state === "no-checks" ? "Nothing was verified: the project has no checks." : summary;
    return { tree, isPartial: state === "partial", remark, problem: isPass ? undefined : summary, failures };
  },
};

interface Reviewed {
  round: Round;
  criteria: Completion["criteria"];
  waived?: DecidedFinding[];
}

export const recordRound = recordedEffect(
  "record-round",
  async (app: App, { round, criteria, waived = [] }: Reviewed, { id, run }) => {
    const workspace = workspaceOf(app, run);
    const { number, tree, reviewer, isDelta, review } = round;
    // The next round may read only what changed since.
    await keepTrees(app, workspace, { "reviewed-round": tree });
    await recordReview(app, workspace, {
      id,
      fingerprint: tree,
      reviewer,
      round: number,
      verdict: review.verdict,
      impact: review.architecture_impact.level,
      isComplete: !isDelta,
      concerns: [
        ...waived.map(({ severity, title }) => `You waived a ${severity} finding: ${title}`),
        ...criteria.filter(({ status, gate }) => status === "pending" && gate === "owner_approval")
          .map(({ criterion }) => `Only you can confirm: ${criterion}`),
        ...review.unverified_criteria.map(({ criterion }) => `The reviewer could not confirm: ${criterion}`),
      ],
    });
  },
);

/** Why merging will need the person's approval. */
export const gateEffect = recordedEffect(
  "gate",
  async (app: App, _args: unknown, { run }) =>
    (await gateOf(app, workspaceOf(app, run))).reasons.map(({ text }) => text),
);
