// @ts-types="./unicode_addon.d.ts"
import { Unicode11Addon } from "@xterm/addon-unicode11";
import type { Terminal } from "@xterm/headless";
// The package's main file imports differently once bundled; its ES module does not, but has no types.
import { Terminal as Headless } from "@xterm/headless/lib-headless/xterm-headless.mjs";
import type { TerminalSize } from "../contract.ts";
import { clearQuickly } from "./clearing.ts";
import { ExtraModes } from "./extra_modes.ts";
import { type Core, coreOf } from "./internals.ts";
import { keepLinksInTable } from "./links.ts";
import { Shortcut } from "./shortcut.ts";

const encoder = new TextEncoder();

/** A headless xterm.js, set up like the window's, that parses at once. */
export class Emulator {
  readonly terminal: Terminal;
  readonly core: Core;
  readonly extraModes: ExtraModes;
  readonly #shortcut: Shortcut;

  constructor({ cols, rows }: TerminalSize, scrollback: number) {
    const terminal: Terminal = new Headless({ cols, rows, scrollback, allowProposedApi: true, logLevel: "off" });
    this.terminal = terminal;
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    this.core = coreOf(terminal);
    this.extraModes = new ExtraModes(terminal);
    this.#mendEraseAbove();
    keepLinksInTable(this.core);
    clearQuickly(this.core);
    this.#shortcut = new Shortcut(this.core);
  }

  parse(data: string | Uint8Array): void {
    this.#shortcut.parse(typeof data === "string" ? encoder.encode(data) : data);
  }

  ask(query: string): string {
    let reply = "";
    const listener = this.terminal.onData((data) => reply += data);
    this.parse(query);
    listener.dispose();
    return reply;
  }

  get hasScrollRegion(): boolean {
    const { scrollTop, scrollBottom } = this.core.buffers.active;
    return scrollTop > 0 || scrollBottom < this.terminal.rows - 1;
  }

  /** The last `count` lines as text: wrapped rows joined, and none blank at the end. */
  lastLines(count: number): string[] {
    const { cols, rows } = this.terminal;
    const { lines: buffer, ybase } = this.core.buffers.active;
    const lines: string[] = [];
    let line = "";
    for (let y = ybase + rows - 1; y >= 0 && lines.length < count; y--) {
      const row = buffer.get(y);
      // Only cells never written are trimmed, so a space at the end of a wrapped row stays.
      line = row.translateToString(true, 0, cols) + line;
      if (row.isWrapped && y > 0) continue;
      line = line.trimEnd();
      if (line || lines.length) lines.push(line);
      line = "";
    }
    return lines.reverse();
  }

  /** xterm.js 6.0 throws half way through erasing upwards from the last cell of a screen that has never scrolled. */
  #mendEraseAbove(): void {
    const handler = this.core._inputHandler;
    const erase = handler.eraseInDisplay.bind(handler);
    handler.eraseInDisplay = (params, keepsProtected) => {
      try {
        erase(params, keepsProtected);
      } catch {
        for (let y = 0; y < this.core.buffers.active.y; y++) handler._resetBufferLine(y, keepsProtected);
      }
      return true;
    };
  }
}
