import type { App, Caller } from "../../core/app/mod.ts";
import { descendsFrom } from "../sessions/mod.ts";
import type { WorkflowRunRow } from "./rows.ts";

/** An agent has the runs that it or its children queued. */
export function ownsRun(app: App, caller: Caller, { input: { caller: owner } }: WorkflowRunRow): boolean {
  return caller.kind !== "agent" || (owner.kind === "agent" && descendsFrom(app, owner.sessionId, caller));
}
