// A verification as a durable run: look at the files, run each check, look again.
import { diffTrees } from "../../core/git/trees.ts";
import { CheckOutput, landingSettings, ScriptRunner } from "../landing/mod.ts";
import { portOf, scriptVariables } from "../preparation/mod.ts";
import type { Run, Step } from "../runs/contract.ts";
import { type Effect, request, type RunKind } from "../runs/mod.ts";
import { checkWrapper } from "../sandbox/mod.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import type { PlannedCheck } from "./check_list.ts";
import { changedFilesScript, checkScript, isFailure, resultOf } from "./check_script.ts";
import type { CheckResult } from "./contract.ts";
import { forgetPass, recordPass } from "./passes.ts";
import { contentOf } from "./unseen.ts";

const CHANGED_SHOWN = 20;

export interface VerifyInput {
  fingerprint: string;
  rules: string;
  checks: PlannedCheck[];
  groups: string[] | null;
  parallel: number;
  budgetSeconds?: number;
}

export interface Outcome {
  /** Some of the files that differ from the fingerprint. */
  changed: string[];
  /** Some of the edited files that the fingerprint leaves out. */
  unseen?: string[];
}

export type Ending = Pick<CheckResult, "result" | "problem" | "exit">;
export type VerifyRun = Run<VerifyInput, Outcome>;

export const checkKey = ({ name }: { name: string }): string => `check ${name}`;

const runCheck: Effect<PlannedCheck, Ending> = {
  name: "verify-check",
  async perform(app, check, { id, run, signal, isRepeat }) {
    const workspace = getPresentWorkspace(app, run.workspaceId!);
    using output = new CheckOutput(app, { run: run.id, step: id });
    const scripts = new ScriptRunner(app, output);
    await app.environment.ready();
    if (isRepeat) await scripts.stop();
    const port = portOf(app, workspace.id);
    const env = {
      ...app.environment.current,
      ...await scriptVariables(app, workspace, port),
      YARDSORT_PORT: `${port ?? ""}`,
    };
    const minutes = landingSettings.read(app, workspace.projectId).timeout_minutes;
    try {
      const wrapper = await checkWrapper(app, [workspace.id], workspace.path);
      const place = { cwd: workspace.path, env, wrapper, minutes, signal, shown: check.command };
      const { code, trouble } = await scripts.execute(checkScript(check), place);
      const ending: Ending = { result: resultOf(check, code), problem: trouble ?? null, exit: code ?? null };
      const { fingerprint } = (run as VerifyRun).input;
      if (ending.result === "accepted" && check.onChanged) {
        const script = changedFilesScript(check.onChanged, check.since!, fingerprint);
        if (await scripts.run(script, { ...place, shown: `${check.onChanged} <changed files>` })) {
          Object.assign(ending, { result: "fail", problem: `${trouble}, and fails on the changed files too` });
        }
      }
      if (isFailure(ending)) forgetPass(app, workspace.projectId, fingerprint);
      return ending;
    } finally {
      await scripts.stop();
    }
  },
};

const compare: Effect<{ isPass: boolean; unseenBefore?: string[] }, Outcome> = {
  name: "verify-compare",
  async perform(app, { isPass, unseenBefore = [] }, context) {
    const run = context.run as VerifyRun;
    const workspace = getPresentWorkspace(app, run.workspaceId!);
    const now = await contentOf(app, workspace, { fresh: true });
    const files = await diffTrees(app, workspace.path, {
      from: run.input.fingerprint,
      to: now.fingerprint,
      plain: true,
    });
    const changed = files.slice(0, CHANGED_SHOWN).map(({ path }) => path);
    const unseen = [...new Set([...unseenBefore, ...now.unseen])].slice(0, CHANGED_SHOWN);
    if (isPass && changed.length + unseen.length === 0) {
      recordPass(app, { projectId: run.projectId!, ...run.input }, run.id);
    }
    return { changed, unseen };
  },
};

export const verifyKind: RunKind<VerifyInput, Outcome> = {
  name: "verify",
  effects: [compare, runCheck],
  next({ input: { checks, groups, parallel }, cancelRequested }, steps) {
    const all = [...steps.values()];
    const broken = all.find(({ state }) => state === "failed");
    if (broken) return { end: { state: "failed", error: broken.error! } };
    const isBusy = all.some(({ state }) => state === "running");
    if (cancelRequested) return isBusy ? { start: [] } : { end: { state: "cancelled" } };

    const done = <Result>(key: string): Result | undefined =>
      (steps.get(key) as Step<unknown, Result>)?.result ?? undefined;
    const before = done<Outcome>("before");
    if (!before) return { start: [request(compare, "before", { isPass: false })] };
    if (before.changed.length > 0) return { end: { state: "succeeded", result: before } };
    const open = checks.filter((check) => !done(checkKey(check))).slice(0, parallel);
    if (open.length > 0) return { start: open.map((check) => request(runCheck, checkKey(check), check)) };
    const after = done<Outcome>("after");
    if (after) return { end: { state: "succeeded", result: after } };
    const isPass = groups === null && !checks.some((check) => isFailure(done<Ending>(checkKey(check))!));
    return { start: [request(compare, "after", { isPass, unseenBefore: before.unseen })] };
  },
};
