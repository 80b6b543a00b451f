import { join, resolve } from "node:path";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";

export const IS_WINDOWS = Deno.build.os === "windows";
export const ROOT = resolve(import.meta.dirname!, "../..");
const DIST = join(ROOT, "dist");
export const PINNED = join(ROOT, ".tools", "bin");
const ARTIFACTS = join(ROOT, ".artifacts");

/** `TEST_EXECUTABLE` names a compiled executable to test instead of the launchers. */
const compiled = Deno.env.get("TEST_EXECUTABLE");
/** On Windows a launcher is a batch file, which cannot be given every argument. */
const direct = compiled
  ? [resolve(compiled)]
  : IS_WINDOWS && [Deno.execPath(), "run", ...DENO_FLAGS, join(DIST, "app", "main.js")];
export const YARDSORT = direct || [join(DIST, "yardsort")];
export const YS = direct ? [...direct, "--ys"] : [join(DIST, "ys")];

/** Shared by every test, so that a throwaway home does not mean compiling everything again. */
export const DENO_CACHE = join(ARTIFACTS, "deno-cache");

/** Where to save a screenshot or another file for a person to look at. */
export function artifactPath(name: string): string {
  const path = join(ARTIFACTS, name);
  Deno.mkdirSync(join(path, ".."), { recursive: true });
  return path;
}
