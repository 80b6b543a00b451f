// From events to fires. Each event is a row; those that come close together share one run.
import type { App } from "../../core/app/mod.ts";
import { failedWith } from "../../core/errors/mod.ts";
import { counted } from "../../core/text/mod.ts";
import { type Effect, runById, type RunKind, sequence, startRun, step } from "../runs/mod.ts";
import {
  type AutomationRow,
  automationRows,
  type Declined,
  fire,
  FIRE_EFFECTS,
  type FireInput,
  type Occasion,
  starterOf,
} from "../schedules/mod.ts";
import { LONGEST_BURST_MS, type TriggerRule } from "./contract.ts";

const MAX_PER_HOUR = 10;
const MAX_DEPTH = 3;
const TALK_QUIET_MS = 2 * 60_000;

export type TriggerRow = AutomationRow<TriggerRule>;

/** Something a trigger has seen. Seeing the same key again does nothing. */
export interface Sighting extends Occasion {
  key: string;
  /** Absent when it does not pass the trigger's filters. */
  event?: Occasion["event"] & { kind: string };
  /** What the cap is counted for. */
  scope: string;
  /** The run, or the session that a run started, that it came from. */
  source?: string;
}

interface Gathered {
  at: number;
  scope: string;
  depth: number;
  fields: string;
}

/** How many fires led, one to the next, to this run or session. Each takes the id of the step that started it. */
function depthOf(app: App, id: string | undefined): number {
  const parent = id && app.db.get<{ runId: string }>("SELECT runId FROM run_steps WHERE id = ?", id)?.runId;
  if (!parent) return 0;
  const sql = "SELECT max(depth) AS depth FROM trigger_events WHERE runId = ?";
  const { depth } = app.db.get<{ depth: number | null }>(sql, parent)!;
  return depth === null ? depthOf(app, parent) : depth + 1;
}

export function hasSeen(app: App, { id }: TriggerRow, key: string): boolean {
  return app.db.get("SELECT 1 FROM trigger_events WHERE triggerId = ? AND key = ?", id, key) !== undefined;
}

export function record(app: App, trigger: TriggerRow, sightings: Sighting[]): void {
  app.db.transaction(() => {
    for (const { key, scope, source, ...occasion } of sightings) {
      if (hasSeen(app, trigger, key)) continue;
      const { id: triggerId, projectId } = trigger;
      const open = app.db.get<{ runId: string }>(
        `SELECT runId FROM trigger_events e JOIN runs r ON r.id = runId
         WHERE triggerId = ? AND scope = ? AND e.state = 'gathering' AND r.endedAt IS NULL AND NOT r.cancelRequested`,
        triggerId,
        scope,
      );
      const runId = occasion.event && (open?.runId ?? crypto.randomUUID());
      const row = { triggerId, key, scope, runId, at: Date.now(), depth: depthOf(app, source) };
      app.db.insert("trigger_events", {
        ...row,
        state: runId ? "gathering" : "dropped",
        fields: JSON.stringify(occasion),
      });
      if (!runId || open) continue;
      const input = { automation: trigger, cause: occasion.event!.kind };
      startRun(app, triggerKind, { id: runId, subject: triggerId, projectId, lane: `trigger/${triggerId}`, input });
    }
  });
}

export function isCapped(app: App, { id, rule }: TriggerRow, scope?: string): boolean {
  return app.db.get(
    `SELECT 1 FROM trigger_events WHERE triggerId = ?1 AND state = 'fired' AND (?2 IS NULL OR scope = ?2)
     GROUP BY scope HAVING count(DISTINCT runId) >= ?3`,
    id,
    scope,
    rule.cap,
  ) !== undefined;
}

function guard(app: App, trigger: TriggerRow | undefined, events: Gathered[]): Declined | undefined {
  if (!trigger || trigger.paused || events.length === 0) {
    return { state: "skipped", reason: "It was paused or removed." };
  }
  const { count } = app.db.get<{ count: number }>(
    "SELECT count(DISTINCT runId) AS count FROM trigger_events WHERE triggerId = ? AND state IN ('fired', 'reset') AND at > ?",
    trigger.id,
    Date.now() - 3_600_000,
  )!;
  const reason = isCapped(app, trigger, events[0]!.scope)
    ? `It has reached its cap of ${counted(trigger.rule.cap, "run")}; reset it to let it fire again.`
    : count >= MAX_PER_HOUR
    ? `It has fired ${MAX_PER_HOUR} times in the last hour.`
    : events.some(({ depth }) => depth >= MAX_DEPTH) && `${MAX_DEPTH} triggers have already set each other off.`;
  return reason ? { state: "refused", reason } : undefined;
}

function merged(events: Gathered[]): Occasion {
  const all = events.map(({ fields }): Occasion => JSON.parse(fields));
  const authors = [...new Set(all.flatMap(({ event }) => event?.authors ?? []))].join(", ");
  return { ...all.at(-1), event: { ...all.at(-1)!.event, count: all.length, authors } };
}

/** Waits for the burst to end and for the target to be free, then applies the loop guards. */
const gather: Effect<TriggerRow, Occasion | Declined, Occasion | Declined> = {
  name: "gather",
  async perform(app, { id, rule, target, workspaceId }, step) {
    if (step.note) return step.note;
    const isTalk = rule.on.some((event) => event === "pr.review" || event === "pr.comment");
    const quietMs = rule.quietMs ?? (isTalk ? TALK_QUIET_MS : 0);
    const events = (): Gathered[] =>
      app.db.all("SELECT * FROM trigger_events WHERE runId = ? ORDER BY rowid", step.run.id);
    const dueAt = (): number => Math.min((events().at(-1)?.at ?? 0) + quietMs, step.run.createdAt + LONGEST_BURST_MS);
    const isFree = (): boolean => !starterOf(target).isBusy?.(app, target, workspaceId!);
    while (Date.now() < dueAt() || !isFree()) {
      await step.until([], () => undefined, dueAt() - step.startedAt)
        .catch((error) => failedWith(error, "timeout") || Promise.reject(error));
      await step.until(["runs"], () => isFree() || undefined);
    }
    return app.db.transaction(() => {
      const declined = guard(app, automationRows<TriggerRule>(app, "trigger", id)[0], events());
      const result = declined ?? merged(events());
      const sql = "UPDATE trigger_events SET state = ?, at = ? WHERE runId = ?";
      app.db.run(sql, declined ? "dropped" : "fired", Date.now(), step.run.id);
      step.save(result);
      return result;
    });
  },
};

export const triggerKind: RunKind<FireInput, Declined | null> = {
  name: "trigger",
  effects: [gather, ...FIRE_EFFECTS],
  next: sequence(function* ({ input: { automation } }) {
    const occasion = yield* step(gather, "gather", automation as TriggerRow);
    // A trigger's workspace is where it listens, also for a target that makes its own.
    return "state" in occasion ? occasion : yield* fire(automation, occasion);
  }),
};

/** A fire that started nothing does not count towards the cap. */
export function forgiveIfDeclined(app: App, runId: string): void {
  if (runById(app, runId)?.result) app.db.run("UPDATE trigger_events SET state = 'dropped' WHERE runId = ?", runId);
}
