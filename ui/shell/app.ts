import { css, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { KeyRound, Unplug } from "lucide";
import { connection } from "../daemon/mod.ts";
import { preferencesLoaded } from "../daemon/preferences.ts";
import { type Content, emptyState, errorState, hasOverlay, loadingState, View } from "../kit/mod.ts";
import { daemonStatus, projects, sessions, workspaces } from "./model.ts";
import { focusRequests, panelOpen, route, sidebarOpen } from "./navigation.ts";
import { availablePanelTabs } from "./panel.ts";
import { renderPane, renderParts } from "./slot.ts";
import { slots } from "./slots.ts";
import "./status_bar.ts";

export class App extends View {
  static override styles = css`
    :host {
      display: flex;
      flex-direction: column;
      height: 100%;
    }
    .centre {
      display: grid;
      grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    }
  `;

  #servedFocusRequest = -1;
  /** The side panels are filled just before the first frame, so that a terminal can ask for its screen meanwhile. */
  #hasSides = false;

  /** One of the three panels, by its tag. */
  panel<Found extends Element>(tag: "ys-sidebar" | "ys-workspace" | "ys-panel"): Found | null {
    return this.find<Found>(tag);
  }

  /** Moves the keyboard to a side panel, once it is drawn. */
  async focusPanel(tag: "ys-sidebar" | "ys-panel"): Promise<void> {
    await this.updateComplete;
    await focusWhenDrawn(this.find(tag));
  }

  override updated(): void {
    if (!this.#hasSides && this.find("ys-split")) {
      requestAnimationFrame(() => (this.#hasSides = true, this.requestUpdate()));
    }
    const view = this.find(".view");
    const content = view ? view.firstElementChild as HTMLElement | null : this.find("ys-workspace");
    if (!content || content.matches(".loading") || this.#servedFocusRequest === focusRequests.value) return;
    this.#servedFocusRequest = focusRequests.value;
    if (hasOverlay()) return;
    view?.focus();
    focusWhenDrawn(content);
  }

  override render(): Content {
    if (connection.value === "refused") return this.#renderWayIn(KeyRound, "This page is not signed in");
    const essentials = [projects, workspaces, sessions, daemonStatus];
    const failed = essentials.find(({ error }) => error);
    if (failed) return errorState(failed.error, () => failed.refresh());
    if (!preferencesLoaded.value || essentials.some(({ value }) => !value)) {
      return connection.value === "reconnecting" ? this.#renderWayIn(Unplug, "Waiting for the daemon") : loadingState();
    }
    const hasPanel = panelOpen.value && availablePanelTabs().length > 0;
    const current = route.value;
    const view = slots.views.all.find(({ id }) => id === current.view);
    return html`
      <ys-split name="sidebar" label="the sidebar" size="264" min="200" keep=${hasPanel
        ? 660
        : 480} ?collapsed=${!sidebarOpen.value}>
        ${this.#hasSides ? html`<ys-sidebar slot="pane"></ys-sidebar>` : nothing}
        <ys-split name="panel" label="the panel" side="right" size="340" min="240" keep="420" ?collapsed=${!hasPanel}>
          <main class="fill">
            ${renderParts(slots.windowBanners.all, undefined)}
            <ys-workspace class="grow" ?hidden=${!current.workspace}></ys-workspace>
            ${view && current.view
              ? keyed(
                view.id,
                html`<div class="view centre region grow" tabindex="-1">${renderPane(view, current.params)}</div>`,
              )
              : nothing}
          </main>
          ${hasPanel && this.#hasSides ? html`<ys-panel slot="pane"></ys-panel>` : nothing}
        </ys-split>
      </ys-split>
      <ys-status-bar></ys-status-bar>
    `;
  }

  #renderWayIn(icon: typeof KeyRound, title: string): Content {
    const message = html`Run <code>ys open</code> in a terminal to open Yardsort. Your agents are not affected.`;
    return html`<main class="fill">${emptyState({ icon, title, message })}</main>`;
  }
}
customElements.define("ys-app", App);

export function appElement(): App {
  return document.querySelector<App>("ys-app")!;
}

async function focusWhenDrawn(element: HTMLElement | null): Promise<void> {
  if (element instanceof View) await element.updateComplete;
  element?.focus();
}
