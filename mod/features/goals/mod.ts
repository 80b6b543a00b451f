import { type App, defineFeature, type Feature } from "../../core/app/mod.ts";
import type { Run } from "../runs/contract.ts";
import { cancelRuns, registerRunKind } from "../runs/mod.ts";
import { notify, withdrawNotice } from "../status/mod.ts";
import { beforeWorkspaceRemove } from "../workspaces/mod.ts";
import { GOAL_RUN, goalOfSession, goalRow, listGoals, toGoal } from "./_store.ts";
import { type Goal, goalsContract } from "./contract.ts";
import { resumeGoal, setGoal, stopGoal } from "./control.ts";
import { pursuitKind } from "./pursue.ts";
import { STATE_WORDS } from "./words_contract.ts";
import { blockGoal, getGoal, noteWork } from "./working_state.ts";

export { GOAL_RUN } from "./_store.ts";

/** Before its sessions are stopped, which would read as an interruption. */
const FIRST = -10;

/** The latest goal a session was given. */
export function sessionGoal(app: App, sessionId: string): Goal & { runId: string } | undefined {
  const row = goalOfSession(app, sessionId);
  return row && { ...toGoal(app, row), runId: row.runId };
}

function tellPerson(app: App, run: Run): void {
  const row = run.state !== "cancelled" && goalRow(app, run.subject!);
  if (!row) return;
  const { state, reason, workspace, sessionId, setBy } = toGoal(app, row);
  // The agent that set a goal hears of its end, and decides whether the person must.
  if (setBy) return;
  withdrawNotice(app, `status/${sessionId}`);
  notify(app, {
    title: `${workspace}: goal ${STATE_WORDS[state].toLowerCase()}`,
    body: reason ?? "",
    tone: state === "met" ? "done" : state === "blocked" ? "needs-you" : "problem",
    target: { session: sessionId },
    key: `goal/${run.id}`,
  });
}

export const goals: Feature = defineFeature({
  contract: goalsContract,
  handlers: {
    "goals.set": setGoal,
    "goals.resume": resumeGoal,
    "goals.stop": stopGoal,
    "goals.note": noteWork,
    "goals.block": blockGoal,
    "goals.get": getGoal,
    "goals.list": listGoals,
  },
  start(app) {
    registerRunKind(app, pursuitKind, { onEnd: tellPerson });
    beforeWorkspaceRemove.add(
      (app, { workspace }) => cancelRuns(app, { kind: GOAL_RUN, workspaceId: workspace.id }),
      FIRST,
    );
  },
});
