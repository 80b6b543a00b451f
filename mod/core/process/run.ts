import { Buffer } from "node:buffer";
import { giveWay } from "../app/pace.ts";
import { within } from "../app/scheduling.ts";
import { Failure, messageOf } from "../errors/mod.ts";
import { killFamily } from "../windows/processes.ts";
import { spawnInSession } from "./session.ts";

export interface RunOptions {
  cwd?: string;
  /** The whole environment. */
  env: Record<string, string>;
  stdin?: string | Uint8Array;
  /** Ends the program and its children, and rejects with the signal's reason. */
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Past this much output the program is ended and the run fails. 256 MiB by default. */
  maxBytes?: number;
  /** Sees both streams as they arrive. */
  onOutput?: (chunk: Uint8Array) => void;
  /** For a program that never prompts and ends its own children. Without a session of its own it starts sooner. */
  sharesSession?: boolean;
}

export interface RunResult {
  code: number;
  bytes: Uint8Array;
  readonly stdout: string;
  stderr: string;
}

/** A hook may leave a background process holding the pipes, so they are not waited on for longer than this. */
const PIPE_GRACE_MS = 250;
const KILL_GRACE_MS = 2000;
const DEFAULT_MAX_BYTES = 256 * 1024 * 1024;
const NOT_FOUND = "it is not installed, or not on the PATH";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** Starts take turns, so that a burst holds nothing else up. */
let lastSpawn = Promise.resolve();

/** Runs a program to its end, with no shell and no terminal to prompt on. A non-zero exit is not an error. */
export async function run([program, ...args]: [string, ...string[]], options: RunOptions): Promise<RunResult> {
  await (lastSpawn = lastSpawn.then(() => giveWay()));
  options.signal?.throwIfAborted();
  const child = spawn(program, args, options);
  const limits = new AbortController();
  const stop = options.signal ? AbortSignal.any([options.signal, limits.signal]) : limits.signal;
  const end = (): Promise<void> => endGroup(child);
  stop.addEventListener("abort", end);
  const timer = options.timeoutMs === undefined ? undefined : setTimeout(() => {
    const seconds = Math.round(options.timeoutMs! / 1000);
    limits.abort(new Failure(`Stopped ${program}: it did not finish within ${seconds} s.`, { code: "timeout" }));
  }, options.timeoutMs);

  let total = 0;
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const collected = Promise.all(readers.map(async (reader) => {
    const chunks: Uint8Array[] = [];
    for (let read; !(read = await reader.read()).done;) {
      total += read.value.length;
      if (total > (options.maxBytes ?? DEFAULT_MAX_BYTES)) {
        limits.abort(new Failure(`Stopped ${program}: it printed too much.`, { reason: "too-large" }));
      } else chunks.push(read.value);
      options.onOutput?.(read.value);
    }
    return Buffer.concat(chunks);
  }));
  // A program may exit without reading its input.
  if (options.stdin !== undefined) new Response(options.stdin as BodyInit).body!.pipeTo(child.stdin).catch(() => {});

  const { code } = await child.status;
  clearTimeout(timer);
  stop.removeEventListener("abort", end);
  // Twice, so that a stall of our own is not mistaken for a pipe held open.
  if (!await within(PIPE_GRACE_MS, collected) && !await within(PIPE_GRACE_MS, collected)) {
    await Promise.all(readers.map((reader) => reader.cancel()));
  }
  const [bytes, errors] = await collected;
  stop.throwIfAborted();
  const stderr = decoder.decode(errors);
  if ((code === 126 || code === 127) && stderr.startsWith("setsid: ")) {
    throw new Failure(`Cannot run ${program}: ${code === 127 ? NOT_FOUND : stderr.split(": ").at(-1)!.trim()}.`);
  }
  return {
    code,
    bytes: bytes!,
    get stdout(): string {
      return decoder.decode(bytes);
    },
    stderr,
  };
}

function spawn(program: string, args: string[], { cwd, env, stdin, sharesSession }: RunOptions): Deno.ChildProcess {
  const options: Deno.CommandOptions = {
    args,
    cwd,
    env,
    clearEnv: true,
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  };
  try {
    return sharesSession ? new Deno.Command(program, options).spawn() : spawnInSession(program, options);
  } catch (cause) {
    const why = /no such cwd|not a directory/i.test(messageOf(cause))
      ? `the folder "${cwd}" is missing`
      : cause instanceof Deno.errors.NotFound
      ? NOT_FOUND
      : messageOf(cause);
    throw new Failure(`Cannot run ${program}: ${why}.`, { cause });
  }
}

async function endGroup(child: Deno.ChildProcess): Promise<void> {
  if (Deno.build.os === "windows") return killFamily(child.pid);
  const send = (signal: Deno.Signal): void => {
    try {
      Deno.kill(-child.pid, signal);
    } catch {
      // It leads no group, or is gone.
      Promise.try(() => child.kill(signal)).catch(() => {});
    }
  };
  send("SIGTERM");
  await within(KILL_GRACE_MS, child.status);
  send("SIGKILL");
}
