// What schedules and triggers have in common: something to start, a place, and a history of fires.
import { z } from "zod";
import { nameText, promptText, reference } from "../../core/rpc/schemas.ts";
import { NOT_SHARED, type Quote, type Sight, type Veil, veilOf } from "../../core/rpc/veil.ts";
import { agentChoice } from "../harnesses/contract.ts";

const text = promptText.trim().min(1, "must not be empty").max(100_000, "must be at most 100,000 characters");
const inputs = z.record(z.string(), promptText).default({});

/** Each kind has an entry in targets.ts. */
export const target = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("workflow"), id: nameText, inputs }),
  z.object({ kind: z.literal("test"), id: nameText, inputs }),
  z.object({ kind: z.literal("prompt"), text, agent: agentChoice.default({}) }),
  z.object({ kind: z.literal("heartbeat"), text }),
]);
export type Target = z.output<typeof target>;

export const automationInput = z.object({
  /** Changes this one instead of adding another. */
  replace: reference.optional(),
  name: nameText.optional(),
  target,
  /** The narrowest one given is the place. */
  project: reference.optional(),
  workspace: reference.optional(),
  session: reference.optional(),
  /** How many workspaces it may have made before it is refused. */
  keep: z.int().min(1, "must be from 1 to 50").max(50, "must be from 1 to 50").default(5),
  notify: z.enum(["failure", "always", "never"]).default("failure"),
});
export type AutomationInput = z.output<typeof automationInput>;

export type AutomationKind = "schedule" | "trigger";

/** `skipped`: there was a reason not to start. `refused`: it could not start. */
export type FireState = "waiting" | "running" | "succeeded" | "failed" | "cancelled" | "skipped" | "refused";

/** What a fire started. */
export interface Started {
  workspaceId: string;
  runId?: string;
  sessionId?: string;
  messageId?: string;
}

export interface Fire extends Partial<Started> {
  id: string;
  state: FireState;
  /** What set it off. */
  cause: string;
  reason: Quote | null;
  at: number;
  endedAt: number | null;
}

export interface Automation<Rule = unknown> extends Pick<AutomationInput, "target" | "keep" | "notify"> {
  id: string;
  kind: AutomationKind;
  name: string;
  projectId: string;
  /** Null when each fire makes a workspace. */
  workspaceId: string | null;
  sessionId: string | null;
  /** The place, in words. */
  where: string;
  /** The agent session that saved it, if one did. */
  ownerId: string | null;
  rule: Rule;
  /** The rule, in words. */
  when: string;
  paused: boolean;
  /** A schedule's next time. */
  nextAt: number | null;
  lastFire: Fire | null;
  createdAt: number;
}

/** When the run that it started fails, the reason is that run's error. */
export const fireVeil: Veil<Fire> = veilOf<Fire, "cause">(({ runId, reason }, sight) => ({
  reason: runId && reason && !sight.readsRun(runId) ? NOT_SHARED : reason,
}));

const anyVeil = veilOf<Automation, "where" | "rule" | "when">((automation, sight) => {
  const { ownerId, sessionId, name, target } = automation;
  const lastFire = automation.lastFire && fireVeil(automation.lastFire, sight);
  const source = ownerId ?? sessionId;
  if (!source || !("text" in target)) return { name, target, lastFire };
  const shown = (text: string): string => sight.quoted(source, text) ?? NOT_SHARED;
  // Its name is often the start of its text.
  return { name: shown(name), target: { ...target, text: shown(target.text) }, lastFire };
});

export function automationVeil<Rule>(automation: Automation<Rule>, sight: Sight): Automation<Rule> {
  return { ...anyVeil(automation, sight), rule: automation.rule };
}

export const AUTOMATION_TOPICS = ["automations", "runs", "run_steps", "workspaces", "projects"];
