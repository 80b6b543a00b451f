import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Failure } from "../errors/mod.ts";
import { expandHome } from "../profile/mod.ts";

export { expandHome };
export { readBytes, readOrEmpty, readStart, readText } from "./read.ts";

/** A path given by a client, which has a current folder of its own that the daemon cannot know. */
export function givenPath(path: string): string {
  const expanded = expandHome(path);
  if (isAbsolute(expanded)) return resolve(expanded);
  throw new Failure(`"${path}" is not a full path; start it with / or ~.`, { code: "usage" });
}

/** Whether `path` is `folder` or under it, going by their names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** What is at a path, without following a link; undefined if nothing is. */
export function entryAt(...path: string[]): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(join(...path));
  } catch {
    return undefined;
  }
}

/** Undefined for a folder that cannot be read. */
export function entriesOf(folder: string): Deno.DirEntry[] | undefined {
  try {
    return [...Deno.readDirSync(folder)];
  } catch {
    return undefined;
  }
}

/** The item whose folder is the deepest one holding `path`. */
export function deepestHolder<Item extends { path: string }>(items: Item[], path: string): Item | undefined {
  const real = realPath(path);
  return items.filter((item) => isInside(item.path, real)).sort((a, b) => b.path.length - a.path.length)[0];
}
