import { type App, defineFeature, type Feature, until } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { registerRunKind, runById, runTopic } from "../runs/mod.ts";
import { automationRows, findAutomation, toAutomation, writeAutomation } from "./_store.ts";
import { draftAutomation, ownAutomation, removeAutomation } from "./automations.ts";
import { fireSchedule, keepTime, scheduleKind, type ScheduleRow } from "./clock.ts";
import { type Schedule, type ScheduleRule, schedulesContract, type Timing } from "./contract.ts";
import { type FireRun, listFires, noteFireEnded, toFire } from "./history.ts";
import { starterOf } from "./targets.ts";
import { nextTime, timesFrom } from "./times.ts";
import { TIMINGS } from "./words_contract.ts";

export {
  type AutomationRow,
  automationRows,
  findAutomation,
  PLACE_TOPICS,
  toAutomation,
  writeAutomation,
} from "./_store.ts";
export { draftAutomation, ownAutomation, removeAutomation } from "./automations.ts";
export { fire, FIRE_EFFECTS } from "./fire.ts";
export { type Declined, type FireInput, listFires, noteFireEnded } from "./history.ts";
export { type Occasion, starterOf } from "./targets.ts";

function toSchedule(app: App, row: ScheduleRow): Schedule {
  const { kind, text } = row.rule.timing;
  return toAutomation(app, row, `${TIMINGS[kind].says} ${text}`);
}

function firstTime(timing: Timing): number {
  const time = nextTime(timing, Date.now());
  if (time === null) throw new Failure(`"${timing.text}" is past, or never comes; choose a time in the future.`);
  return time;
}

function save(app: App, row: ScheduleRow): Schedule {
  writeAutomation(app, row);
  return toSchedule(app, row);
}

export const schedules: Feature = defineFeature({
  contract: schedulesContract,
  handlers: {
    async "schedules.save"(app, input, { caller }) {
      const nextAt = firstTime(input.rule.timing);
      const row = await draftAutomation(app, "schedule", input, caller);
      const place = starterOf(row.target).place === "new" ? { workspaceId: null, sessionId: null } : {};
      return save(app, { ...row, ...place, nextAt: row.paused ? null : nextAt });
    },
    "schedules.list": (app) => automationRows<ScheduleRule>(app, "schedule").map((row) => toSchedule(app, row)),
    "schedules.get"(app, { schedule }) {
      const row = findAutomation<ScheduleRule>(app, "schedule", schedule);
      return { ...toSchedule(app, row), nextTimes: timesFrom(row.rule.timing, row.nextAt) };
    },
    "schedules.times": (_app, timing) => timesFrom(timing, firstTime(timing)),
    "schedules.fires": (app, { schedule }) => listFires(app, findAutomation(app, "schedule", schedule)),
    "schedules.pause"(app, { schedule, paused }, { caller }) {
      const row = ownAutomation<ScheduleRule>(app, "schedule", schedule, caller);
      if (row.paused === paused) return toSchedule(app, row);
      return save(app, { ...row, paused, nextAt: paused ? null : nextTime(row.rule.timing, Date.now()) });
    },
    "schedules.run"(app, { schedule }, { caller, signal }) {
      const { id } = fireSchedule(app, ownAutomation(app, "schedule", schedule, caller), "run by hand");
      return until(app.changes, { topics: [runTopic(id)], signal }, () => {
        const fire = toFire(app, runById(app, id) as FireRun);
        return fire.workspaceId || fire.endedAt ? fire : undefined;
      });
    },
    "schedules.remove"(app, { schedule }, { caller }) {
      const row = ownAutomation<ScheduleRule>(app, "schedule", schedule, caller);
      const removed = toSchedule(app, row);
      removeAutomation(app, row);
      return removed;
    },
  },
  start(app) {
    registerRunKind(app, scheduleKind, { onEnd: noteFireEnded });
  },
  recover(app) {
    app.ready.then(() => keepTime(app)).catch((error) => app.log.error("Cannot keep time for schedules", error));
  },
});
