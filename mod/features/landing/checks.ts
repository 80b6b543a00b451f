import { existsSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { git, repositoryQueue, tryGit } from "../../core/git/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { copyFiles, findScript, freePorts, preparationSettings, scriptVariables } from "../preparation/mod.ts";
import type { Project } from "../projects/contract.ts";
import { getProject } from "../projects/mod.ts";
import type { Step } from "../runs/contract.ts";
import { type Effect, runFolder } from "../runs/mod.ts";
import { checkWrapper } from "../sandbox/mod.ts";
import { erase, makersLock } from "../workspaces/mod.ts";
import { CheckOutput } from "./check_output.ts";
import { ScriptRunner } from "./check_script.ts";
import type { CheckRun } from "./contract.ts";
import { type Check, checkProviders } from "./hooks.ts";
import { landingSettings } from "./settings.ts";

export interface CheckRequest {
  commit: string;
  checks: Check[];
  /** The names of the workspaces in the commit. */
  workspaces: string[];
  workspaceIds: string[];
}

export interface Verdict {
  /** Null on a pass. */
  problem: string | null;
}

/** Empty when the project has none. */
export async function checksOf(app: App, request: { projectId: string; baseCommit: string }): Promise<Check[]> {
  for (const provide of checkProviders) {
    const checks = await provide(app, request);
    if (checks) return checks;
  }
  const command = landingSettings.read(app, request.projectId).check;
  return command.trim() ? [{ name: oneLine(command, 60), command }] : [];
}

/** Runs checks on a commit, in a fresh scratch worktree that is prepared like a workspace. */
export const runChecks: Effect<CheckRequest, Verdict> = {
  name: "check",
  async perform(app, { commit, checks, workspaceIds }, { id, run, signal, isRepeat }) {
    const project = getProject(app, run.projectId!);
    const path = join(runFolder(app, run.id), `check-${id}`);
    using output = new CheckOutput(app, { run: run.id, step: id });
    const scripts = new ScriptRunner(app, output);
    const clear = (): Promise<void> => scripts.stop().finally(() => removeScratch(app, project, path));
    await app.environment.ready();
    if (isRepeat) await clear();
    try {
      signal.throwIfAborted();
      const add = ["worktree", "add", "--quiet", "--no-checkout", "--detach", "--lock", "--reason", makersLock(id)];
      await repositoryQueue.run(project.gitDir, () => git(app, project.path, [...add, path, commit]));
      // All of it: the person's sparse checkout may leave out the very files that changed.
      const config = { "core.sparseCheckout": "false" };
      await git(app, path, ["reset", "--hard", "--quiet", "--no-recurse-submodules"], { signal, config });
      const wrapper = await checkWrapper(app, workspaceIds, path);
      return { problem: await prepareAndCheck(scripts, { project, path, checks, wrapper, signal }) ?? null };
    } finally {
      await clear().catch((error) => app.log.error("Cannot clear away a check", error));
    }
  },
};

interface Job {
  project: Project;
  path: string;
  checks: Check[];
  wrapper: string[];
  signal: AbortSignal;
}

async function prepareAndCheck(
  scripts: ScriptRunner,
  { project, path, checks, wrapper, signal }: Job,
): Promise<string | undefined> {
  const { app, output } = scripts;
  const scratch = { projectId: project.id, path, name: `check-${output.id.step.slice(0, 8)}` };
  const preparation = preparationSettings.read(app, project.id);
  const notes = await copyFiles(app, { from: project.path, to: path, paths: preparation.copy, signal });
  const [setup, teardown] = [findScript(app, scratch, "setup"), findScript(app, scratch, "teardown")];
  if (setup.withheld) notes.push(`Setup did not run: ${setup.withheld}.`);
  for (const note of notes) output.write(`${note}\n`);
  const port = freePorts(app);
  const env = {
    ...app.environment.current,
    ...await scriptVariables(app, scratch, port),
    YARDSORT_PORT: `${port ?? ""}`,
  };
  const place = { cwd: path, env, wrapper, minutes: preparation.timeout_minutes };
  try {
    const trouble = setup.script && await scripts.run(setup.script, { ...place, signal });
    if (trouble) return `the setup command ${trouble}`;
    const minutes = landingSettings.read(app, project.id).timeout_minutes;
    for (const { name, command } of checks) {
      const trouble = await scripts.run(command, { ...place, minutes, signal });
      if (trouble) return `"${name}" ${trouble}`;
    }
  } finally {
    if (teardown.script) await scripts.run(teardown.script, place);
  }
}

async function removeScratch(app: App, project: Project, path: string): Promise<void> {
  if (existsSync(path)) await erase(app, path);
  const remove = ["worktree", "remove", "--force", "--force", path];
  await repositoryQueue.run(project.gitDir, () => tryGit(app, project.path, remove));
}

/** The runs of the checks among a run's steps, oldest first. */
export function checkRunsAmong(steps: ReadonlyMap<string, Step>): CheckRun[] {
  return [...steps.values()].filter(({ effect }) => effect === runChecks.name).map((each) => {
    const { id, runId, state, args, result, error, startedAt, endedAt } = each as Step<CheckRequest, Verdict>;
    const problem = result?.problem ?? error;
    return {
      id: { run: runId, step: id },
      workspaces: args.workspaces,
      state: state !== "succeeded" ? state : problem ? "failed" : "passed",
      problem,
      startedAt,
      endedAt,
    };
  });
}
