import { effect } from "@preact/signals-core";
import { FitAddon } from "@xterm/addon-fit";
import type { Terminal } from "@xterm/xterm";
import { daemonStatus, terminalFontSize, theme } from "../shell/mod.ts";
import { lastTerminalSize } from "./size.ts";
import { COLORS, xtermTheme } from "./themes.ts";
import { Viewer, writeAtOnce } from "./viewer.ts";
import { createXterm, setFontSize, useWebgl } from "./xterm.ts";

/** Synchronized output, which the next snapshot ends. Drawing the empty screen before it would cost a frame. */
const HOLD_DRAWING = "\x18\x1b[?2026h";

/** The commands with which a program sets the palette, the text, the background and the cursor. */
const COLOR_OSCS = [4, 10, 11, 12];

/** An xterm in its box. A WebGL context is slow to make, so one screen shows one session after another. */
export class Screen {
  readonly xterm: Terminal;
  readonly #box: HTMLElement;
  readonly #isReadonly: boolean;
  readonly #fitter = new FitAddon();
  readonly #cleanups: (() => void)[];
  #viewer?: Viewer;
  #isDisposed = false;
  #hasProgramColors = false;

  constructor(box: HTMLElement, { isReadonly }: { isReadonly: boolean }) {
    this.#box = box;
    this.#isReadonly = isReadonly;
    const xterm = this.xterm = createXterm({ isReadonly });
    xterm.loadAddon(this.#fitter);
    for (const code of COLOR_OSCS) xterm.parser.registerOscHandler(code, () => (this.#hasProgramColors = true, false));
    const usesWebgl = !isReadonly && daemonStatus.value?.renderer !== "dom";
    this.#cleanups = [
      // Set before anything is drawn, so that it shares the glyphs of the terminals already open.
      effect(() => this.#useTheme()),
      effect(() => {
        setFontSize(xterm, terminalFontSize.value, usesWebgl);
        if (xterm.element) this.#fit();
      }),
    ];
    if (usesWebgl) this.#cleanups.push(useWebgl(xterm));
    xterm.open(box);

    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(box);
    this.#cleanups.push(() => observer.disconnect());
    if (!isReadonly) return;
    observer.observe(xterm.element!);
    xterm.onRender(() => this.#fit());
  }

  get viewer(): Viewer | undefined {
    return this.#viewer;
  }

  /** Leaves nothing of the session before, not even colours that its program set. */
  show(session: string): Viewer {
    const previous = this.#viewer;
    const viewer = this.#viewer = new Viewer(this.xterm, session);
    if (!this.#isReadonly) viewer.setColors(COLORS[theme.value]);
    this.#fit();
    // First, so that the keeper makes its snapshot meanwhile.
    viewer.attach();
    if (previous) {
      previous.detach();
      this.xterm.reset();
      // Setting the theme has WebGL load all its glyphs again.
      writeAtOnce(this.xterm, HOLD_DRAWING, () => this.#hasProgramColors && this.#useTheme());
    }
    return viewer;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#viewer?.detach();
    for (const cleanup of this.#cleanups) cleanup();
    this.xterm.element!.remove();
    // After what is still queued has been written.
    this.xterm.write("", () => this.xterm.dispose());
  }

  #useTheme(): void {
    this.#hasProgramColors = false;
    this.xterm.options.theme = xtermTheme(theme.value);
    if (!this.#isReadonly) this.#viewer?.setColors(COLORS[theme.value]);
  }

  #fit(): void {
    if (this.#isDisposed) return;
    if (this.#isReadonly) return shrinkToFit(this.xterm, this.#box);
    const isHidden = this.#box.clientWidth === 0;
    this.#viewer?.setHidden(isHidden);
    const size = isHidden ? undefined : this.#fitter.proposeDimensions();
    if (!size || !Number.isFinite(size.cols + size.rows)) return;
    if (!this.#viewer) return this.xterm.resize(size.cols, size.rows);
    lastTerminalSize.value = size;
    this.#viewer.requestSize(size);
  }
}

/** Fits the width, and slides up as far as it takes to show the last line with anything on it. */
function shrinkToFit({ element, rows, buffer: { active } }: Terminal, box: HTMLElement): void {
  let used = rows;
  while (used > 1 && !active.getLine(active.baseY + used - 1)?.translateToString().trim()) used--;
  const scale = Math.min(1, box.clientWidth / element!.offsetWidth);
  const hidden = Math.max(0, scale * element!.offsetHeight * used / rows - box.clientHeight);
  element!.style.transform = `translateY(${-Math.ceil(hidden)}px) scale(${scale})`;
}
