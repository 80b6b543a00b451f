import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../../mod/features/projects/contract.ts";
import { type App, type AppOptions, type Files, startApp, writeFiles } from "./app.ts";
import { Model } from "./model.ts";
import { type Need, needs } from "./needs.ts";
import { PINNED } from "./paths.ts";
import { type RealAgent, RECIPES } from "./recipes.ts";
import { eventually } from "./wait.ts";

export type { RealAgent };

const isIsolated = Deno.networkInterfaces().every(({ name }) => name === "lo");

/** Only the pinned versions will do, and only where they can reach nothing but loopback. */
export function realAgents(...agents: RealAgent[]): Need[] {
  return [
    { what: "the network namespace that `deno task test` makes", met: isIsolated },
    ...["node", ...agents].map((name) => ({ what: `${name} in .tools`, met: existsSync(join(PINNED, name)) })),
  ];
}

/** `Deno.test` for a test that calls `startRealApp` with these agents. */
export function realAgentTest(agents: RealAgent[], name: string, fn: Deno.TestDefinition["fn"]): void {
  needs(realAgents(...agents)).test(name, fn);
}

export interface RealAppOptions extends AppOptions {
  /** The project's files. */
  files?: Files;
  /** False leaves the project untrusted, so Claude Code and Codex start at their trust dialogs. */
  trusted?: boolean;
  /** False makes agents ask before they act. pi never asks; Codex asks for a `run` with `escalate`. */
  unattended?: boolean;
}

export type RealApp = App & { model: Model; project: Project };

/** An app whose user has these agents installed and pointed at `app.model`, and one project, named demo. */
export async function startRealApp(agents: RealAgent[], options: RealAppOptions = {}): Promise<RealApp> {
  assert(isIsolated, "Real agents run only without a network; use `deno task test`");
  const { files, trusted = true, unattended = true, programs = [] } = options;
  await using onFailure = new AsyncDisposableStack();
  const model = new Model();
  const app = onFailure.use(await startApp({ ...options, programs: ["node", ...agents, ...programs] }));
  // Last, because a server waits for its connections to close.
  app.deferLast(() => model.stop());
  const path = await app.makeRepo(files);
  for (const agent of agents) {
    const url = await model.listen(agent);
    const { env, files } = RECIPES[agent].configure({ url, trusted: trusted ? [path] : [], unattended });
    Object.assign(app.env, env, options.env);
    await writeFiles(app.home, files);
  }
  const project = await app.call("projects.add", { path });
  onFailure.move();
  return Object.assign(app, { model, project });
}

/** Claude Code refuses keys that come just after its dialog opens, and then opens it anew. */
const TRUST_KEYS_APART_MS = 500;

/** Answers yes in the trust dialog of an app's first agent, and waits for that agent to call the model. */
export async function trustFolder(app: RealApp, session: string): Promise<void> {
  await app.waitForText(session, /trust/i);
  let pressedAt = Date.now();
  await eventually("the folder to be trusted", async () => {
    const { harness, need } = await app.call("sessions.get", { session });
    if (need === "dialog" && Date.now() - pressedAt > TRUST_KEYS_APART_MS) {
      // Claude Code starts on "No". Page Down does not wrap round, and in one write Enter cannot get there alone.
      await app.type(session, harness === "claude" ? "\x1b[6~\r" : "\r");
      pressedAt = Date.now();
    }
    return await app.screen(session);
  }, () => app.model.requests.length > 0);
}
