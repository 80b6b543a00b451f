import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { within } from "../../../core/app/mod.ts";
import { loginShell } from "../../../core/environment/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { isInside, realPath } from "../../../core/files/mod.ts";
import { runFolder } from "../../runs/mod.ts";
import type { StepLogWriter } from "../logs.ts";
import type { Command, StepOf, Surroundings } from "../model.ts";
import { exitInWords, type Launch, type Started } from "../processes.ts";
import type { Stage } from "../stage.ts";
import { exitProblems } from "./expect.ts";
import { fillCommand } from "./fill_command.ts";
import { asOutput, type Findings, type Scope, unlessAborted } from "./scope.ts";

/** What a program left running in the background may hold its output open. */
const PIPE_GRACE_MS = 250;

export async function runProgram(scope: Scope<StepOf<"run">>): Promise<Findings> {
  const { stage, step } = scope;
  const command = fillCommand(step, stage.variable);
  const launch = await prepare(stage, command, step);
  if (command.stdin === undefined) return await runAndCheck(scope, launch);
  const inputFile = join(runFolder(stage.app, stage.run.id), "stdin");
  await Deno.writeTextFile(inputFile, command.stdin, { mode: 0o600 });
  return await runAndCheck(scope, { ...launch, inputFile }).finally(() => rm(inputFile, { force: true }));
}

export async function runLine(scope: Scope<StepOf<"shell">>): Promise<Findings> {
  const { stage, step } = scope;
  const command = Deno.build.os === "windows"
    ? { program: stage.app.environment.locate("pwsh") ?? "powershell", args: ["-NoProfile", "-Command", step.line] }
    : { program: loginShell(stage.env), args: ["-lc", step.line] };
  return await runAndCheck(scope, await prepare(stage, command, step));
}

export async function startServer({ stage, step, signal }: Scope<StepOf<"start">>): Promise<Findings> {
  const launch = await prepare(stage, fillCommand(step, stage.variable), step);
  signal.throwIfAborted();
  const { child } = stage.processes.start(launch);
  const fail = (why: string): void => stage.trouble.abort(new Failure(`The server "${step.id}" ${why}`));
  const { stdout, stderr, printed } = logOutput(stage, step.id, child, (problem) => fail(`was stopped. ${problem}`));
  child.status.then(async (status) => {
    await within(PIPE_GRACE_MS, printed);
    fail(`${exitInWords(status)} before the run had ended.`);
  });
  const pid = String(child.pid);
  stage.outputs.set(step.id, () => ({ pid, stdout: asOutput(stdout.text), stderr: asOutput(stderr.text) }));
  return { problems: [], outputs: { pid } };
}

/** `printed` resolves once both streams have ended. */
function logOutput(
  stage: Stage,
  step: string,
  child: Deno.ChildProcess,
  onProblem: (problem: string) => void,
): { stdout: StepLogWriter; stderr: StepLogWriter; printed: Promise<void[]> } {
  const [stdout, stderr] = [stage.log(step), stage.log(step, "stderr")];
  const printed = Promise.all([stdout.follow(child.stdout), stderr.follow(child.stderr)].map(async (following) => {
    const problem = await following;
    if (problem) onProblem(problem);
  }));
  return { stdout, stderr, printed };
}

export async function prepare(
  stage: Stage,
  { program, args, values }: Command & { values?: Record<string, string> },
  where: Surroundings,
): Promise<Launch> {
  const root = realPath(stage.workspace.path);
  const cwd = realPath(resolve(root, where.cwd ?? "."));
  if (!isInside(root, cwd)) throw new Failure(`The folder "${where.cwd}" leads out of the workspace.`);
  if (!await Deno.stat(cwd).then(({ isDirectory }) => isDirectory, () => false)) {
    throw new Failure(`There is no folder "${where.cwd}" in the workspace.`);
  }
  const own = stage.fillAll(where.env);
  const isPath = /[\\/]/.test(program);
  const found = await stage.app.environment.find(
    isPath && program[0] !== "~" ? resolve(cwd, program) : program,
    own.PATH,
  );
  if (found) return { argv: [found, ...args], cwd, env: { ...stage.env, ...own, ...values } };
  const why = isPath ? "it is missing, or not executable" : "it is not installed, or not on the PATH";
  throw new Failure(`Cannot run ${program}: ${why}.`);
}

async function runAndCheck(scope: Scope<StepOf<"run" | "shell">>, launch: Launch): Promise<Findings> {
  const ended = await runToEnd(scope, launch);
  return {
    problems: exitProblems(scope.stage, scope.step.expect, ended),
    outputs: { exit: String(ended.status.code), stdout: ended.stdout, stderr: ended.stderr },
  };
}

/** What it leaves running in the background lasts until the run ends. */
export async function runToEnd(
  { stage, step, signal }: Scope,
  launch: Launch,
): Promise<{ started: Started; status: Deno.CommandStatus; stdout: string; stderr: string }> {
  signal.throwIfAborted();
  const started = stage.processes.start(launch);
  const { child } = started;
  const overflow = new AbortController();
  const { stdout, stderr, printed } = logOutput(
    stage,
    step.id,
    child,
    (problem) => overflow.abort(new Failure(problem)),
  );
  try {
    const status = await unlessAborted(AbortSignal.any([signal, overflow.signal]), child.status);
    // Twice, so that a stall of our own is not mistaken for a pipe held open.
    await within(PIPE_GRACE_MS, printed) ?? await within(PIPE_GRACE_MS, printed);
    overflow.signal.throwIfAborted();
    return { started, status, stdout: stdout.text, stderr: stderr.text };
  } catch (error) {
    await started.stop();
    throw error;
  }
}
