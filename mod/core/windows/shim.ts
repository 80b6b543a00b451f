// npm installs a program as a batch file that only starts it. cmd.exe passes no line break and little text, so a
// prompt could not get through one; the program behind it is started instead.
import { win32 } from "node:path";
import which from "which";
import { isBatchFile } from "./command_line.ts";

/** `argv` without the shim it starts with, if it does. `path` is where the shim would look for an interpreter. */
export function withoutShim(argv: [string, ...string[]], path?: string): [string, ...string[]] {
  const [file, ...args] = argv;
  if (Deno.build.os !== "windows" || !isBatchFile(file)) return argv;
  const folder = win32.dirname(file);
  const [program, ...leading] = shimTarget(Deno.readTextFileSync(file), folder) ?? [];
  const found = program && which.sync(program, { path: `${folder};${path ?? ""}`, nothrow: true });
  return found ? [found, ...leading, ...args] : argv;
}

/** What a shim of npm's, or a launcher of ours, runs. Undefined for a batch file that does anything more. */
export function shimTarget(text: string, folder: string): string[] | undefined {
  const command = /(?:title %COMSPEC% & |^(?="%dp0%))(.+) %\*\s*$(?![^])/m.exec(text)?.[1];
  if (!command || /^@SET /im.test(text)) return undefined;
  const known: Record<string, string | undefined> = {
    "%%": "%",
    "%dp0%": folder,
    "%_prog%": /SET "_prog=([^%"]+)"/.exec(text)?.[1],
  };
  const VARIABLE = /%[^%]*%/g;
  if (command.match(VARIABLE)?.some((name) => known[name] === undefined)) return undefined;
  return command.match(/"[^"]*"|\S+/g)!.map((word) =>
    word.replaceAll('"', "").replace(VARIABLE, (name) => known[name]!)
  );
}
