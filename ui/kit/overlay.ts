import { autoUpdate, computePosition, flip, offset, shift, type VirtualElement } from "@floating-ui/dom";
import { css, type CSSResult, html } from "lit";
import { type Content, View } from "./view.ts";

/** An element, or the event to open at: the pointer of a right click, else the element that is handling it. */
export type Anchor = Element | Event;

export interface OverlayOptions<Result> {
  label: string;
  /** Without one it is centred over a dimmed window. */
  anchor?: Anchor;
  width?: number;
  /** For `render`, which has only the kit's styles otherwise. */
  styles?: CSSResult;
  /** Runs again when a signal it read changes. */
  render: (close: (result?: Result) => void) => Content;
}

/** A native modal dialog traps the focus, stacks above its opener, and gives the focus back. */
class Overlay<Result> extends View {
  static override styles = css`
    dialog {
      max-width: calc(100vw - 32px);
      max-height: 80vh;
      margin: 12vh auto auto;
      padding: 0;
      overflow: hidden;
      border: 1px solid var(--border-strong);
      border-radius: var(--radius-lg);
      background: var(--surface-raised);
      box-shadow: var(--shadow-lg);
      color: var(--text);
      outline: none;
    }
    dialog[open] {
      display: flex;
      flex-direction: column;
    }
    dialog.anchored {
      inset: 0 auto auto 0;
      max-height: calc(100vh - 16px);
      margin: 0;
      border-radius: 8px;
    }
    dialog::backdrop {
      background: var(--backdrop, rgb(0 0 0 / 35%));
    }
    dialog.anchored::backdrop {
      background: none;
    }
  `;

  readonly closed = Promise.withResolvers<Result | undefined>();
  readonly #options: OverlayOptions<Result>;
  readonly #anchor?: Element | VirtualElement;

  constructor(options: OverlayOptions<Result>) {
    super();
    this.#options = options;
    this.#anchor = options.anchor && resolveAnchor(options.anchor);
  }

  #close = (result?: Result): void => {
    this.find<HTMLDialogElement>("dialog")!.close();
    this.remove();
    this.closed.resolve(result);
  };

  #closeIfOutside(event: MouseEvent): void {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    this.#close();
  }

  override render(): Content {
    const { label, width, styles, render } = this.#options;
    return html`
      ${styles && html`<style>${styles.cssText}</style>`}
      <dialog class=${this.#anchor ? "anchored" : ""} aria-label=${label} style=${width ? `width: ${width}px` : ""}
        @cancel=${() => this.#close()} @close=${() => this.#close()} @mousedown=${this.#closeIfOutside}>${render(
          this.#close,
        )}</dialog>
    `;
  }

  override firstUpdated(): void {
    const dialog = this.find<HTMLDialogElement>("dialog")!;
    dialog.showModal();
    const first = this.find("[data-autofocus]");
    first?.focus();
    // Typing replaces a suggested name.
    if (first instanceof HTMLInputElement && first.closest(".dialog-body")) first.select();
    const anchor = this.#anchor;
    if (!anchor) return;
    const stop = autoUpdate(anchor, dialog, () => place(dialog, anchor), { layoutShift: false, ancestorScroll: false });
    const opener = anchor instanceof Element && anchor.matches("button") ? anchor : {};
    // An id cannot be named from inside another shadow root.
    Object.assign(opener, { ariaExpanded: "true", ariaControlsElements: [this] });
    this.closed.promise.then(() => {
      stop();
      Object.assign(opener, { ariaExpanded: "false", ariaControlsElements: null });
    });
  }
}
customElements.define("ys-overlay", Overlay);

/** Shows a popover or a modal. Resolves with what `close` was given; undefined after Escape or a click outside. */
export function openOverlay<Result = void>(options: OverlayOptions<Result>): Promise<Result | undefined> {
  return document.body.appendChild(new Overlay(options)).closed.promise;
}

export function hasOverlay(): boolean {
  return document.querySelector("ys-overlay") !== null;
}

export async function place(floating: HTMLElement, anchor: Element | VirtualElement, centred = false): Promise<void> {
  const { x, y } = await computePosition(anchor, floating, {
    strategy: "fixed",
    placement: centred ? "bottom" : "bottom-start",
    middleware: [offset(4), flip({ padding: 8 }), shift({ padding: 8, crossAxis: true })],
  });
  Object.assign(floating.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
}

function resolveAnchor(anchor: Anchor): Element | VirtualElement {
  if (anchor instanceof Element) return anchor;
  if (anchor.type !== "contextmenu") return anchor.currentTarget as Element;
  const { clientX, clientY } = anchor as MouseEvent;
  return { getBoundingClientRect: () => new DOMRect(clientX, clientY) };
}
