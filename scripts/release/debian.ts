import { globSync } from "node:fs";
import { cp, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { writeEntryPoints } from "../../mod/features/install/entry_points.ts";
import { readRelease } from "../../mod/features/install/release.ts";
import { succeeds } from "../setup/run.ts";

const ARCHITECTURES = { x86_64: "amd64", aarch64: "arm64" };
const HOME = "/usr/lib/yardsort";

/** Packs a release folder as a .deb in `out`, and returns its name; undefined where `dpkg-deb` is not installed. */
export async function packDebian(
  folder: string,
  { stage, out }: { stage: string; out: string },
): Promise<string | undefined> {
  const { version } = await readRelease(folder);
  const architecture = ARCHITECTURES[Deno.build.arch];
  await cp(folder, stage + HOME, { recursive: true });
  await writeEntryPoints("/usr", HOME, stage);
  // Debian's zsh looks here, not in site-functions.
  await Deno.rename(join(stage, "usr/share/zsh/site-functions"), join(stage, "usr/share/zsh/vendor-completions"));
  await cp(join(folder, "LICENSE"), join(stage, "usr/share/doc/yardsort/copyright"));
  const bytes = globSync(`${stage}/**`).reduce((sum, path) => sum + Deno.lstatSync(path).size, 0);
  await mkdir(join(stage, "DEBIAN"), { mode: 0o755 });
  await Deno.writeTextFile(
    join(stage, "DEBIAN", "control"),
    `Package: yardsort
Version: ${version}
Architecture: ${architecture}
Maintainer: Yardsort maintainers
Installed-Size: ${Math.ceil(bytes / 1024)}
Section: devel
Priority: optional
Depends: git (>= 1:2.38), libc6, libgcc-s1, libstdc++6
Recommends: libwebkitgtk-6.0-4, libvulkan1, libnotify-bin
Suggests: gh, bubblewrap, ripgrep, socat
Description: Run coding agents in parallel, each in its own git worktree
`,
  );
  const name = `yardsort_${version}_${architecture}.deb`;
  const pack = ["dpkg-deb", "--root-owner-group", "-Zzstd", "-z3", "--build", stage, join(out, name)];
  return await succeeds(pack, { stdout: "null" }) ? name : undefined;
}
