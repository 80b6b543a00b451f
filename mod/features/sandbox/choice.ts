// Which profile a launch gets.
import type { App } from "../../core/app/mod.ts";
import { type SandboxChoice, sandboxOf } from "../sessions/contract.ts";
import { type Launch, sessionRow } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { needsOwnMode } from "./confine.ts";
import { isExposed } from "./exposed.ts";
import { runFolder } from "./plan.ts";
import { sandboxSettings } from "./settings.ts";

const LOOSEST_FIRST: SandboxChoice[] = ["off", "workspace-write", "read-only"];

function tightest(...choices: (SandboxChoice | null | undefined)[]): SandboxChoice {
  return LOOSEST_FIRST.findLast((choice) => choices.includes(choice)) ?? "off";
}

/** An agent in an exposed workspace would run the hooks and servers that a sandboxed one left there. */
export function defaultChoice(app: App, projectId: string, workspace?: Workspace): SandboxChoice {
  const exposure = workspace && isExposed(app, workspace) ? "workspace-write" : "off";
  return tightest(sandboxSettings.read(app, projectId).profile, exposure);
}

/** Settles a launch's profile before other features look at it, and keeps it for a resume or a fork. */
export async function chooseProfile(app: App, { session, workspace, options, env, agent }: Launch): Promise<void> {
  const parent = session.parentId ? sessionRow(app, session.parentId) : undefined;
  const usual = session.kind === "agent" ? defaultChoice(app, workspace.projectId, workspace) : "off";
  const choice = parent ? tightest(options.sandbox, sandboxOf(parent), usual) : options.sandbox ?? usual;
  delete options.ownSandbox;
  if (choice === "off") return;
  // An agent's own mode is looser than ours, so it never stands in for a parent's sandbox or for one that was asked for.
  const ownSandbox = await needsOwnMode(app, choice, options.unattended && !parent ? agent : undefined);
  Object.assign(options, { sandbox: choice, ownSandbox }, choice === "read-only" && { readOnly: true });
  session.options = JSON.stringify(options);
  app.db.update("sessions", session.id, { options: session.options });
  if (!ownSandbox) env.YARDSORT_SANDBOX = runFolder(app, session.terminalId);
}
