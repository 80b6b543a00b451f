// Builds dist/: the bundle and its assets in dist/app, and the launchers beside it.
import { globSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import * as esbuild from "esbuild";
import project from "../deno.json" with { type: "json" };
import { copyGrammars } from "./build/grammars.ts";
import { writeLaunchers } from "./build/launchers.ts";
import { copyNativeFiles } from "./build/native.ts";
import { APP, bundleForDeno, DIST, ROOT } from "./build/target.ts";
import { bundleUi } from "./build/window.ts";
import { bundleYs, withoutYs } from "./build/ys.ts";

const build = { version: project.version, builtAt: Date.now() };
const define = { YARDSORT_VERSION: JSON.stringify(build.version), YARDSORT_BUILT_AT: String(build.builtAt) };
const program = { outdir: APP, splitting: true, define };

await rm(DIST, { recursive: true, force: true });
await Promise.all([
  bundleForDeno({
    entryPoints: ["main.ts", ...globSync("mod/**/*_worker.ts", { cwd: ROOT })],
    entryNames: "[name]",
    plugins: [withoutYs],
    ...program,
  }),
  bundleYs(program),
  cp(`${ROOT}/migrations`, `${APP}/migrations`, { recursive: true }),
  copyGrammars(),
  copyNativeFiles(),
  bundleUi(),
]);
await Deno.writeTextFile(`${APP}/build.json`, JSON.stringify(build));
await writeLaunchers();
await esbuild.stop();
