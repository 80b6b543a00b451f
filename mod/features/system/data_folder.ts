// Checks and repairs of the data folder. They need no daemon, because they are wanted most when it cannot start.
import { existsSync, statfsSync } from "node:fs";
import { messageOf } from "../../core/errors/mod.ts";
import { entriesOf } from "../../core/files/mod.ts";
import { dataPath, type Profile } from "../../core/profile/mod.ts";
import type { Check } from "./contract.ts";

/** The folder may be one the person chose, with files of their own, which are left alone. */
const OURS = /^((yardsort|usage|search)\.db|(daemon|keeper)\.log|(environment\.json|run|spool|mcp)$)/;
const FULL_MB = 5;
const LOW_MB = 200;
/** No copy that is still being written is this old. */
const STALE_MS = 60 * 60_000;

interface Entry {
  path: string;
  info: Deno.FileInfo;
}

/** Each is yielded before it is looked into, so that a repair can open it first. */
function* entries(profile: Profile): Generator<Entry> {
  yield { path: profile.dataDir, info: Deno.statSync(profile.dataDir) };
  for (const folder of [[], ["run"]]) {
    for (const { name, isSymlink } of entriesOf(dataPath(profile, ...folder)) ?? []) {
      const path = dataPath(profile, ...folder, name);
      if (!isSymlink && (folder.length > 0 || OURS.test(name)) && existsSync(path)) {
        yield { path, info: Deno.statSync(path) };
      }
    }
  }
}

const rightMode = ({ info }: Entry): number => info.isDirectory ? 0o700 : 0o600;
const isOpen = ({ info }: Entry): boolean => Deno.build.os !== "windows" && (info.mode! & 0o077) !== 0;
const isShut = (entry: Entry): boolean =>
  Deno.build.os !== "windows" && (entry.info.mode! & rightMode(entry)) !== rightMode(entry);
const isStale = ({ path, info }: Entry): boolean =>
  path.endsWith(".partial") && Date.now() - info.mtime!.getTime() > STALE_MS;

export function folderChecks(profile: Profile): Check[] {
  const { dataDir } = profile;
  const name = "data folder";
  if (!existsSync(dataDir)) return [];
  const all = [...entries(profile)];
  const faults: [Entry | undefined, Check["level"], string][] = [
    [all.find(isShut), "problem", "is closed to you"],
    [all.find(isOpen), "warning", "is open to other users"],
    [all.find(isStale), "warning", "is left from a backup that was cut short"],
  ];
  const found = faults.flatMap(([entry, level, what]): Check[] =>
    entry ? [{ name, level, detail: `${entry.path} ${what}; run ys doctor --fix` }] : []
  );
  if (all.some(isShut)) return found;
  const disk = diskTrouble(profile);
  if (disk) found.push({ name, ...disk });
  return found.length > 0 ? found : [{ name, level: "ok", detail: dataDir }];
}

function diskTrouble(profile: Profile): Omit<Check, "name"> | undefined {
  const [folder, run] = [profile.dataDir, dataPath(profile, "run")];
  const { bavail, bsize } = statfsSync(folder);
  const freeMb = Math.floor(bavail * bsize / 2 ** 20);
  const detail = `${folder} is on a disk with ${freeMb} MB free; free some space`;
  if (freeMb < FULL_MB) return { level: "problem", detail };
  try {
    // Not beside settings.toml, where it would wake the watcher.
    if (existsSync(run)) Deno.removeSync(Deno.makeTempFileSync({ dir: run }));
  } catch {
    return { level: "problem", detail: `${folder} is read-only; check its owner and how its disk is mounted` };
  }
  if (freeMb < LOW_MB) return { level: "warning", detail };
}

/** Returns a line for each thing it did, or could not do. */
export function repairFolder(profile: Profile): Check[] {
  if (!existsSync(profile.dataDir)) return [];
  const lines: Check[] = [];
  function attempt(what: string, repair: () => void): void {
    try {
      repair();
      lines.push({ name: "repair", level: "ok", detail: what });
    } catch (error) {
      lines.push({ name: "repair", level: "problem", detail: messageOf(error) });
    }
  }
  for (const entry of entries(profile)) {
    const { path } = entry;
    if (isStale(entry)) attempt(`removed ${path}`, () => Deno.removeSync(path));
    else if (isOpen(entry) || isShut(entry)) {
      attempt(`gave ${path} the mode ${rightMode(entry).toString(8)}`, () => Deno.chmodSync(path, rightMode(entry)));
    }
  }
  return lines;
}
