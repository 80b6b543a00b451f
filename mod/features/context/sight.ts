import type { App, Caller } from "../../core/app/mod.ts";
import type { Sight } from "../../core/rpc/veil.ts";
import { type Censor, memoryCensor } from "../memory/mod.ts";
import { mayRead, mayReadRun, mayReadTask, projectOfSession, sharesWith } from "./sharing.ts";

/** What the veils in the contracts may ask about an agent. It lasts for one answer. */
export function sightOf(app: App, agent: Extract<Caller, { kind: "agent" }>): Sight {
  const censors = new Map<string, Censor>();
  const censorFor = (sessionId: string): Censor =>
    censors.getOrInsertComputed(projectOfSession(app, sessionId) ?? "", (id) => memoryCensor(app, id));
  return {
    sessionId: agent.sessionId,
    reachesAll: agent.reachesAll ?? false,
    readsSession: (id) => mayRead(app, agent, id),
    readsTask: (id) => mayReadTask(app, agent, id),
    readsRun: (id) => mayReadRun(app, agent, id),
    readsProject: (id) => sharesWith(app, agent, id),
    censored: (id, value) => censored(value, censorFor(id)),
    quoted: (id, text) => text !== null && mayRead(app, agent, id) ? censorFor(id)(text) : null,
  };
}

function censored<Value>(value: Value, censor: Censor): Value {
  if (typeof value === "string") return censor(value) as Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => censored(item, censor)) as Value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, censored(field, censor)])) as Value;
}
