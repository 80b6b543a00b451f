import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { argumentText, nameText, reference } from "../../core/rpc/schemas.ts";
import { each, plain, veiled, veilOf } from "../../core/rpc/veil.ts";
import {
  type Automation,
  AUTOMATION_TOPICS,
  automationInput,
  automationVeil,
  fireVeil,
} from "../schedules/automation_contract.ts";
import { EVENT_NAME, EVENTS } from "./words_contract.ts";

export const LONGEST_BURST_MS = 10 * 60_000;

const filters = z.object({
  newCommits: z.boolean(),
  clean: z.boolean(),
  failedExit: z.boolean(),
  ofTest: nameText,
  verdict: z.enum(["passed", "failed"]),
  ofWorkflow: nameText,
  outcome: z.enum(["succeeded", "failed"]),
  drafts: z.boolean(),
  from: z.enum(["others", "anyone"]),
  noBots: z.boolean(),
  state: z.enum(["approved", "changes_requested", "commented"]),
}).partial();
export type Filters = z.output<typeof filters>;

const event = z.string().refine(
  (name) => Object.hasOwn(EVENTS, name) || (name.startsWith("custom.") && EVENT_NAME.test(name)),
  `must be custom.<name> or one of ${Object.keys(EVENTS).join(", ")}`,
);

const rule = z.object({
  on: event.array().min(1, "must name an event").max(20),
  filters: filters.default({}),
  /** Two minutes for reviews and comments, and otherwise none. */
  quietMs: z.number().min(0).max(LONGEST_BURST_MS, "must be at most 10m").optional(),
  /** How often it may fire for one session, pull request or workspace before it is reset. */
  cap: z.int().min(1, "must be from 1 to 100").max(100, "must be from 1 to 100").default(3),
});
export type TriggerRule = z.output<typeof rule>;

export interface Trigger extends Automation<TriggerRule> {
  /** It has reached its cap for some session, pull request or workspace. */
  capped: boolean;
  /** Why it cannot see its events at present. */
  problem: string | null;
}

export interface Emitted {
  workspace: string;
  workspaceId: string;
  head: string | null;
  note: string | null;
  event: string;
  /** The names of the triggers that took it. */
  heard: string[];
  /** The events that this workspace's triggers wait for. */
  listenedFor: string[];
}

const one = z.object({ trigger: reference });
const topics = [...AUTOMATION_TOPICS, "trigger_events"];
const emission = z.object({
  workspace: reference,
  note: argumentText.max(2000, "must be at most 2000 characters").optional(),
});

const triggerVeil = veilOf<Trigger, "problem">(automationVeil);

export const triggersContract = {
  "triggers.save": {
    kind: "action",
    summary:
      "Start a workflow, a prompt or a message when something happens; an agent's runs with that agent's authority",
    access: "anyone",
    input: automationInput.omit({ project: true }).extend({ rule }),
    output: veiled(triggerVeil),
  },
  "triggers.list": {
    kind: "query",
    summary: "List triggers",
    access: "anyone",
    input: z.object({}),
    output: veiled(each(triggerVeil)),
    topics,
  },
  "triggers.get": {
    kind: "query",
    summary: "Read a trigger",
    access: "anyone",
    input: one,
    output: veiled(triggerVeil),
    topics,
  },
  "triggers.fires": {
    kind: "query",
    summary: "List the times a trigger has fired, newest first",
    access: "anyone",
    input: one,
    output: veiled(each(fireVeil)),
    topics,
  },
  "triggers.pause": {
    kind: "action",
    summary: "Pause or resume a trigger; an agent only its own",
    access: "anyone",
    input: one.extend({ paused: z.boolean() }),
    output: veiled(triggerVeil),
  },
  "triggers.reset": {
    kind: "action",
    summary: "Let a trigger that has reached its cap fire again",
    access: "person",
    input: one,
    output: typed<Trigger>(),
  },
  "triggers.remove": {
    kind: "action",
    summary: "Remove a trigger, leaving what it started; an agent only its own",
    access: "anyone",
    input: one,
    output: veiled(triggerVeil),
  },
  "events.done": {
    kind: "action",
    summary: "Say that the work in a workspace is done, for the triggers that wait for that",
    access: "own-workspace",
    input: emission,
    output: plain<Emitted>(),
  },
  "events.emit": {
    kind: "action",
    summary: "Raise a custom event in a workspace, for the triggers that wait for it",
    access: "own-workspace",
    input: emission.extend({
      name: z.string().regex(EVENT_NAME, "must be at most 40 lower-case letters, digits, - and _"),
    }),
    output: plain<Emitted>(),
  },
} as const satisfies Contract;
