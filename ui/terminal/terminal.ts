import { signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { connection, putFirst, until } from "../daemon/mod.ts";
import { type Content, errorState, spinner, View } from "../kit/mod.ts";
import { isRunning, sessionById } from "../shell/mod.ts";
import { FindBar, findBarStyles } from "./find_bar.ts";
import { fontReady } from "./font.ts";
import { forwardInput } from "./input.ts";
import { Screen } from "./screen.ts";
import { terminalStyles } from "./styles.ts";
import type { Viewer } from "./viewer.ts";
import { textOf } from "./xterm.ts";

/** The longest that other views wait for a terminal's first paint. */
const HEAD_START_MS = 400;

/**
 * A session's terminal. When `readonly` it takes no keys, never sets the size, and shows the screen's end.
 * Giving it another session, or its first one late, is much quicker than making a new element.
 */
export class TerminalView extends View {
  static override properties = { session: {}, readonly: { type: Boolean, reflect: true } };
  static override styles = [terminalStyles, findBarStyles];

  /** The session's id. */
  declare session?: string;
  declare readonly: boolean;
  readonly #shown = signal<{ viewer: Viewer; findBar: FindBar } | undefined>(undefined);
  #screen?: Screen;

  constructor() {
    super();
    // The screen may be smaller than its box, and a click beside it would take the keyboard away.
    this.addEventListener("mousedown", (event) => {
      const [target] = event.composedPath();
      if (this.readonly || (target !== this && target !== this.find(".screen"))) return;
      event.preventDefault();
      this.focus();
    });
  }

  /** The scrollback and the screen. */
  get text(): string {
    return this.#screen ? textOf(this.#screen.xterm) : "";
  }

  /** This session's screen has been drawn. */
  get isPainted(): boolean {
    const viewer = this.#shown.value?.viewer;
    return !!viewer && viewer.session === this.session && viewer.isPainted.value;
  }

  override async focus(): Promise<void> {
    await this.updateComplete;
    await fontReady;
    this.#screen?.xterm.focus();
  }

  async openFind(): Promise<void> {
    this.#shown.peek()?.findBar.open();
    await this.updateComplete;
    this.find(".find input")?.focus();
    this.find<HTMLInputElement>(".find input")?.select();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#screen?.dispose();
    this.#screen = this.#shown.value = undefined;
  }

  override updated(): void {
    fontReady.then(() => this.isConnected && this.#follow());
  }

  #follow(): void {
    const screen = this.#screen ??= this.#open();
    if (!this.session || screen.viewer?.session === this.session) return;
    this.#shown.value?.findBar.dispose();
    const viewer = screen.show(this.session);
    this.#shown.value = { viewer, findBar: new FindBar(screen.xterm) };
    putFirst(until(() => viewer.isPainted.value, HEAD_START_MS));
  }

  #open(): Screen {
    const screen = new Screen(this.find(".screen")!, { isReadonly: this.readonly });
    if (!this.readonly) forwardInput(screen);
    // A resumed session has a new terminal.
    this.watch(() => {
      const viewer = this.#shown.value?.viewer;
      const session = sessionById(viewer?.session);
      if (session && isRunning(session) && viewer!.isOver.peek()) untracked(() => viewer!.attach());
    });
    return screen;
  }

  override render(): Content {
    const { viewer, findBar } = this.#shown.value ?? {};
    const isOffline = connection.value === "reconnecting";
    const isFollowing = !this.readonly && viewer?.isFollowing.value;
    const isForeign = !this.readonly && (isFollowing || viewer?.isOver.value);
    const note = isOffline
      ? html`${spinner(12)}Reconnecting…`
      : isFollowing && "Sized for another viewer. Type to take over.";
    const classes = classMap({ foreign: !!isForeign, offline: isOffline, unpainted: !this.isPainted });
    return html`
      <div class="screen ${classes}" ?inert=${this.readonly}></div>
      ${findBar?.render()}
      ${note ? html`<div class="note row small muted" role="status">${note}</div>` : nothing}
      ${viewer?.error.value
        ? html`<div class="failure">${errorState(viewer.error.value, () => viewer.attach())}</div>`
        : nothing}
    `;
  }
}
customElements.define("ys-terminal", TerminalView);
