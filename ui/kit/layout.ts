import { html, nothing } from "lit";
import { ArrowLeft } from "lucide";
import { iconButton } from "./button.ts";
import { type Icon, icon } from "./icon.ts";
import { type MenuItem, openMenu } from "./menu.ts";
import { withCode } from "./prose.ts";
import { statusMark } from "./status.ts";
import { attempt } from "./toast.ts";
import type { Content } from "./view.ts";

export interface ViewHeaderOptions {
  title: Content;
  icon?: Icon;
  /** For a page that was opened from a list: the way back to it. */
  back?: () => unknown;
  detail?: Content;
  actions?: Content;
}

/** The bar at the top of every centre view. */
export function viewHeader({ title, icon: node, back, detail, actions }: ViewHeaderOptions): Content {
  return html`
    <header class="view-header">
      ${back ? iconButton({ icon: ArrowLeft, label: "Back to the list", onClick: back }) : icon(node)}
      <h1 class="truncate">${title}</h1>
      <div class="view-detail row faint">${detail}</div>
      ${actions}
    </header>
  `;
}

/** A bar of filters and actions under a header. */
export function toolbar(start: Content, end?: Content): Content {
  return html`<div class="toolbar">${start}<span class="grow"></span>${end}</div>`;
}

export interface ListRowOptions {
  title: Content;
  /** A second, quieter line. */
  detail?: Content;
  leading?: Content;
  /** Badges, times and buttons. */
  trailing?: Content;
  selected?: boolean;
  onClick?: (event: MouseEvent) => unknown;
  menu?: () => MenuItem[];
}

export function listRow({ title, detail, leading, trailing, selected, onClick, menu }: ListRowOptions): Content {
  const text = html`<span class="truncate">${title}</span>${
    detail ? html`<span class="truncate faint small">${detail}</span>` : nothing
  }`;
  const main = onClick
    ? html`
      <button class="list-main" type="button" aria-current=${!!selected}
        @click=${(event: MouseEvent) => attempt(() => onClick(event))}>${text}</button>
    `
    : html`<div class="list-main">${text}</div>`;
  return html`
    <div class="list-row ${selected ? "selected" : ""}" @contextmenu=${(event: MouseEvent) =>
      menu && openMenu(event, menu())}>
      ${leading ? html`<div class="list-side row">${leading}</div>` : nothing}${main}
      ${trailing ? html`<div class="list-side row small">${trailing}</div>` : nothing}
    </div>
  `;
}

export interface NavRowOptions {
  label: string;
  icon?: Icon;
  trailing?: Content;
  current?: boolean;
  onClick: () => unknown;
}

/** A compact row of a sidebar or a side list. */
export function navRow({ label, icon: node, trailing, current, onClick }: NavRowOptions): Content {
  return html`
    <button class="nav-row" type="button" aria-current=${!!current} @click=${() => attempt(onClick)}>
      ${icon(node)}<span class="grow truncate">${label}</span>${trailing}
    </button>
  `;
}

export interface RequestCardOptions {
  title: string;
  /** Small text beside the title. */
  note?: Content;
  /** The buttons, the main one last. */
  actions: Content;
}

/** A question or an approval that waits for the person. */
export function requestCard({ title, note, actions }: RequestCardOptions, body: Content): Content {
  return html`
    <section class="request-card stack" aria-label=${title}>
      <div class="row">${statusMark(
        "needs-you",
      )}<h2 class="grow">${title}</h2><span class="faint small">${note}</span></div>
      ${body}
      <div class="row wrap end">${actions}</div>
    </section>
  `;
}

export interface FormSectionOptions {
  title: string;
  description?: Content;
  actions?: Content;
}

/** A titled card of `formRow`s or `listRow`s. */
export function formSection({ title, description, actions }: FormSectionOptions, rows: Content): Content {
  return html`
    <section class="form-section">
      <div class="row">
        <div class="grow"><h2>${title}</h2>${description
          ? html`<p class="faint small">${withCode(description)}</p>`
          : nothing}</div>
        ${actions}
      </div>
      <div class="card">${rows}</div>
    </section>
  `;
}

export interface FormRowOptions {
  label: string;
  description?: Content;
  error?: string;
  /** Puts the control under the label, at full width. */
  stacked?: boolean;
}

export function formRow({ label, description, error, stacked }: FormRowOptions, control: Content): Content {
  return html`
    <div class="form-row ${stacked ? "stacked" : ""}">
      <div class=${stacked ? "" : "grow"}>
        <div class="form-label">${label}</div>
        ${description ? html`<p class="faint small">${withCode(description)}</p>` : nothing}
        ${error ? html`<p class="danger toned small" role="alert">${withCode(error)}</p>` : nothing}
      </div>
      <div class="form-control">${control}</div>
    </div>
  `;
}

/** A control under its label, for a dialog. */
export function labelled(label: string, control: Content, hint?: string): Content {
  return html`
    <div class="stack" .style=${"gap: 4px"}>
      <div class="small muted">${label} <span class="faint">${hint}</span></div>
      ${control}
    </div>
  `;
}
