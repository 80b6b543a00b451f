import { setTimeout as delay } from "node:timers/promises";
import type { Variables } from "../environment/mod.ts";
import { failedWith, Failure } from "../errors/mod.ts";
import { run, type RunOptions, type RunResult } from "../process/run.ts";
import { guardOf } from "./guard.ts";
import { hungRead, readPatienceMs } from "./patience.ts";

/** Git runs in the login environment, where the person's hooks, filters and credential helpers are found. */
export interface GitHost {
  environment: { current: Readonly<Variables> };
}

export interface GitOptions extends Partial<Omit<RunOptions, "cwd">> {
  /** Settings for this one command, such as `{ "checkout.workers": "0" }`. */
  config?: Record<string, string>;
}

/** Long enough for a checkout of a huge repository; a git that hangs still ends. */
const DEFAULT_TIMEOUT_MS = 15 * 60_000;
const LOCK_ATTEMPTS = 7;
/** Another git holds a lock, or a worktree was unlocked while it was being listed. */
const LOCKED = /Unable to create '.*\.lock': File exists|could not lock config file|failed to read '.*\/locked'/;

/** Runs git in `dir`, whatever its exit code. It never prompts, and takes no lock that a read can do without. */
export async function tryGit(host: GitHost, dir: string, args: string[], options: GitOptions = {}): Promise<RunResult> {
  const guard = guardOf(host, dir)?.(args);
  const config = Object.entries({ ...options.config, ...guard?.config }).flatMap((
    [key, value],
  ) => ["-c", `${key}=${value}`]);
  const env = {
    ...host.environment.current,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    // Messages in English, so they can be recognised, with hooks still running in the person's own character set.
    LANGUAGE: "en",
    ...options.env,
    ...guard?.env,
  };
  const readMs = readPatienceMs(args);
  const timeoutMs = options.timeoutMs ?? readMs ?? DEFAULT_TIMEOUT_MS;
  const how = { ...options, cwd: dir, env, timeoutMs, sharesSession: readMs !== undefined };
  for (let attempt = 1;; attempt++) {
    const result = await run(["git", ...config, ...args], how).catch((error) => {
      throw readMs && failedWith(error, "timeout") ? hungRead(args[0]!, dir, timeoutMs) : error;
    });
    if (result.code === 0 || attempt === LOCK_ATTEMPTS || !LOCKED.test(result.stderr)) return result;
    await delay(10 * 2 ** attempt);
  }
}

/** Runs git in `dir` and returns its output, or fails with git's own reason. */
export async function git(host: GitHost, dir: string, args: string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(host, dir, args, options);
  if (result.code !== 0) throw new Failure(`Cannot run git ${args[0]} in "${dir}": ${gitReason(result)}.`);
  return result.stdout;
}

/** For output that is one value. Only the final newline goes, since a path may end in white space. */
export async function gitLine(host: GitHost, dir: string, args: string[], options?: GitOptions): Promise<string> {
  return (await git(host, dir, args, options)).replace(/\n$/, "");
}

/** Like `gitLine`, but undefined when git says no. */
export async function tryGitLine(host: GitHost, dir: string, args: string[]): Promise<string | undefined> {
  const { code, stdout } = await tryGit(host, dir, args);
  return code === 0 ? stdout.replace(/\n$/, "") : undefined;
}

/** What git said, as part of a sentence. */
export function gitReason({ code, stdout, stderr }: RunResult): string {
  const lines = (stderr.trim() || stdout).split(/[\r\n]+/).map((line) => line.replace(/^(fatal|error): /, "").trim());
  const said = lines.filter((line) => line && !line.startsWith("hint:")).slice(-6).join("; ").slice(-1000);
  return said.replace(/\.$/, "") || `it exited with ${code}`;
}
