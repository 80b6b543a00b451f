// What the `ys` commands of every format share. It needs no daemon and no profile.
import type { Cli } from "../cli/mod.ts";
import { Failure } from "../errors/mod.ts";
import { counted } from "../text/mod.ts";
import { readDocumentFile } from "./file.ts";
import { type Input, type Problem, problemLines, type Reading } from "./types.ts";

/** The text of a `<file|->` argument, and what to call it in a problem. */
export async function documentArgument(cli: Cli, file: string): Promise<{ text: string; label: string }> {
  if (file === "-") return { text: await cli.text(file), label: "<stdin>" };
  return { text: await readDocumentFile(file), label: file };
}

/** Prints one `file:line:column: message` per problem, and returns the exit code. */
export async function validateFile(cli: Cli, file: string, read: (text: string) => Reading<unknown>): Promise<number> {
  const { text, label } = await documentArgument(cli, file);
  const { id, problems } = read(text);
  const valid = problems.length === 0;
  cli.show({ valid, id, problems }, () => valid ? `${label}: "${id}" is valid` : problemLines(label, problems));
  return valid ? 0 : 1;
}

/** Prints a file's text, or what was read from it as JSON, and its problems on standard error. */
export function showFile(
  cli: Cli,
  { id, text, path, problems }: { id: string; text: string; path: string | null; problems: Problem[] },
  value: unknown,
): void {
  cli.show(value ?? { id, problems }, () => text.replace(/\r?\n$/, ""));
  if (problems.length > 0) cli.warn(problemLines(path!, problems));
}

/** Why a listed file cannot be used, if it cannot. */
export function troubleWith(
  { clashesWith, needsUpdate, problems }: { clashesWith: string | null; needsUpdate: boolean; problems: Problem[] },
): string | undefined {
  if (clashesWith) return `clashes with ${clashesWith}`;
  if (needsUpdate) return "needs a newer Yardsort";
  if (problems.length > 0) return counted(problems.length, "problem");
}

/** A `*` marks those that are required. */
export function inputNames({ inputs }: { inputs: Input[] }): string | null {
  return inputs.map(({ id, required }) => required ? `${id}*` : id).join(", ") || null;
}

/** Reads repeated `--input id=value` flags. */
export function inputFlags(flags: string[] = []): Record<string, string> {
  return Object.fromEntries(flags.map((flag) => {
    const at = flag.indexOf("=");
    if (at < 1) throw new Failure(`Write --input as id=value, not "${flag}".`, { code: "usage" });
    return [flag.slice(0, at), flag.slice(at + 1)];
  }));
}
