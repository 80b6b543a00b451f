import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "../errors/mod.ts";
import { type Log, openLog, surviveStrayErrors } from "../log/mod.ts";
import { dataPath, type Profile, profileFromArgs, type Service } from "../profile/mod.ts";
import { findService } from "./reach.ts";
import { openLockFile, READY } from "./start.ts";

/** For a service manager: wait for any other daemon to leave, then never leave for being idle. */
export const STAY_FLAG = "--stay";

const LOCK_RETRY_MS = 20;

/** Resolves once the service listens, with a promise that resolves when it should exit. */
export type Boot = (profile: Profile, log: Log) => Promise<{ finished: Promise<void> }>;

/** Runs the one daemon or keeper of a profile, and tells whoever started it how that went. Returns the exit code. */
export async function runService(service: Service, args: string[], boot: Boot): Promise<number> {
  let log: Log | undefined;
  try {
    const { profile } = profileFromArgs(args);
    using lock = await openLockFile(profile, service);
    if (args.includes(STAY_FLAG)) await lock.lock(true);
    // Its holder is either running, about to listen, or about to leave.
    else {
      while (!await lock.tryLock(true)) {
        if (await findService(profile, service)) return (report(READY), 0);
        await delay(LOCK_RETRY_MS);
      }
    }
    log = openLog(dataPath(profile, `${service}.log`));
    surviveStrayErrors(log);
    if (Deno.build.os !== "windows") Deno.addSignalListener("SIGHUP", () => log?.info("Ignored SIGHUP"));
    else if (service === "daemon") await (await import("../windows/console.ts")).takeHiddenConsole();
    const { finished } = await boot(profile, log);
    log.info(`Started, pid ${Deno.pid}`);
    report(READY);
    await finished;
    log.info("Stopped");
    return 0;
  } catch (error) {
    log?.error(`The ${service} failed`, error);
    report(messageOf(error).replaceAll("\n", " "));
    return 1;
  }
}

function report(line: string): void {
  try {
    Deno.stdout.writeSync(new TextEncoder().encode(`${line}\n`));
  } catch {
    // Whoever started us has gone.
  }
}
