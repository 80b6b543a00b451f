import { css, html, nothing } from "lit";
import { Check, CornerDownRight, MessageSquare, Pin } from "lucide";
import { age, type Line, type Placed } from "../../mod/features/board/arrange_contract.ts";
import { statusWords } from "../../mod/features/status/words_contract.ts";
import { badge, type Content, counted, icon, openMenu, relativeTime, statusMark, unreadMark } from "../kit/mod.ts";
import { attach, menuOf } from "./actions.ts";
import { board, changeBoard } from "./state.ts";

export const ROW_HEIGHT = 32;
const INDENT = 16;

export const rowStyles = css`
  .heading,
  .agent {
    display: flex;
    align-items: center;
    gap: 8px;
    height: ${ROW_HEIGHT}px;
    padding: 0 16px 0 4px;
    user-select: none;
  }
  .heading {
    padding-left: 16px;
    background: var(--surface-panel);
    font-size: var(--text-sm);
    font-weight: 600;
  }
  .heading.loud-group {
    background: var(--attention-soft);
    color: var(--attention);
  }
  .heading > .numeric {
    font-weight: 400;
  }
  .agent:hover {
    background: var(--hover);
  }
  .agent[aria-selected="true"] {
    background: var(--accent-soft);
  }
  .agent.current:not([aria-selected="true"]) {
    background: var(--selected);
  }
  [role="listbox"]:focus .agent.current {
    box-shadow: inset 2px 0 var(--accent-text);
  }
  .tick {
    display: grid;
    flex: none;
    place-items: center;
    width: 14px;
    height: 14px;
    margin-left: 8px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-sm);
    color: transparent;
    opacity: 0;
  }
  .agent:hover .tick {
    opacity: 1;
  }
  [aria-selected="true"] .tick {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
    opacity: 1;
  }
  .name {
    flex: 0 0 clamp(180px, 42%, 520px);
    min-width: 0;
    gap: 8px;
  }
  .name > .icon {
    color: var(--text-faint);
  }
  .unread .title {
    font-weight: 600;
  }
  .asks {
    color: var(--attention);
  }
  .place {
    flex: none;
    max-width: 30%;
    text-align: right;
  }
  .age {
    flex: 0 0 28px;
    text-align: right;
  }
  @container rows (max-width: 760px) {
    .workspace {
      display: none;
    }
    .place {
      max-width: 20%;
    }
  }
`;

export function renderLine(line: Line): Content {
  if ("row" in line) return renderRow(line);
  return html`
    <div class="heading ${line.heading === "Needs you" ? "loud-group" : ""}" aria-hidden="true">
      ${line.heading}<span class="muted numeric">${line.count}</span>
    </div>
  `;
}

function renderRow({ row, depth }: Placed): Content {
  const { id, title, status, unread, queuedMessages } = row;
  const { current, marked } = board();
  const waiting = badge(queuedMessages, { icon: MessageSquare, tip: `${counted(queuedMessages, "message")} waiting` });
  const click = (event: MouseEvent): void =>
    changeBoard((model) => {
      const isTick = event.ctrlKey || event.metaKey || (event.target as Element).closest(".tick");
      if (event.shiftKey) model.markUpTo(id);
      else if (isTick) model.toggleMark(id);
      else model.marked.clear();
      model.select(id);
    });
  const menu = (event: MouseEvent): unknown => {
    changeBoard((model) => (marked.has(id) || marked.clear(), model.select(id)));
    return openMenu(event, menuOf(board().targets));
  };
  return html`
    <div class="agent ${id === current?.id ? "current" : ""} ${unread ? "unread" : ""}" id="row-${id}" role="option"
      aria-selected=${marked.has(id)} @click=${click} @dblclick=${() => attach(row)} @contextmenu=${menu}>
      <span class="tick">${icon(Check, 12)}</span>
      <span class="row name" style="padding-left: ${Math.max(0, depth - 1) * INDENT}px">
        ${depth > 0 ? icon(CornerDownRight, 14) : nothing}${statusMark(status, statusWords(row))}
        <span class="title truncate">${title}</span>
        ${row.pinned ? icon(Pin, 12) : nothing}${queuedMessages ? waiting : nothing}
        ${unread && status !== "needs-you" ? unreadMark() : nothing}
      </span>
      <span class="grow truncate ${status === "needs-you" ? "asks" : "muted"}">${row.summary}</span>
      <span class="place truncate faint small">${row.project}<span class="workspace"> / ${row.workspace}</span></span>
      <span class="age faint small numeric" data-tip=${relativeTime(row.statusSince)}>${age(row)}</span>
    </div>
  `;
}
