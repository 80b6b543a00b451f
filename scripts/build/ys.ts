// `ys` has a bundle of its own, because the many small chunks it would share with the daemon are slow to load.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { APP, bundleForDeno, ROOT } from "./target.ts";

const ENTRY = join(ROOT, "mod/roles/cli/mod.ts");

/** Points main.ts at that bundle. */
export const withoutYs: Plugin = {
  name: "without-ys",
  setup: (build) => build.onResolve({ filter: /roles\/cli\/mod\.ts$/ }, () => ({ path: "./ys.js", external: true })),
};

/** esbuild makes a chunk for each set of importers. With all of them importing the entry, what it needs is one chunk. */
const oneSharedChunk: Plugin = {
  name: "one-shared-chunk",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
      if (kind === "dynamic-import") return { path: join(resolveDir, path), namespace: "lazy" };
    });
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import ${JSON.stringify(ENTRY)}; export * from ${JSON.stringify(path)};`,
      resolveDir: ROOT,
    }));
  },
};

export async function bundleYs(options: BuildOptions): Promise<void> {
  await bundleForDeno({
    ...options,
    entryPoints: { ys: ENTRY },
    chunkNames: "ys-[name]-[hash]",
    // It prints no stack traces, so it needs no names.
    minify: true,
    plugins: [oneSharedChunk],
  });
  const ys: typeof import("../../mod/roles/cli/mod.ts") = await import(pathToFileURL(join(APP, "ys.js")).href);
  await ys.writeSummaries();
}
