// The native files for this platform, as their npm packages ship them.
import { createHash } from "node:crypto";
import { cp, readdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import type { NativeManifest } from "../../mod/core/process/native.ts";
import { LIBRARY_FILE } from "../../mod/roles/window/_library.ts";
import { APP, ROOT } from "./target.ts";

/** Each folder in here is copied out on first use, by `nativeFolder`. */
const NATIVE = join(APP, "native");
const ABI: Record<string, string> = { linux: "-gnu", win32: "-msvc" };

export async function copyNativeFiles(): Promise<void> {
  const pty = join(dirname(platformEntry("@lydell/node-pty")), "..");
  const webview = join(ROOT, "node_modules/webview-bun");
  const seccomp = join(ROOT, "node_modules/@anthropic-ai/sandbox-runtime/vendor/seccomp", process.arch);
  const sources = {
    "pty/LICENSE": join(pty, "LICENSE"),
    // Windows makes its terminals without node-pty.
    "pty/prebuilds": process.platform !== "win32" && join(pty, "prebuilds"),
    "keychain/keyring.node": platformEntry("@napi-rs/keyring", ABI[process.platform]),
    "webview/LICENSE": join(webview, "LICENSE"),
    [`webview/${LIBRARY_FILE}`]: join(webview, "build", LIBRARY_FILE),
    // Keeps a Linux sandbox away from Unix sockets and new namespaces.
    "sandbox/apply-seccomp": process.platform === "linux" && join(seccomp, "apply-seccomp"),
  };
  for (const [target, source] of Object.entries(sources)) {
    if (source) await cp(source, join(NATIVE, target), { recursive: true });
  }
  await writeManifest();
}

/** The main file of the package that `wrapper` installs for this platform. */
function platformEntry(wrapper: string, abi = ""): string {
  const from = createRequire(import.meta.url).resolve(wrapper);
  return createRequire(from).resolve(`${wrapper}-${process.platform}-${process.arch}${abi}`);
}

async function writeManifest(): Promise<void> {
  const manifest: NativeManifest = {};
  for (const name of await readdir(NATIVE)) {
    const folder = join(NATIVE, name);
    const files = (await readdir(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
      .sort();
    const hash = createHash("sha256");
    for (const file of files) hash.update(file).update(await Deno.readFile(join(folder, file)));
    manifest[name] = { digest: hash.digest("hex").slice(0, 16), files };
  }
  await Deno.writeTextFile(join(NATIVE, "manifest.json"), JSON.stringify(manifest));
}
