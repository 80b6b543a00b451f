import { html, nothing, svg } from "lit";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide";
import { type Icon, icon } from "./icon.ts";
import { keyCaps } from "./keys.ts";
import type { Content } from "./view.ts";

export type Tone = "neutral" | "accent" | "success" | "attention" | "danger";

export const TONE_ICONS: Record<Tone, Icon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  attention: TriangleAlert,
  danger: CircleAlert,
};

export interface BadgeOptions {
  /** `loud` is solid amber, and is kept for what needs the person. */
  tone?: Tone | "loud";
  icon?: Icon;
  tip?: string;
}

export function badge(text: Content, { tone = "neutral", icon: node, tip }: BadgeOptions = {}): Content {
  return html`<span class="badge ${tone}" data-tip=${tip ?? nothing}>${icon(node, 12)}${text}</span>`;
}

export function unreadMark(): Content {
  return html`<span class="unread-mark" role="img" aria-label="Unread" data-tip="Unread"></span>`;
}

export function kbd(shortcut: string | null | undefined): Content {
  if (!shortcut) return nothing;
  return html`<span class="keys" aria-hidden="true">${keyCaps(shortcut).map((cap) => html`<kbd>${cap}</kbd>`)}</span>`;
}

export const SPINNER_SHAPE = svg`
  <circle cx="8" cy="8" r="5.5" opacity=".25" />
  <path d="M8 2.5a5.5 5.5 0 0 1 5.5 5.5" />
`;

export function spinner(size = 16): Content {
  return html`
    <svg class="icon spin" width=${size} height=${size} viewBox="0 0 16 16" fill="none" stroke="currentColor"
      stroke-width="1.75" stroke-linecap="round" aria-hidden="true">${SPINNER_SHAPE}</svg>
  `;
}

/** `fraction` runs from 0 to 1; leave it out when the end is unknown. */
export function progressBar(label: string, fraction?: number): Content {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return html`
    <div class="progress" role="progressbar" aria-label=${label} aria-valuenow=${percent ?? nothing}>
      <div style=${percent === undefined ? nothing : `width: ${percent}%`}></div>
    </div>
  `;
}
