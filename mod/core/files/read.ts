// Reads files that others write. A pipe, a device or a huge file can neither hold the thread nor fill the memory.
import { Failure, messageOf } from "../errors/mod.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;
/** Files under /proc give their size as zero. */
const LEAST_ROOM = 4096;

/** At most the first `maxBytes` of an ordinary file, or of one that a link leads to. */
export function readStart(path: string, maxBytes: number): Uint8Array {
  // Not an import, which would slow the start of `ys`.
  const { closeSync, constants, openSync, readSync } = process.getBuiltinModule("node:fs");
  using opened = new DisposableStack();
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) throw new Error("it is not a file");
    // A pipe may have taken its place since.
    const file = opened.adopt(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), closeSync);
    let bytes = new Uint8Array(Math.min(Math.max(size + 1, LEAST_ROOM), maxBytes));
    let filled = 0;
    for (let count; filled < maxBytes && (count = readSync(file, bytes.subarray(filled)));) {
      filled += count;
      if (filled === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(Math.min(2 * filled, maxBytes)));
    }
    return bytes.subarray(0, filled);
  } catch (cause) {
    const why = cause instanceof Deno.errors.NotFound ? "there is no such file" : messageOf(cause);
    throw new Failure(`Cannot read "${path}": ${why}.`, { cause });
  }
}

export function readBytes(path: string, maxBytes = MAX_FILE_BYTES): Uint8Array {
  const bytes = readStart(path, maxBytes + 1);
  if (bytes.length <= maxBytes) return bytes;
  const limit = maxBytes >> 20 ? `${maxBytes >> 20} MiB` : `${maxBytes >> 10} KiB`;
  throw new Failure(`Cannot read "${path}": it is over ${limit}; shorten it.`, { reason: "too-large" });
}

export function readText(path: string, maxBytes?: number): string {
  return new TextDecoder().decode(readBytes(path, maxBytes));
}

/** Empty where there is no file to read. One that is too large is still refused, since it does say something. */
export function readOrEmpty(path: string, maxBytes?: number): string {
  try {
    return readText(path, maxBytes);
  } catch (error) {
    if ((error as Failure).reason === "too-large") throw error;
    return "";
  }
}
