// Whether some content has passed, without running anything.
import type { App, Call } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { followWorkspace } from "../changes/mod.ts";
import { listRuns } from "../runs/mod.ts";
import { findApproval, requestApproval } from "../settings/mod.ts";
import { type Change, changeOf } from "./change.ts";
import { checkListOf, listFor, plannedChecks } from "./check_list.ts";
import type { VerifyStatus } from "./contract.ts";
import { findPass } from "./passes.ts";
import { readVerification } from "./read.ts";
import { verifyKind } from "./run.ts";
import { contentOf } from "./unseen.ts";

/** Whether this content has a full pass. Null when it has no checks. */
export async function isVerified(app: App, change: Change): Promise<boolean | null> {
  const list = await checkListOf(app, change, change.fingerprint, () => change.bases);
  if (!list) return null;
  return Boolean(findPass(app, { ...change, ...list, checks: await plannedChecks(app, list, () => change) }));
}

export async function verifyStatus(app: App, input: { workspace: string }, call: Call): Promise<VerifyStatus> {
  const workspace = followWorkspace(app, input.workspace, call);
  const { projectId, id: workspaceId } = workspace;
  const { fingerprint, unseen } = await contentOf(app, workspace, { live: call.isWatch });
  const [run] = listRuns(app, { kind: verifyKind.name, workspaceId, limit: 1 });
  const latest = run ? readVerification(app, run.id) : null;
  const empty = { fingerprint, source: null, checks: [], problem: null, approval: null, pass: null, latest };
  try {
    const list = await listFor(app, workspace, fingerprint);
    if (!list) return empty;
    const checks = await plannedChecks(app, list, () => changeOf(app, workspace, { live: call.isWatch }));
    const approval = list.request && (findApproval(app, list.request) ?? requestApproval(app, list.request));
    const pass = unseen.length === 0 && findPass(app, { projectId, fingerprint, rules: list.rules, checks });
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
