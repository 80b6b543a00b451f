import assert from "node:assert/strict";
import { readProcessTable } from "../../mod/core/windows/processes.ts";
import { IS_WINDOWS } from "./paths.ts";
import { eventually, within } from "./wait.ts";

export interface RunOptions {
  cwd?: string;
  /** Added to the app's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  stdin?: string | Uint8Array;
}

export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** A program that was started and may still run. `stdout` and `stderr` grow as it prints. */
export class Running {
  stdout = "";
  stderr = "";
  readonly pid: number;
  readonly #name: string;
  readonly #child: Deno.ChildProcess;
  readonly #finished: Promise<RunResult>;

  /** `options.env` is the whole environment. */
  constructor([program, ...args]: string[], { cwd, env = {}, stdin }: RunOptions) {
    this.#name = [program, ...args].join(" ").slice(0, 300);
    const child = this.#child = new Deno.Command(program!, {
      args,
      cwd,
      env: definedOnly(env),
      clearEnv: true,
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.pid = child.pid;
    // A program may exit without reading its input.
    if (stdin !== undefined) new Blob([stdin as BlobPart]).stream().pipeTo(child.stdin).catch(() => {});
    this.#finished = Promise.all([child.status, this.#collect("stdout"), this.#collect("stderr")])
      .then(([{ code }]) => ({ code, stdout: this.stdout, stderr: this.stderr }));
  }

  result(): Promise<RunResult> {
    return within(`the end of ${this.#name}`, this.#finished, () => this.stdout + this.stderr);
  }

  /** What it printed. It must succeed. */
  async output(): Promise<string> {
    const { code, stdout, stderr } = await this.result();
    assert.equal(code, 0, `${this.#name} exited with ${code}:\n${stderr}${stdout}`);
    return stdout;
  }

  async kill(signal: Deno.Signal = "SIGKILL"): Promise<void> {
    sendSignal(this.pid, signal);
    await within(`${this.#name} to end on ${signal}`, this.#child.status);
  }

  async #collect(name: "stdout" | "stderr"): Promise<void> {
    for await (const text of this.#child[name].pipeThrough(new TextDecoderStream())) this[name] += text;
  }
}

export function definedOnly(env: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined));
}

function sendSignal(pid: number, signal: Deno.Signal): void {
  try {
    Deno.kill(pid, signal);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

/** What a quick system tool prints, whether or not it succeeds. */
export function outputOf(program: string, ...args: string[]): string {
  return new TextDecoder().decode(new Deno.Command(program, { args }).outputSync().stdout);
}

/**
 * A zombie counts as gone: in a container nothing may ever collect it. But while it has other threads (`Zl`), its
 * sockets and locks are still held, and a client that connects then is cut off.
 */
export function isAlive(pid: number): boolean {
  if (IS_WINDOWS) return readProcessTable().parents.has(pid);
  return /^\s*([^Z\s]|Z\S*l)/.test(outputOf("ps", "-o", "stat=", "-p", String(pid)));
}

export async function gone(pid: number): Promise<void> {
  await eventually(`process ${pid} to end`, () => !isAlive(pid));
}

export async function killHard(pid: number): Promise<void> {
  sendSignal(pid, "SIGKILL");
  await gone(pid);
}

function workingFolders(): [pid: number, folder: string][] {
  if (Deno.build.os !== "linux") {
    return [...outputOf("lsof", "-d", "cwd", "-Fpn").matchAll(/^p(\d+)\n(?:f.*\n)?n(.*)/gm)]
      .map(([, pid, folder]) => [Number(pid), folder!]);
  }
  return [...Deno.readDirSync("/proc")].filter(({ name }) => /^\d+$/.test(name)).flatMap(({ name }) => {
    try {
      return [[Number(name), Deno.readLinkSync(`/proc/${name}/cwd`)]];
    } catch {
      return [];
    }
  });
}

/** The processes working inside a test's own folder. That finds detached ones too, which have lost their parent. */
export function processesIn(root: string): number[] {
  return workingFolders().filter(([, folder]) => `${folder}/`.startsWith(`${root}/`)).map(([pid]) => pid);
}

export async function killProcessesIn(root: string): Promise<void> {
  await eventually(`every process in ${root} to end`, () => {
    const left = processesIn(root);
    for (const pid of left) sendSignal(pid, "SIGKILL");
    return left;
  }, (left) => left.length === 0);
}
