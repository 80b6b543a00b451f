import { basename, join } from "node:path";
import * as esbuild from "esbuild";
import { legibleDimText } from "./dim_text.ts";
import { oneSharedChunk } from "./shared_chunk.ts";
import { APP, ROOT } from "./target.ts";

/** What nearly every window runs before it is usable. */
const NEEDED_AT_ONCE = /ui[\\/](main|terminal[\\/]terminal)\.ts$/;

/** Bundles the UI into one flat folder. Whatever is imported dynamically becomes a chunk that loads on demand. */
export async function bundleUi(): Promise<void> {
  const outdir = join(APP, "ui");
  const { metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ["ui/main.ts", "ui/page.css", "ui/icon.svg"],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    target: ["es2023", "safari17"],
    minify: true,
    loader: { ".svg": "copy", ".woff2": "file" },
    plugins: [oneSharedChunk(join(ROOT, "ui/main.ts")), legibleDimText],
    metafile: true,
    logLevel: "warning",
  });
  const page = await Deno.readTextFile(join(ROOT, "ui/index.html"));
  await Deno.writeTextFile(join(outdir, "index.html"), page.replace("</head>", `${preloads(metafile)}</head>`));
}

/** The page would otherwise learn of each chunk only on reading the one before. */
function preloads({ outputs }: esbuild.Metafile): string {
  const paths = Object.entries(outputs)
    .filter(([, { entryPoint = "" }]) => NEEDED_AT_ONCE.test(entryPoint))
    .flatMap((
      [path, { imports }],
    ) => [path, ...imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path)]);
  return [...new Set(paths)].map((path) => `<link rel="modulepreload" href="${basename(path)}">`).join("");
}
