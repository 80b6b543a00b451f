/** Identifies one build of the program. The later `builtAt` is the newer build. */
export interface Build {
  version: string;
  builtAt: number;
}

// Replaced by the bundler; undefined when a test imports the source.
declare const YARDSORT_VERSION: string;
declare const YARDSORT_BUILT_AT: number;

const isBundled = typeof YARDSORT_VERSION !== "undefined";

export const BUILD: Build = isBundled
  ? { version: YARDSORT_VERSION, builtAt: YARDSORT_BUILT_AT }
  : { version: "source", builtAt: 0 };

/** A file of the bundle, such as `ui/index.html`. Source that runs unbundled uses the last build's. */
export function assetUrl(name: string): URL {
  return new URL(isBundled ? `./${name}` : `../../../dist/app/${name}`, import.meta.url);
}
