import { join } from "node:path";
import type { Fire } from "../../mod/features/schedules/automation_contract.ts";
import { type App, writeFiles } from "../support/app.ts";

/** A time of day that does not come round while a test runs. */
export const FAR_TIME = Temporal.Now.plainTimeISO().add({ hours: 12 }).toString({ smallestUnit: "minute" });

/** Saves a workflow of one step. */
export function addWorkflow(app: App, id: string, step: object): Promise<void> {
  const file = { id, name: id, version: 1, trigger: { kind: "manual" }, steps: [{ id: "only", ...step }] };
  return writeFiles(join(app.dataDir, "workflows"), { [`${id}.yaml`]: JSON.stringify(file) });
}

const isOver = (count: number) => (fires: Fire[]) => fires.length >= count && fires.every(({ endedAt }) => endedAt);

/** Waits for that many fires to have ended. Oldest first. */
export async function scheduleFires(app: App, schedule: string, count: number): Promise<Fire[]> {
  return (await app.until("schedules.fires", { schedule }, isOver(count))).reverse();
}

export async function triggerFires(app: App, trigger: string, count: number): Promise<Fire[]> {
  return (await app.until("triggers.fires", { trigger }, isOver(count))).reverse();
}

export const states = (fires: Fire[]) => fires.map(({ state }) => state);
