// A run's rows as clients see them.
import type { App, Caller } from "../../core/app/mod.ts";
import { isRunLive, listRuns } from "../runs/mod.ts";
import { getWorkspace, workspaceRow } from "../workspaces/mod.ts";
import { openRequestOf, requestsOf, stepRows } from "./_store.ts";
import type { PendingRequest, RunStep, RunSummary, WorkflowRun } from "./contract.ts";
import { progressOf, type Standing } from "./progress.ts";
import { MAX_WRONG_CODES } from "./requests.ts";
import { type StepRows, WORKFLOW_RUN, type WorkflowRunRow } from "./rows.ts";

export function findRuns(
  app: App,
  { workflow, workspace, ...rest }: { workflow?: string; workspace?: string; live: boolean; limit: number },
): WorkflowRunRow[] {
  const workspaceId = workspace && getWorkspace(app, workspace).id;
  return listRuns(app, { ...rest, kind: WORKFLOW_RUN, subject: workflow, workspaceId });
}

export function summarizeRun(app: App, run: WorkflowRunRow, rows: StepRows = stepRows(app, run.id)): RunSummary {
  const { id, workspaceId, state, error, createdAt, endedAt, input } = run;
  const running = [...rows.values()].filter(({ state }) => state === "running");
  const pulls = [
    input.pull?.url,
    ...rows.values().flatMap(({ result, note }) => [result?.pull?.url, ...note?.pullRequests ?? []]),
  ];
  const requests = running.map((row) => openRequestOf(app, row.id));
  return {
    id,
    workflow: input.workflow.id,
    name: input.workflow.name,
    workspaceId,
    workspace: workspaceId && workspaceRow(app, workspaceId).name,
    state,
    error,
    startedBy: input.startedBy,
    waitingOn: running.flatMap(({ note }, index) =>
      requests[index]?.kind === "questions" ? "your answer" : note?.waitingOn ?? []
    ),
    needsPerson: requests.some(Boolean),
    pullRequests: [...new Set(pulls.filter((url) => url !== undefined))],
    createdAt,
    endedAt,
  };
}

export function describeRun(app: App, run: WorkflowRunRow, caller: Caller): WorkflowRun {
  const rows = stepRows(app, run.id);
  const standings = [...progressOf(run.input.workflow, rows).standings.values()];
  const pending = standings.flatMap((standing) => pendingOf(app, standing, caller) ?? []);
  const results = standings.flatMap(({ step, row }) =>
    row?.result && !row.result.skipped ? { step, ...row.result } : []
  );
  return {
    ...summarizeRun(app, run, rows),
    definition: run.input.workflow,
    inputs: run.input.inputs,
    steps: standings.map((standing) => describeStep(run, standing, pending)),
    pendingApprovals: pending.filter(({ kind }) => kind === "approval"),
    pendingQuestions: pending.filter(({ kind }) => kind === "questions"),
    decisions: [...rows.values()].flatMap(({ id, args }) =>
      requestsOf(app, id).flatMap(({ decision, answer, answeredAt }) =>
        decision ? { step: args.step, decision, feedback: answer!, at: answeredAt! } : []
      )
    ),
    reports: results.flatMap(({ step, outputs }) =>
      step.action === "report" ? { step: step.id, title: outputs!.title!, body: outputs!.body! } : []
    ),
    artifacts: results.flatMap(({ step, artifacts = {} }) =>
      Object.entries(artifacts).map(([name, text]) => ({ step: step.id, name, text }))
    ),
  };
}

function pendingOf(app: App, { step, row }: Standing, caller: Caller): PendingRequest | undefined {
  const request = row?.state === "running" && openRequestOf(app, row.id);
  if (!request) return;
  const isApproval = request.kind === "approval";
  return {
    id: request.id,
    step: step.id,
    kind: isApproval ? "approval" : "questions",
    prompt: isApproval ? request.text : "",
    questions: isApproval ? [] : JSON.parse(request.text),
    code: caller.kind === "window" && request.wrongCodes < MAX_WRONG_CODES ? request.code! : undefined,
  };
}

function describeStep(run: WorkflowRunRow, standing: Standing, pending: PendingRequest[]): RunStep {
  const { step, row, round } = standing;
  const isCutOff = standing.status === "cancelled" || (!row && !isRunLive(run));
  const state = isCutOff ? (run.cancelRequested ? "cancelled" : "skipped") : standing.status;
  const hasQuestions = pending.some((request) => request.step === step.id && request.kind === "questions");
  return {
    id: step.id,
    action: step.action,
    state,
    round,
    detail: hasQuestions ? "your answer" : state === "cancelled" ? null : standing.detail ?? null,
    notes: row?.note?.missing?.map((name) => `{{ ${name} }} had no value.`) ?? [],
    outputs: row?.result?.outputs ?? {},
    session: row?.note?.session ?? null,
    testRun: row?.note?.testRun ?? null,
    startedAt: row?.startedAt ?? null,
    endedAt: row?.endedAt ?? null,
  };
}
