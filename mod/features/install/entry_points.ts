import { statSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readOrEmpty } from "../../core/files/mod.ts";
import { writeLauncher } from "../../core/process/launcher.ts";
import { COMPLETION_SCRIPTS } from "./completions.ts";
import { programOf, readRelease, RELEASES } from "./release.ts";

/** The window's class, which is how a desktop matches the window to its entry. */
const WINDOW_CLASS = "yardsort-window";

const MAX_LAUNCHER_BYTES = 16 * 1024;

const COMMANDS = ["bin/yardsort", "bin/ys"].flatMap((name) =>
  Deno.build.os === "windows" ? [name, `${name}.cmd`] : name
);
const DESKTOP_ENTRY = `share/applications/${WINDOW_CLASS}.desktop`;
const ICON = "share/icons/hicolor/scalable/apps/yardsort.svg";
const COMPLETIONS = {
  "share/bash-completion/completions/ys": COMPLETION_SCRIPTS.bash,
  "share/zsh/site-functions/_ys": COMPLETION_SCRIPTS.zsh,
  "share/fish/vendor_completions.d/ys.fish": COMPLETION_SCRIPTS.fish,
};

/**
 * Points the commands, desktop entry and completions under `prefix` at the release in `folder`.
 * A package is laid out under `stage`, with the paths it will have once installed.
 */
export async function writeEntryPoints(prefix: string, folder: string, stage = ""): Promise<void> {
  const program = programOf(folder, await readRelease(stage + folder));
  const bin = join(prefix, "bin");
  await mkdir(stage + bin, { recursive: true });
  await writeLauncher(join(stage + bin, "yardsort"), program);
  await writeLauncher(join(stage + bin, "ys"), [...program, "--ys"]);
  if (Deno.build.os === "windows") return;

  const icon = await Deno.readTextFile(join(stage + folder, "icon.svg"));
  const desktop = Deno.build.os === "linux"
    ? { [DESKTOP_ENTRY]: desktopEntry(join(bin, "yardsort")), [ICON]: icon }
    : {};
  for (const [name, text] of Object.entries({ ...COMPLETIONS, ...desktop })) {
    const path = join(stage + prefix, name);
    await mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, text);
  }
}

/** The commands under `prefix` that something else put there. Other programs are called `ys` too. */
export function foreignCommands(prefix: string): string[] {
  return COMMANDS.map((name) => join(prefix, name)).filter((path) => {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined) return false;
    return size > MAX_LAUNCHER_BYTES || !readOrEmpty(path).includes(RELEASES);
  });
}

export async function removeEntryPoints(prefix: string): Promise<void> {
  const foreign = foreignCommands(prefix);
  for (const name of [...COMMANDS, DESKTOP_ENTRY, ICON, ...Object.keys(COMPLETIONS)]) {
    if (!foreign.includes(join(prefix, name))) await rm(join(prefix, name), { force: true });
  }
}

function desktopEntry(command: string): string {
  // Escaped once as an argument, and once more as a value of the file.
  const quoted = command.replace(/["`$\\]/g, "\\$&").replaceAll("\\", "\\\\").replaceAll("%", "%%");
  return `[Desktop Entry]
Type=Application
Name=Yardsort
Comment=Run coding agents in parallel, each in its own git worktree
Exec="${quoted}"
Icon=yardsort
Categories=Development;
StartupWMClass=${WINDOW_CLASS}
`;
}
