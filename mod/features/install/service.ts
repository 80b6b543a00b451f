import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Failure } from "../../core/errors/mod.ts";
import { run, type RunResult } from "../../core/process/run.ts";
import { selfCommand } from "../../core/process/self.ts";
import { pathTag, type Profile, profileArgs } from "../../core/profile/mod.ts";
import { STAY_FLAG } from "../../core/service/run.ts";
import { ownPrefix } from "./prefix.ts";
import { type Argv, launchdPlan, type ServicePlan, systemdPlan, taskSchedulerPlan } from "./service_plans.ts";

/** launchd kills a job 20 s after asking it to leave. */
const LEAVING = { pollMs: 250, polls: 100 };

export async function planService(profile: Profile): Promise<ServicePlan> {
  const isWindows = Deno.build.os === "windows";
  const name = profile.isDefault ? "yardsort" : `yardsort-${pathTag(profile.dataDir)}`;
  const args = [...profileArgs(profile), STAY_FLAG];
  const prefix = ownPrefix();
  // The installed command follows updates; a release's own folder does not.
  const launcher = prefix && join(prefix, "bin", isWindows ? "yardsort.cmd" : "yardsort");
  // With `call` first, cmd.exe leaves the quotes of the rest alone.
  const shell = isWindows ? ["cmd.exe", "/d", "/c", "call"] : [];
  const argv = launcher ? [...shell, launcher, "--daemon", ...args] : selfCommand("daemon", args);
  if (!isWindows) return Deno.build.os === "darwin" ? await launchdPlan(name, argv) : systemdPlan(name, argv);
  const user = `${Deno.env.get("USERDOMAIN")}\\${Deno.env.get("USERNAME")}`;
  return taskSchedulerPlan(name, argv, { user, folder: profile.dataDir });
}

const ask = (argv: Argv): Promise<RunResult> => run(argv, { env: Deno.env.toObject() });

export async function installService(plan: ServicePlan): Promise<void> {
  await removeService(plan);
  await mkdir(dirname(plan.file.path), { recursive: true, mode: 0o700 });
  await Deno.writeFile(plan.file.path, plan.file.content, { mode: 0o600 });
  try {
    for (const argv of plan.start) {
      const { code, stderr } = await ask(argv);
      if (code === 0) continue;
      const said = `${argv[0]} said "${stderr.trim()}"`;
      throw new Failure(
        `Cannot install the service: ${said}; run this from a login session that has a service manager.`,
      );
    }
  } catch (error) {
    await removeService(plan);
    throw error;
  }
}

/** Removing one that is not installed does nothing. */
export async function removeService({ file, stop, isLeaving }: ServicePlan): Promise<void> {
  if (!existsSync(file.path)) return;
  await ask(stop).catch(() => {});
  for (let poll = 0; isLeaving && poll < LEAVING.polls && (await ask(isLeaving)).code === 0; poll++) {
    await delay(LEAVING.pollMs);
  }
  await rm(file.path);
}
