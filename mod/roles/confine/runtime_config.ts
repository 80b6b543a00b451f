import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import which from "which";
import { realPath } from "../../core/files/mod.ts";
import { assetUrl } from "../../core/process/build.ts";
import { nativeFolder } from "../../core/process/native.ts";
import { RELAY_HOST } from "../../core/socket/relay.ts";
import type { Plan } from "../../features/sandbox/contract.ts";
import { localPorts } from "./inside.ts";

/** The library opens these to every sandbox, and programs outside use them too. */
const SHARED = ["/tmp/claude", "/private/tmp/claude"];

const literal = (paths: string[]) => paths.map((path) => ({ path: realPath(path), literal: true as const }));

/** All that a sandbox may write to. On Linux the agent's and git's folders are private stand-ins by now. */
export function writablePaths({ writable, shadows, copies, checkout }: Plan, folder: string): string[] {
  const own = Deno.build.os === "linux"
    ? [...[...shadows, ...copies].map(({ path }) => path), ...checkout ? [checkout.commonDir] : []]
    : shadows.flatMap(({ path, kept }) => kept.map((name) => join(path, name)));
  return [...writable, ...own, join(folder, "tmp"), join(folder, "spool")].map((path) => realPath(path));
}

export async function runtimeConfig(plan: Plan, folder: string, relay?: string): Promise<SandboxRuntimeConfig> {
  const isLinux = Deno.build.os === "linux";
  const missing = isLinux ? ["bwrap", "socat", "setsid"].filter((name) => !which.sync(name, { nothrow: true })) : [];
  if (missing.length > 0) {
    throw new Error(`${missing.join(" and ")} cannot be found; install the packages bubblewrap, socat and util-linux`);
  }
  const filter = isLinux ? [join(await nativeFolder(plan.profile, "sandbox"), "apply-seccomp")] : [];
  // Without it the library would carry on, with every Unix socket in reach.
  if (!filter.every(existsSync)) throw new Error(`"${filter}" is missing; remove its folder and try again`);
  const ports = localPorts(plan);
  const program = [Deno.execPath(), ...Deno.build.standalone ? [] : [fileURLToPath(assetUrl(""))]];
  return {
    network: {
      allowedDomains: [...plan.hosts, ...ports.map((port) => `127.0.0.1:${port}`), ...relay ? [RELAY_HOST] : []],
      deniedDomains: [],
      allowLocalPorts: ports,
      mitmProxy: relay ? { socketPath: relay, domains: [RELAY_HOST] } : undefined,
    },
    filesystem: {
      denyRead: literal(plan.hidden),
      allowRead: literal([...plan.readable, ...filter, ...program, join(folder, "bin"), join(folder, "empty")]),
      allowWrite: literal(writablePaths(plan, folder)),
      denyWrite: literal([...plan.protected, ...SHARED]),
    },
    allowPty: true,
    seccomp: { applyPath: filter[0] },
    // It searches the current folder for files to protect, and that folder is empty.
    ripgrep: { command: "true" },
  };
}
