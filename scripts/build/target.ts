import { mkdir, writeFile } from "node:fs/promises";
import { builtinModules } from "node:module";
import { dirname, join, resolve } from "node:path";
import * as esbuild from "esbuild";

export const ROOT = resolve(import.meta.dirname!, "../..");
export const DIST = join(ROOT, "dist");
export const APP = join(DIST, "app");

/** Loads `node:module` only when a bundled CommonJS package first asks for a built-in. */
const REQUIRE_SHIM = "const require = (name) => process.getBuiltinModule(name);";

/** Outside a package, Deno knows a built-in only by its `node:` name. */
const BUILTIN_NAMES = Object.fromEntries(
  builtinModules.filter((name) => !name.includes(":")).map((name) => [name, `node:${name}`]),
);

/** zod's other languages are a fifth of what the daemon would load. */
const zodInEnglish: esbuild.Plugin = {
  name: "zod-in-english",
  setup: (build) =>
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

export async function bundleForDeno(options: esbuild.BuildOptions): Promise<void> {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    alias: BUILTIN_NAMES,
    target: "esnext",
    // Names stay, so that a stack trace in the log can be read.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    banner: { js: REQUIRE_SHIM },
    logLevel: "warning",
    ...options,
    plugins: [zodInEnglish, ...options.plugins ?? []],
    write: false,
  });
  for (const { path, text } of outputFiles) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, hideLazyImports(text));
  }
}

/** At start-up Deno reads every file that an `import()` names literally, needed or not. It cannot follow a call. */
function hideLazyImports(code: string): string {
  return code.replaceAll(/\bimport\(\s*("\.\/[\w-]+\.js")\s*\)/g, "import(String($1))");
}
