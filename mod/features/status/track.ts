// Runs the reducer for each agent: one observation at a time, saved, then announced.
import { type App, KeyedQueue, onceWritable, perApp } from "../../core/app/mod.ts";
import type { StatusInfo } from "../sessions/contract.ts";
import { type SessionRow, sessionRow } from "../sessions/mod.ts";
import { saveTracked, type Tracked, trackedOf } from "./_store.ts";
import { statusChanged, turnEnded, turnStarted } from "./hooks.ts";
import { readStatus } from "./read.ts";
import { launched, type LaunchFacts, nextTick, type Observation, type Progress, reduce } from "./reducer.ts";
import { statusSettings } from "./settings.ts";

const runtime = perApp(() => ({
  queue: new KeyedQueue(),
  timers: new Map<string, ReturnType<typeof setTimeout>>(),
  announced: new Map<string, StatusInfo>(),
}));

export interface Reading {
  observations: Observation[];
  seen?: Tracked["seen"];
}

export function beginTracking(app: App, session: SessionRow, facts: LaunchFacts): void {
  const progress = launched(facts, trackedOf(app, session.id)?.progress);
  saveTracked(app, session.id, { terminalId: session.terminalId, progress, seen: {} });
}

/** Feeds the reducer. `read` runs after every earlier one for the session, and not at all if it was launched again. */
export function observe(
  app: App,
  { id, terminalId }: Pick<SessionRow, "id" | "terminalId">,
  read: (tracked: Tracked) => Reading | Promise<Reading>,
): Promise<void> {
  return runtime(app).queue.run(id, async () => {
    const current = (): Tracked | undefined => {
      const tracked = trackedOf(app, id);
      return tracked?.terminalId === terminalId ? tracked : undefined;
    };
    if (!current()) return;
    const { observations, seen } = await read(current()!);
    await onceWritable(app, () => {
      const session = sessionRow(app, id);
      if (!current() || !session) return;
      const steps = [current()!.progress];
      for (const observation of observations) steps.push(reduce(steps.at(-1)!, observation));
      const previous = runtime(app).announced.get(id) ?? readStatus(app, { ...session, state: "running" });
      saveTracked(app, id, { ...current()!, progress: steps.at(-1)!, seen: { ...current()!.seen, ...seen } });
      observations.forEach(({ at }, index) => announceTurns(app, session, steps[index]!, steps[index + 1]!, at));
      announceStatus(app, session, previous);
      scheduleTick(app, session, steps.at(-1)!);
    });
  });
}

/** Tells the status that a message has just been entered, so that the agent is not settled until it has been answered. */
export function notePrompt(app: App, session: SessionRow, at: number): Promise<void> {
  return observe(app, session, ({ progress }) => {
    const hasBegun = (progress.turnStartedAt ?? 0) >= at;
    return { observations: hasBegun ? [] : [{ type: "prompted", at: Date.now() }] };
  });
}

/** After the clock is set back, the last turn would seem to follow, and so to answer, a message that is sent now. */
export function putTurnInThePast(app: App, sessionId: string): void {
  const tracked = trackedOf(app, sessionId);
  if (!tracked) return;
  const now = Date.now();
  const past = (time: number | null): number | null => time !== null && time > now ? now - 1 : time;
  const { progress } = tracked;
  const [turnStartedAt, settledAt] = [past(progress.turnStartedAt), past(progress.settledAt)];
  if (turnStartedAt === progress.turnStartedAt && settledAt === progress.settledAt) return;
  saveTracked(app, sessionId, { ...tracked, progress: { ...progress, turnStartedAt, settledAt } });
}

/** Resolves once everything heard so far is in the status. */
export async function caughtUp(app: App, sessionId: string): Promise<void> {
  await runtime(app).queue.run(sessionId, () => Promise.resolve());
}

function announceTurns(app: App, session: SessionRow, before: Progress, after: Progress, at: number): void {
  const turn = { session, turn: after.turn, at, isGuess: after.isGuess };
  const hasStarted = after.turn > before.turn;
  if (hasStarted) turnStarted.notify(app, turn);
  if (after.isInTurn || !(before.isInTurn || hasStarted)) return;
  turnEnded.notify(app, { ...turn, outcome: after.outcome! });
}

function announceStatus(app: App, session: SessionRow, previous: StatusInfo): void {
  const status = readStatus(app, session);
  if (status.statusSource === "process" && session.endedAt) runtime(app).announced.delete(session.id);
  else runtime(app).announced.set(session.id, status);
  const fields = ["status", "statusSource", "need", "promptId", "settled", "turn", "resetAt"] as const;
  if (fields.some((field) => status[field] !== previous[field])) {
    statusChanged.notify(app, { session, status, previous });
  }
}

function scheduleTick(app: App, session: SessionRow, progress: Progress): void {
  const { timers } = runtime(app);
  clearTimeout(timers.get(session.id));
  timers.delete(session.id);
  const stallMs = app.settings.get(statusSettings).stall_after_minutes * 60_000;
  const due = nextTick(progress, stallMs);
  if (due === undefined || session.state !== "running") return;
  const tick = (): Reading => ({ observations: [{ type: "tick", at: Date.now(), stallMs }] });
  const run = (): Promise<void> =>
    observe(app, session, tick).catch((error) => app.log.error("Cannot update a status", error));
  timers.set(session.id, setTimeout(run, due - Date.now()));
}
