import { css, html } from "lit";
import { kbd } from "./indicators.ts";
import { place } from "./overlay.ts";
import { type Content, View } from "./view.ts";

const DELAY_MS = 500;

/** The one tooltip. It shows an element's `data-tip` and `data-shortcut`, or else all of a text that is cut short. */
class Tooltip extends View {
  static override styles = css`
    :host {
      position: fixed;
      inset: 0 auto auto 0;
      width: max-content;
      max-width: 360px;
      margin: 0;
      padding: 3px 8px;
      border: 1px solid var(--border-strong);
      border-radius: var(--radius);
      background: var(--surface-raised);
      box-shadow: var(--shadow-sm);
      color: var(--text);
      font-size: var(--text-sm);
      overflow-wrap: anywhere;
      pointer-events: none;
    }
    span {
      white-space: pre-line;
    }
  `;

  #target?: HTMLElement;
  #timer?: ReturnType<typeof setTimeout>;

  follow(target: HTMLElement | undefined): void {
    if (target === this.#target) return;
    const delay = this.isConnected ? 0 : DELAY_MS;
    this.hide();
    this.#target = target;
    if (target) this.#timer = setTimeout(() => this.#show(target), delay);
  }

  hide(): void {
    clearTimeout(this.#timer);
    this.remove();
  }

  async #show(target: HTMLElement): Promise<void> {
    if (!target.isConnected) return;
    document.body.append(this);
    this.showPopover();
    await this.updateComplete;
    await place(this, target, true);
  }

  override render(): Content {
    const { tip = this.#target?.innerText, shortcut } = this.#target?.dataset ?? {};
    return html`<div class="row"><span>${tip}</span>${kbd(shortcut)}</div>`;
  }
}
customElements.define("ys-tooltip", Tooltip);

function targetOf(event: Event): HTMLElement | undefined {
  const path = event.composedPath().filter((node) => node instanceof HTMLElement);
  return path.find(({ dataset }) => dataset.tip) ??
    path.find((node) => node.matches(".truncate") && node.scrollWidth > node.clientWidth);
}

export function showTooltips(): void {
  const tooltip = Object.assign(new Tooltip(), { popover: "manual", role: "tooltip" });
  // Moves, because `pointerover` does not leave a shadow root when the pointer stays inside it.
  addEventListener("pointermove", (event) => tooltip.follow(targetOf(event)));
  addEventListener("keyup", (event) => event.key === "Tab" && tooltip.follow(targetOf(event)));
  document.documentElement.addEventListener("pointerleave", () => tooltip.follow(undefined));
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(type, () => tooltip.hide(), { capture: true, passive: true });
  }
}
