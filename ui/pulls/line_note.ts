import { html } from "lit";
import { Send } from "lucide";
import type { Lines, Target } from "../../mod/features/pulls/contract.ts";
import { call } from "../daemon/mod.ts";
import { lineCardStyles } from "../diff/card_styles.ts";
import { button, checkbox, type Content, textArea, View } from "../kit/mod.ts";
import { draftText } from "../forge/drafts.ts";
import { sendToAgent } from "./navigate.ts";

export interface NotePlace {
  target: Target;
  lines: Lines;
  /** The commit and the file that were on screen. */
  head: string;
  blob?: string;
}

/** A note on some lines, for the agent, for the forge, or for both. */
export class LineNote extends View {
  static override properties = { alsoPosts: { state: true }, isBusy: { state: true } };

  static override styles = lineCardStyles;

  declare place: NotePlace;
  declare onClose: () => void;
  declare alsoPosts: boolean;
  declare isBusy: boolean;

  get #draft(): { value: string } {
    return draftText(JSON.stringify([this.place.target, this.place.lines]));
  }

  override firstUpdated(): void {
    this.find("textarea")?.focus();
  }

  async #submit({ toAgent, toForge }: { toAgent: boolean; toForge: boolean }): Promise<void> {
    const { target, lines, head, blob } = this.place;
    const body = this.#draft.value;
    if (this.isBusy || !body.trim()) return;
    this.isBusy = true;
    try {
      if (toForge) await call("pulls.review", { ...target, verdict: "comment", head, comments: [{ lines, body }] });
      // Should the rest fail, a second try must not post again.
      this.alsoPosts = false;
      if (toAgent) await sendToAgent(target, { what: "lines", note: body, lines, blob });
      this.#draft.value = "";
      this.onClose();
    } finally {
      this.isBusy = false;
    }
  }

  override render(): Content {
    const { startLine, endLine } = this.place.lines;
    const draft = this.#draft;
    const common = { small: true, disabled: this.isBusy || !draft.value.trim() };
    const send = (): Promise<void> => this.#submit({ toAgent: true, toForge: !!this.alsoPosts });
    return html`
      <div class="card stack" @keydown=${(event: KeyboardEvent) => event.key === "Escape" && this.onClose()}>
        ${textArea({
          label: "Note",
          placeholder: `A note on ${startLine === endLine ? `line ${endLine}` : `lines ${startLine}–${endLine}`}`,
          value: draft.value,
          rows: 3,
          onInput: (text) => draft.value = text,
          onSubmit: send,
        })}
        <footer class="row wrap small">
          ${checkbox({
            label: "Also post on GitHub",
            checked: !!this.alsoPosts,
            onChange: (value) => this.alsoPosts = value,
          })}
          <span class="grow"></span>
          ${button({ label: "Cancel", variant: "ghost", small: true, onClick: this.onClose })}
          ${button({
            ...common,
            label: "Only post",
            tip: "Post it on GitHub, and tell no agent",
            onClick: () => this.#submit({ toAgent: false, toForge: true }),
          })}
          ${button({ ...common, label: "Send to agent", icon: Send, variant: "primary", onClick: send })}
        </footer>
      </div>
    `;
  }
}
customElements.define("ys-pull-note", LineNote);
