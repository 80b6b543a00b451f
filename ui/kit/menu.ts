import { css, html, nothing } from "lit";
import { Check } from "lucide";
import { type Icon, icon } from "./icon.ts";
import { kbd } from "./indicators.ts";
import { moveFocus } from "./keys.ts";
import { type Anchor, openOverlay } from "./overlay.ts";
import { attempt } from "./toast.ts";
import type { Content } from "./view.ts";

export interface MenuAction {
  label: string;
  icon?: Icon;
  shortcut?: string | null;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** Gets the click, for its modifier keys. */
  run: (event: MouseEvent) => unknown;
}

/** False and undefined are skipped, so that an item can be conditional. */
export type MenuItem = MenuAction | "separator" | false | undefined;

const styles = css`
  .menu {
    min-width: 200px;
    max-width: 360px;
    padding: 4px;
    overflow: auto;
  }
  .menu:focus-visible {
    outline: none;
  }
  .menu .nav-row {
    border-radius: var(--radius-sm);
    color: var(--text);
    outline: none;
  }
  .menu .nav-row:hover {
    background: none;
  }
  .menu .nav-row:focus {
    background: var(--selected);
  }
  .menu .nav-row:disabled {
    opacity: 0.5;
  }
  .menu .danger,
  .menu .danger > .icon {
    color: var(--danger);
  }
  .menu .keys {
    margin-left: 16px;
  }
  .no-icon {
    width: 14px;
  }
  hr {
    margin: 4px -4px;
    border: 0;
    border-top: var(--hairline);
  }
`;

/**
 * Opens a menu under a button, or at the pointer when given a `contextmenu` event. Items given as a function follow the
 * signals it reads.
 */
export async function openMenu(anchor: Anchor, items: MenuItem[] | (() => MenuItem[])): Promise<void> {
  if (anchor instanceof Event) {
    anchor.preventDefault();
    anchor.stopPropagation();
  }
  const chosen = await openOverlay<() => unknown>({
    label: "Menu",
    anchor,
    styles,
    render(close) {
      const shown = tidy(typeof items === "function" ? items() : items);
      const hasIcons = shown.some((item) => item !== "separator" && item.icon);
      return html`
        <div class="menu" role="menu" tabindex="-1" data-autofocus @keydown=${(event: KeyboardEvent) =>
          moveFocus(event, "button")}>
          ${shown.map((item) => item === "separator" ? html`<hr>` : renderAction(item, hasIcons, close))}
        </div>
      `;
    },
  });
  if (chosen) attempt(chosen);
}

function renderAction(item: MenuAction, hasIcons: boolean, choose: (run: () => unknown) => void): Content {
  return html`
    <button class="nav-row ${item.danger ? "danger" : ""}" role=${item.checked === undefined
      ? "menuitem"
      : "menuitemcheckbox"}
      aria-checked=${item.checked ?? nothing} ?disabled=${item.disabled}
      @pointermove=${(event: Event) => (event.currentTarget as HTMLElement).focus()}
      @click=${(event: MouseEvent) => choose(() => item.run(event))}>
      ${hasIcons && !item.icon ? html`<span class="no-icon"></span>` : icon(item.icon, 14)}
      <span class="grow truncate">${item.label}</span>${kbd(item.shortcut)}${item.checked ? icon(Check, 14) : nothing}
    </button>
  `;
}

/** Drops skipped items, and separators with nothing to separate. */
function tidy(items: MenuItem[]): (MenuAction | "separator")[] {
  const present = items.filter((item) => !!item);
  const merged = present.filter((item, index) => item !== "separator" || typeof present[index + 1] === "object");
  return merged[0] === "separator" ? merged.slice(1) : merged;
}
