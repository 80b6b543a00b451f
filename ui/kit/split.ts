import { css, html } from "lit";
import { type Preference, preference } from "../daemon/mod.ts";
import { type Content, View } from "./view.ts";

const KEY_STEP = 16;
const KEY_DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * A pane of a remembered size (`slot="pane"`) beside content that takes the rest (the default slot).
 * `<ys-split name="files" label="Files" side="left" size="260" min="180">`
 */
class Split extends View {
  static override properties = {
    name: {},
    label: {},
    side: { reflect: true },
    size: { type: Number },
    min: { type: Number },
    keep: { type: Number },
    collapsed: { type: Boolean },
  };

  static override styles = css`
    :host {
      display: flex;
      flex: 1;
      height: 100%;
      min-height: 0;
    }
    :host([side="right"]) {
      flex-direction: row-reverse;
    }
    :host([side="top"]) {
      flex-direction: column;
    }
    :host([side="bottom"]) {
      flex-direction: column-reverse;
    }
    slot {
      display: grid;
      grid-template: minmax(0, 1fr) / minmax(0, 1fr);
      min-width: 0;
      min-height: 0;
    }
    .handle {
      position: relative;
      z-index: 5;
      flex: 0 0 1px;
      background: var(--border);
      cursor: col-resize;
      outline: none;
      touch-action: none;
    }
    .handle::after {
      content: "";
      position: absolute;
      inset: 0 -3px;
    }
    .handle.stacked {
      cursor: row-resize;
    }
    .handle.stacked::after {
      inset: -3px 0;
    }
    .handle:is(:hover, :active, :focus-visible) {
      background: var(--accent);
      box-shadow: 0 0 0 1px var(--accent);
      transition: all 100ms 100ms;
    }
  `;

  /** The key its size is remembered under. */
  declare name: string;
  declare label: string;
  declare side: "left" | "right" | "top" | "bottom";
  /** The pane's size at first, and after a double click on the handle. */
  declare size: number;
  declare min: number;
  /** What the rest keeps while the pane can still give way. */
  declare keep: number;
  declare collapsed: boolean;

  constructor() {
    super();
    this.side = "left";
    this.size = 280;
    this.min = 160;
    this.keep = 280;
  }

  get #stored(): Preference<number> {
    return preference(`split.${this.name}`, this.size, { perWindow: true });
  }

  get #isStacked(): boolean {
    return this.side === "top" || this.side === "bottom";
  }

  #resize(size: number): void {
    const room = (this.#isStacked ? this.clientHeight : this.clientWidth) - this.keep;
    this.#stored.value = Math.round(Math.max(this.min, Math.min(size, room)));
  }

  #onDrag(event: PointerEvent): void {
    if (!(event.target as Element).hasPointerCapture(event.pointerId)) return;
    const edge = this.getBoundingClientRect()[this.side];
    this.#resize(((this.#isStacked ? event.clientY : event.clientX) - edge) * this.#growth);
  }

  /** 1 when moving right or down makes the pane larger. */
  get #growth(): number {
    return this.side === "left" || this.side === "top" ? 1 : -1;
  }

  #onKey(event: KeyboardEvent): void {
    const direction = KEY_DIRECTIONS[event.key];
    if (direction) this.#resize(this.#stored.value + direction * this.#growth * KEY_STEP);
  }

  #grab(event: PointerEvent): void {
    event.preventDefault();
    (event.target as Element).setPointerCapture(event.pointerId);
  }

  override render(): Content {
    const size = this.#stored.value;
    const basis = `max(${this.min}px, min(${size}px, 100% - ${this.keep}px))`;
    return html`
      <slot name="pane" style="flex: 0 0 ${basis}" ?hidden=${this.collapsed}></slot>
      <div class="handle ${this.#isStacked ? "stacked" : ""}" role="separator" tabindex="0" aria-label="Resize ${this
        .label}"
        aria-orientation=${this.#isStacked ? "horizontal" : "vertical"} aria-valuenow=${size} aria-valuemin=${this.min}
        aria-valuemax=${Math.max(size, innerWidth)} ?hidden=${this.collapsed} @pointerdown=${this.#grab}
        @pointermove=${this.#onDrag} @keydown=${this.#onKey} @dblclick=${() => this.#resize(this.size)}></div>
      <slot class="grow"></slot>
    `;
  }
}
customElements.define("ys-split", Split);
