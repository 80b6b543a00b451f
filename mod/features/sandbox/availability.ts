import { type App, perApp } from "../../core/app/mod.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { hasLandlock } from "../../core/process/landlock.ts";
import { run } from "../../core/process/run.ts";
import { oneLine } from "../../core/text/mod.ts";
import type { SandboxProfile } from "../sessions/contract.ts";
import type { Availability } from "./contract.ts";
import { closedPlan, wrapperOf } from "./plan.ts";

const TIMEOUT_MS = 60_000;
/** Its arguments are the person's home folder and the database. */
const PROBE = '[ ! -w "$1" ] && [ ! -r "$2" ] && echo held';

const known = perApp((): { answer?: Promise<Availability> } => ({}));

/** Starts a real sandbox. Success is remembered; a failure is not, since the person may be installing what it lacks. */
export async function availability(app: App): Promise<Availability> {
  const answer = await (known(app).answer ??= probe(app));
  if (!answer.available) known(app).answer = undefined;
  return answer;
}

/** Why a profile cannot be enforced, and what to do. Undefined if it can. */
export async function obstacleTo(app: App, profile: SandboxProfile): Promise<string | undefined> {
  const { available, detail } = await availability(app);
  if (!available) return detail;
  if (profile === "workspace-write" && Deno.build.os === "linux" && !hasLandlock()) {
    return "a writer needs Landlock; use Linux 5.19 or later with that enabled";
  }
}

export function cannotEnforce(obstacle: string, also?: string): Failure {
  return new Failure(`Cannot enforce the sandbox${also ? `, and ${also}` : ""}, so nothing was started: ${obstacle}.`);
}

/** For the person: whether every profile holds. */
export async function checkSandbox(app: App): Promise<Availability> {
  const obstacle = await obstacleTo(app, "workspace-write");
  return obstacle ? { available: false, detail: obstacle } : availability(app);
}

async function probe(app: App): Promise<Availability> {
  if (Deno.build.os === "windows") return { available: false, detail: "there is none for Windows; use WSL 2" };
  try {
    const env = await app.environment.ready();
    const command = ["/bin/sh", "-c", PROBE, "probe", env.HOME ?? "/", `${app.profile.dataDir}/yardsort.db`];
    const { stdout, stderr } = await run([...wrapperOf(closedPlan(app, env)), ...command], {
      cwd: "/",
      env,
      timeoutMs: TIMEOUT_MS,
    });
    if (stdout === "held\n") return { available: true, detail: Deno.build.os === "linux" ? "bubblewrap" : "Seatbelt" };
    const said = oneLine(stderr, 300).replace(/^Cannot start the sandbox: |\.$/g, "");
    const remedy = /namespace|uid.map|not permitted/i.test(said) ? "; allow unprivileged user namespaces" : "";
    return { available: false, detail: said ? said + remedy : "a trial could reach files that it should not" };
  } catch (error) {
    return { available: false, detail: messageOf(error).replace(/\.$/, "") };
  }
}
