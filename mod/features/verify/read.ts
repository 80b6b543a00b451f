import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { counted } from "../../core/text/mod.ts";
import { listed } from "../landing/words_contract.ts";
import type { Step } from "../runs/contract.ts";
import { isRunLive, runById, runSteps } from "../runs/mod.ts";
import { isFailure } from "./check_script.ts";
import type { CheckResult, Verification } from "./contract.ts";
import { checkKey, type Ending, verifyKind, type VerifyRun } from "./run.ts";
import { unseenText } from "./unseen.ts";

const SLOWEST_SHOWN = 5;

const secondsBetween = (from: number, to: number): number => Math.round((to - from) / 100) / 10;

export function readVerification(app: App, id: string, reused = false): Verification {
  const run = runById(app, id) as VerifyRun | undefined;
  if (run?.kind !== verifyKind.name) throw new Failure("There is no such verification.", { code: "not-found" });
  const { fingerprint, groups, budgetSeconds = Infinity } = run.input;
  const steps = runSteps(app, id);
  const checks = run.input.checks.map(({ name, group, command }): CheckResult => {
    const step = steps.get(checkKey({ name })) as Step<unknown, Ending> | undefined;
    const result = !isRunLive(run) ? "cancelled" : step ? "running" : "waiting";
    return {
      name,
      group,
      command,
      ...step?.result ?? { result, problem: null, exit: null },
      seconds: step?.endedAt ? secondsBetween(step.startedAt, step.endedAt) : null,
      outputId: step ? { run: id, step: step.id } : null,
    };
  });
  const seconds = run.endedAt ? secondsBetween(steps.get("before")?.startedAt ?? run.endedAt, run.endedAt) : 0;
  const slowest = checks.toSorted((a, b) => (b.seconds ?? 0) - (a.seconds ?? 0)).slice(0, SLOWEST_SHOWN);
  const overBudget = seconds <= budgetSeconds
    ? null
    : `It took ${seconds} s, over its budget of ${budgetSeconds} s. Slowest: ${
      slowest.map(({ name }) => name).join(", ")
    }.`;
  const [state, summary] = standingOf(run, checks);
  const [unseen, endedAt] = [run.result?.unseen ?? [], run.endedAt];
  return { id, fingerprint, state, reused, groups, checks, unseen, summary, overBudget, seconds, endedAt };
}

function standingOf(run: VerifyRun, checks: CheckResult[]): [Verification["state"], string] {
  const failed = checks.filter(isFailure).map(({ name }) => name);
  const { changed = [], unseen = [] } = run.result ?? {};
  const all = counted(checks.length, "check");
  if (isRunLive(run)) {
    return ["running", run.state === "queued" ? "Waiting for other checks to end." : `Running ${all}.`];
  }
  if (run.state === "cancelled") return ["cancelled", "The checks were stopped."];
  if (run.error) return ["failed", run.error];
  if (failed.length > 0) {
    return [
      "failed",
      checks.length > 1 ? `${failed.length} of ${all} failed: ${listed(failed)}.` : "The check failed.",
    ];
  }
  if (changed.length > 0) {
    return [
      "changed",
      `${listed(changed)} changed while the checks ran; run them again, and have git ignore what they write.`,
    ];
  }
  if (run.input.groups) return ["partial", `${all} passed, but only a full run counts as a verification.`];
  return ["passed", `${all} passed${unseen.length > 0 ? `, but the pass is not kept: ${unseenText(unseen)}` : ""}.`];
}
