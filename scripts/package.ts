// Packs the last build: an archive, this system's own package, checksums, and with a key the manifest for `ys update`.
import { mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { manifestName, newKeyPair, sha256, signManifest } from "../mod/features/install/manifest.ts";
import { describeForm, TARGET } from "../mod/features/install/release.ts";
import { DIST } from "./build/target.ts";
import { assemble } from "./release/assemble.ts";
import { packDebian } from "./release/debian.ts";
import { packMacApp } from "./release/mac_app.ts";
import { mustRun } from "./setup/run.ts";

const { values: flags } = parseArgs({
  options: {
    out: { type: "string" },
    portable: { type: "boolean" },
    executable: { type: "boolean" },
    "new-key": { type: "boolean" },
  },
});
if (flags["new-key"]) {
  console.log(JSON.stringify(await newKeyPair(), null, 2));
  Deno.exit();
}

// Whatever the packer keeps private, every user must be able to run what is packed.
if (Deno.build.os !== "windows") Deno.umask(0o022);

const out = resolve(flags.out ?? join(DIST, "packages"));
const work = await Deno.makeTempDir({ prefix: "yardsort-package-" });
try {
  await mkdir(out, { recursive: true });
  const folder = join(work, "yardsort");
  const { version, builtAt, form } = await assemble(folder, flags);
  if (flags.executable && form !== "executable") throw new Error("Cannot compile; `deno task compile` says why.");
  if (Deno.build.os !== "windows") await mustRun(["chmod", "-R", "go=u-w", folder]);
  const archive = `yardsort-${version}-${TARGET}.tar.gz`;
  // The variable keeps macOS from adding a file of attributes for each file.
  await mustRun(["tar", "-czf", archive, "-C", work, "yardsort"], { cwd: out, env: { COPYFILE_DISABLE: "1" } });
  const packNative = { linux: packDebian, darwin: packMacApp }[Deno.build.os as string];
  const native = await packNative?.(folder, { stage: join(work, "stage"), out });

  const names = native ? [archive, native] : [archive];
  const sums = await Promise.all(names.map(async (name) => sha256(await Deno.readFile(join(out, name)))));
  await Deno.writeTextFile(
    join(out, `SHA256SUMS-${TARGET}`),
    names.map((name, at) => `${sums[at]}  ${name}\n`).join(""),
  );
  const key = Deno.env.get("YARDSORT_SIGNING_KEY");
  if (key) {
    const { size } = await Deno.stat(join(out, archive));
    const manifest = { version, builtAt, target: TARGET, archive, size, sha256: sums[0]! };
    await Deno.writeTextFile(join(out, manifestName(TARGET)), await signManifest(manifest, key));
  }
  console.log(`Packed ${names.join(" and ")} in ${out}: ${describeForm({ form })}, ${key ? "signed" : "not signed"}.`);
} finally {
  await rm(work, { recursive: true });
}
