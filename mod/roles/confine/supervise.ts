// The first process of a sandboxed command's terminal. It holds the network proxy, so neither depends on the daemon.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { SandboxManager, type SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { messageOf } from "../../core/errors/mod.ts";
import { isInside, realPath } from "../../core/files/mod.ts";
import { writeLauncher } from "../../core/process/launcher.ts";
import { selfCommand } from "../../core/process/self.ts";
import { dataPath } from "../../core/profile/mod.ts";
import type { Plan } from "../../features/sandbox/contract.ts";
import { mirrorBranches } from "./branches.ts";
import { environmentInside, startScript } from "./inside.ts";
import { mountArguments } from "./mounts.ts";
import { mirrorObjects } from "./objects.ts";
import { redirectGit } from "./redirect.ts";
import { openRelay } from "./relay.ts";
import { forwardReports } from "./reports.ts";
import { runtimeConfig, writablePaths } from "./runtime_config.ts";
import { releaseTerminal } from "./terminal.ts";

const isLinux = Deno.build.os === "linux";
const PROXY_TRIES = 10;

export async function supervise(plan: Plan, command: string[]): Promise<number> {
  await using cleanup = new AsyncDisposableStack();
  const cwd = Deno.cwd();
  // This process is outside, and may have to start the daemon.
  Deno.env.delete("YARDSORT_SANDBOX");
  const folder = realPath(plan.folder ?? dataPath(plan.profile, "sandbox", "run", crypto.randomUUID()));
  for (const name of ["tmp", "spool", "bin", "empty"]) mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
  cleanup.defer(() => rmSync(folder, { recursive: true, force: true }));
  // The library would put empty files in its current folder, in place of those it protects there.
  Deno.chdir(join(folder, "empty"));
  const takesTerminal = isLinux && await releaseTerminal();

  const outer = isLinux ? mountArguments(plan, folder) : [];
  const catchUp = forwardReports(plan, folder, shareCommits(plan, folder));
  cleanup.defer(catchUp);
  const relay = plan.session && await openRelay(plan, catchUp, cleanup);
  await writeLauncher(join(folder, "bin", "ys"), [
    "/usr/bin/env",
    `YARDSORT_SANDBOX=${folder}`,
    `YARDSORT_DATA_DIR=${plan.profile.dataDir}`,
    ...selfCommand("ys"),
  ]);
  const script = join(folder, "bin", ".start");
  writeFileSync(script, startScript(plan, { folder, cwd, command, takesTerminal }));
  await writeLauncher(join(folder, "bin", ".enter"), [...linkGuard(plan, folder), "/bin/sh", script]);

  await startProxy(await runtimeConfig(plan, folder, relay));
  cleanup.defer(() => SandboxManager.reset());
  // These reach the command too, which decides what they mean; the library would close the proxy under it.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
    process.removeAllListeners(signal).on(signal, () => {});
  }
  const wrapped = await SandboxManager.wrapWithSandbox('exec "$YARDSORT_SANDBOX/bin/.enter"', "bash");
  // Bubblewrap would take the command down at once on a signal, leaving it no time to save.
  const args = isLinux
    ? ["-c", `trap '' HUP TERM; exec "$@"`, "sandbox", "bwrap", ...outer, "/bin/sh", "-c", `exec ${wrapped}`]
    : ["-c", wrapped];
  const env = environmentInside(plan, folder);
  const { code, signal } = await new Deno.Command("/bin/sh", { args, env, clearEnv: true }).spawn().status;
  return signal ? 128 + constants.signals[signal as NodeJS.Signals] : code;
}

/** The library gives socat 600 ms to listen, which a busy machine can miss. */
async function startProxy(config: SandboxRuntimeConfig): Promise<void> {
  for (let tries = 1;; tries++) {
    try {
      return await SandboxManager.initialize(config);
    } catch (error) {
      if (tries === PROXY_TRIES || !messageOf(error).includes("bridge sockets")) throw error;
    }
  }
}

/** Lets a writer's commits out, adding to the plan what that takes. The function it returns catches up at once. */
function shareCommits(plan: Plan, folder: string): () => void {
  const { checkout } = plan;
  if (!checkout) return () => {};
  if (isLinux) return mirrorBranches(checkout, folder, mirrorObjects(checkout, folder));
  const redirection = redirectGit(checkout, folder);
  plan.writable.push(...redirection.writable);
  plan.protected.push(...redirection.protected);
  Object.assign(plan.env, redirection.env);
  return mirrorObjects(checkout, folder);
}

/**
 * Git outside would write through a link in the worktree's git folder, and hang on a pipe. None can be made there, and
 * none moved there, since that folder is a mount of its own.
 */
function linkGuard(plan: Plan, folder: string): string[] {
  if (!isLinux || !plan.checkout) return [];
  const gitDir = realPath(plan.checkout.gitDir);
  const others = writablePaths(plan, folder).filter((path) => !isInside(path, gitDir) && !isInside(gitDir, path));
  return selfCommand("confine", ["links", JSON.stringify(["/dev", ...others])]);
}
