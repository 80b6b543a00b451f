import { join } from "node:path";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { APP } from "../build/target.ts";
import { succeeds } from "../setup/run.ts";

/** Turns the bundle into one executable, and says whether it could. Deno downloads its compile runtime for this. */
export function compile(output: string, extra: string[], options?: Deno.CommandOptions): Promise<boolean> {
  const icon = Deno.build.os === "windows" ? ["--icon", join(import.meta.dirname!, "icon.ico")] : [];
  const args = [
    ...DENO_FLAGS,
    ...icon,
    "--no-check",
    "--include",
    APP,
    "--output",
    output,
    ...extra,
    join(APP, "main.js"),
  ];
  return succeeds([Deno.execPath(), "compile", ...args], options);
}
