// `ys` has a bundle of its own, because the many small chunks it would share with the daemon are slow to load.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { compileEagerly } from "./eager.ts";
import { oneSharedChunk } from "./shared_chunk.ts";
import { APP, bundleForDeno, ROOT } from "./target.ts";

const ENTRY = join(ROOT, "mod/roles/cli/mod.ts");

/** Points main.ts at that bundle. */
export const withoutYs: Plugin = {
  name: "without-ys",
  setup: (build) => build.onResolve({ filter: /roles\/cli\/mod\.ts$/ }, () => ({ path: "./ys.js", external: true })),
};

export async function bundleYs(options: BuildOptions): Promise<void> {
  await bundleForDeno({
    ...options,
    entryPoints: { ys: ENTRY },
    chunkNames: "ys-[name]-[hash]",
    // It prints no stack traces, so it needs no names.
    minify: true,
    plugins: [oneSharedChunk(ENTRY)],
  });
  const entry = join(APP, "ys.js");
  const [sharedChunk] = /ys-chunk-\w+\.js/.exec(await Deno.readTextFile(entry))!;
  await compileEagerly(join(APP, sharedChunk));
  const ys: typeof import("../../mod/roles/cli/mod.ts") = await import(pathToFileURL(entry).href);
  await ys.writeOverviews();
}
