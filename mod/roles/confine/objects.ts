// A writer puts git objects and LFS files in stores of its own, and only reads the repository's. Each new one is
// checked and carried out, so it can neither delete nor falsify one that other work relies on.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inflateSync } from "node:zlib";
import type { Checkout } from "../../features/sandbox/contract.ts";
import { standIns } from "./git_paths.ts";
import { atUntrusted, CAN_CHANGE_UNTRUSTED, onChange, readUntrustedBytes, untrustedChunks } from "./untrusted.ts";

/** Git puts a file of over 512 MiB in a pack, never in a loose object. */
const MAX_BYTES = 520 * 1024 * 1024;
const FAN_OUT = /^[\da-f]{2}$/;
const LOOSE = /^[\da-f]{38}([\da-f]{24})?$/;
const LARGE = /^[\da-f]{64}$/;

/** Carries objects out as they appear. The function it returns catches up at once. */
export function mirrorObjects({ gitDir, commonDir }: Checkout, folder: string): () => void {
  const { objects, lfs } = standIns(folder);
  const carried = new Set<string>();
  const carry = (root: string, name: string, copy: (source: string) => boolean): void => {
    if (!carried.has(name) && atUntrusted(root, name, copy)) carried.add(name);
  };
  function carryAll(): void {
    for (const name of entries(lfs, "objects/", [FAN_OUT, FAN_OUT, LARGE])) {
      carry(lfs, name, (source) => carryLarge(source, join(commonDir, "lfs"), name.slice(-64)));
    }
    for (const name of entries(objects, "", [FAN_OUT, LOOSE])) {
      carry(objects, name, (source) => {
        carryLoose(source, join(commonDir, "objects", name), name.replace("/", ""));
        if (CAN_CHANGE_UNTRUSTED) rmSync(source);
        return !CAN_CHANGE_UNTRUSTED;
      });
    }
  }
  onChange([objects, lfs], carryAll, { recursive: true, filter: (path) => /\/[\da-f]{38,64}$/.test(path) });
  // The index and HEAD are shared, so what they name must follow at once.
  onChange([gitDir], carryAll, { filter: (path) => !path.endsWith(".lock") });
  return carryAll;
}

/** The paths below `prefix` whose parts match, a pattern for each level. */
function entries(root: string, prefix: string, [pattern, ...deeper]: RegExp[]): string[] {
  const names = atUntrusted(root, `${prefix}.`, (path) => readdirSync(path)) ?? [];
  return names.filter((name) => pattern!.test(name))
    .flatMap((name) => deeper.length > 0 ? entries(root, `${prefix}${name}/`, deeper) : prefix + name);
}

function carryLoose(source: string, target: string, id: string): void {
  // A fresh time keeps an old, unreachable object from being pruned now that it is wanted again.
  if (existsSync(target)) return utimesSync(target, new Date(), new Date());
  const bytes = readUntrustedBytes(source, MAX_BYTES);
  const content = inflateSync(bytes, { maxOutputLength: MAX_BYTES });
  if (createHash(id.length === 40 ? "sha1" : "sha256").update(content).digest("hex") !== id) return;
  const partial = join(dirname(target), `tmp_obj_${crypto.randomUUID()}`);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(partial, bytes, { mode: 0o444 });
  renameSync(partial, target);
}

/** The source stays, since git-lfs may be reading it. False if it is not yet, or not at all, what its name says. */
function carryLarge(source: string, store: string, id: string): boolean {
  const target = join(store, "objects", id.slice(0, 2), id.slice(2, 4), id);
  if (existsSync(target)) return true;
  const partial = join(store, "tmp", crypto.randomUUID());
  mkdirSync(dirname(partial), { recursive: true });
  try {
    const hash = createHash("sha256");
    for (const chunk of untrustedChunks(source)) {
      hash.update(chunk);
      writeFileSync(partial, chunk, { flag: "a" });
    }
    if (hash.digest("hex") !== id) return false;
    mkdirSync(dirname(target), { recursive: true });
    renameSync(partial, target);
    return true;
  } finally {
    rmSync(partial, { force: true });
  }
}
