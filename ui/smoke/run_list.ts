import type { TestRunSummary } from "../../mod/features/smoke/contract.ts";
import { type Content } from "../kit/mod.ts";
import { type ShownState, stateLabel } from "../runs/state.ts";
import { runRow } from "../runs/summary.ts";
import { openView } from "../shell/mod.ts";

export function runState({ state, needsPerson }: TestRunSummary): ShownState {
  return needsPerson || state === "awaiting_approval" ? "needs-you" : state;
}

export function testRunRow(run: TestRunSummary): Content {
  const state = runState(run);
  const standing = run.state === "awaiting_approval" ? "Waits for your approval" : run.error ?? stateLabel(state);
  return runRow(run, { state, standing, onClick: () => openView("tests", { run: run.id }) });
}
