import { cp, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Build } from "../../mod/core/process/build.ts";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { EXE, type Release } from "../../mod/features/install/release.ts";
import { APP, ROOT } from "../build/target.ts";
import { SILENT, succeeds } from "../setup/run.ts";
import { compile } from "./compile.ts";
import { thirdPartyLicences } from "./licences.ts";

/** Fills `folder` with the last build and all it needs. It is one executable where Deno's compile runtime can be had. */
export async function assemble(folder: string, { portable = false }: { portable?: boolean }): Promise<Release> {
  await mkdir(folder, { recursive: true });
  const executable = join(folder, `yardsort${EXE}`);
  const isCompiled = !portable && await compile(executable, [], SILENT) &&
    await succeeds([executable, "--ys", "--version"], SILENT);
  if (!isCompiled) {
    await Deno.remove(executable).catch(() => {});
    await cp(await Deno.realPath(Deno.execPath()), join(folder, `deno${EXE}`));
    await cp(APP, join(folder, "app"), { recursive: true });
    await writeMovableLauncher(folder);
  }
  await cp(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
  await cp(join(ROOT, "ui", "icon.svg"), join(folder, "icon.svg"));
  await Deno.writeTextFile(join(folder, "THIRD-PARTY-LICENSES.txt"), thirdPartyLicences());

  const build: Build = JSON.parse(await Deno.readTextFile(join(APP, "build.json")));
  const schema = Math.max(...(await readdir(join(APP, "migrations"))).map((name) => parseInt(name)));
  const release: Release = { ...build, form: isCompiled ? "executable" : "portable", schema };
  await Deno.writeTextFile(join(folder, "release.json"), JSON.stringify(release, null, 2));
  return release;
}

/** Stands in for the executable, wherever the folder is unpacked. */
async function writeMovableLauncher(folder: string): Promise<void> {
  const flags = DENO_FLAGS.join(" ");
  const [name, script] = Deno.build.os === "windows"
    ? ["yardsort.cmd", `@"%~dp0deno.exe" run ${flags} "%~dp0app\\main.js" %*\r\n`]
    : [
      "yardsort",
      `#!/bin/sh\nhere=$(dirname "$(readlink -f "$0")")\nexec "$here/deno" run ${flags} "$here/app/main.js" "$@"\n`,
    ];
  await Deno.writeTextFile(join(folder, name), script, { mode: 0o755 });
}
