import { html, nothing } from "lit";
import { CircleAlert, RotateCw } from "lucide";
import { type Live, messageOf } from "../daemon/mod.ts";
import { button } from "./button.ts";
import { type Icon, icon } from "./icon.ts";
import { spinner, type Tone, TONE_ICONS } from "./indicators.ts";
import { withCode } from "./prose.ts";
import type { Content } from "./view.ts";

export interface EmptyStateOptions {
  icon?: Icon;
  tone?: Tone;
  title: string;
  /** Say what to do next. */
  message?: Content;
  actions?: Content;
}

export function emptyState({ icon: node, tone = "neutral", title, message, actions }: EmptyStateOptions): Content {
  return html`
    <div class="state" role=${tone === "danger" ? "alert" : nothing}>
      ${node ? html`<div class="state-icon ${tone}">${icon(node, 20)}</div>` : nothing}
      <h2>${title}</h2>
      ${message ? html`<p>${withCode(message)}</p>` : nothing}
      ${actions ? html`<div class="row">${actions}</div>` : nothing}
    </div>
  `;
}

/** Appears only after a moment, so a quick answer never flashes a spinner. */
export function loadingState(text = "Loading…"): Content {
  return html`<div class="state loading" role="status">${spinner()}${text}</div>`;
}

export function errorState(error: unknown, retry?: () => unknown): Content {
  return emptyState({
    icon: CircleAlert,
    tone: "danger",
    title: "This could not be shown",
    message: messageOf(error),
    actions: retry && button({ label: "Try again", icon: RotateCw, onClick: retry }),
  });
}

/** The loading state, the error state, or `render` of the value. */
export function renderLive<T>(source: Live<T>, render: (value: T) => Content): Content {
  if (source.error) return errorState(source.error, () => source.refresh());
  return source.value === undefined ? loadingState() : render(source.value);
}

export interface BannerOptions {
  tone?: Tone;
  icon?: Icon;
  message: Content;
  /** Small buttons. */
  actions?: Content;
  /** For use inside a page or dialog, not from edge to edge. */
  rounded?: boolean;
}

export function banner({ tone = "neutral", icon: node, message, actions, rounded }: BannerOptions): Content {
  return html`
    <div class="banner ${tone} ${rounded ? "rounded" : ""}" role=${tone === "danger" ? "alert" : "status"}>
      ${icon(node ?? TONE_ICONS[tone])}<span class="grow">${withCode(message)}</span>
      ${actions ? html`<span class="banner-actions row">${actions}</span>` : undefined}
    </div>
  `;
}
