import type { App, Call, Caller, Implemented } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import type { Operation } from "../../core/rpc/contract.ts";
import { requireSharedSession, sightOf } from "../../features/context/mod.ts";
import { limitSandboxed } from "../../features/sandbox/mod.ts";
import { findSession, requireOwnSession, requireOwnWorkspace } from "../../features/sessions/mod.ts";
import { askPerson, standingOf } from "../../features/teams/mod.ts";

/** What neither the coordinator nor anything it started may do, beyond what no agent may. */
const BEYOND_COORDINATOR =
  /\.(attach|delete|remove|discard|forget|empty)|^(checkpoints\.restore|pulls\.review|(pulls|tasks)\.setState|tasks\.close)$/;

export interface Grant {
  caller: Caller;
  input: unknown;
  /** Must resolve before the action begins. */
  confirm?: (signal: AbortSignal) => Promise<void>;
}

/**
 * Refuses a call that the caller may not make. The coordinator stays an agent, so nothing reserved for the person is
 * open to it: its level decides only whether it may act, on any workspace and agent as if they were its own.
 */
export function authorize(app: App, caller: Caller, name: string, operation: Operation, input: unknown): Grant {
  const limited = caller.kind === "agent" && limitSandboxed(app, caller, name, operation, input);
  const standing = caller.kind === "agent" && standingOf(app, caller.sessionId);
  if (standing && BEYOND_COORDINATOR.test(name)) {
    throw new Failure("The coordinator and its agents never attach, approve or delete; ask the person to do this.", {
      code: "forbidden",
    });
  }
  if (limited) return { caller, input: checkAccess(app, caller, operation, limited) };
  if (!standing || standing === "below") {
    return { caller, input: checkAccess(app, caller, operation, input) };
  }

  const { session } = input as { session?: string };
  const isShell = operation.access !== "anyone" && session !== undefined && findSession(app, session).kind === "shell";
  const coordinator = { ...caller, reachesAll: !isShell };
  const grant = { caller: coordinator, input: checkAccess(app, coordinator, operation, input) };
  // An MCP call only carries another call, which comes through here in its turn.
  if (operation.kind === "query" || name === "mcp.call" || standing === "trusted") return grant;
  if (standing === "read-only" || operation.kind === "stream") {
    throw new Failure(`The coordinator cannot do this at the level ${standing}; ask the person.`, {
      code: "forbidden",
    });
  }
  const request = { operation: name, summary: operation.summary, input: grant.input };
  return { ...grant, confirm: (signal) => askPerson(app, request, signal) };
}

/**
 * Refuses a call that its declaration does not allow the caller. Returns the input, with an agent's target replaced by
 * its id so that the handler acts on exactly what was checked.
 */
function checkAccess(app: App, caller: Caller, { access }: Operation, input: unknown): unknown {
  if (access === "window" && caller.kind !== "window") {
    throw new Failure("Only the Yardsort window can approve this; open it with `ys open`.", { code: "forbidden" });
  }
  if (caller.kind !== "agent" || access === "anyone") return input;
  const target = input as { workspace: string; session: string };
  if (access === "own-workspace") {
    return { ...target, workspace: requireOwnWorkspace(app, caller, target.workspace).id };
  }
  if (access === "own-session") return { ...target, session: requireOwnSession(app, caller, target.session).id };
  if (access === "shared-session") return { ...target, session: requireSharedSession(app, caller, target.session).id };
  throw new Failure("This cannot be done from an agent's terminal; ask the person to do it.", { code: "forbidden" });
}

/** Runs a query or an action for an agent, and takes out of the answer what that agent may not read. */
export async function answerAgent(
  app: App,
  operation: Implemented,
  input: unknown,
  call: Call<unknown, unknown> & { caller: { kind: "agent" } },
): Promise<unknown> {
  const { access, output } = operation;
  if (!("veil" in output)) throw new Error("An operation that agents may call does not say what they are shown");
  const quoted = access === "shared-session" ? (input as { session: string }).session : undefined;
  // A watch outlasts the check that let it begin.
  call.dependOn("project_settings");
  if (quoted) requireSharedSession(app, call.caller, quoted);
  const answer = await operation.handle(app, input, call);
  const sight = sightOf(app, call.caller);
  const shown = output.veil(answer as never, sight);
  return quoted ? sight.censored(quoted, shown) : shown;
}
