// What the command finds inside: its variables, and the script that starts it.
import { join } from "node:path";
import { shellQuote } from "../../core/process/launcher.ts";
import type { Plan } from "../../features/sandbox/contract.ts";

const SECRET = /TOKEN|SECRET|PASSW|CREDENTIAL|(^|_)(API)?KEY($|_ID$)|_PAT$|_AUTH($|_)/i;
/** Signing needs keys, and housekeeping needs the rest of the repository. */
const GIT_SETTINGS = "'commit.gpgsign=false' 'gc.auto=0' 'maintenance.auto=false' 'core.fsmonitor=false'";

export function environmentInside({ secrets }: Plan, folder: string): Record<string, string> {
  const allowed = secrets.map((pattern) => new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`));
  const kept = Object.entries(Deno.env.toObject())
    .filter(([name]) => !SECRET.test(name) || allowed.some((pattern) => pattern.test(name)));
  return { ...Object.fromEntries(kept), YARDSORT_SANDBOX: folder };
}

/** The ports of this machine that the plan allows. */
export function localPorts({ hosts }: Plan): number[] {
  const ports = hosts.flatMap((host) => /^(?:localhost|127\.0\.0\.1):(\d+)$/.exec(host)?.[1] ?? []);
  return [...new Set(ports.map(Number))];
}

/** The library waits only 300 ms for the proxy's end inside to listen, which a busy machine can miss. */
const AWAIT_PROXY = `tries=0; listening=":$(printf %04X "\${HTTP_PROXY##*:}") 0*:0000 0A"
until grep -qs "$listening" /proc/net/tcp6 /proc/net/tcp || [ $((tries += 1)) -gt 500 ]; do sleep 0.02; done`;

/** A Linux sandbox has a loopback of its own, so an allowed port is carried to the real one through the proxy. */
function forwardPort(port: number): string {
  const hex = port.toString(16).toUpperCase().padStart(4, "0");
  return `socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr \\
  "PROXY:127.0.0.1:127.0.0.1:${port},proxyport=\${HTTP_PROXY##*:},proxyauth=$CLOUDSDK_PROXY_USERNAME:$CLOUDSDK_PROXY_PASSWORD" >/dev/null 2>&1 &
until grep -q ':${hex} 00000000:0000 0A' /proc/net/tcp || ! kill -0 $! 2>/dev/null; do sleep 0.01; done`;
}

export function startScript(
  plan: Plan,
  { folder, cwd, command, takesTerminal }: { folder: string; cwd: string; command: string[]; takesTerminal: boolean },
): string {
  const isLinux = Deno.build.os === "linux";
  const temporary = join(folder, "tmp");
  const direct = "localhost,127.0.0.1,::1";
  const env = { ...plan.env, TMPDIR: temporary, CLAUDE_CODE_TMPDIR: temporary, NO_PROXY: direct, no_proxy: direct };
  const starters = isLinux ? ["env", "--default-signal", ...takesTerminal ? ["setsid", "--ctty", "--wait"] : []] : [];
  return [
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellQuote(value)}`),
    `export PATH="$YARDSORT_SANDBOX/bin:$PATH" GIT_CONFIG_PARAMETERS="${GIT_SETTINGS}\${GIT_CONFIG_PARAMETERS:+ $GIT_CONFIG_PARAMETERS}"`,
    `printf %s "$HTTP_PROXY" >"$TMPDIR/.proxy"`,
    ...isLinux ? [AWAIT_PROXY, ...localPorts(plan).map(forwardPort)] : [],
    // The shell is there because env would take a program with "=" in its path for a variable.
    `cd ${shellQuote(cwd)} && exec ${
      [...starters, "/bin/sh", "-c", 'exec "$@"', "sh", ...command].map(shellQuote).join(" ")
    }`,
  ].join("\n");
}
