import xterm from "@xterm/headless";
import { shellQuote } from "../../mod/core/process/launcher.ts";
import type { TerminalSize } from "../../mod/core/terminal/contract.ts";
import { definedOnly, outputOf, type RunOptions } from "./processes.ts";
import { eventually, fileText, matches, type Pattern, within } from "./wait.ts";

export interface TerminalOptions extends Omit<RunOptions, "stdin">, Partial<TerminalSize> {}

/**
 * A person's own terminal: a real PTY, made by `script` so that it shares no code with the keeper, and drawn by a
 * headless xterm that answers queries.
 */
export class TestTerminal {
  /** For `modes`, `buffer` and the cursor. */
  readonly xterm: xterm.Terminal;
  /** Everything the program wrote, escape sequences included. */
  raw = "";
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #exit: Promise<number>;
  readonly #ttyFile: string;

  constructor(argv: string[], { cwd, env = {}, cols = 100, rows = 30 }: TerminalOptions) {
    this.#ttyFile = `${env.TMPDIR}/tty-${crypto.randomUUID()}`;
    const command = `stty cols ${cols} rows ${rows}; tty >${shellQuote(this.#ttyFile)}; ` +
      `SHELL=${shellQuote(env.SHELL ?? "")} exec ${argv.map(shellQuote).join(" ")}`;
    const child = new Deno.Command("script", {
      args: Deno.build.os === "linux" ? ["-qefc", command, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", command],
      cwd,
      env: definedOnly({ TERM: "xterm-256color", ...env, SHELL: "/bin/sh" }),
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    this.#input = child.stdin.getWriter();
    this.xterm = new xterm.Terminal({ cols, rows, allowProposedApi: true });
    this.xterm.onData((answer) => this.type(answer).catch(() => {}));
    this.#exit = this.#draw(child.stdout).then(async () => (await child.status).code);
  }

  /** Sends keys: `\r` is Enter, `\x1d` is Ctrl-]. */
  type(keys: string): Promise<void> {
    return this.#input.write(new TextEncoder().encode(keys));
  }

  /** The visible rows as plain text. */
  screen(): string {
    const buffer = this.xterm.buffer.active;
    const row = (_: unknown, y: number) => buffer.getLine(buffer.baseY + y)?.translateToString(true);
    return Array.from({ length: this.xterm.rows }, row).join("\n").trimEnd();
  }

  /** As on a real screen, a frame that the program says is unfinished does not count. */
  waitForText(pattern: Pattern): Promise<string> {
    const isShown = (screen: string) => !this.xterm.modes.synchronizedOutputMode && matches(screen, pattern);
    return eventually(`${pattern} in the terminal`, () => this.screen(), isShown);
  }

  async resize({ cols, rows }: TerminalSize): Promise<void> {
    this.xterm.resize(cols, rows);
    await this.stty("cols", String(cols), "rows", String(rows));
  }

  /** Runs `stty` on this terminal; `stty("-a")` shows whether it was left in raw mode. */
  async stty(...args: string[]): Promise<string> {
    const device = [Deno.build.os === "linux" ? "-F" : "-f", (await fileText(this.#ttyFile, "\n")).trim()];
    return outputOf("stty", ...device, ...args);
  }

  /** The exit code, once all output is drawn. */
  exited(): Promise<number> {
    return within("the program in the terminal to end", this.#exit, () => this.screen());
  }

  async #draw(output: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<void> {
    for await (const text of output.pipeThrough(new TextDecoderStream())) {
      this.raw += text;
      await new Promise<void>((resolve) => this.xterm.write(text, resolve));
    }
  }
}
