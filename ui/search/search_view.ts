import { signal } from "@preact/signals-core";
import { css, html, nothing, type PropertyValues } from "lit";
import { Search, TextSearch } from "lucide";
import type { Found, Hit } from "../../mod/features/search/contract.ts";
import { call } from "../daemon/mod.ts";
import {
  banner,
  type Content,
  emptyState,
  errorState,
  listRow,
  loadingState,
  relativeTime,
  stepIndex,
  textField,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { openView } from "../shell/mod.ts";
import { aroundStyles, marker, renderAround, speaker } from "./around.ts";

const MAX_HITS = 50;

class SearchView extends View {
  static override properties = { query: {}, hit: {} };
  declare query: string;
  declare hit: number;

  static override styles = [
    aroundStyles,
    css`
      .toolbar .field {
        flex: 1;
      }
      .results {
        flex: 1;
        display: grid;
        grid-template: minmax(0, 1fr) / minmax(260px, 2fr) minmax(0, 3fr);
        min-height: 0;
      }
      .hits {
        border-right: var(--hairline);
      }
      .hits .list-main > :first-child {
        display: -webkit-box;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 2;
        white-space: normal;
        overflow-wrap: anywhere;
      }
      .hits .list-main {
        gap: 2px;
        padding-block: 2px;
      }
    `,
  ];

  /** The last answer stays while the next is on its way. */
  readonly #state = signal<{ found?: Found; error?: unknown; progress?: string }>({});
  #asking = new AbortController();
  #shownMark?: Element | null;

  override focus(): void {
    this.find("input")?.focus();
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("query")) queueMicrotask(() => this.#ask());
  }

  override updated(): void {
    const mark = this.find('.message[aria-current="true"] mark');
    if (mark !== this.#shownMark) mark?.scrollIntoView({ block: "center" });
    this.#shownMark = mark;
    if (this.find(".field:focus-within")) this.find(".hits .selected")?.scrollIntoView({ block: "nearest" });
  }

  async #ask(): Promise<void> {
    this.#asking.abort();
    const { signal } = this.#asking = new AbortController();
    const onProgress = (progress: string): void => void (this.#state.value = { progress });
    const state = await call("search.query", { query: this.query, limit: MAX_HITS }, { signal, onProgress })
      .then((found) => ({ found }), (error) => ({ error }));
    if (!signal.aborted) this.#state.value = state;
  }

  get #selected(): Hit | undefined {
    const hits = this.#state.value.found?.hits;
    return hits?.find(({ id }) => id === this.hit) ?? hits?.[0];
  }

  #select({ id }: Hit): void {
    openView("search", { query: this.query, hit: String(id) });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const hits = this.#state.value.found?.hits ?? [];
    const next = hits[stepIndex(event.key, hits.indexOf(this.#selected!), hits.length) ?? -1];
    if (next) this.#select(next);
  }

  override render(): Content {
    const field = textField({
      label: "Search conversations",
      placeholder: "Words, an identifier, or a phrase in double quotes",
      icon: Search,
      value: this.query,
      onInput: (query) => openView("search", { query }),
    });
    return html`
      <div class="fill">
        ${viewHeader({ title: "Search conversations", icon: TextSearch })}
        <div class="toolbar" @keydown=${this.#onKey}>${field}</div>
        ${this.#renderResults()}
      </div>
    `;
  }

  #renderResults(): Content {
    const { found, error, progress } = this.#state.value;
    if (!this.query.trim()) {
      const message = "Find what you and your agents said in any workspace, even where the agent has forgotten it.";
      return emptyState({ icon: TextSearch, title: "Search every conversation", message });
    }
    if (error) return errorState(error, () => this.#ask());
    if (!found) return loadingState(progress ?? "Searching…");
    const selected = this.#selected;
    if (!selected) {
      return emptyState({
        icon: TextSearch,
        title: "Nothing matches",
        message: "Try fewer words. Tool output is not searched.",
      });
    }
    const marked = marker(this.query);
    const row = (hit: Hit): Content =>
      listRow({
        title: marked(hit.snippet),
        detail: [`${hit.project} / ${hit.workspace}`, speaker(hit, hit), hit.at && relativeTime(hit.at)].filter(Boolean)
          .join(" · "),
        selected: hit === selected,
        onClick: () => this.#select(hit),
      });
    return html`
      ${found.isPartial ? banner({ message: "No message has every word. These have some." }) : nothing}
      <div class="results">
        <div class="hits scroll">${found.hits.map(row)}</div>
        <div class="fill">${renderAround(selected, marked)}</div>
      </div>
    `;
  }
}
customElements.define("ys-search", SearchView);
