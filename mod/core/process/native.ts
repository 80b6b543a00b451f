import { dataPath, ensureDataFolder, type Profile } from "../profile/mod.ts";
import { assetUrl } from "./build.ts";

/** Written by the build: for each folder under `native/`, a digest of its contents and its files. */
export type NativeManifest = Record<string, { digest: string; files: string[] }>;

/**
 * A real folder holding the bundle's `native/<name>`. Libraries cannot be loaded from inside a compiled executable, and
 * a long-lived process must not find them replaced by an upgrade, so they are copied out on first use.
 */
export async function nativeFolder(profile: Profile, name: string): Promise<string> {
  const manifest: NativeManifest = JSON.parse(await Deno.readTextFile(assetUrl("native/manifest.json")));
  const { digest, files } = manifest[name]!;
  const cache = ensureDataFolder(profile, "native");
  const folder = dataPath(profile, "native", `${name}-${digest}`);
  const exists = (): Promise<boolean> => Deno.stat(folder).then(() => true, () => false);
  if (await exists()) return folder;

  // Slow to load, and the window waits for this function.
  const { dirname, join } = await import("node:path");
  const staging = await Deno.makeTempDir({ dir: cache });
  for (const file of files) {
    const target = join(staging, file);
    await Deno.mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await Deno.writeFile(target, await Deno.readFile(assetUrl(`native/${name}/${file}`)), { mode: 0o700 });
  }
  await Deno.rename(staging, folder).catch(async (error) => {
    await Deno.remove(staging, { recursive: true });
    if (!await exists()) throw error;
  });
  return folder;
}
