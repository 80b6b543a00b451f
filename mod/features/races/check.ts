import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { commitTree } from "../../core/git/trees.ts";
import { positionOf, workingTree } from "../changes/mod.ts";
import { type CheckRequest, checkRunsAmong, checksOf, isMidTurn, runChecks, type Verdict } from "../landing/mod.ts";
import type { Run } from "../runs/contract.ts";
import { cancelRun, isRunLive, listRuns, type RunKind, runSteps, sequence, startRun, step } from "../runs/mod.ts";
import type { SessionRow } from "../sessions/mod.ts";
import { getPresentWorkspace, workspaceRow } from "../workspaces/mod.ts";
import { getRace, raceIdOf } from "./_store.ts";
import type { EntrantResult } from "./contract.ts";

/** Its subject is the tree that it checks. */
export const raceCheckKind: RunKind<CheckRequest, Verdict> = {
  name: "race-check",
  effects: [runChecks],
  next: sequence(({ input }) => step(runChecks, "check", input)),
};

function latestRun(app: App, workspaceId: string): Run | undefined {
  return listRuns(app, { kind: raceCheckKind.name, workspaceId, limit: 1 })[0];
}

export function cancelCheck(app: App, workspaceId: string): void {
  const run = latestRun(app, workspaceId);
  if (run) cancelRun(app, run.id);
}

/** False when the project has no checks. They go one at a time, so that entrants do not slow each other. */
async function checkEntrant(app: App, workspaceId: string, { again }: { again: boolean }): Promise<boolean> {
  const workspace = getPresentWorkspace(app, workspaceId);
  const { projectId, name, path } = workspace;
  const checks = await checksOf(app, { projectId, baseCommit: workspaceRow(app, workspaceId).startCommit! });
  if (checks.length === 0) return false;
  const tree = await workingTree(app, workspace);
  const commit = await commitTree(app, path, tree, [(await positionOf(app, workspace)).head ?? []].flat());
  const latest = latestRun(app, workspaceId);
  if (latest?.subject === tree && (isRunLive(latest) || !again)) return true;
  cancelCheck(app, workspaceId);
  const input = { commit, checks, workspaces: [name], workspaceIds: [workspaceId] };
  startRun(app, raceCheckKind, { projectId, workspaceId, subject: tree, lane: `race-check:${projectId}`, input });
  return true;
}

export async function checkRace(app: App, { race }: { race: string }): Promise<void> {
  for (const { workspaceId, isPresent } of getRace(app, race).entrants) {
    if (isPresent && !await checkEntrant(app, workspaceId, { again: true })) {
      throw new Failure("Cannot check the race: the project has no check command; set one in its settings.");
    }
  }
}

/** An entrant of an open race is checked whenever its agent comes to rest. */
export async function checkIfSettled(app: App, { workspaceId }: Pick<SessionRow, "workspaceId">): Promise<void> {
  const raceId = raceIdOf(app, workspaceId);
  if (!raceId || isMidTurn(app, workspaceId)) return;
  const { decidedAt, entrants } = getRace(app, raceId);
  if (decidedAt || !entrants.some((each) => each.workspaceId === workspaceId && each.isPresent)) return;
  await checkEntrant(app, workspaceId, { again: false });
}

export function checkOf(app: App, workspaceId: string, tree: string | undefined): EntrantResult["check"] {
  const run = latestRun(app, workspaceId);
  if (!run) return null;
  const isStale = run.subject !== tree;
  const [check] = checkRunsAmong(runSteps(app, run.id));
  if (check) return { ...check, isStale };
  const unstarted = { id: { run: run.id, step: run.id }, workspaces: [], problem: null, endedAt: null };
  return isRunLive(run) ? { ...unstarted, state: "queued", startedAt: run.createdAt, isStale } : null;
}
