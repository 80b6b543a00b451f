import { dirname, join } from "node:path";
import { Failure } from "../../core/errors/mod.ts";
import { isInside, realPath } from "../../core/files/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { UNAVAILABLE } from "./check_script.ts";
import type { CheckResult, Verification } from "./contract.ts";
import { BASELINE } from "./verify_conf.ts";

function lineOf({ name, result, exit }: CheckResult): string {
  if (result === "pass" || result === "budget") return `pass: ${name}\n`;
  return `${exit === UNAVAILABLE ? "unavailable" : "fail"}: ${name}\n`;
}

export async function writeBaseline(workspace: Workspace, { checks, groups }: Verification): Promise<string> {
  if (groups || checks.some(({ result }) => ["waiting", "running", "cancelled"].includes(result))) {
    throw new Failure("Cannot write the baseline: not every check has run.");
  }
  const file = join(workspace.path, BASELINE);
  if (!isInside(realPath(workspace.path), realPath(dirname(file)))) {
    throw new Failure(`Cannot write ${BASELINE}: its folder is a link out of the workspace.`);
  }
  await Deno.mkdir(dirname(file), { recursive: true });
  // Replaced, not written through, in case it is a link.
  await Deno.remove(file).catch(() => {});
  await Deno.writeTextFile(file, checks.map(lineOf).join(""), { createNew: true });
  return BASELINE;
}
