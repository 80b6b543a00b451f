import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { each, plain, veiled, veilOf } from "../../core/rpc/veil.ts";
import {
  type Automation,
  AUTOMATION_TOPICS as topics,
  automationInput,
  automationVeil,
  fireVeil,
} from "./automation_contract.ts";
import { TIMINGS } from "./words_contract.ts";

const timing = z.object({
  kind: z.enum(Object.keys(TIMINGS) as (keyof typeof TIMINGS)[]),
  /** As in the examples of `TIMINGS`, in local time. */
  text: z.string().trim().max(200),
});
export type Timing = z.output<typeof timing>;

const rule = z.object({ timing, ifMissed: z.enum(["run-once", "skip"]).default("run-once") });
export type ScheduleRule = z.output<typeof rule>;
export type Schedule = Automation<ScheduleRule>;

const one = z.object({ schedule: reference });

const scheduleVeil = automationVeil<ScheduleRule>;
const detailVeil = veilOf<Schedule & { nextTimes: number[] }>(scheduleVeil);

export const schedulesContract = {
  "schedules.save": {
    kind: "action",
    summary: "Start a workflow, a prompt or a heartbeat at set times; an agent's runs with that agent's authority",
    access: "anyone",
    input: automationInput.extend({ rule }),
    output: veiled(scheduleVeil),
  },
  "schedules.list": {
    kind: "query",
    summary: "List schedules",
    access: "anyone",
    input: z.object({}),
    output: veiled(each(scheduleVeil)),
    topics,
  },
  "schedules.get": {
    kind: "query",
    summary: "Read a schedule, with its next five times",
    access: "anyone",
    input: one,
    output: veiled(detailVeil),
    topics,
  },
  "schedules.times": {
    kind: "query",
    summary: "Check a timing, and list its next five times",
    access: "anyone",
    input: timing,
    output: plain<number[]>(),
  },
  "schedules.fires": {
    kind: "query",
    summary: "List the times a schedule has fired, newest first",
    access: "anyone",
    input: one,
    output: veiled(each(fireVeil)),
    topics,
  },
  "schedules.pause": {
    kind: "action",
    summary: "Pause or resume a schedule; an agent only its own",
    access: "anyone",
    input: one.extend({ paused: z.boolean() }),
    output: veiled(scheduleVeil),
  },
  "schedules.run": {
    kind: "action",
    summary: "Fire a schedule now; an agent only its own",
    access: "anyone",
    input: one,
    output: veiled(fireVeil),
  },
  "schedules.remove": {
    kind: "action",
    summary: "Remove a schedule, leaving what it started; an agent only its own",
    access: "anyone",
    input: one,
    output: veiled(scheduleVeil),
  },
} as const satisfies Contract;
