import assert from "node:assert/strict";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import type { App } from "./app.ts";
import { ROOT } from "./paths.ts";

export type Patch = [pattern: RegExp, replacement: string];

/** Makes the build this many milliseconds newer. */
export function builtLater(ms: number): Patch {
  return [/(version:\s*"[^"]+",\s*builtAt:\s*)/, `$1 ${ms}+`];
}

/** Copies the build with changes to its code, each of which must apply. Returns the command that runs the copy. */
export async function patchedBuild(app: App, ...patches: Patch[]): Promise<string[]> {
  const folder = await Deno.makeTempDir({ dir: app.root });
  await cp(join(ROOT, "dist/app"), folder, { recursive: true });
  const unused = new Set(patches);
  for (const { name } of Deno.readDirSync(folder).filter(({ name }) => name.endsWith(".js"))) {
    const code = await Deno.readTextFile(join(folder, name));
    const applying = patches.filter(([pattern]) => pattern.test(code));
    for (const patch of applying) unused.delete(patch);
    if (!applying.length) continue;
    await Deno.writeTextFile(join(folder, name), applying.reduce((text, patch) => text.replace(...patch), code));
  }
  assert.deepEqual([...unused], []);
  return [Deno.execPath(), "run", ...DENO_FLAGS, join(folder, "main.js")];
}
