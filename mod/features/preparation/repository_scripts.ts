// Reads the scripts that a repository keeps for Conductor or Superset.
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { isInside, readText, realPath } from "../../core/files/mod.ts";
import { argumentText, describeIssue } from "../../core/rpc/schemas.ts";
import { oneLine } from "../../core/text/mod.ts";

export type ScriptName = "setup" | "run" | "teardown";

export interface RepositoryScripts {
  file: string;
  scripts: Record<ScriptName, string>;
  /** What the person approves: the commands, then each script file that they name. */
  content: string;
}

export interface Checkouts {
  workspace: string;
  main: string;
}

const MAX_FILE_BYTES = 128 * 1024;

/** A list stops at its first failing command. */
const script = z.union([argumentText, argumentText.array()], "must be a command, or a list of commands").nullish()
  .transform((value) => [value ?? []].flat().map((line) => line.trim()).filter(Boolean).join(" &&\n"));

const FORMATS: Record<string, z.ZodType<RepositoryScripts["scripts"]>> = {
  "conductor.json": z.object({ scripts: z.object({ setup: script, run: script, archive: script }).prefault({}) })
    .transform(({ scripts: { setup, run, archive } }) => ({ setup, run, teardown: archive })),
  ".superset/config.json": z.object({ setup: script, run: script, teardown: script }),
};

/** The workspace's own file comes first; the main checkout's may be one that is not committed. */
export function readRepositoryScripts(checkouts: Checkouts): RepositoryScripts | undefined {
  for (const folder of new Set([checkouts.workspace, checkouts.main])) {
    for (const [file, schema] of Object.entries(FORMATS)) {
      const scripts = parse(folder, file, schema);
      if (scripts && Object.values(scripts).some(Boolean)) {
        return { file, scripts, content: describe(scripts, checkouts) };
      }
    }
  }
}

function parse<Value>(folder: string, file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    const text = readInside(folder, join(folder, file));
    if (!text?.trim()) return undefined;
    const { data, error } = schema.safeParse(JSON.parse(text), { reportInput: true });
    if (error) throw new Error(describeIssue(error.issues[0]!));
    return data;
  } catch (cause) {
    const what = cause instanceof SyntaxError ? "is not valid JSON" : "cannot be read";
    throw new Failure(`${file} ${what}: ${oneLine(messageOf(cause))}`, { cause });
  }
}

function readInside(folder: string, path: string): string | undefined {
  const info = fileAt(path);
  if (!info) return undefined;
  if (!isInside(realPath(folder), realPath(path))) throw new Failure(`"${path}" is a link out of the checkout`);
  if (info.size > MAX_FILE_BYTES) throw new Failure(`"${path}" is over 128 KiB`);
  const text = readText(path, MAX_FILE_BYTES);
  if (text.includes("\0")) throw new Failure(`"${path}" is not UTF-8 text`);
  return text;
}

function fileAt(path: string): { size: number; mode: number } | undefined {
  try {
    const info = statSync(path);
    return info.isFile() ? info : undefined;
  } catch {
    return undefined;
  }
}

function describe(scripts: RepositoryScripts["scripts"], checkouts: Checkouts): string {
  const parts = Object.entries(scripts).filter(([, text]) => text);
  const words = new Set(Object.values(scripts).join("\n").replace(/["']/g, "").split(/[\s;&|()<>]+/));
  for (const word of words) {
    const text = namedScript(word, checkouts);
    if (text !== undefined) parts.push([word, text]);
  }
  // Indented, so that no text can pass itself off as another part.
  return parts.map(([name, text]) => `${name}:\n${text.trimEnd().replace(/^/gm, "  ")}`).join("\n\n");
}

/** Most such commands only call a script in the repository, so that is what the person needs to read. */
function namedScript(word: string, checkouts: Checkouts): string | undefined {
  const [, variable, rest = word] = /^\$\{?(?:CONDUCTOR|SUPERSET)_(ROOT|WORKSPACE)_PATH\}?\/(.*)/.exec(word) ?? [];
  const folder = variable === "ROOT" ? checkouts.main : checkouts.workspace;
  const path = resolve(folder, rest);
  const info = fileAt(path);
  // Installed programs appear only after setup, which must not undo its own approval.
  if (!info || !isInside(folder, path) || /(^|\/)(node_modules|\.?venv)\//.test(rest)) return undefined;
  if (/\.(sh|bash|zsh|ps1)$/.test(rest)) return readInside(folder, path);
  // Windows has no such mode, and there bash runs any file that starts with #!.
  const isExecutable = Deno.build.os === "windows" || (info.mode & 0o100) !== 0;
  if (!isExecutable || info.size > MAX_FILE_BYTES) return undefined;
  return readText(path, MAX_FILE_BYTES).startsWith("#!") ? readInside(folder, path) : undefined;
}
