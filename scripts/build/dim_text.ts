import type { Plugin } from "esbuild";

/** Keeps the default colour above a contrast of 4.5 in the light theme, and still plainly fainter than other text. */
const DIM_OPACITY = 0.65;

/** Where each bundle fades dim text: four times in the DOM renderer, and once in WebGL's. */
const FADES: Record<string, number> = { xterm: 4, "addon-webgl": 1 };
const FADE = /(\.multiplyOpacity\((?:[\w.]+|\w+\.opaque\([\w.]+\)),)(?:\.5|gn)\)/g;

/** xterm.js draws dim text at half opacity, after it has checked the contrast, and has no option for that. */
export const legibleDimText: Plugin = {
  name: "legible-dim-text",
  setup: (build) =>
    build.onLoad({ filter: /@xterm[\\/](xterm|addon-webgl)[\\/]lib[\\/][\w-]+\.mjs$/ }, async ({ path }) => {
      const code = await Deno.readTextFile(path);
      const [, name] = /([\w-]+)\.mjs$/.exec(path)!;
      if (code.match(FADE)?.length !== FADES[name!]) throw new Error(`Cannot find where ${name} fades dim text.`);
      return { contents: code.replace(FADE, `$1${DIM_OPACITY})`) };
    }),
};
