import { type App, inBackground, perApp } from "../../core/app/mod.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { counted, shortId } from "../../core/text/mod.ts";
import type { ChosenAgent } from "../harnesses/mod.ts";
import { family, residentBytes } from "../../core/process/proc.ts";
import { findSession, type SessionRow, sessionRow, sessionRows } from "./_store.ts";
import { type AgentLaunch, agentOf, launchAgent } from "./agent_launch.ts";
import type { Session } from "./contract.ts";
import { placeOfSession } from "./conversation.ts";
import { sessionEnded } from "./hooks.ts";
import { keeperLink } from "./keeper_link.ts";
import { getSession } from "./list.ts";
import { freeMemory, memoryToCome } from "./memory.ts";
import { sessionSettings } from "./settings.ts";
import { whenLaunched } from "./wait.ts";

const MB = 1024 * 1024;
/** The agents we know reach a gigabyte in a long task. Of any other, little is assumed until one has been measured. */
const USUAL_BYTES = { known: 1000 * MB, other: 200 * MB };
/** Nothing announces freed memory, so it is read again this often while a launch waits for it. */
const MEMORY_POLL_MS = 2000;
const MEMORY_IS_SHORT = "free memory is short";

/**
 * Other features' reasons for an agent to wait, such as its workspace's setup. A held launch blocks no other and cannot
 * be forced. Call `admitQueued` when one lifts.
 */
export const launchHolds: ((app: App, session: SessionRow) => string | undefined)[] = [];

const memoryPoll = perApp((): { timer?: ReturnType<typeof setTimeout> } => ({}));

/** Launches a session that has just become `starting`, or queues it. */
export async function launchOrQueue(
  app: App,
  session: SessionRow,
  { agent, ...launch }: AgentLaunch & { agent: ChosenAgent },
): Promise<void> {
  const queueReason = holdOn(app, session) ??
    queued(app).find((earlier) => !holdOn(app, earlier))?.queueReason ?? shortage(app, session);
  if (!queueReason) return await launchAgent(app, session, { agent, ...launch });
  app.db.transaction(() => {
    app.db.update("sessions", session.id, { state: "queued", queueReason });
    app.db.insert("pending_launches", { sessionId: session.id, json: JSON.stringify(launch) }, "REPLACE");
  });
}

/** Starts the queued agents that now fit, in order. */
export function admitQueued(app: App): void {
  let blocker: string | undefined;
  for (const session of queued(app)) {
    const queueReason = holdOn(app, session) ?? (blocker ??= shortage(app, session));
    if (!queueReason) admit(app, session);
    else if (queueReason !== session.queueReason) app.db.update("sessions", session.id, { queueReason });
  }
  const poll = memoryPoll(app);
  clearTimeout(poll.timer);
  if (blocker === MEMORY_IS_SHORT) poll.timer = setTimeout(admitQueued, MEMORY_POLL_MS, app);
}

export async function startNow(app: App, reference: string): Promise<Session> {
  const session = findSession(app, reference);
  const obstacle = session.state === "queued" ? holdOn(app, session) : "it is not queued";
  if (obstacle) throw new Failure(`Cannot start ${shortId(session.id)} now: ${obstacle}.`);
  admit(app, session);
  const { state, queueReason } = (await whenLaunched(app, session.id)) ?? session;
  if (state === "ended" && queueReason) throw new Failure(queueReason);
  return getSession(app, session.id);
}

/** Ends a session that never got its terminal. Its prompt is kept, so resuming it starts it after all. */
export function leaveQueue(app: App, id: string, why: { queueReason: string | null; stopRequested?: boolean }): void {
  app.db.transaction(() => {
    app.db.run("DELETE FROM pending_launches WHERE sessionId = ?", id);
    app.db.update("sessions", id, { state: "ended", endedAt: Date.now(), ...why });
  });
  const session = sessionRow(app, id);
  if (session) sessionEnded.notify(app, session);
}

function queued(app: App): SessionRow[] {
  return app.db.all<{ sessionId: string }>("SELECT sessionId FROM pending_launches ORDER BY rowid")
    .map(({ sessionId }) => sessionRow(app, sessionId)!)
    .filter(({ state }) => state === "queued");
}

function admit(app: App, { id, terminalId }: SessionRow): void {
  const { json } = app.db.get<{ json: string }>("SELECT json FROM pending_launches WHERE sessionId = ?", id)!;
  const { launching } = keeperLink(app);
  app.db.update("sessions", id, { state: "starting", queueReason: null, startedAt: Date.now() });
  launching.add(terminalId);
  inBackground(app, "start a queued agent", async () => {
    try {
      const session = sessionRow(app, id)!;
      await launchAgent(app, session, { ...JSON.parse(json), agent: await agentOf(app, session) });
    } catch (error) {
      launching.delete(terminalId);
      leaveQueue(app, id, { queueReason: messageOf(error) });
    }
  });
}

function holdOn(app: App, session: SessionRow): string | undefined {
  return launchHolds.values().map((hold) => hold(app, session)).find(Boolean);
}

/** Why there is no room for this agent. The first one never waits: nothing could end to make room for it. */
function shortage(app: App, session: SessionRow): string | undefined {
  const running = sessionRows(app, "live")
    .filter(({ id, kind, state }) => kind === "agent" && state !== "queued" && id !== session.id);
  if (running.length === 0) return undefined;
  const { max_agents, min_free_memory_mb } = app.settings.get(sessionSettings);
  if (max_agents > 0 && running.length >= max_agents) return `the limit of ${counted(max_agents, "agent")} is reached`;
  if (min_free_memory_mb === 0) return undefined;
  const sizes = [...running, { ...session, startedAt: Date.now() }].map((agent) => ({
    harness: agent.harness,
    usualBytes: USUAL_BYTES[placeOfSession(app, agent) ? "known" : "other"],
    bytes: agent.pid ? family(agent.pid).reduce((sum, pid) => sum + residentBytes(pid), 0) : 0,
    ageMs: Date.now() - agent.startedAt,
  }));
  const left = freeMemory(keeperLink(app).pid ?? Deno.pid) - memoryToCome(sizes);
  return left < min_free_memory_mb * MB ? MEMORY_IS_SHORT : undefined;
}
