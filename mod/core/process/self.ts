import { fileURLToPath } from "node:url";
import { assetUrl } from "./build.ts";
import { DENO_FLAGS } from "./deno_flags.ts";

export type Role = "window" | "daemon" | "keeper" | "ys" | "hook" | "confine";

/** The argument list that runs this program in another role, as one executable or as Deno with the bundle. */
export function selfCommand(role: Role, args: string[] = []): [string, ...string[]] {
  const program = Deno.build.standalone ? [] : ["run", ...DENO_FLAGS, fileURLToPath(assetUrl("main.js"))];
  // Once a package manager has replaced the executable, Linux adds this to its path.
  const executable = Deno.execPath().replace(/ \(deleted\)$/, "");
  return [executable, ...program, ...(role === "window" ? [] : [`--${role}`]), ...args];
}
