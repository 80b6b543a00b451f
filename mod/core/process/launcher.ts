/** Quotes one word for a POSIX shell. */
export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A batch file that runs `argv` followed by its own arguments. */
export function batchLauncher(argv: string[]): string {
  const command = argv.map((word) => `"${word.replaceAll("%", "%%")}"`).join(" ");
  // cmd.exe reads a file in the console's code page, and goes back to it for each line. The failing goto, which npm's
  // shims use too, leaves the file first: it may then be replaced, and Ctrl+C asks no question.
  const inUtf8 = /\P{ASCII}/u.test(command) ? "@chcp 65001 >NUL\r\n" : "";
  return `${inUtf8}@goto #_undefined_# 2>NUL || title %COMSPEC% & ${command} %*\r\n`;
}

/** Writes a script that runs `argv` followed by its own arguments. Windows gets it for Git Bash, and `<path>.cmd`. */
export async function writeLauncher(path: string, argv: string[], mode = 0o755): Promise<void> {
  const scripts = {
    [path]: `#!/bin/sh\nexec ${argv.map(shellQuote).join(" ")} "$@"\n`,
    ...Deno.build.os === "windows" && { [`${path}.cmd`]: batchLauncher(argv) },
  };
  for (const [target, script] of Object.entries(scripts)) {
    // Renamed into place, because an agent may be running the old one.
    await Deno.writeTextFile(`${target}.new`, script, { mode });
    await Deno.rename(`${target}.new`, target);
  }
}
