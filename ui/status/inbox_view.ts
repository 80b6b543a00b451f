import { css, html, nothing } from "lit";
import { CheckCheck, Inbox, Info } from "lucide";
import type { InboxEntry } from "../../mod/features/status/contract.ts";
import { call } from "../daemon/mod.ts";
import {
  button,
  type Content,
  emptyState,
  icon,
  listRow,
  relativeTime,
  renderLive,
  statusMark,
  unreadMark,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { openSession, openView, openWorkspace, type Session, sessions } from "../shell/mod.ts";
import { answerButtons } from "./answer.ts";
import { inbox } from "./waiting.ts";

function sessionOf({ target }: InboxEntry): Session | undefined {
  return sessions.value?.find(({ id }) => id === target.session);
}

async function open(entry: InboxEntry): Promise<void> {
  const { view, params, workspace } = entry.target;
  const session = sessionOf(entry);
  if (view) openView(view, params);
  else if (session) await openSession(session);
  else if (workspace) await openWorkspace(workspace);
  await call("inbox.markRead", { ids: [entry.id] });
}

function mark({ tone }: InboxEntry, session?: Session): Content {
  if (tone === "info") return html`<span class="faint">${icon(Info)}</span>`;
  if (tone !== "problem") return statusMark(tone);
  return statusMark(session?.status === "stalled" || session?.status === "limited" ? session.status : "failed");
}

function row(entry: InboxEntry): Content {
  const session = sessionOf(entry);
  const asking = entry.tone === "needs-you" && !entry.target.view ? session : undefined;
  return listRow({
    leading: mark(entry, session),
    title: html`<span class=${entry.readAt ? "muted" : "new"}>${entry.title}</span>`,
    detail: asking?.statusText ?? entry.body,
    trailing: html`
      ${asking ? answerButtons(asking) : nothing}
      <span class="faint when">${relativeTime(entry.createdAt)}</span>
      <span class="dot">${entry.readAt ? nothing : unreadMark()}</span>
    `,
    onClick: () => open(entry),
  });
}

class InboxView extends View {
  static override styles = css`
    .new {
      font-weight: 600;
    }
    .when {
      min-width: 56px;
      text-align: right;
    }
    .dot {
      width: 6px;
    }
  `;

  override render(): Content {
    const actions = button({
      label: "Mark all as read",
      icon: CheckCheck,
      variant: "ghost",
      disabled: !inbox.value?.some(({ readAt }) => !readAt),
      onClick: () => call("inbox.markRead", {}),
    });
    const header = viewHeader({ title: "Inbox", icon: Inbox, actions });
    return html`<div class="fill">${header}${renderLive(inbox, (all) => this.#list(all))}</div>`;
  }

  #list(entries: InboxEntry[]): Content {
    if (entries.length === 0) {
      const message = "When an agent needs you, finishes or fails, it shows up here. Start one and carry on.";
      return emptyState({ icon: Inbox, title: "Nothing needs you", message });
    }
    const items = entries.toSorted((a, b) => Number(b.tone === "needs-you") - Number(a.tone === "needs-you"));
    const keyOf = ({ id }: InboxEntry): string => id;
    return html`<ys-virtual-list .keyOf=${keyOf} .items=${items} .renderItem=${row} rowHeight="52"></ys-virtual-list>`;
  }
}
customElements.define("ys-inbox", InboxView);
