import { effect } from "@preact/signals-core";
import { type CSSResultGroup, type CSSResultOrNative, LitElement } from "lit";
import { baseStyles } from "./styles/base.ts";
import { controlStyles } from "./styles/controls.ts";
import { layoutStyles } from "./styles/layout.ts";
import { markStyles } from "./styles/marks.ts";

/** Anything Lit can render. */
export type Content = unknown;

/** The base of every element: it has the kit's styles, and renders again when a signal it read changes. */
export class View extends LitElement {
  #stopTracking?: () => void;
  #connected = new AbortController();

  protected static override finalizeStyles(styles?: CSSResultGroup): CSSResultOrNative[] {
    return super.finalizeStyles([baseStyles, controlStyles, markStyles, layoutStyles, styles ?? []]);
  }

  /** Aborted when the element leaves the page. */
  get whileConnected(): AbortSignal {
    return this.#connected.signal;
  }

  /** Runs `follow` now and whenever a signal it read changes, until the element leaves the page. */
  protected watch(follow: () => void | (() => void)): void {
    this.whileConnected.addEventListener("abort", effect(follow));
  }

  protected find<Found extends Element = HTMLElement>(selector: string): Found | null {
    return this.renderRoot.querySelector<Found>(selector);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopTracking?.();
    this.#connected.abort();
    this.#connected = new AbortController();
  }

  protected override performUpdate(): void {
    if (!this.isUpdatePending) return;
    this.#stopTracking?.();
    let hasRendered = false;
    this.#stopTracking = effect(() => {
      if (hasRendered) return this.requestUpdate();
      hasRendered = true;
      super.performUpdate();
    });
    if (!this.isConnected) this.#stopTracking();
  }
}
