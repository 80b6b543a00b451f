// Saving and removing, for schedules and triggers alike.
import type { App, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { getProject } from "../projects/mod.ts";
import { cancelRuns } from "../runs/mod.ts";
import { findSession, requireOwnSession, requireOwnWorkspace } from "../sessions/mod.ts";
import { getWorkspace } from "../workspaces/mod.ts";
import { type AutomationRow, automationRows, findAutomation } from "./_store.ts";
import type { AutomationInput, AutomationKind } from "./automation_contract.ts";
import { starterOf } from "./targets.ts";

const MAX_IN_ALL = 500;
const MAX_PER_AGENT = 10;

type Place = Pick<AutomationRow, "projectId" | "workspaceId" | "sessionId">;

/** Finds one in order to change it. */
export function ownAutomation<Rule>(
  app: App,
  kind: AutomationKind,
  reference: string,
  caller: Caller,
): AutomationRow<Rule> {
  const row = findAutomation<Rule>(app, kind, reference);
  if (caller.kind !== "agent" || row.ownerId === caller.sessionId) return row;
  throw new Failure(`An agent may change only the ${kind}s it saved; ask the person.`, { code: "forbidden" });
}

function placeOf(app: App, input: AutomationInput, ownerId: string | null): Place {
  const owner = ownerId !== null && { kind: "agent", sessionId: ownerId } as const;
  const session = input.session === undefined ? undefined : findSession(app, input.session);
  if (session && session.kind !== "agent") throw new Failure(`That session is a ${session.kind}; name an agent.`);
  if (session && owner) requireOwnSession(app, owner, session.id);
  const reference = session?.workspaceId ?? input.workspace;
  if (reference !== undefined) {
    const { id, projectId } = owner ? requireOwnWorkspace(app, owner, reference) : getWorkspace(app, reference);
    return { projectId, workspaceId: id, sessionId: session?.id ?? null };
  }
  if (input.project === undefined) throw new Failure("Name a project, a workspace or a session.", { code: "usage" });
  return { projectId: getProject(app, input.project).id, workspaceId: null, sessionId: null };
}

/** Checks everything, and gives the row to write. */
export async function draftAutomation<Rule>(
  app: App,
  kind: AutomationKind,
  input: AutomationInput & { rule: Rule },
  caller: Caller,
): Promise<AutomationRow<Rule>> {
  const { target, rule, keep, notify } = input;
  const old = input.replace === undefined ? undefined : ownAutomation(app, kind, input.replace, caller);
  // The person's edit does not lend an agent's automation the person's authority.
  const ownerId = old ? old.ownerId : caller.kind === "agent" ? caller.sessionId : null;
  const starter = starterOf(target);
  const place = placeOf(app, input, ownerId);
  if (starter.place === "existing" && place.workspaceId === null) {
    const why = target.kind === "test"
      ? "A smoke test runs in a workspace that has its file; name one."
      : `A ${target.kind} goes to an agent that is running; name its session or workspace.`;
    throw new Failure(why, { code: "usage" });
  }
  const defaultName = await starter.check(app, target, place.workspaceId);
  const name = input.name ?? defaultName;
  const others = automationRows(app, kind).filter(({ id }) => id !== old?.id);
  const limit = ownerId ? MAX_PER_AGENT : MAX_IN_ALL;
  if (others.filter((other) => !ownerId || other.ownerId === ownerId).length >= limit) {
    throw new Failure(`Cannot save more than ${limit} ${kind}s; remove one first.`);
  }
  const now = Date.now();
  const { id, paused, createdAt } = old ?? { id: crypto.randomUUID(), paused: false, createdAt: now };
  return { ...place, id, kind, name, ownerId, target, rule, keep, notify, paused, since: now, nextAt: null, createdAt };
}

/** What its fires started goes on. */
export function removeAutomation(app: App, { id, kind }: AutomationRow): void {
  cancelRuns(app, { kind, subject: id });
  app.db.run("DELETE FROM automations WHERE id = ?", id);
  app.db.run("DELETE FROM runs WHERE kind = ? AND subject = ? AND endedAt IS NOT NULL", kind, id);
}
