import type { App, Call } from "../../../core/app/mod.ts";
import { Failure, messageOf } from "../../../core/errors/mod.ts";
import { runSteps } from "../../runs/mod.ts";
import { assignments, type Note } from "./call.ts";
import { callRow, MAX_REFUSALS } from "./call_rows.ts";

/** Only the very session that was asked, not its children nor the person, and only while its step waits. */
export function submit(app: App, { json }: { json: string }, { caller }: Call): void {
  const call = caller.kind === "agent" ? callRow(app, caller.sessionId) : undefined;
  const step = call && runSteps(app, call.runId).values().find(({ id }) => id === call.id);
  if (!call || step?.state !== "running" || (step.note as Note).ending || call.refusals >= MAX_REFUSALS) {
    throw new Failure("Nothing is being asked of this session, so it has nothing to hand in.", { code: "forbidden" });
  }
  try {
    const value = assignments.get(step.effect)!.accept(JSON.parse(json), step.args as never);
    app.db.update("pipeline_calls", call.id, { handedIn: JSON.stringify(value) });
  } catch (error) {
    const problem = error instanceof SyntaxError ? `it is not JSON (${error.message})` : messageOf(error);
    const refusals = call.refusals + 1;
    app.db.update("pipeline_calls", call.id, { refusals, problem, handedIn: null });
    throw new Failure(`Refused: ${problem}.${refusals < MAX_REFUSALS ? " Correct it and hand it in once more." : ""}`);
  }
}
