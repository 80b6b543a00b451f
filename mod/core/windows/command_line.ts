/** A Windows program is given one line of text, and splits it into arguments by itself. */
export interface CommandLine {
  program: string;
  line: string;
}

const MAX_CMD_LENGTH = 8191;

export function isBatchFile(program: string): boolean {
  return /\.(cmd|bat)$/i.test(program);
}

/** What gives `argv` to its program unchanged. A batch file is run by `cmd`, the path of cmd.exe. */
export function commandLine(argv: string[], cmd: string): CommandLine {
  const [program = "", ...args] = argv;
  if (!isBatchFile(program)) return { program, line: argv.map(quoteIfNeeded).join(" ") };
  if (args.some((arg) => /[\r\n]/.test(arg))) throw new Error("a batch file cannot take an argument of several lines");
  // A batch file hands its arguments on, so cmd.exe reads each twice.
  const words = [escapeForCmd(program), ...args.map((arg) => escapeForCmd(escapeForCmd(quote(arg))))];
  const line = `${quote(cmd)} /d /v:off /s /c "${words.join(" ")}"`;
  if (line.length > MAX_CMD_LENGTH) throw new Error(`a batch file cannot take over ${MAX_CMD_LENGTH} characters`);
  return { program: cmd, line };
}

export function quoteIfNeeded(arg: string): string {
  // Programs of Git for Windows expand wildcards and read single quotes in whatever is left bare.
  return /^[\w@%+=:,./\\-]+$/.test(arg) ? arg : quote(arg);
}

/** Backslashes are only special before a quote. */
function quote(arg: string): string {
  const escaped = arg.replace(/\\+"?|"/g, (run, at: number) => {
    if (run.endsWith('"')) return `${run.slice(0, -1).repeat(2)}\\"`;
    return at + run.length === arg.length ? run + run : run;
  });
  return `"${escaped}"`;
}

function escapeForCmd(text: string): string {
  return text.replace(/[()[\]%!^"`<>&|;, *?]/g, "^$&");
}

/** Names are the same whatever their case, so the last spelling wins. Windows wants them sorted. */
export function environmentBlock(variables: Record<string, string>): string {
  const entries = new Map(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), `${name}=${value}\0`]));
  return [...entries.keys()].sort().map((name) => entries.get(name)).join("") || "\0";
}

/** A statement that runs `argv`. PowerShell takes curly quotes for quotes too. */
export function powerShellCommand(argv: string[]): string {
  return ["&", ...argv.map((word) => `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`)].join(" ");
}
