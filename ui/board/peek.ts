import { css, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { ArrowUp, Ellipsis } from "lucide";
import type { BoardRow } from "../../mod/features/board/contract.ts";
import { reply } from "../../mod/features/board/model_contract.ts";
import { statusWords } from "../../mod/features/status/words_contract.ts";
import "../conversations/transcript.ts";
import { call, preference } from "../daemon/mod.ts";
import {
  attempt,
  banner,
  button,
  type Content,
  counted,
  iconButton,
  isComposing,
  openMenu,
  segmented,
  statusMark,
  toast,
  View,
} from "../kit/mod.ts";
import { harnessLabel } from "../shell/mod.ts";
import "../terminal/terminal.ts";
import { attach, menuOf } from "./actions.ts";
import { board, changeBoard, peekMode } from "./state.ts";

const MODES = [{ value: "screen", label: "Screen" }, { value: "transcript", label: "Transcript" }] as const;

/** Unsent replies, by whom they are for, so that one never follows the cursor to another agent. */
const drafts = preference<Record<string, string>>("board.drafts", {});

function setDraft(key: string, text: string): void {
  const { [key]: _old, ...others } = drafts.value;
  drafts.value = text ? { ...others, [key]: text } : others;
}

export async function answer({ id, promptId }: BoardRow, decision: "approve" | "reject"): Promise<void> {
  if (promptId) await call("status.answer", { session: id, promptId, decision });
}

/** The agent under the cursor: its screen or transcript, what it asks, and a reply box. */
export class Peek extends View {
  static override styles = css`
    :host {
      display: flex;
      flex-direction: column;
      min-width: 0;
      min-height: 0;
    }
    .toolbar {
      padding-left: 16px;
    }
    .body {
      display: grid;
      flex: 1;
      grid-template: minmax(0, 1fr) / minmax(0, 1fr);
      min-height: 0;
    }
    .reply {
      padding: 8px 8px 8px 12px;
      border-top: var(--hairline);
    }
    .reply .field textarea {
      min-height: 0;
      resize: none;
    }
  `;

  override async focus(): Promise<void> {
    await this.updateComplete;
    this.find("textarea")?.focus();
  }

  override render(): Content {
    const { current: row, targets } = board();
    if (!row) return nothing;
    const modes = segmented({
      label: "Show",
      value: peekMode.value,
      options: [...MODES],
      onChange: (mode) => peekMode.value = mode,
    });
    const body = peekMode.value === "screen"
      ? keyed(row.endedAt, html`<ys-terminal readonly .session=${row.id}></ys-terminal>`)
      : html`<ys-transcript .session=${row.id}></ys-transcript>`;
    return html`
      <div class="toolbar">
        ${statusMark(row.status, statusWords(row))}
        <h2 class="truncate">${row.workspace}</h2>
        <span class="grow truncate faint small">${harnessLabel(row.harness)} · ${statusWords(row)}</span>
        ${modes}${button({ label: "Open", small: true, shortcut: "Enter", onClick: () => attach(row) })}
        ${iconButton({ icon: Ellipsis, label: "More", onClick: (event) => openMenu(event, menuOf([row])) })}
      </div>
      ${renderNeed(row)}
      <div class="body">${body}</div>
      ${renderReply(targets)}
    `;
  }
}
customElements.define("ys-board-peek", Peek);

function renderNeed(row: BoardRow): Content {
  if (row.status !== "needs-you") return nothing;
  const actions = row.promptId
    ? [
      button({ label: "Reject", small: true, shortcut: "N", onClick: () => answer(row, "reject") }),
      button({
        label: "Approve",
        small: true,
        shortcut: "Y",
        variant: "primary",
        onClick: () => answer(row, "approve"),
      }),
    ]
    : button({ label: "Open to answer", small: true, onClick: () => attach(row) });
  return banner({ tone: "attention", message: row.statusText ?? statusWords(row), actions });
}

let sendKey = crypto.randomUUID();

function renderReply(rows: BoardRow[]): Content {
  const key = rows.map(({ id }) => id).join();
  const text = drafts.value[key] ?? "";
  const label = `Reply to ${rows.length === 1 ? rows[0]!.workspace : counted(rows.length, "agent")}`;
  async function send(): Promise<void> {
    if (!drafts.value[key]?.trim()) return;
    toast(await reply(call, rows, drafts.value[key], sendKey));
    setDraft(key, "");
    // Others may have been marked meanwhile.
    changeBoard(({ marked }) => rows.forEach(({ id }) => marked.delete(id)));
  }
  function onInput({ target }: Event): void {
    sendKey = crypto.randomUUID();
    setDraft(key, (target as HTMLTextAreaElement).value);
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    attempt(send);
  }
  const field = html`
    <textarea rows=${Math.min(6, text.split("\n").length)} aria-label=${label} placeholder="${label}…"
      .value=${live(text)} @input=${onInput} @keydown=${onKey}></textarea>
  `;
  // A new field for new recipients: if the row goes away mid-sentence, the rest is not typed at its neighbour.
  return html`
    <div class="reply row">
      <label class="field grow">${keyed(key, field)}</label>
      ${iconButton({ icon: ArrowUp, label: "Send", variant: "secondary", disabled: !text.trim(), onClick: send })}
    </div>
  `;
}
