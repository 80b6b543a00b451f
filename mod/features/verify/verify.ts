import { type App, type Call, inBackground } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { followWorkspace } from "../changes/mod.ts";
import { readCheckOutput } from "../landing/mod.ts";
import { cancelRun, listRuns, pruneRuns, runById, startRun, whenRunEnds } from "../runs/mod.ts";
import { findApproval, requestApproval } from "../settings/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { basesOf, type Change, changeOf } from "./change.ts";
import { type CheckList, checkListOf, plannedChecks, requireApproved } from "./check_list.ts";
import { isFailure } from "./check_script.ts";
import type { Verification, VerifyStatus } from "./contract.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { findPass } from "./passes.ts";
import { readVerification } from "./read.ts";
import { type VerifyInput, verifyKind } from "./run.ts";
import { VERIFY_CONF } from "./verify_conf.ts";

const KEPT_MS = 90 * 86_400_000;
const OUTPUT_CHARS = 6000;

export interface VerifyRequest {
  /** A UUID that makes the request safe to repeat. */
  id?: string;
  /** Runs only these groups, which never counts as a pass. */
  groups?: string[];
  /** Also the checks whose paths are untouched. */
  all?: boolean;
  /** False runs the checks even though this content has passed them. */
  reuse?: boolean;
}

function listFor(app: App, workspace: Workspace, fingerprint: string): Promise<CheckList | undefined> {
  const source = { projectId: workspace.projectId, dir: workspace.path };
  return checkListOf(app, source, fingerprint, () => basesOf(app, workspace));
}

function requireGroups({ checks }: CheckList, groups: string[]): void {
  const known = [...new Set(checks.map(({ group }) => group))];
  const unknown = groups.find((group) => !known.includes(group));
  if (unknown === undefined) return;
  throw new Failure(`There is no group "${unknown}"; the groups are ${known.join(", ")}.`, { reason: "unknown-group" });
}

function noChecks(fingerprint: string, id: string): Verification {
  const summary = `There are no checks; list them in ${VERIFY_CONF}, or set the project's check command.`;
  const nothing = { reused: false, groups: null, checks: [], overBudget: null, seconds: 0, endedAt: Date.now() };
  return { id, fingerprint, state: "no-checks", summary, ...nothing };
}

export async function startVerification(
  app: App,
  workspace: Workspace,
  { id = crypto.randomUUID(), groups, all, reuse = true }: VerifyRequest,
): Promise<Verification> {
  if (runById(app, id)) return readVerification(app, id);
  const { projectId, id: workspaceId } = workspace;
  // A watcher misses some writes, such as one through a hard link.
  const fingerprint = await fingerprintOf(app, workspace, { fresh: true });
  const list = await listFor(app, workspace, fingerprint);
  if (!list) return noChecks(fingerprint, id);
  const { rules, parallel, budgetSeconds } = list;
  if (groups) requireGroups(list, groups);
  const planned = await plannedChecks(app, list, () => changeOf(app, workspace), { all: all || !!groups });
  requireApproved(app, list);
  const pass = reuse && !groups && findPass(app, { projectId, fingerprint, rules, checks: planned });
  if (pass) return readVerification(app, pass, true);

  const checks = planned.filter(({ group }) => groups?.includes(group) ?? true);
  const input: VerifyInput = { fingerprint, rules, checks, groups: groups ?? null, parallel, budgetSeconds };
  const live = listRuns<VerifyInput, unknown>(app, { kind: verifyKind.name, workspaceId, live: true });
  const same = live.find((run) => !run.cancelRequested && JSON.stringify(run.input) === JSON.stringify(input));
  if (same) return readVerification(app, same.id);
  inBackground(app, "forget old checks", () => pruneRuns(app, verifyKind.name, { before: Date.now() - KEPT_MS }));
  const lane = list.isHeavy ? "verify:heavy" : `verify:${workspaceId}`;
  startRun(app, verifyKind, { id, projectId, workspaceId, subject: fingerprint, lane, input });
  return readVerification(app, id);
}

export interface Verified extends Verification {
  /** The checks that failed, each with the end of what it printed. */
  failures: { name: string; command: string; problem: string; output: string }[];
}

/** Verifies a workspace and waits for the end. Aborting `signal` stops the checks. */
export async function verifyWorkspace(
  app: App,
  workspace: Workspace,
  { signal, ...request }: VerifyRequest & { signal?: AbortSignal } = {},
): Promise<Verified> {
  let verification = await startVerification(app, workspace, request);
  const { id } = verification;
  if (verification.state === "running") {
    await whenRunEnds(app, id, signal).finally(() => cancelRun(app, id));
    verification = readVerification(app, id);
  }
  const failures = verification.checks.filter(isFailure).map(({ name, command, problem, outputId }) => (
    { name, command, problem: problem!, output: readCheckOutput(app, outputId!).trimEnd().slice(-OUTPUT_CHARS) }
  ));
  return { ...verification, failures };
}

export function cancelVerifications(app: App, workspaceId: string): string[] {
  const ids = listRuns(app, { kind: verifyKind.name, workspaceId, live: true }).map(({ id }) => id);
  for (const id of ids) cancelRun(app, id);
  return ids;
}

/** Whether this content has a full pass. Null when it has no checks. */
export async function isVerified(app: App, change: Change): Promise<boolean | null> {
  const list = await checkListOf(app, change, change.fingerprint, () => change.bases);
  if (!list) return null;
  return Boolean(findPass(app, { ...change, ...list, checks: await plannedChecks(app, list, () => change) }));
}

export async function verifyStatus(app: App, input: { workspace: string }, call: Call): Promise<VerifyStatus> {
  const workspace = followWorkspace(app, input.workspace, call);
  const { projectId, id: workspaceId } = workspace;
  const fingerprint = await fingerprintOf(app, workspace, { live: call.isWatch });
  const [run] = listRuns(app, { kind: verifyKind.name, workspaceId, limit: 1 });
  const latest = run ? readVerification(app, run.id) : null;
  const empty = { fingerprint, source: null, checks: [], problem: null, approval: null, pass: null, latest };
  try {
    const list = await listFor(app, workspace, fingerprint);
    if (!list) return empty;
    const checks = await plannedChecks(app, list, () => changeOf(app, workspace, { live: call.isWatch }));
    const approval = list.request && (findApproval(app, list.request) ?? requestApproval(app, list.request));
    const pass = findPass(app, { projectId, fingerprint, rules: list.rules, checks });
    return {
      ...empty,
      source: list.source,
      checks: list.checks.map(({ name, group, command }) => ({ name, group, command })),
      approval: approval && approval.state !== "approved" ? approval : null,
      pass: pass ? readVerification(app, pass) : null,
    };
  } catch (error) {
    if (error instanceof Failure) return { ...empty, problem: error.message };
    throw error;
  }
}
