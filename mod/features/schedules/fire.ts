// The part of a fire that schedules and triggers share: start the target, and see how it ends.
import type { App, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { counted } from "../../core/text/mod.ts";
import { getMessage } from "../messages/mod.ts";
import { type Effect, type Sequence, type SomeEffect, step, whenRunEnds } from "../runs/mod.ts";
import { isLive, sessionRow, statusOf } from "../sessions/mod.ts";
import { hasSettled } from "../status/mod.ts";
import { standingOf } from "../teams/mod.ts";
import type { AutomationRow } from "./_store.ts";
import type { Started } from "./automation_contract.ts";
import { countWorkspaces, type Declined, START_STEP } from "./history.ts";
import { type Occasion, skip, starterOf } from "./targets.ts";

/** What an agent saved runs as that agent, and only while it could still do the same by hand. */
function authorityOf(app: App, { ownerId }: AutomationRow): Caller {
  if (ownerId === null) return { kind: "person" };
  const owner = sessionRow(app, ownerId);
  if (!owner || !isLive(owner)) throw skip("The agent that saved it is not running.");
  if (standingOf(app, ownerId) === "read-only") throw skip("The coordinator that saved it is now read-only.");
  return { kind: "agent", sessionId: ownerId };
}

const start: Effect<{ automation: AutomationRow; occasion: Occasion }, Started | Declined> = {
  name: "start",
  async perform(app, { automation, occasion }, { id, signal }) {
    try {
      const caller = authorityOf(app, automation);
      const made = countWorkspaces(app, automation, id);
      if (made >= automation.keep) {
        throw new Failure(`It keeps at most ${counted(automation.keep, "workspace")}; archive or delete one.`);
      }
      return await starterOf(automation.target).start(app, automation.target, {
        ...occasion,
        id,
        automation,
        caller,
        signal,
      });
    } catch (error) {
      if (!(error instanceof Failure) || signal.aborted) throw error;
      return { state: error.reason === "skipped" ? "skipped" : "refused", reason: error.message };
    }
  },
};

const finish: Effect<Started, void> = {
  name: "finish",
  async perform(app, { runId, sessionId, messageId }, step) {
    if (runId) {
      const { state, error } = await whenRunEnds(app, runId, step.signal);
      if (state !== "succeeded") throw new Failure(error ?? "Its run was cancelled.");
      return;
    }
    await step.until(["status", "sessions"], () => {
      const session = sessionRow(app, sessionId!);
      if (!session) throw new Failure("Its conversation is gone.");
      const message = messageId ? getMessage(app, messageId) : undefined;
      if (message?.state === "failed") throw new Failure(message.reason ?? "Its message could not be sent.");
      if (message?.state === "cancelled") return true;
      if (message ? !message.answered : !hasSettled(app, session.id, { turn: 1 })) return undefined;
      if (session.state === "interrupted") throw new Failure("Its agent was interrupted; resume it from its tab.");
      if (statusOf(app, session).status === "failed") throw new Failure(session.queueReason ?? "Its agent failed.");
      return true;
    });
  },
};

export const FIRE_EFFECTS: SomeEffect[] = [start, finish];

export function* fire(automation: AutomationRow, occasion: Occasion = {}): Sequence<Declined | null> {
  const started = yield* step(start, START_STEP, { automation, occasion });
  if ("state" in started) return started;
  yield* step(finish, "finish", started);
  return null;
}
