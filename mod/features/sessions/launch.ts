import type { App, Caller } from "../../core/app/mod.ts";
import type { Variables } from "../../core/environment/mod.ts";
import type { TerminalSize } from "../../core/terminal/contract.ts";
import type { SpawnRequest } from "../../core/terminal/keeper_protocol.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import { type SessionRow, sessionRow } from "./_store.ts";
import { type LaunchOptions, optionsOf } from "./contract.ts";
import { terminalEnvironment } from "./environment.ts";
import { beforeChildSession, beforeLaunch, type Launch, promptToPaste } from "./hooks.ts";
import { keeperLink } from "./keeper_link.ts";

export const TITLE_LENGTH = 80;

export interface LaunchRequest {
  workspace: string;
  caller: Caller;
  /** The session's id. If one has it already, that is returned and nothing starts, so a repeated step is safe. */
  id?: string;
  /** The agent session that it belongs to; by default the caller, if that is one. */
  parentId?: string;
  size?: TerminalSize;
  /** In place of the one taken from its prompt or command. */
  title?: string;
  options?: LaunchOptions;
  /** Yardsort runs it on an agent's behalf, so the limits on that agent's children do not refuse it. */
  isChore?: boolean;
  /** It has no tab. */
  closed?: boolean;
}

export type Command = Pick<SpawnRequest, "argv" | "paste">;

/** The row comes first, so a daemon that dies during a launch finds the terminal again, or knows there is none. */
export function insertSession(
  app: App,
  { id = crypto.randomUUID(), workspace, caller, title, options = {}, closed = false, ...request }: LaunchRequest,
  description: Pick<SessionRow, "kind" | "title"> & Partial<SessionRow>,
): SessionRow {
  const now = Date.now();
  const parentId = request.parentId ?? (caller.kind === "agent" ? caller.sessionId : null);
  if (parentId && !request.isChore) beforeChildSession.check(app, { parentId, kind: description.kind });
  app.db.insert("sessions", {
    ...description,
    id,
    title: title ?? description.title,
    options: JSON.stringify(options),
    workspaceId: getPresentWorkspace(app, workspace).id,
    parentId,
    closed,
    terminalId: crypto.randomUUID(),
    state: "starting",
    createdAt: now,
    startedAt: now,
  });
  return sessionRow(app, id)!;
}

/** Makes the terminal of a session that is `starting`. Call it in the same turn of the event loop that made it so. */
export async function openTerminal(
  app: App,
  session: SessionRow,
  { agent, env, size, command }: {
    agent?: Launch["agent"];
    env?: Variables;
    size?: TerminalSize;
    command(launch: Launch): Command;
  },
): Promise<void> {
  const link = keeperLink(app);
  link.launching.add(session.terminalId);
  try {
    const workspace = getPresentWorkspace(app, session.workspaceId);
    const launch: Launch = {
      session,
      workspace,
      agent,
      options: optionsOf(session),
      env: { ...await terminalEnvironment(app, session, env), PWD: workspace.path },
      wrapper: [],
    };
    await beforeLaunch.run(app, launch);
    const { argv, paste } = command(launch);
    await link.spawn({
      id: session.terminalId,
      argv: [...launch.wrapper, ...argv],
      cwd: workspace.path,
      env: launch.env,
      size,
      paste,
    });
    if (paste) promptToPaste.notify(app, { session: { ...session, state: "running" }, text: paste.text });
  } finally {
    link.launching.delete(session.terminalId);
  }
}
