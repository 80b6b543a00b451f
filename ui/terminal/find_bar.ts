import { signal } from "@preact/signals-core";
import { type ISearchOptions, SearchAddon } from "@xterm/addon-search";
import type { Terminal } from "@xterm/xterm";
import { css, html, nothing } from "lit";
import { CaseSensitive, ChevronDown, ChevronUp, Search, X } from "lucide";
import { type Content, iconButton, isComposing, textField } from "../kit/mod.ts";
import { theme } from "../shell/mod.ts";

export const findBarStyles = css`
  .find {
    position: absolute;
    top: 8px;
    right: 16px;
    z-index: 12;
    gap: 2px;
    max-width: calc(100% - 32px);
    padding: 4px;
    border: 1px solid var(--border-strong);
    border-radius: 8px;
    background: var(--surface-raised);
    box-shadow: var(--shadow-lg);
  }
  .find .field {
    width: 200px;
  }
  .find [role="status"] {
    flex: none;
    min-width: 72px;
    text-align: center;
  }
`;

/** Finds text in one terminal's screen and scrollback. */
export class FindBar {
  readonly isOpen = signal(false);
  readonly #query = signal("");
  readonly #matchesCase = signal(false);
  readonly #results = signal({ resultIndex: -1, resultCount: 0 });
  readonly #addon = new SearchAddon();
  readonly #xterm: Terminal;

  constructor(xterm: Terminal) {
    this.#xterm = xterm;
    xterm.loadAddon(this.#addon);
    this.#addon.onDidChangeResults((results) => this.#results.value = results);
  }

  open(): void {
    this.isOpen.value = true;
    this.#search(this.#xterm.getSelection().split("\n")[0] || this.#query.value);
  }

  dispose(): void {
    this.#addon.dispose();
  }

  #close(): void {
    this.isOpen.value = false;
    this.#addon.clearDecorations();
    this.#xterm.focus();
  }

  /** From the bottom up, because the newest output is the likeliest to be wanted. */
  #search(query: string): void {
    this.#query.value = query;
    this.#addon.clearDecorations();
    this.#xterm.clearSelection();
    this.#step("findPrevious");
  }

  #step(direction: "findNext" | "findPrevious"): void {
    const [match, active] = theme.value === "dark" ? ["#4a3d17", "#f5a623"] : ["#fdeab8", "#c77700"];
    const options: ISearchOptions = {
      caseSensitive: this.#matchesCase.value,
      decorations: {
        matchBackground: match,
        matchOverviewRuler: match,
        activeMatchBorder: active,
        activeMatchColorOverviewRuler: active,
      },
    };
    this.#addon[direction](this.#query.value, options);
  }

  #onKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Escape") this.#close();
    else if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
      this.#step(event.shiftKey ? "findNext" : "findPrevious");
    }
  }

  #toggleCase(): void {
    this.#matchesCase.value = !this.#matchesCase.value;
    this.#search(this.#query.value);
  }

  render(): Content {
    if (!this.isOpen.value) return nothing;
    const { resultIndex, resultCount } = this.#results.value;
    const position = resultIndex < 0 ? `${resultCount}+` : `${resultIndex + 1} of ${resultCount}`;
    return html`
      <div class="find row" role="search" @keydown=${(event: KeyboardEvent) => this.#onKey(event)}>
        ${textField({
          label: "Find",
          placeholder: "Find",
          icon: Search,
          value: this.#query.value,
          onInput: (text) => this.#search(text),
        })}
        <span class="faint small numeric" role="status">${!this.#query.value
          ? ""
          : resultCount
          ? position
          : "No matches"}</span>
        ${iconButton({
          icon: CaseSensitive,
          label: "Match case",
          pressed: this.#matchesCase.value,
          onClick: () => this.#toggleCase(),
        })}
        ${iconButton({
          icon: ChevronUp,
          label: "Earlier match",
          shortcut: "Enter",
          onClick: () => this.#step("findPrevious"),
        })}
        ${iconButton({
          icon: ChevronDown,
          label: "Later match",
          shortcut: "Shift+Enter",
          onClick: () => this.#step("findNext"),
        })}
        ${iconButton({ icon: X, label: "Close find", shortcut: "Escape", onClick: () => this.#close() })}
      </div>
    `;
  }
}
