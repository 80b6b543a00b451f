import { win32 } from "node:path";
import type { Variables } from "./markers.ts";

/** Windows spells names as it likes, such as `Path`. Those that we read get one spelling. */
export function windowsVariables(variables: Variables): Variables {
  return Object.fromEntries(
    Object.entries(variables)
      // Ours, which would stop the person's cmd.exe from running a script in its current folder.
      .filter(([name]) => !/^NoDefaultCurrentDirectoryInExePath$/i.test(name))
      .map(([name, value]) => [/^(path|comspec)$/i.test(name) ? name.toUpperCase() : name, value]),
  );
}

/** Where the bash that came with `git` may be. It is not on the PATH, where `bash` is the way into WSL. */
export function gitBashCandidates(git: string): string[] {
  if (!git) return [];
  // From cmd or bin, from mingw64\bin, and from Scoop's shims.
  const roots = ["..", "..\\..", "..\\apps\\git\\current"];
  return roots.map((root) => win32.join(win32.dirname(git), root, "bin", "bash.exe"));
}
