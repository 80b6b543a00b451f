// One timer, set for the next time that any schedule is due.
import { type App, until } from "../../core/app/mod.ts";
import { failedWith } from "../../core/errors/mod.ts";
import { listRuns, type RunKind, sequence, startRun } from "../runs/mod.ts";
import { type AutomationRow, automationRows, earliestTime, PLACE_TOPICS } from "./_store.ts";
import type { ScheduleRule } from "./contract.ts";
import { fire, FIRE_EFFECTS } from "./fire.ts";
import type { Declined, FireInput, FireRun } from "./history.ts";
import { nextTime } from "./times.ts";
import { localTime } from "./words_contract.ts";

const MISSED_AFTER_MS = 5 * 60_000;
/** A timer stands still while the machine sleeps, so none is set for longer than this. */
const LONGEST_TIMER_MS = 2 * 60_000;
/** After the clock goes back by less than this, the times it passes again do not fire again. */
const SET_BACK_MS = 60 * 60_000;

export type ScheduleRow = AutomationRow<ScheduleRule>;

export const scheduleKind: RunKind<FireInput & { skipped?: string }, Declined | null> = {
  name: "schedule",
  effects: FIRE_EFFECTS,
  next: sequence(function* ({ input: { automation, skipped } }) {
    return skipped ? { state: "skipped", reason: skipped } : yield* fire(automation);
  }),
};

export function fireSchedule(app: App, automation: ScheduleRow, cause: string, whyNot?: string): FireRun {
  const { id: subject, projectId } = automation;
  const isBusy = listRuns(app, { kind: scheduleKind.name, subject, live: true, limit: 1 }).length > 0;
  const skipped = whyNot ?? (isBusy ? "The run before it was still going." : undefined);
  return startRun(app, scheduleKind, { subject, projectId, input: { automation, cause, skipped } });
}

const waiting = (app: App): ScheduleRow[] =>
  automationRows<ScheduleRule>(app, "schedule").filter(({ paused, nextAt }) => !paused && nextAt !== null);

function fireDue(app: App): void {
  const now = Date.now();
  for (const schedule of waiting(app).filter(({ nextAt }) => nextAt! <= now)) {
    const { id, nextAt, rule: { timing, ifMissed } } = schedule;
    const isMissed = now - nextAt! > MISSED_AFTER_MS;
    // One transaction, so that a time is never both fired and still due, or neither.
    app.db.transaction(() => {
      app.db.update("automations", id, { nextAt: nextTime(timing, now) });
      const whyNot = isMissed && ifMissed === "skip"
        ? "Yardsort was not running at that time, or the machine was asleep."
        : undefined;
      fireSchedule(app, schedule, `${isMissed ? "missed" : "due"} ${localTime(nextAt!)}`, whyNot);
    });
  }
}

/** Times that were worked out on a clock since set back would be waited for, for as long as it was wrong. */
function followClockBack(app: App): void {
  const now = Date.now();
  for (const { id, nextAt, rule: { timing } } of waiting(app)) {
    const latest = nextTime(timing, now + SET_BACK_MS) ?? Infinity;
    if (nextAt! > latest) app.db.update("automations", id, { nextAt: nextTime(timing, now) });
  }
}

export async function keepTime(app: App): Promise<never> {
  for (let lastLook = Infinity;;) {
    if (Date.now() < lastLook) followClockBack(app);
    lastLook = Date.now();
    fireDue(app);
    const due = earliestTime(app);
    using _hold = due < Infinity ? app.idle.hold() : undefined;
    await untilDue(app, due, () => earliestTime(app) !== due || Date.now() < lastLook);
  }
}

/** It may return early. With nothing due, it sets no timer. */
export async function untilDue(app: App, due: number, hasMoved: () => boolean): Promise<void> {
  const deadline = due < Infinity ? Math.min(due, Date.now() + LONGEST_TIMER_MS) : due;
  await until(app.changes, { topics: PLACE_TOPICS, deadline }, () => hasMoved() || undefined)
    .catch((error) => failedWith(error, "timeout") || Promise.reject(error));
}
