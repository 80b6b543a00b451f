import { css, html } from "lit";
import { CalendarClock, Ellipsis, Pencil, Play, Plus, RotateCcw, Trash2, Zap } from "lucide";
import type { AutomationKind, Fire, FireState } from "../../mod/features/schedules/automation_contract.ts";
import type { Schedule } from "../../mod/features/schedules/contract.ts";
import { localTime, targetWords } from "../../mod/features/schedules/words_contract.ts";
import type { Trigger } from "../../mod/features/triggers/contract.ts";
import { EVENTS } from "../../mod/features/triggers/words_contract.ts";
import { call, type Live, live } from "../daemon/mod.ts";
import {
  badge,
  banner,
  button,
  confirm,
  type Content,
  emptyState,
  icon,
  iconButton,
  listRow,
  type MenuItem,
  openMenu,
  relativeTime,
  renderLive,
  segmented,
  toggle,
  type Tone,
  toolbar,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { openSession, openView, workspaceById } from "../shell/mod.ts";
import { editTrigger } from "../triggers/trigger_form.ts";
import { editSchedule } from "./schedule_form.ts";

type Entry = Schedule | Trigger;

const PAGES = {
  schedule: {
    label: "Schedules",
    icon: CalendarClock,
    hint: "Start a prompt, a workflow or a message at set times, with the window closed.",
  },
  trigger: {
    label: "Triggers",
    icon: Zap,
    hint: "Start a workflow when checks fail, a review arrives or an agent finishes.",
  },
};
const TONES: Partial<Record<FireState, Tone>> = {
  running: "accent",
  succeeded: "success",
  failed: "danger",
  refused: "danger",
};

const isTrigger = (entry: Entry): entry is Trigger => entry.kind === "trigger";
const stateBadge = ({ state }: Fire): Content =>
  badge(state[0]!.toUpperCase() + state.slice(1), { tone: TONES[state] });

function whenWords(entry: Entry): string {
  if (!isTrigger(entry)) return entry.when;
  const events = entry.rule.on.map((event) => EVENTS[event]?.label.replace(/^./, (first) => first.toLowerCase()));
  return events.every(Boolean) ? `when ${events.join(", or ")}` : entry.when;
}

function pause(entry: Entry, paused: boolean): Promise<unknown> {
  return isTrigger(entry)
    ? call("triggers.pause", { trigger: entry.id, paused })
    : call("schedules.pause", { schedule: entry.id, paused });
}

async function remove(entry: Entry): Promise<void> {
  const message = "Its history goes too. What it has started stays.";
  if (!await confirm({ title: `Remove ${entry.name}?`, message, action: "Remove", danger: true })) return;
  await (isTrigger(entry)
    ? call("triggers.remove", { trigger: entry.id })
    : call("schedules.remove", { schedule: entry.id }));
}

function menuOf(entry: Entry): MenuItem[] {
  const show = (): void => openView("automations", { page: entry.kind, id: entry.id });
  return [
    isTrigger(entry)
      ? { label: "Reset its cap", icon: RotateCcw, run: () => call("triggers.reset", { trigger: entry.id }) }
      : { label: "Run now", icon: Play, run: () => (show(), call("schedules.run", { schedule: entry.id })) },
    { label: "Edit…", icon: Pencil, run: () => isTrigger(entry) ? editTrigger(entry) : editSchedule(entry) },
    "separator",
    { label: "Remove…", icon: Trash2, danger: true, run: () => remove(entry) },
  ];
}

function fireRow(fire: Fire, { target }: Entry): Content {
  const { at, cause, reason, runId, sessionId, workspaceId } = fire;
  const open = runId
    ? () => openView(target.kind === "test" ? "tests" : "workflows", { run: runId })
    : sessionId && workspaceById(workspaceId)
    ? () => openSession({ id: sessionId, workspaceId: workspaceId! })
    : undefined;
  const detail = [cause, reason ?? workspaceById(workspaceId)?.name].filter(Boolean).join(" · ");
  return listRow({
    title: html`<span class="numeric">${localTime(at)}</span>`,
    detail,
    trailing: stateBadge(fire),
    onClick: open,
  });
}

function history(entry: Entry): Content {
  const fires = isTrigger(entry)
    ? live("triggers.fires", { trigger: entry.id })
    : live("schedules.fires", { schedule: entry.id });
  const list = (all: Fire[]): Content =>
    all.length === 0
      ? emptyState({ title: "It has not fired yet", message: `It fires ${whenWords(entry)}.` })
      : html`<ys-virtual-list .items=${all} .renderItem=${(fire: Fire) => fireRow(fire, entry)} .keyOf=${(
        { id }: Fire,
      ) => id}></ys-virtual-list>`;
  return html`
    <section class="fill history" aria-label="History">
      ${toolbar(html`<span class="muted truncate">History of ${entry.name}</span>`)}
      ${isTrigger(entry) && entry.problem ? banner({ tone: "danger", message: entry.problem }) : undefined}
      ${renderLive(fires, list)}
    </section>
  `;
}

class AutomationsView extends View {
  static override properties = { page: {}, chosen: {} };
  static override styles = css`
    .entries,
    .history {
      flex: 1;
      height: 0;
    }
    .history {
      border-top: var(--hairline);
    }
  `;
  declare page: AutomationKind;
  declare chosen?: string;

  override render(): Content {
    const { page } = this;
    const entries: Live<Entry[]> = page === "trigger" ? live("triggers.list", {}) : live("schedules.list", {});
    const add = button({
      label: `Add a ${page}`,
      icon: Plus,
      small: true,
      onClick: () => page === "trigger" ? editTrigger({}) : editSchedule({}),
    });
    const pages = segmented({
      label: "Show",
      value: page,
      options: Object.entries(PAGES).map(([value, { label }]) => ({ value, label })),
      onChange: (page) => openView("automations", { page }),
    });
    const body = (all: Entry[]): Content => {
      if (all.length === 0) {
        return emptyState({ icon: PAGES[page].icon, title: `No ${page}s yet`, message: PAGES[page].hint });
      }
      const chosen = all.find(({ id }) => id === this.chosen) ?? all[0]!;
      const row = (entry: Entry): Content => this.#row(entry, entry.id === chosen.id);
      return html`
        <div class="fill entries">
          <ys-virtual-list .items=${all} .renderItem=${row} .keyOf=${({ id }: Entry) => id}></ys-virtual-list>
        </div>
        ${history(chosen)}
      `;
    };
    return html`<div class="fill">${viewHeader({ title: "Automations", icon: CalendarClock })}${toolbar(pages, add)}${
      renderLive(entries, body)
    }</div>`;
  }

  #row(entry: Entry, selected: boolean): Content {
    const { id, kind, name, where, target, nextAt, paused, lastFire, ownerId } = entry;
    return listRow({
      leading: icon(PAGES[kind].icon),
      title: name,
      detail: [whenWords(entry), "id" in target ? targetWords(target) : target.kind, where].join(" · "),
      selected,
      onClick: () => openView("automations", { page: kind, id }),
      menu: () => menuOf(entry),
      trailing: [
        nextAt && html`<span class="faint" data-tip=${localTime(nextAt)}>${relativeTime(nextAt)}</span>`,
        ownerId && badge("By an agent"),
        isTrigger(entry) && entry.capped ? badge("At its cap", { tone: "danger" }) : lastFire && stateBadge(lastFire),
        toggle({ label: `${name} is on`, checked: !paused, onChange: (isOn) => pause(entry, !isOn) }),
        iconButton({
          icon: Ellipsis,
          label: `Actions for ${name}`,
          onClick: (event) => openMenu(event, menuOf(entry)),
        }),
      ],
    });
  }
}
customElements.define("ys-automations", AutomationsView);
