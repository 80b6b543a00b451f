import { signal } from "@preact/signals-core";
import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { X } from "lucide";
import { failedWith, messageOf } from "../daemon/mod.ts";
import { icon } from "./icon.ts";
import { type Tone, TONE_ICONS } from "./indicators.ts";
import { withCode } from "./prose.ts";
import { type Content, View } from "./view.ts";

export interface ToastOptions {
  tone?: Tone;
  action?: { label: string; run: () => unknown };
  /** Five seconds by default; ten with an action or an error. `Infinity` keeps it until it is dismissed. */
  durationMs?: number;
}

interface Toast extends ToastOptions {
  message: string;
  dismiss: () => void;
}

const MAX_TOASTS = 4;
const toasts = signal<Toast[]>([]);

class Toasts extends View {
  static override styles = css`
    :host {
      position: fixed;
      inset: auto 16px 40px auto;
      display: grid;
      gap: 8px;
      justify-items: end;
      /* A popover's is fit-content, which in WebKit stretches a grid to the whole window. */
      height: auto;
      margin: 0;
      padding: 0;
      overflow: visible;
      border: 0;
      background: none;
      color: inherit;
    }
    .toast {
      max-width: 440px;
      padding: 8px 8px 8px 12px;
      border: 1px solid var(--border-strong);
      border-radius: var(--radius-lg);
      background: var(--surface-raised);
      box-shadow: var(--shadow-lg);
      animation: appear 120ms;
    }
    .toast > .icon {
      color: var(--tone);
    }
    p {
      max-height: 200px;
      overflow: auto;
      overflow-wrap: anywhere;
      white-space: pre-line;
    }
  `;

  override render(): Content {
    return repeat(toasts.value, (each) => each, ({ message, tone = "neutral", action, dismiss }) => {
      const act = (): void => {
        dismiss();
        attempt(action!.run);
      };
      return html`
        <div class="toast row ${tone}" role=${tone === "danger" ? "alert" : "status"}>
          ${icon(TONE_ICONS[tone])}
          <p class="grow">${withCode(message)}</p>
          ${action ? html`<button class="button small" @click=${act}>${action.label}</button>` : nothing}
          <button class="button ghost small square" aria-label="Dismiss" @click=${dismiss}>${icon(X, 14)}</button>
        </div>
      `;
    });
  }
}
customElements.define("ys-toasts", Toasts);

const tray = Object.assign(new Toasts(), { popover: "manual" });

/** Shows a passing message, and returns the function that takes it away. */
export function toast(message: string, options: ToastOptions = {}): () => void {
  const dismiss = (): void => void (toasts.value = toasts.peek().filter((each) => each.dismiss !== dismiss));
  const others = toasts.peek().filter((each) => each.action || each.message !== message);
  toasts.value = [...others, { ...options, message, dismiss }].slice(-MAX_TOASTS);
  // Entering the top layer again puts it above any dialog.
  document.body.append(tray);
  tray.showPopover();
  const duration = options.durationMs ?? (options.action || options.tone === "danger" ? 10_000 : 5000);
  const expire = (): void => void (tray.matches(":hover") ? setTimeout(expire, 1000) : dismiss());
  if (duration !== Infinity) setTimeout(expire, duration);
  return dismiss;
}

/** Runs something the person asked for, and shows a failure as a toast. Buttons, menus and commands do so already. */
export async function attempt<T>(action: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!failedWith(error, "cancelled")) toast(messageOf(error), { tone: "danger" });
  }
}
