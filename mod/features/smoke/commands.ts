import {
  type Cli,
  command,
  type Commands,
  duration,
  integer,
  localTime,
  option,
  repeated,
  table,
  toggle,
} from "../../core/cli/mod.ts";
import { inputFlags, inputNames, showFile, troubleWith, validateFile } from "../../core/documents/validate_cli.ts";
import { messageOf } from "../../core/errors/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import type { TestEntry, TestRun, TestRunSummary } from "./contract.ts";
import { TESTS_FOLDER } from "./model.ts";

const WAIT_MS = 20 * 60_000;
const ID = { id: "The test's id" };
const RUN = { run: "A run's id, or the start of it" };
const WORKSPACE = { workspace: option("workspace", "Whose tests; here by default") };

function testTable(tests: TestEntry[]): string {
  return tests.length === 0 ? `No smoke tests in ${TESTS_FOLDER}; see \`ys test guide\`.` : table(tests, {
    ID: ({ id }) => id,
    NAME: ({ name }) => name,
    INPUTS: inputNames,
    STATUS: (entry) => troubleWith(entry) ?? (entry.isApproved ? "approved" : "not yet approved"),
  });
}

function runTable(runs: TestRunSummary[]): string {
  return runs.length === 0 ? "No runs yet; start one with `ys test run`." : table(runs, {
    RUN: ({ id }) => shortId(id),
    TEST: ({ test }) => test,
    WORKSPACE: ({ workspace }) => workspace,
    STATE: ({ state }) => state,
    STARTED: ({ createdAt }) => localTime(createdAt),
  });
}

function runText({ report, steps }: TestRun): string {
  const columns = table(steps, {
    STEP: ({ id }) => id,
    PHASE: ({ phase }) => phase,
    ACTION: ({ action }) => action,
    STATE: ({ state }) => state,
    NOTE: ({ problems, outputs }) => problems.join(" ") || outputs.note || null,
  });
  return `${report.split("\n")[0]}\n\n${columns}`;
}

function untilEnded(cli: Cli, run: string, timeoutMs?: number): Promise<{ value: TestRun; timedOut: boolean }> {
  return cli.until("tests.getRun", { run }, { isReached: ({ endedAt }) => endedAt !== null, timeoutMs });
}

async function showEnd(cli: Cli, run: string, timeoutMs = WAIT_MS): Promise<number> {
  const { value, timedOut } = await untilEnded(cli, run, timeoutMs);
  cli.show(value, ({ report }) => report);
  if (timedOut) cli.warn(`The run goes on; wait again with \`ys test wait ${shortId(value.id)}\`.`);
  return value.state === "passed" ? 0 : value.state === "failed" ? 1 : 2;
}

export const commands: Commands = {
  "test list": command({
    summary: "List a workspace's smoke tests",
    flags: WORKSPACE,
    run: async ({ workspace }, cli) =>
      cli.show(await cli.call("tests.list", { workspace: cli.place(workspace) }), testTable),
  }),
  "test show": command({
    summary: "Print a smoke test's file, and its problems on standard error",
    args: ID,
    flags: WORKSPACE,
    async run({ id, workspace }, cli) {
      const file = await cli.call("tests.get", { workspace: cli.place(workspace), test: id });
      showFile(cli, file, file.test);
    },
  }),
  "test validate": command({
    summary: "Print each problem in a smoke test's file, and exit 1 if there is any",
    args: { file: "A YAML file, or - for standard input" },
    run: async ({ file }, cli) => validateFile(cli, file, (await import("./format/read.ts")).readTest),
  }),
  "test example": command({
    summary: "Print a smoke test to start from",
    run: async (_input, cli) => cli.show({ text: (await import("./format/guide.ts")).EXAMPLE }, ({ text }) => text),
  }),
  "test guide": command({
    summary: "Print the format of smoke tests, written for agents",
    run: async (_input, cli) => cli.show({ text: (await import("./format/guide.ts")).GUIDE }, ({ text }) => text),
  }),
  "test run": command({
    summary: "Queue a smoke test; a new or changed file waits for approval in the window",
    args: ID,
    flags: {
      ...WORKSPACE,
      input: repeated("id=value", "A value for one of its inputs"),
      wait: toggle("Then do as `ys test wait` does"),
    },
    async run({ id, workspace, input, wait }, cli) {
      const run = await cli.call("tests.run", { workspace: cli.place(workspace), test: id, inputs: inputFlags(input) });
      const approval = run.approval ? "\nIt awaits approval in the Yardsort window." : "";
      const queued = `queued ${shortId(run.id)}  ${run.test} in ${run.workspace}${approval}`;
      if (!wait) return cli.show(run, () => queued);
      cli.warn(queued);
      return showEnd(cli, run.id);
    },
  }),
  "test wait": command({
    summary: "Wait for a run and print its result; exit 0 if it passed, 1 if it failed, otherwise 2",
    args: RUN,
    flags: { timeout: duration("How long to wait; 20m by default") },
    // Exit 1 would say that the test failed.
    run: ({ run, timeout }, cli) => showEnd(cli, run, timeout).catch((error) => (cli.warn(messageOf(error)), 2)),
  }),
  "test runs": command({
    summary: "List smoke test runs, newest first, or show one with its steps",
    flags: {
      workspace: option("workspace", "Only this workspace's"),
      run: option("id", "Show this run"),
      limit: integer("How many to list; 50 by default"),
    },
    async run({ workspace, run, limit }, cli) {
      if (run) return cli.show(await cli.call("tests.getRun", { run }), runText);
      cli.show(await cli.call("tests.runs", { workspace: workspace && cli.place(workspace), limit }), runTable);
    },
  }),
  "test cancel": command({
    summary: "Cancel a run, and wait while it tears down and its processes end",
    args: RUN,
    async run({ run }, cli) {
      const { value } = await untilEnded(cli, (await cli.call("tests.cancel", { run })).id);
      cli.show(value, ({ id, state }) => `${state} ${shortId(id)}`);
    },
  }),
  "test log": command({
    summary: "Print a step's output",
    args: RUN,
    flags: {
      step: option("id", "By default the first step that failed, else the last"),
      stderr: toggle("Print its standard error instead"),
    },
    async run({ run, step, stderr }, cli) {
      const stream = stderr ? "stderr" : "stdout";
      const log = await cli.call("tests.log", { run, step, stream, lastBytes: cli.json ? 0 : undefined });
      cli.show({ step: log.step, path: log.path, outputs: log.outputs }, () => log.text.replace(/\n$/, ""));
    },
  }),
};
