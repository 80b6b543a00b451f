import { cp, mkdir, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { foreignCommands, removeEntryPoints, writeEntryPoints } from "./entry_points.ts";
import { ownFolder, programOf, readRelease, type Release, RELEASES } from "./release.ts";

export interface Installed extends Release {
  prefix: string;
  folder: string;
}

const releasesIn = (prefix: string): string => join(prefix, RELEASES);

/** The prefix that the running release is installed under, unless it is a package's or was never installed. */
export function ownPrefix(): string | undefined {
  const prefix = join(ownFolder(), "..", "..", "..", "..");
  return releasesIn(prefix) === dirname(ownFolder()) ? prefix : undefined;
}

export function requireOwnPrefix(): string {
  const prefix = ownPrefix();
  if (prefix) return prefix;
  throw new Failure(
    "This copy was not installed by `ys install`; use whatever installed it, such as your package manager.",
  );
}

/** Oldest first. */
export async function installedReleases(prefix: string): Promise<string[]> {
  const names = (await readdir(releasesIn(prefix))).filter((name) => /^\d+-/.test(name));
  return names.sort().map((name) => join(releasesIn(prefix), name));
}

export async function installRelease(source: string, prefix: string): Promise<Installed> {
  const release = await readRelease(source);
  const folder = join(releasesIn(prefix), `${release.builtAt}-${release.version}`);
  try {
    const [foreign] = foreignCommands(prefix);
    if (foreign) throw new Error(`"${foreign}" is another program`);
    await mkdir(releasesIn(prefix), { recursive: true });
    using turn = await Deno.open(join(releasesIn(prefix), "lock"), { create: true, write: true });
    await turn.lock(true);
    if (!(await installedReleases(prefix)).includes(folder)) {
      const partial = join(releasesIn(prefix), "partial");
      await rm(partial, { recursive: true, force: true });
      await cp(source, partial, { recursive: true });
      await Deno.rename(partial, folder);
    }
    await writeEntryPoints(prefix, folder);
  } catch (cause) {
    throw new Failure(`Cannot install in "${prefix}": ${messageOf(cause)}; choose another folder with --prefix.`, {
      cause,
    });
  }
  await prune(prefix, folder).catch(() => {});
  return { ...release, prefix, folder };
}

/**
 * Keeps one earlier release to roll back to, and all since the oldest one running: an agent's hooks name the release
 * that started it, which is no older than the keeper's.
 */
async function prune(prefix: string, current: string): Promise<void> {
  const releases = await installedReleases(prefix);
  for (const folder of releases.slice(0, Math.max(0, releases.indexOf(current) - 1))) {
    if (await mayBeRunning(folder)) return;
    await rm(folder, { recursive: true });
  }
}

async function mayBeRunning(folder: string): Promise<boolean> {
  if (Deno.build.os === "windows") {
    // A program that runs cannot be opened for writing.
    const [executable] = programOf(folder, await readRelease(folder));
    return await Deno.open(executable, { write: true }).then((file) => (file.close(), false), () => true);
  }
  const { success, stdout } = await new Deno.Command("ps", { args: ["-A", "-ww", "-o", "args="] }).output();
  return !success || new TextDecoder().decode(stdout).includes(basename(folder));
}

export async function uninstall(prefix: string): Promise<void> {
  await removeEntryPoints(prefix);
  if (Deno.build.os === "windows") {
    // A program that runs can be moved, but not deleted.
    const aside = (folder: string): Promise<void> =>
      Deno.rename(Deno.execPath(), join(folder, `yardsort-${Date.now()}.old`));
    await aside(tmpdir()).catch(() => aside(prefix));
  }
  // There the keeper also holds its files for a moment after it was stopped.
  await rm(dirname(releasesIn(prefix)), { recursive: true, maxRetries: 10 });
}
