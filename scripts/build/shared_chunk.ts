import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";

/**
 * esbuild makes a chunk for each set of importers, which cuts what starts a program into dozens of files.
 * Once everything loaded on demand imports `entry` too, all that `entry` needs is one chunk.
 */
export function oneSharedChunk(entry: string): Plugin {
  return {
    name: "one-shared-chunk",
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
        if (kind === "dynamic-import") return { path: join(resolveDir, path), namespace: "lazy" };
      });
      build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: `import ${JSON.stringify(entry)}; export * from ${JSON.stringify(path)};`,
        resolveDir: dirname(entry),
      }));
    },
  };
}
