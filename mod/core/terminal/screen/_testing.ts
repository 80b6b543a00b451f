// What the screen tests share: a keeper's screen without a PTY, and a comparison that shares no code with snapshots.
// @ts-types="./unicode_addon.d.ts"
import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";
import { SCROLLBACK_LINES, type TerminalSize } from "../contract.ts";
import { OutputReader } from "../output/mod.ts";
import { SignalTracker } from "../signals.ts";
import { coreOf, Fg } from "./internals.ts";
import { screenJobs } from "./jobs.ts";
import type { Screen } from "./mod.ts";
import { RemoteScreen, type ScreenThread } from "./remote.ts";

const seed = Number(Deno.env.get("TEST_SEED") ?? 1);

/** The options of a property test that usually runs `count` times. */
export function runs(count: number): { seed: number; numRuns: number } {
  return { seed, numRuns: count * Number(Deno.env.get("TEST_EFFORT") ?? 1) };
}

export function keeperScreen(size: TerminalSize) {
  const screens = new Map<string, Screen>();
  const jobs = screenJobs(() => {}, screens);
  const thread: ScreenThread = {
    run: (job, input) => Promise.resolve(jobs[job](structuredClone(input) as never) as never),
    hold: () => new DisposableStack(),
  };
  const screen = new RemoteScreen(thread, { id: "", size }, { modes: () => "", redraw() {} });
  const signals = new SignalTracker(() => {});
  const output = new OutputReader(screen, signals);
  return {
    screen,
    signals,
    /** Returns what viewers are sent, and what the program is answered. */
    feed(data: string | Uint8Array, chunkBytes = 4096) {
      const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
      const [drawn, answers]: [Uint8Array[], (string | Promise<string>)[]] = [[], []];
      for (let at = 0; at < bytes.length; at += chunkBytes) {
        const result = output.read(bytes.slice(at, at + chunkBytes));
        for (const piece of result.drawn) drawn.push(piece.slice());
        answers.push(result.answers ?? "");
      }
      return { drawn, answers: Promise.all(answers).then((each) => each.join("")) };
    },
    snapshot: async (scrollback?: number) => (await output.snapshot(scrollback)).bytes,
    hibernate(): void {
      screen.flush();
      screens.get("")?.hibernate();
    },
    [Symbol.dispose]() {
      screen.close();
      signals.finish();
    },
  };
}

/** A stock xterm.js, as a viewer has. */
export class Witness {
  readonly terminal: xterm.Terminal;
  answers = "";
  title = "";
  readonly #decoder = new TextDecoder();

  constructor({ cols, rows }: TerminalSize, ...output: (string | Uint8Array)[]) {
    this.terminal = new xterm.Terminal({
      cols,
      rows,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      logLevel: "off",
      windowOptions: { pushTitle: true, popTitle: true, getWinSizeChars: true },
    });
    this.terminal.loadAddon(new Unicode11Addon());
    this.terminal.unicode.activeVersion = "11";
    this.terminal.onData((answer) => this.answers += answer);
    this.terminal.onTitleChange((title) => this.title = title);
    this.write(output);
  }

  write(output: (string | Uint8Array)[]): this {
    for (const data of output) {
      // As text, because xterm.js's own decoder can lose a character that is cut in two.
      const text = typeof data === "string" ? data : this.#decoder.decode(data, { stream: true });
      coreOf(this.terminal)._inputHandler.parse(text);
    }
    return this;
  }

  state(scrollback = SCROLLBACK_LINES) {
    const { buffer, modes, rows } = this.terminal;
    const core = coreOf(this.terminal);
    const { x, y, ybase, savedX, savedY, scrollTop, scrollBottom, tabs } = core.buffers.active;
    const lastColumn = this.terminal.cols - 1;
    return {
      normal: this.#rows(buffer.normal, scrollback),
      alternate: buffer.active.type === "alternate" && this.#rows(buffer.alternate, 0),
      cursor: [Math.min(x, lastColumn + 1), y, core.coreService.isCursorHidden],
      saved: [Math.min(savedX, lastColumn), Math.min(Math.max(0, savedY - ybase), rows - 1)],
      pen: this.#style(core._inputHandler._curAttrData as unknown as xterm.IBufferCell),
      margins: [scrollTop, scrollBottom],
      tabs: Object.keys(tabs).filter((column) => Number(column) > 0 && Number(column) <= lastColumn),
      modes: { ...modes, ...core.coreService.decPrivateModes, encoding: core.coreMouseService.activeEncoding },
      charset: [core._charsetService.glevel, core._charsetService.charset],
      title: this.title,
    };
  }

  #rows(buffer: xterm.IBuffer, scrollback: number): string[] {
    const first = Math.max(0, buffer.baseY - scrollback);
    const cell = buffer.getNullCell();
    return Array.from({ length: buffer.baseY + this.terminal.rows - first }, (_, index) => {
      const line = buffer.getLine(first + index)!;
      let [text, last] = [index && line.isWrapped ? "↪" : "", ""];
      for (let x = 0; x < this.terminal.cols; x += cell.getWidth() || 1) {
        let characters = line.getCell(x, cell)!.getChars();
        // A snapshot leaves a wrap pending after a blank by printing a space there.
        if (characters === " " && x === this.terminal.cols - 1 && !cell.isInverse()) characters = "";
        const style = characters ? this.#style(cell) : `${cell.getBgColorMode()}:${cell.getBgColor()}`;
        text += (style === last ? "" : `<${style}>`) + (characters || "·".repeat(cell.getWidth() || 1));
        last = style;
      }
      return text;
    });
  }

  // deno-lint-ignore no-explicit-any
  #style(cell: any): string {
    if (!cell.fg && !cell.bg) return "";
    const link = cell.hasExtendedAttrs() && coreOf(this.terminal)._oscLinkService.getLinkData(cell.extended.urlId);
    const flags = ["Bold", "Dim", "Italic", "Blink", "Inverse", "Invisible", "Strikethrough", "Overline", "Protected"];
    return [
      ...[cell.getFgColorMode(), cell.getFgColor(), cell.getBgColorMode(), cell.getBgColor()],
      ...flags.filter((flag) => cell[`is${flag}`]()),
      // The flag itself, since xterm.js restores a saved cursor's underline without its style.
      cell.fg & Fg.UNDERLINE && `${cell.getUnderlineStyle() || 1}/${cell.getUnderlineColor()}`,
      link?.uri,
    ].join();
  }
}
