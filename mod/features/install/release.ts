import { dirname, join } from "node:path";
import { Failure } from "../../core/errors/mod.ts";
import { DENO_FLAGS } from "../../core/process/deno_flags.ts";

/** `release.json`, at the top of a folder that holds everything Yardsort needs to run. */
export interface Release {
  version: string;
  builtAt: number;
  /** One executable, or Deno beside the bundle. */
  form: "executable" | "portable";
  /** The newest database it can open. */
  schema: number;
}

/** Under a prefix, each release has a folder in here named `<builtAt>-<version>`, so a new one replaces no file in use. */
export const RELEASES = join("lib", "yardsort", "releases");
export const TARGET = `${Deno.build.os}-${Deno.build.arch}`;
export const EXE = Deno.build.os === "windows" ? ".exe" : "";

export async function readRelease(folder: string): Promise<Release> {
  const text = await Deno.readTextFile(join(folder, "release.json")).catch(() => {
    throw new Failure("This copy of Yardsort is not a release; from a checkout, run `deno task install` first.");
  });
  return JSON.parse(text);
}

/** The folder of the release that is running. */
export function ownFolder(): string {
  return dirname(Deno.execPath());
}

/** The argument list that runs the release in `folder`. */
export function programOf(folder: string, { form }: Pick<Release, "form">): [string, ...string[]] {
  if (form === "executable") return [join(folder, `yardsort${EXE}`)];
  return [join(folder, `deno${EXE}`), "run", ...DENO_FLAGS, join(folder, "app", "main.js")];
}

export function describeForm({ form }: Pick<Release, "form">): string {
  return form === "executable" ? "single executable" : "portable (Deno and the bundle)";
}
