import { html } from "lit";
import { Pencil, Trash2 } from "lucide";
import { badge, button, type Content, iconButton, textArea, View } from "../kit/mod.ts";
import { lineCardStyles } from "./card_styles.ts";
import type { LineRange } from "./editor.ts";

export interface DiffComment extends LineRange {
  id: string;
  body: string;
  /** Beside the line numbers: an author, or a state such as "Not sent". */
  label?: string;
  onEdit?: (body: string) => Promise<unknown>;
  onDelete?: () => unknown;
}

/** A comment between the lines of a diff. One with no body yet is being written. */
export class CommentCard extends View {
  static override properties = { comment: { attribute: false }, draft: { state: true } };

  static override styles = lineCardStyles;

  declare comment: DiffComment;
  declare draft?: string;
  /** Called when writing ends, saved or not. */
  declare onClose: () => void;
  #isSaving = false;

  get isWriting(): boolean {
    return this.draft !== undefined;
  }

  override updated(changed: Map<string, unknown>): void {
    if (this.isWriting && changed.has("draft") && changed.get("draft") === undefined) this.find("textarea")?.focus();
  }

  #close(): void {
    this.draft = undefined;
    this.onClose();
  }

  async #save(): Promise<void> {
    if (!this.draft?.trim() || this.#isSaving) return;
    this.#isSaving = true;
    await this.comment.onEdit!(this.draft).finally(() => this.#isSaving = false);
    this.#close();
  }

  override render(): Content {
    const { side, startLine, endLine, body, label, onEdit, onDelete } = this.comment;
    const lines = startLine === endLine ? `${startLine}` : `${startLine}–${endLine}`;
    const place = `${side === "old" ? "Old line" : "Line"}${startLine === endLine ? "" : "s"} ${lines}`;
    const actions = [
      onEdit && iconButton({ label: "Edit comment", icon: Pencil, small: true, onClick: () => this.draft = body }),
      onDelete && iconButton({ label: "Delete comment", icon: Trash2, small: true, onClick: onDelete }),
    ];
    return html`
      <div class="card stack" @keydown=${(event: KeyboardEvent) => event.key === "Escape" && this.#close()}>
        <header class="row small faint">
          ${place}${label && badge(label)}<span class="grow"></span>${this.isWriting ? "" : actions}
        </header>
        ${this.isWriting ? this.#renderForm() : html`<p>${body}</p>`}
      </div>
    `;
  }

  #renderForm(): Content {
    const field = textArea({
      label: "Comment",
      placeholder: "What should change here?",
      value: this.draft!,
      rows: 3,
      onInput: (text) => this.draft = text,
      onSubmit: () => this.#save(),
    });
    const cancel = button({ label: "Cancel", variant: "ghost", small: true, onClick: () => this.#close() });
    const save = button({
      label: this.comment.body ? "Save" : "Add comment",
      variant: "primary",
      small: true,
      disabled: !this.draft!.trim(),
      onClick: () => this.#save(),
    });
    return html`${field}<footer class="row end">${cancel}${save}</footer>`;
  }
}
customElements.define("ys-comment", CommentCard);
