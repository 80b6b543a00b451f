import { cp } from "node:fs/promises";
import { join } from "node:path";
import { build } from "plist";
import { readRelease } from "../../mod/features/install/release.ts";
import { mustRun } from "../setup/run.ts";

/** V8 compiles code as it runs, and the native libraries are loaded from the data folder. */
const ENTITLEMENTS = {
  "com.apple.security.cs.allow-jit": true,
  "com.apple.security.cs.allow-unsigned-executable-memory": true,
  "com.apple.security.cs.disable-library-validation": true,
};

const NOTARY_FLAGS = { "--apple-id": "APPLE_ID", "--password": "APPLE_PASSWORD", "--team-id": "APPLE_TEAM_ID" };

/** Packs a compiled release as a zipped Yardsort.app in `out`, signed and notarized as far as the environment allows. */
export async function packMacApp(
  folder: string,
  { stage, out }: { stage: string; out: string },
): Promise<string | undefined> {
  const { version, form } = await readRelease(folder);
  if (form !== "executable") return undefined;
  const app = join(stage, "Yardsort.app");
  await cp(join(folder, "yardsort"), join(app, "Contents/MacOS/yardsort"));
  for (const name of ["LICENSE", "THIRD-PARTY-LICENSES.txt"]) {
    await cp(join(folder, name), join(app, "Contents/Resources", name));
  }
  await cp(join(import.meta.dirname!, "icon.icns"), join(app, "Contents/Resources/icon.icns"));
  await Deno.writeTextFile(
    join(app, "Contents/Info.plist"),
    build({
      CFBundleName: "Yardsort",
      CFBundleIdentifier: "dev.yardsort.desktop",
      CFBundleExecutable: "yardsort",
      CFBundleIconFile: "icon",
      CFBundlePackageType: "APPL",
      CFBundleVersion: version,
      CFBundleShortVersionString: version,
      NSHighResolutionCapable: true,
      NSAppTransportSecurity: { NSAllowsLocalNetworking: true },
    }),
  );
  const entitlements = join(stage, "entitlements.plist");
  await Deno.writeTextFile(entitlements, build(ENTITLEMENTS));
  const identity = Deno.env.get("MACOS_SIGNING_IDENTITY") || "-";
  const name = `Yardsort-${version}-${Deno.build.arch}.zip`;
  const signing = ["--force", "--options=runtime", "--entitlements", entitlements, "--sign", identity];
  const zip = (): Promise<void> => mustRun(["ditto", "-c", "-k", "--keepParent", app, join(out, name)]);
  await mustRun(["codesign", ...signing, ...identity === "-" ? [] : ["--timestamp"], app]);
  await zip();
  if (identity === "-" || !Deno.env.get("APPLE_ID")) return name;

  const account = Object.entries(NOTARY_FLAGS).flatMap(([flag, variable]) => [flag, Deno.env.get(variable) ?? ""]);
  await mustRun(["xcrun", "notarytool", "submit", join(out, name), "--wait", ...account]);
  // The ticket goes on the app, since a zip cannot hold one. This also fails if Apple said no.
  await mustRun(["xcrun", "stapler", "staple", app]);
  await zip();
  return name;
}
