// Deno starts a program with posix_spawn unless it is `detached`. Then it forks, which copies the page tables and holds
// this thread for milliseconds, more as memory grows. Where there is a setsid(1), that makes the session instead.
import { existsSync } from "node:fs";
import { withoutShim } from "../windows/shim.ts";

const SETSID = Deno.build.os === "linux" ? ["/usr/bin/setsid", "/bin/setsid"].find(existsSync) : undefined;

/**
 * Starts a program as the leader of a new session: its own process group, and no controlling terminal. For its first
 * moment the group may not exist yet, and a program that cannot be started may show only as exit code 126 or 127.
 * Windows has neither sessions nor groups.
 */
export function spawnInSession(program: string, options: Deno.CommandOptions): Deno.ChildProcess {
  if (Deno.build.os === "windows") {
    const [found, ...args] = withoutShim([program, ...options.args ?? []], options.env?.PATH);
    return new Deno.Command(found, { ...options, args }).spawn();
  }
  const command = SETSID
    ? new Deno.Command(SETSID, { ...options, args: ["--", program, ...options.args ?? []] })
    : new Deno.Command(program, { ...options, detached: true });
  return command.spawn();
}
