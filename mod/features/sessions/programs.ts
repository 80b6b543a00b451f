import { basename, resolve } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { loginShell, type Variables } from "../../core/environment/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { expandHome } from "../../core/files/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import { sessionRow } from "./_store.ts";
import type { Session } from "./contract.ts";
import { insertSession, type LaunchRequest, openTerminal, TITLE_LENGTH } from "./launch.ts";
import { getSession } from "./list.ts";

export interface ProgramRequest extends LaunchRequest {
  /** Added to the login environment. */
  env?: Variables;
}

export async function startShell(app: App, request: ProgramRequest): Promise<Session> {
  const shell = await findProgram(app, loginShell(await app.environment.ready()), request.workspace);
  // The environment is already the login one. On macOS people keep aliases and prompts in login files too.
  const argv = Deno.build.os === "darwin" ? [shell, "-l"] : [shell];
  return start(app, request, { kind: "shell", title: basename(shell), argv });
}

export async function startProgram(app: App, [name, ...args]: string[], request: ProgramRequest): Promise<Session> {
  const argv = [await findProgram(app, name!, request.workspace), ...args];
  return start(app, request, { kind: "program", title: oneLine([name, ...args].join(" "), TITLE_LENGTH), argv });
}

/** Runs a script in a terminal. */
export async function startScript(app: App, script: string, request: ProgramRequest): Promise<Session> {
  const shell = await app.environment.scriptShell();
  const title = request.title ?? oneLine(script, TITLE_LENGTH);
  return startProgram(app, [...shell, script], { ...request, title, isChore: true });
}

async function start(
  app: App,
  request: ProgramRequest,
  { argv, ...description }: Pick<Session, "kind" | "title"> & { argv: string[] },
): Promise<Session> {
  if (request.id && sessionRow(app, request.id)) return getSession(app, request.id);
  const session = insertSession(app, request, description);
  try {
    await openTerminal(app, session, { env: request.env, size: request.size, command: () => ({ argv }) });
  } catch (error) {
    app.db.run("DELETE FROM sessions WHERE id = ?", session.id);
    throw error;
  }
  return getSession(app, session.id);
}

async function findProgram(app: App, name: string, workspace: string): Promise<string> {
  const isPath = /[\\/]/.test(name);
  const program = await app.environment.find(
    isPath ? resolve(getPresentWorkspace(app, workspace).path, expandHome(name)) : name,
  );
  if (program) return program;
  throw new Failure(`Cannot run "${name}": ${isPath ? "it is not an executable file" : "it is not on the PATH"}.`);
}
