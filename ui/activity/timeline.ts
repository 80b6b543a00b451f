import { css, html, type PropertyValues } from "lit";
import {
  Activity,
  Bot,
  CircleAlert,
  FilePen,
  MessageSquare,
  Play,
  ShieldCheck,
  ShieldQuestion,
  Shrink,
  Square,
  Wrench,
} from "lucide";
import type { ActivityEvent, EventKind } from "../../mod/features/activity/contract.ts";
import { eventDetails } from "../../mod/features/activity/words_contract.ts";
import type { StatusInfo } from "../../mod/features/sessions/contract.ts";
import { statusWords } from "../../mod/features/status/words_contract.ts";
import { live } from "../daemon/mod.ts";
import { button, type Content, emptyState, type Icon, icon, renderLive, statusMark, View } from "../kit/mod.ts";

const PAGE = 300;

/** The kinds worth a row. Turns show as changes of status, which every agent has. */
const LOOKS: Partial<Record<EventKind, [Icon, string]>> = {
  "process.started": [Play, "Started"],
  "process.exited": [Square, "Ended"],
  "session.compacted": [Shrink, "Compacted"],
  "prompt.submitted": [MessageSquare, "Prompt"],
  "tool.started": [Wrench, "Began"],
  "tool.completed": [Wrench, "Ran"],
  "tool.failed": [CircleAlert, "Failed"],
  "file.reported_write": [FilePen, "Wrote"],
  "approval.requested": [ShieldQuestion, "Asked"],
  "approval.resolved": [ShieldCheck, "Answered"],
  "agent.subagent_started": [Bot, "Subagent began"],
  "agent.subagent_stopped": [Bot, "Subagent ended"],
};

/** A tool has one row: its start until it ends, then its end. */
function worthShowing(newestFirst: ActivityEvent[]): ActivityEvent[] {
  const shown = new Set<unknown>();
  return newestFirst.filter(({ kind, payload: { toolUseId } }) => {
    if (!kind.startsWith("tool.") || !toolUseId) return kind === "status.changed" || kind in LOOKS;
    return !shown.has(toolUseId) && shown.add(toolUseId);
  });
}

function row(event: ActivityEvent): Content {
  const { kind, payload, occurredAt, producer, method, fidelity } = event;
  const status = kind === "status.changed" ? payload as Pick<StatusInfo, "status" | "need" | "resetAt"> : undefined;
  const [picture, label] = LOOKS[kind] ?? [];
  const details = status ? fidelity === "inferred" ? "(inferred)" : "" : eventDetails(event);
  const time = new Date(occurredAt);
  const isToday = time.toDateString() === new Date().toDateString();
  return html`
    <div class="event row" data-tip=${[details, time.toLocaleString(), `${producer}/${method}`].filter(Boolean).join(
      " · ",
    )}>
      <span class="picture ${kind === "tool.failed" ? "danger toned" : "faint"}">
        ${status ? statusMark(status.status) : icon(picture, 14)}
      </span>
      <span class=${status ? "" : "muted"}>${status ? statusWords(status) : label}</span>
      <span class="grow truncate faint">${details}</span>
      <time class="faint numeric">${isToday
        ? time.toLocaleTimeString(undefined, { hourCycle: "h23" })
        : time.toLocaleDateString(undefined, { month: "short", day: "numeric" })}</time>
    </div>
  `;
}

class Timeline extends View {
  static override properties = { workspace: {}, limit: { state: true } };
  static override styles = css`
    .event {
      height: 28px;
      padding: 0 12px;
      font-size: var(--text-sm);
      white-space: nowrap;
    }
    .picture {
      display: grid;
      flex: none;
      place-items: center;
      width: 16px;
    }
    /* What it was doing then is not going on now. */
    .picture .spin {
      animation: none;
    }
    time {
      font-size: var(--text-xs);
    }
    .more {
      padding: 8px;
      text-align: center;
    }
  `;

  declare workspace: string;
  declare limit: number;

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("workspace")) this.limit = PAGE;
  }

  override render(): Content {
    const events = live("activity.list", { workspace: this.workspace, limit: this.limit });
    return html`<div class="fill">${renderLive(events, (all) => this.#list(all))}</div>`;
  }

  #list(events: ActivityEvent[]): Content {
    if (events.length === 0) {
      const message =
        "Start an agent, and its turns, tools and edits appear here. Prompts and commands are never kept.";
      return emptyState({ icon: Activity, title: "No activity yet", message });
    }
    const older = button({ label: "Show older", small: true, variant: "ghost", onClick: () => this.limit *= 3 });
    const items = [...worthShowing(events), ...(events.length === this.limit ? [undefined] : [])];
    const renderItem = (event?: ActivityEvent): Content => event ? row(event) : html`<div class="more">${older}</div>`;
    return html`<ys-virtual-list tabindex="0" .items=${items} .renderItem=${renderItem} rowHeight="28"></ys-virtual-list>`;
  }
}
customElements.define("ys-timeline", Timeline);
