import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { resolveCommit, tryGit } from "../../core/git/mod.ts";
import { compareTrees, keepTrees, positionOf, snapshotOf } from "../changes/mod.ts";
import { defaultBase, getProject } from "../projects/mod.ts";
import { cancelRun, isRunLive, runById, startRun, whenRunEnds } from "../runs/mod.ts";
import { sessionRows, statusOf } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import type { Candidate } from "./combine.ts";
import type { Landing, Method } from "./contract.ts";
import { doubtsAbout } from "./doubts.ts";
import { listed } from "./words_contract.ts";
import { landingKind } from "./land.ts";
import { tipOf } from "./move.ts";
import { findLanding, latestUndo, toLanding } from "./read.ts";
import { landingSettings } from "./settings.ts";
import { undoKind } from "./undo.ts";

const laneOf = (projectId: string): string => `landing:${projectId}`;

export interface NewLanding {
  workspaces: string[];
  method?: Method;
  /** Go ahead although an agent is mid-turn, or something would be left out or taken back. */
  force?: boolean;
  /** Makes the request safe to repeat. */
  id?: string;
}

/** Queues workspaces as they are at this moment; later edits are not part of it. Call it only for a person. */
export async function queueLanding(app: App, { id, force = false, ...request }: NewLanding): Promise<Landing> {
  if (id && runById(app, id)) return toLanding(app, findLanding(app, id));
  const found = request.workspaces.map((reference) => getPresentWorkspace(app, reference));
  const workspaces = [...new Map(found.map((workspace) => [workspace.id, workspace])).values()];
  const { projectId } = workspaces[0]!;
  const bases = await Promise.all(workspaces.map((workspace) => baseOf(app, workspace)));
  const base = bases[0]!;
  if (workspaces.some((workspace, index) => workspace.projectId !== projectId || bases[index] !== base)) {
    throw new Failure("Cannot land these together: they differ in project or base branch; land each group by itself.");
  }
  const frozen = await Promise.all(workspaces.map((workspace) => freeze(app, workspace, base)));
  const reason = frozen.flatMap(({ doubts }) => doubts).join(". ");
  if (reason && !force) {
    throw new Failure(`${reason}; use --force to land it as it is now.`, { code: "needs-confirmation", reason });
  }
  const candidates = frozen.map(({ candidate }) => candidate);
  const method = request.method ?? landingSettings.read(app, projectId).method;
  const run = startRun(app, landingKind, {
    id,
    projectId,
    lane: laneOf(projectId),
    input: { base, method, candidates },
  });
  return toLanding(app, run);
}

/** The local branch that a workspace lands on. One made from `origin/main` lands on `main`, made if need be. */
async function baseOf(app: App, workspace: Workspace): Promise<string> {
  const project = getProject(app, workspace.projectId);
  const name = workspace.base ?? await defaultBase(app, project) ?? "";
  const isRemote = !await resolveCommit(app, project.path, `refs/heads/${name}`) &&
    await resolveCommit(app, project.path, `refs/remotes/${name}`);
  const base = isRemote ? name.slice(name.indexOf("/") + 1) : name;
  if (isRemote && !await resolveCommit(app, project.path, `refs/heads/${base}`)) {
    await tryGit(app, project.path, ["branch", "--track", "--", base, `refs/remotes/${name}`]);
  }
  await tipOf(app, project.path, base);
  if (workspace.branch !== base) return base;
  throw new Failure(`Cannot land "${workspace.name}": it is on ${base} itself; commit there instead.`);
}

export function isMidTurn(app: App, workspaceId: string): boolean {
  return sessionRows(app, "live", workspaceId).some((row) => row.kind === "agent" && !statusOf(app, row).settled);
}

async function freeze(
  app: App,
  workspace: Workspace,
  base: string,
): Promise<{ candidate: Candidate; doubts: string[] }> {
  const { id, name, branch, task, projectId } = workspace;
  const wasMidTurn = isMidTurn(app, id);
  const { tree, conflicts, leftOut } = await snapshotOf(app, workspace, { fresh: true });
  const { head, operation } = await positionOf(app, workspace);
  const refusal = (why: string): Failure => new Failure(`Cannot land "${name}": ${why}.`);
  if (!head) throw refusal("it has no commit yet");
  if (operation) throw refusal(`a ${operation} is under way in it; finish or abort that first`);
  if (conflicts.length > 0) throw refusal(`resolve the conflict in ${listed(conflicts)} first`);
  const busy = wasMidTurn || isMidTurn(app, id) ? [`The agent in ${name} is in the middle of a turn`] : [];
  const state = { workspaceId: id, head, tree };
  const doubts = [...busy, ...await doubtsAbout(app, workspace, { state, leftOut, base })];
  await keepTrees(app, workspace, { [`landing-${tree}`]: tree });
  const uncommitted = (await compareTrees(app, projectId, { from: head, to: tree })).files.length;
  return { candidate: { ...state, name, branch, task, uncommitted }, doubts };
}

/** Resolves once its check has been stopped and cleared away. */
export async function cancelLanding(app: App, { landing }: { landing: string }): Promise<Landing> {
  const run = findLanding(app, landing);
  const live = [run, latestUndo(app, run.id)].find((each) => each && isRunLive(each));
  if (!live) throw new Failure("Cannot cancel the landing: it has ended; `ys land undo` takes back what landed.");
  cancelRun(app, live.id);
  await whenRunEnds(app, live.id);
  return toLanding(app, findLanding(app, run.id));
}

export function undoLanding(app: App, { landing }: { landing: string }): Landing {
  const run = findLanding(app, landing);
  const { base, method, candidates } = run.input;
  const projectId = run.projectId!;
  const earlier = latestUndo(app, run.id);
  if (isRunLive(run)) throw new Failure("Cannot undo the landing: it has not ended; cancel it instead.");
  if (!run.result?.moved) throw new Failure("Cannot undo the landing: nothing landed.");
  if (earlier?.state === "succeeded") throw new Failure("Cannot undo the landing: it has been undone already.");
  if (!earlier || !isRunLive(earlier)) {
    const { from, to, written } = run.result.moved;
    const outcome = { landingId: run.id, projectId, base, method, from, to, workspaces: written };
    const names = written.map((each) => candidates.find(({ workspaceId }) => workspaceId === each.workspaceId)!.name);
    startRun(app, undoKind, { projectId, subject: run.id, lane: laneOf(projectId), input: { outcome, names } });
  }
  return toLanding(app, run);
}
