// Following folders that a sandbox writes to.
import { closeSync, constants, existsSync, fstatSync, mkdirSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { coalesced } from "../../core/app/scheduling.ts";

const MAX_BYTES = 1024 * 1024;
const CHUNK_BYTES = 4 * 1024 * 1024;
const PAUSE_MS = 10;
const isLinux = Deno.build.os === "linux";
/** macOS can refuse a link anywhere in a path, but only when it opens a file. */
const O_NOFOLLOW_ANY = 0x2000_0000;
const READ_FLAGS = (isLinux ? constants.O_NOFOLLOW : O_NOFOLLOW_ANY) | constants.O_NONBLOCK;

/** Whether a path from `atUntrusted` is safe to write or remove, and not just to read with the functions here. */
export const CAN_CHANGE_UNTRUSTED: boolean = isLinux;

/** Empty for a link, a pipe, a huge file or a missing one. */
export function readUntrustedBytes(path: string, maxBytes: number): Uint8Array {
  using opened = new DisposableStack();
  try {
    const file = opened.adopt(openSync(path, READ_FLAGS), closeSync);
    const stats = fstatSync(file);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(file) : new Uint8Array();
  } catch {
    return new Uint8Array();
  }
}

/** A file of any size, as far as it reached when it was opened. Each chunk overwrites the last. */
export function* untrustedChunks(path: string): Generator<Uint8Array> {
  using opened = new DisposableStack();
  const file = opened.adopt(openSync(path, READ_FLAGS), closeSync);
  let left = fstatSync(file).size;
  const buffer = new Uint8Array(Math.min(left, CHUNK_BYTES));
  for (let length; left > 0 && (length = readSync(file, buffer)) > 0; left -= length) yield buffer.subarray(0, length);
}

export function readUntrusted(path: string): string {
  return new TextDecoder().decode(readUntrustedBytes(path, MAX_BYTES));
}

export function onChange(
  folders: string[],
  listener: () => void,
  { recursive = false, filter }: { recursive?: boolean; filter: (path: string) => boolean },
): void {
  const watcher = Deno.watchFs(folders, { recursive });
  const call = coalesced(() => Promise.try(listener).catch(() => {}), PAUSE_MS);
  (async () => {
    for await (const { kind, paths } of watcher) if (kind !== "access" && paths.some(filter)) call();
  })().catch(() => {});
}

/** Calls `use` with a path to the file that no link made by the sandbox can redirect. Undefined if anything fails. */
export function atUntrusted<Result>(root: string, name: string, use: (path: string) => Result): Result | undefined {
  using opened = new DisposableStack();
  try {
    if (!isLinux) return use(join(root, name));
    let path = root;
    for (const part of name.split("/")) {
      if (!existsSync(path)) mkdirSync(path);
      path = `/proc/self/fd/${
        opened.adopt(openSync(path, constants.O_DIRECTORY | constants.O_NOFOLLOW), closeSync)
      }/${part}`;
    }
    return use(path);
  } catch {
    return undefined;
  }
}
