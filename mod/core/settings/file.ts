import { dirname, resolve } from "node:path";
import { readBytes, realPath } from "../files/mod.ts";

const MAX_LINKS = 16;
const SAVE_MS = { longest: 250, look: 5 };

/** The file that `path` leads to, even when a link's target does not exist yet. */
export function linkTarget(path: string): string {
  for (let hops = 0; hops < MAX_LINKS; hops++) {
    try {
      path = resolve(realPath(dirname(path)), Deno.readLinkSync(path));
    } catch {
      break;
    }
  }
  return path;
}

export function statIfPresent(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** Many editors empty a file before they write it, so one that has only just become empty gets a moment to be filled. */
export function readSaved(path: string, maxBytes: number): Uint8Array {
  for (let waited = 0;; waited += SAVE_MS.look) {
    const bytes = readBytes(path, maxBytes);
    if (bytes.length > 0) return bytes;
    const ageMs = Date.now() - Deno.statSync(path).mtime!.getTime();
    if (Math.max(ageMs, waited) >= SAVE_MS.longest) return readBytes(path, maxBytes);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SAVE_MS.look);
  }
}

/** Replaces a file in one step, keeping its mode, and any link that leads to it. */
export function replaceFile(path: string, text: string): void {
  const target = linkTarget(path);
  Deno.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  const mode = statIfPresent(target)?.mode;
  const partial = Deno.makeTempFileSync({ dir: dirname(target), prefix: ".settings-" });
  try {
    Deno.writeTextFileSync(partial, text);
    {
      using file = Deno.openSync(partial, { write: true });
      file.syncSync();
    }
    if (mode && Deno.build.os !== "windows") Deno.chmodSync(partial, mode & 0o777);
    Deno.renameSync(partial, target);
  } catch (error) {
    Deno.removeSync(partial);
    throw error;
  }
}
