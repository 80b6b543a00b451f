import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { ChevronRight, ScrollText } from "lucide";
import type { TranscriptPage } from "../../mod/features/conversations/contract.ts";
import type { Step, Turn } from "../../mod/features/transcripts/contract.ts";
import { call, live } from "../daemon/mod.ts";
import "../forge/markdown.ts";
import { button, type Content, counted, emptyState, icon, relativeTime, renderLive, View } from "../kit/mod.ts";

/** A longer run of tool calls is folded. */
const UNFOLDED_TOOLS = 3;

type ToolStep = Step & { type: "tool" };

/** A session's conversation, read-only, opening at its end. It fills the height it is given. */
class TranscriptView extends View {
  static override properties = { session: {} };
  declare session: string;

  static override styles = css`
    :host {
      display: grid;
      grid-template: minmax(0, 1fr) / minmax(0, 1fr);
      min-height: 0;
    }
    /* Reversed, so that it starts at the end and earlier turns arrive without moving what is in sight. */
    .scroll {
      display: flex;
      flex-direction: column-reverse;
      outline-offset: -2px;
    }
    .page {
      flex: none;
      width: 100%;
      margin-bottom: auto;
      user-select: text;
    }
    .earlier {
      justify-content: center;
    }
    article {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 12px;
    }
    .said {
      line-height: 1.55;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    .card {
      display: grid;
      gap: 4px;
      padding: 8px 12px 12px;
    }
    article > :not(.card) {
      padding: 0 13px;
    }
    .tool {
      min-height: 22px;
    }
    .tool > :first-child {
      flex: none;
    }
    summary {
      width: fit-content;
      cursor: pointer;
    }
    details[open] summary svg {
      rotate: 90deg;
    }
    .compaction::before,
    .compaction::after {
      content: "";
      flex: 1;
      border-top: var(--hairline);
    }
  `;

  /** Turns that were asked for, or were once among the latest. They always join up. */
  #turns: Turn[] = [];
  #latest?: TranscriptPage;

  override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has("session")) this.#turns = [];
  }

  override render(): Content {
    return renderLive(live("conversations.turns", { session: this.session }), (page) => this.#renderPage(page));
  }

  #renderPage(page: TranscriptPage): Content {
    if (page.total === 0) {
      return emptyState({
        icon: ScrollText,
        title: "No transcript",
        message: page.unavailable ?? "Nothing has been said yet.",
      });
    }
    if (page !== this.#latest || this.#turns.length === 0) {
      const first = page.turns[0]?.number ?? 1;
      const earlier = this.#turns.filter(({ number }) => number < first);
      this.#turns = earlier.at(-1)?.number === first - 1 ? [...earlier, ...page.turns] : page.turns;
      this.#latest = page;
    }
    const left = (this.#turns[0]?.number ?? 1) - 1;
    const label = `Show earlier turns (${left})`;
    return html`
      <div class="scroll" role="region" aria-label="Transcript" tabindex="0">
        <div class="page">
          ${left > 0
            ? html`<div class="earlier row">${button({ label, small: true, onClick: () => this.#showEarlier() })}</div>`
            : nothing}
          ${repeat(this.#turns, ({ number }) => number, renderTurn)}
        </div>
      </div>
    `;
  }

  async #showEarlier(): Promise<void> {
    const { session } = this;
    const before = this.#turns[0]!.number;
    const { turns } = await call("conversations.turns", { session, before });
    if (session === this.session && before === this.#turns[0]?.number) this.#turns = [...turns, ...this.#turns];
    this.requestUpdate();
  }
}
customElements.define("ys-transcript", TranscriptView);

function renderTurn({ number, at, user, steps, omittedSteps }: Turn): Content {
  const message = html`
    <div class="card">
      <div class="row faint small"><span class="grow">You</span>${at ? relativeTime(at) : nothing}</div>
      <p class="said">${user}</p>
    </div>
  `;
  return html`
    <article aria-label="Turn ${number}">
      ${user ? message : nothing}
      ${omittedSteps ? html`<p class="faint small">${counted(omittedSteps, "earlier step")} left out</p>` : nothing}
      ${withToolsTogether(steps).map(renderStep)}
    </article>
  `;
}

function withToolsTogether(steps: Step[]): (Exclude<Step, ToolStep> | ToolStep[])[] {
  const groups: ReturnType<typeof withToolsTogether> = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (step.type !== "tool") groups.push(step);
    else if (Array.isArray(last)) last.push(step);
    else groups.push([step]);
  }
  return groups;
}

function renderStep(step: Exclude<Step, ToolStep> | ToolStep[]): Content {
  if (!Array.isArray(step)) {
    return step.type === "assistant"
      ? html`<ys-markdown .text=${step.text}></ys-markdown>`
      : html`<p class="compaction row faint small">Context compacted</p>`;
  }
  const calls = step.map(({ name, detail }) =>
    html`
      <div
        class="tool row small"><span class="muted">${name}</span><span class="faint mono truncate">${detail}</span></div>
    `
  );
  if (step.length <= UNFOLDED_TOOLS) return html`<div>${calls}</div>`;
  return html`
    <details>
      <summary class="tool row muted small">${icon(ChevronRight, 12)}${counted(step.length, "tool call")}</summary>
      ${calls}
    </details>
  `;
}
