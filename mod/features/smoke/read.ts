// Finding runs, and what they left.
import type { App, Call, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { dataPath } from "../../core/profile/mod.ts";
import { getProject } from "../projects/mod.ts";
import { findRun, listRuns, runById, runSteps, runTopic } from "../runs/mod.ts";
import { isOwnWorkspace } from "../sessions/mod.ts";
import { getWorkspace, workspaceRow } from "../workspaces/mod.ts";
import type { StepLog, Stream, TestRun, TestRunSummary, Verdict } from "./contract.ts";
import { describeRun, stepsOf, summarizeRun } from "./describe_run.ts";
import { logPath, logTopic, plainText, readLog } from "./logs.ts";
import { maskerOf } from "./report.ts";
import { TEST_RUN, type TestRunRow } from "./rows.ts";
import { noteReader } from "./tell.ts";
import { verdictOf } from "./verdict.ts";

function isOpenTo(app: App, caller: Caller, { workspaceId }: TestRunRow): boolean {
  return caller.kind !== "agent" ||
    (workspaceId !== null && isOwnWorkspace(app, caller, workspaceRow(app, workspaceId)));
}

/** An agent has the runs of its own workspaces. */
export function findTestRun(app: App, reference: string, { caller }: Pick<Call, "caller">): TestRunRow {
  const run: TestRunRow = findRun(app, TEST_RUN, reference, "ys test runs");
  if (isOpenTo(app, caller, run)) return run;
  throw new Failure("An agent has only the test runs of its own workspaces; ask the person.", { code: "forbidden" });
}

export function listTestRuns(
  app: App,
  { test, project, workspace, live, limit }: {
    test?: string;
    project?: string;
    workspace?: string;
    live: boolean;
    limit: number;
  },
  { caller }: Call,
): TestRunSummary[] {
  const runs: TestRunRow[] = listRuns(app, {
    live,
    // Other workspaces' runs must not use up an agent's limit.
    limit: caller.kind === "agent" ? undefined : limit,
    kind: TEST_RUN,
    subject: test,
    projectId: project && getProject(app, project).id,
    workspaceId: workspace && getWorkspace(app, workspace).id,
  });
  return runs.filter((run) => isOpenTo(app, caller, run)).slice(0, limit).map((run) => summarizeRun(app, run));
}

export function getTestRun(app: App, input: { run: string }, call: Call): TestRun {
  const run = findTestRun(app, input.run, call);
  call.dependOn(runTopic(run.id));
  noteReader(app, run, call);
  return describeRun(app, run);
}

/** Undefined while the run is live. */
export function testResult(app: App, id: string): { verdict: Verdict; summary: string } | undefined {
  const run: TestRunRow | undefined = runById(app, id);
  if (!run) throw new Failure("The test run no longer exists.", { code: "not-found" });
  const verdict = verdictOf(run);
  return verdict && { verdict, summary: describeRun(app, run).report };
}

export function stepLog(
  app: App,
  input: { run: string; step?: string; stream: Stream; lastBytes?: number },
  call: Call,
): StepLog {
  const run = findTestRun(app, input.run, call);
  const steps = stepsOf(run, runSteps(app, run.id));
  const step = input.step
    ? steps.find(({ id }) => id === input.step)
    : steps.find(({ state }) => state === "failed") ?? steps.findLast(({ startedAt }) => startedAt);
  if (!step) {
    const known = `There is no step "${input.step}"; choose from ${steps.map(({ id }) => id).join(", ")}.`;
    throw new Failure(input.step ? known : "No step of this run has started.", { code: "not-found" });
  }
  const id = { run: run.id, step: step.id, stream: input.stream };
  call.dependOn(logTopic(id));
  const { text, isCut } = readLog(app, id, input.lastBytes);
  const plain = plainText(text, maskerOf(app, run.projectId!));
  return { step: step.id, path: logPath(app, id), text: plain, isCut, outputs: step.outputs };
}

export async function screenshot(
  app: App,
  input: { run: string; name: string },
  call: Call,
): Promise<{ bytes: Uint8Array }> {
  const run = findTestRun(app, input.run, call);
  if (!stepsOf(run, runSteps(app, run.id)).some(({ screenshots }) => screenshots.includes(input.name))) {
    throw new Failure("The run has no such screenshot.", { code: "not-found" });
  }
  return { bytes: await Deno.readFile(dataPath(app.profile, "runs", run.id, input.name)) };
}
