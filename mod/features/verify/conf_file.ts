// The line format that verify.conf, risk.conf and guardrails.conf share. They are read from git's objects, never from disk.
import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import { Failure } from "../../core/errors/mod.ts";
import { listTree, readBlob } from "../../core/git/trees.ts";
import { oneLine } from "../../core/text/mod.ts";

const MAX_BYTES = 64 * 1024;
const LINK_MODE = "120000";

export interface ConfLine {
  number: number;
  text: string;
}

const texts = remembered<string | undefined>(256);

/** A file of a tree or commit, given by its full id. Undefined when there is none. */
export function readConf(app: App, dir: string, tree: string, path: string): Promise<string | undefined> {
  return texts(`${tree} ${path}`, async () => {
    const entry = (await listTree(app, dir, tree, path)).find((each) => each.path === path);
    if (!entry) return undefined;
    if (entry.mode === LINK_MODE) throw new Failure(`Cannot read ${path}: it is a link; make it a file.`);
    const { size, bytes } = await readBlob(app, dir, entry.id);
    if (size > MAX_BYTES) throw new Failure(`Cannot read ${path}: it is over 64 KiB; shorten it.`);
    return new TextDecoder().decode(bytes);
  });
}

export function lineFailure(path: string, { number }: ConfLine, why: string): Failure {
  return new Failure(`Cannot read ${path}, line ${number}: ${why}.`, { reason: "bad-conf" });
}

/** Without blank lines and comments. */
export function confLines(path: string, text: string): ConfLine[] {
  if (text.includes("\0")) throw new Failure(`Cannot read ${path}: it is not UTF-8 text; save it as UTF-8.`);
  const lines = text.split(/\r\n|\r|\n/).map((text, index) => ({ number: index + 1, text: text.trim() }))
    .filter(({ text }) => text && !text.startsWith("#"));
  const garbled = lines.find(({ text }) => text.includes("\ufffd"));
  if (garbled) throw lineFailure(path, garbled, "it is not UTF-8 text; save the file as UTF-8");
  return lines;
}

/** Splits `key: value value`. */
export function keyAndWords(path: string, line: ConfLine, keys: readonly string[]): [string, string[]] {
  const [, key = "", value = ""] = /^([^\s:]+)\s*:(.*)$/s.exec(line.text) ?? [];
  if (!keys.includes(key)) {
    const expected = keys.map((each) => `"${each}:"`).join(", ");
    throw lineFailure(path, line, `"${oneLine(line.text, 40)}" does not start with one of ${expected}`);
  }
  if (!value.trim()) throw lineFailure(path, line, `nothing follows "${key}:"`);
  return [key, value.trim().split(/\s+/)];
}

/** Refuses what would silently match no file. Git itself judges the rest. */
export function pathspecs(path: string, line: ConfLine, words: string[]): string[] {
  const odd = words.find((word) => /^[#"'“‘]|,$|\p{Cf}|\\[\w.]/u.test(word));
  if (!odd) return words;
  const advice = "separate paths with spaces, and use no quotes, commas, backslashes, invisible characters or comments";
  throw lineFailure(path, line, `${oneLine(odd, 40)} is not a path; ${advice}`);
}
