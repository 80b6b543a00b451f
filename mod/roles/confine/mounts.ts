// Linux can allow writes only to whole folders, and git and the agents replace files by renaming others over them. So
// the sandbox is started among private stand-ins for such folders, with the real parts that it may use mounted in them.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside, realPath } from "../../core/files/mod.ts";
import type { Checkout, Plan, Shadow } from "../../features/sandbox/contract.ts";
import { FIXED_IN_STORE, prepareGit, protectedPaths, standIns } from "./git_paths.ts";

/** A copy of a database in use could be torn, and an agent starts a new one when it finds none. */
const NOT_COPIED = /\.(sqlite|db|lock|log|jsonl)(-|$)/;

const writable = (source: string, target = source): string[] => ["--bind", source, target];
const readOnly = (source: string, target = source): string[] => ["--ro-bind", source, target];

function made(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Bubblewrap's arguments, up to the command. */
export function mountArguments({ shadows, copies, checkout }: Plan, folder: string): string[] {
  return [
    ...["--die-with-parent", "--dev-bind", "/", "/"],
    ...shadows.flatMap((shadow, index) => shadowMounts(shadow, made(join(folder, `shadow-${index}`)))),
    ...copies.filter(({ path }) => existsSync(path)).flatMap(
      ({ path, merge, text = readFileSync(path, "utf8") }, index) => {
        const copy = join(folder, `copy-${index}`);
        writeFileSync(copy, merge ? JSON.stringify(merged(JSON.parse(text), merge)) : text, { mode: 0o600 });
        return writable(copy, realPath(path));
      },
    ),
    ...checkout ? gitMounts(checkout, folder) : [],
    "--",
  ];
}

function merged(base: unknown, extra: unknown): unknown {
  if (typeof extra !== "object" || extra === null) return extra;
  const values: Record<string, unknown> = { ...base as object };
  for (const [key, value] of Object.entries(extra)) values[key] = merged(values[key], value);
  return values;
}

function shadowMounts({ path, kept, emptied }: Shadow, standIn: string): string[] {
  const real = realPath(made(path));
  if (kept.includes("")) return [];
  const keptPaths = kept.map((name) => name.endsWith("/") ? made(join(real, name)) : join(real, name));
  const mounts = writable(standIn, real);
  for (const name of readdirSync(real)) {
    const entry = join(real, name);
    if (emptied.includes(name) || NOT_COPIED.test(name) || keptPaths.some((path) => isInside(entry, path))) continue;
    const stats = statSync(entry, { throwIfNoEntry: false });
    if (stats?.isDirectory() && !name.includes("lock")) mounts.push(...readOnly(entry));
    else if (stats?.isFile()) copyFileSync(entry, join(standIn, name));
  }
  return [...mounts, ...keptPaths.filter(existsSync).flatMap((path) => writable(path))];
}

function gitMounts(checkout: Checkout, folder: string): string[] {
  const { gitDir, commonDir, branch } = checkout;
  const { common, heads, objects, lfs } = standIns(folder);
  const at = (...names: string[]): string => join(commonDir, ...names);
  // The real objects go beside their place, where their own relative alternates still hold. Git LFS looks for its
  // files beside each alternate, so the real ones get an empty one.
  prepareGit(checkout, folder, [at("objects-shared"), at("lfs-shared/objects")]);
  made(join(common, "lfs-shared/objects"));
  const real = readdirSync(commonDir).filter((name) => !/^(packed-refs|logs|lfs)$|\.lock$/.test(name));
  return [
    ...writable(common, commonDir),
    ...real.flatMap((name) => ["--ro-bind-try", at(name), at(name)]),
    ...readOnly(made(heads), at("refs/heads")),
    ...branch ? writable(made(join(heads, dirname(branch))), at("refs/heads", dirname(branch))) : [],
    ...writable(gitDir),
    ...protectedPaths(checkout).flatMap((path) => readOnly(path)),
    ...readOnly(at("objects"), at("objects-shared")),
    ...writable(objects, at("objects")),
    ...FIXED_IN_STORE.flatMap((name) => readOnly(join(objects, name), at("objects", name))),
    ...["--ro-bind-try", at("lfs"), at("lfs-shared/lfs")],
    ...writable(lfs, at("lfs")),
  ];
}
