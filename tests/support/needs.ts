import { delimiter } from "node:path";
import which from "which";
import { IS_WINDOWS, PINNED } from "./paths.ts";

/** A program's path: the pinned one if there is one, otherwise the first on PATH. */
export function findProgram(name: string): string | undefined {
  return which.sync(name, { path: PINNED + delimiter + Deno.env.get("PATH"), nothrow: true }) ?? undefined;
}

interface Condition {
  what: string;
  met: boolean;
  /** It names a system, which nobody can install. */
  isSystem?: true;
}

/** A program's name, or any other condition. */
export type Need = string | Condition;

export const LINUX: Condition = { what: "Linux", met: Deno.build.os === "linux", isSystem: true };
export const WINDOWS: Condition = { what: "Windows", met: IS_WINDOWS, isSystem: true };
/** Shell scripts, signals, file modes, links or a terminal of the person's own. */
export const POSIX: Condition = { what: "POSIX", met: !IS_WINDOWS, isSystem: true };

/** Only on Linux does the test command install everything. */
const MAY_SKIP = !Deno.env.get("CI") || !LINUX.met;

/**
 * `Deno.test` for a test that cannot run everywhere. A test for another system is left out. Where anything else is
 * missing the test is skipped, or fails if `CI` is set on Linux.
 *
 * ```ts
 * needs("vim").test("vim survives a restart", async () => {});
 * ```
 */
export function needs(...wanted: (Need | Need[])[]): { test(name: string, fn: Deno.TestDefinition["fn"]): void } {
  const unmet = wanted.flat()
    .map((need): Condition => typeof need === "string" ? { what: need, met: !!findProgram(need) } : need)
    .filter((need) => !need.met);
  if (unmet.some((need) => need.isSystem)) return { test() {} };
  const missing = unmet.map((need) => need.what).join(", ");
  function refuse(): never {
    throw new Error(`This test needs ${missing}, and may not be skipped while CI is set.`);
  }
  return {
    test(name, fn) {
      if (!missing) Deno.test(name, fn);
      else Deno.test({ name: `${name} (needs ${missing})`, ignore: MAY_SKIP, fn: refuse });
    },
  };
}
