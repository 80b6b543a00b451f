// Starting, awaiting and stopping verifications.
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { readCheckOutput } from "../landing/mod.ts";
import { cancelRun, listRuns, runById, startRun, whenRunEnds } from "../runs/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { changeOf } from "./change.ts";
import { type CheckList, listFor, plannedChecks, requireApproved } from "./check_list.ts";
import { isFailure } from "./check_script.ts";
import type { Verification } from "./contract.ts";
import { findPass } from "./passes.ts";
import { readVerification } from "./read.ts";
import { type VerifyInput, verifyKind } from "./run.ts";
import { contentOf } from "./unseen.ts";
import { VERIFY_CONF } from "./verify_conf.ts";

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

function requireGroups({ checks }: CheckList, groups: string[]): void {
  const known = [...new Set(checks.map(({ group }) => group))];
  const unknown = groups.find((group) => !known.includes(group));
  if (unknown === undefined) return;
  throw new Failure(`There is no group "${unknown}"; the groups are ${known.join(", ")}.`, { reason: "unknown-group" });
}

function noChecks(fingerprint: string, id: string, unseen: string[]): Verification {
  const summary = `There are no checks; list them in ${VERIFY_CONF}, or set the project's check command.`;
  const nothing = { reused: false, groups: null, checks: [], overBudget: null, seconds: 0, endedAt: Date.now() };
  return { id, fingerprint, state: "no-checks", unseen, summary, ...nothing };
}

export async function startVerification(
  app: App,
  workspace: Workspace,
  { id = crypto.randomUUID(), groups, all, reuse = true }: VerifyRequest,
): Promise<Verification> {
  if (runById(app, id)) return readVerification(app, id);
  const { projectId, id: workspaceId } = workspace;
  // A watcher misses some writes, such as one through a hard link.
  const { fingerprint, unseen } = await contentOf(app, workspace, { fresh: true });
  const list = await listFor(app, workspace, fingerprint);
  if (!list) return noChecks(fingerprint, id, unseen);
  const { rules, parallel, budgetSeconds } = list;
  if (groups) requireGroups(list, groups);
  const planned = await plannedChecks(app, list, () => changeOf(app, workspace), { all: all || !!groups });
  requireApproved(app, list);
  const pass = reuse && !groups && unseen.length === 0 &&
    findPass(app, { projectId, fingerprint, rules, checks: planned });
  if (pass) return readVerification(app, pass, true);

  const checks = planned.filter(({ group }) => groups?.includes(group) ?? true);
  const input: VerifyInput = { fingerprint, rules, checks, groups: groups ?? null, parallel, budgetSeconds };
  const live = listRuns<VerifyInput, unknown>(app, { kind: verifyKind.name, workspaceId, live: true });
  const same = live.find((run) => !run.cancelRequested && JSON.stringify(run.input) === JSON.stringify(input));
  if (same) return readVerification(app, same.id);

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
