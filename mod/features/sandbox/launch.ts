// Puts a launch under its profile.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { gitLine, tryGitLine } from "../../core/git/mod.ts";
import { dataPath, ensureDataFolder, homeDir } from "../../core/profile/mod.ts";
import { getProject } from "../projects/mod.ts";
import { sandboxOf } from "../sessions/contract.ts";
import type { Launch } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { needsOf } from "./agent_needs.ts";
import type { Checkout, Plan } from "./contract.ts";
import { expose, ownBranch } from "./exposed.ts";
import { blinkersOf, coverSettings } from "./judges.ts";
import { ownModeOf } from "./own_modes.ts";
import { ownModeVariables, projectPlan, runFolder, wrapperOf } from "./plan.ts";

const isJudge = ({ options }: Launch): boolean => Boolean(options.unattended && options.readOnly);

export async function wrapLaunch(app: App, launch: Launch): Promise<void> {
  const { session, workspace, env, agent, options } = launch;
  const blinkers = agent && isJudge(launch) && blinkersOf(agent.harness);
  if (blinkers) {
    agent.extraArgs.push(...blinkers.args ?? []);
    Object.assign(env, blinkers.env);
  }
  const profile = sandboxOf(session);
  if (!profile) return;
  if (options.ownSandbox) return await useOwnMode(app, launch, profile === "workspace-write");
  const writes = profile === "workspace-write";
  const { projectId, path: folder } = workspace;
  const plan = projectPlan(app, { projectId, cacheId: workspace.id, folder, writes, env });
  plan.folder = runFolder(app, session.terminalId);
  plan.session = { id: session.id, terminalId: session.terminalId };
  plan.readable.push(dataPath(app.profile, "adapters"), dataPath(app.profile, "mcp", session.terminalId));
  // Files that the person drops on its terminal later.
  plan.readable.push(ensureDataFolder(app.profile, "uploads"));
  if (writes) plan.checkout = await openCheckout(app, workspace);
  provideForAgent(app, launch, plan);
  launch.wrapper = wrapperOf(plan);
}

async function useOwnMode(app: App, launch: Launch, writes: boolean): Promise<void> {
  const { workspace, env } = launch;
  const agent = launch.agent!;
  const mode = ownModeOf(agent)!;
  // Settings there could widen the mode, for a writer too.
  coverSettings(agent.harness, workspace.path);
  if (writes) await openCheckout(app, workspace);
  Object.assign(env, ownModeVariables(app, workspace.id));
  agent.extraArgs.push(...mode.args({ writes, env, repository: getProject(app, workspace.projectId).path }));
  agent.harness = { ...agent.harness, auto_mode: false };
  agent.context.push(
    `You are confined by ${mode.name}: you cannot commit, reach the network or run \`ys\`. Use the tools of the ` +
      "yardsort server instead. In place of `ys feature submit`, call its tool act with the operation features.submit " +
      'and the input {"json": "<your JSON, as a string>"}.',
  );
}

async function openCheckout(app: App, { id, kind, name, path }: Workspace): Promise<Checkout> {
  const refusal = (why: string): Failure => new Failure(`Cannot sandbox ${name} for writing: ${why}.`);
  if (kind === "local") {
    throw refusal("it is the project's own checkout; use a workspace, or the profile read-only or off");
  }
  const folder = (flag: string): Promise<string> => gitLine(app, path, ["rev-parse", "--path-format=absolute", flag]);
  const [gitDir, commonDir] = await Promise.all([folder("--git-dir"), folder("--git-common-dir")]);
  if (gitDir === commonDir) throw refusal("it is not a linked worktree");
  if (existsSync(join(commonDir, "reftable"))) throw refusal("a reftable keeps all branches in one file");
  let branch = ownBranch(app, id);
  // No sandbox can delete a branch, so one that is gone was renamed by the person.
  if (branch === undefined || (branch && !await tryGitLine(app, path, ["show-ref", `refs/heads/${branch}`]))) {
    branch = await gitLine(app, path, ["branch", "--show-current"]) || null;
    expose(app, id, branch);
  }
  return { gitDir, commonDir, branch };
}

function provideForAgent(app: App, launch: Launch, plan: Plan): void {
  const { agent, workspace, options, env } = launch;
  if (!agent) return;
  const { harness } = agent;
  const unattended = options.unattended ?? false;
  const repository = getProject(app, workspace.projectId).path;
  const home = env.HOME ?? homeDir();
  const situation = { env, home, worktree: workspace.path, repository, unattended };
  const { args, ...needs } = needsOf(harness.id, situation);
  const own = [...needs.shadows, ...needs.copies].map(({ path }) => path);
  plan.hidden = plan.hidden.filter((path) => !own.includes(path));
  plan.hosts = [...plan.hosts, ...needs.hosts];
  plan.secrets = [...plan.secrets, ...needs.secrets, ...Object.keys(harness.env), "YARDSORT_MCP_SECRET_*"];
  plan.shadows = needs.shadows;
  plan.copies = needs.copies;
  if (isJudge(launch)) coverSettings(harness, workspace.path, Deno.build.os === "linux" ? plan : undefined);
  agent.extraArgs.push(...args);
  // Its own automatic mode would contradict those arguments.
  if (args.length > 0 || unattended) agent.harness = { ...harness, auto_mode: args.length === 0 };
  const rights = plan.checkout
    ? "You can write only in this worktree and $TMPDIR, and commit only on its branch: do not switch, push or stash"
    : "You can write only in $TMPDIR";
  agent.context.push(`You are in a sandbox. ${rights}. Most hosts are out of reach. If that stops you, say so.`);
}
