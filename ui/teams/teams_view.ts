import { signal } from "@preact/signals-core";
import { css, html } from "lit";
import { Network } from "lucide";
import type { Coordinator, CoordinatorRequest, Member } from "../../mod/features/teams/contract.ts";
import { type Level, LEVELS, NEVER_WORDS } from "../../mod/features/teams/words_contract.ts";
import { call, live } from "../daemon/mod.ts";
import {
  button,
  type Content,
  formRow,
  formSection,
  listRow,
  relativeTime,
  renderLive,
  requestCard,
  segmented,
  select,
  statusLabel,
  statusMark,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { harnessLabel, installedHarnesses, isRunning, openSession } from "../shell/mod.ts";

const INDENT_PX = 20;

function renderRequest({ id, summary, details, expiresAt }: CoordinatorRequest): Content {
  const decide = (allow: boolean) => () => call("coordinator.decide", { id, allow });
  const actions = [
    html`<span class="grow faint small">Refused ${relativeTime(expiresAt)} if you do not decide</span>`,
    button({ label: "Refuse", onClick: decide(false) }),
    button({ label: "Allow", variant: "primary", onClick: decide(true) }),
  ];
  const rows = details.map(([name, value]) =>
    html`
      <dt class="faint">${name}</dt>
      <dd>${value}</dd>
    `
  );
  return requestCard({ title: `The coordinator asks: ${summary}`, actions }, html`<dl>${rows}</dl>`);
}

function memberRow(member: Member): Content {
  const { depth, status, title, workspace, harness, kind, model } = member;
  return listRow({
    leading: html`<span class="row" style="padding-left: ${depth * INDENT_PX}px">${statusMark(status)}</span>`,
    title,
    detail: [workspace, harnessLabel(harness) || kind, model].filter(Boolean).join(" · "),
    trailing: [
      html`<span class="faint">${statusLabel(status)}</span>`,
      depth > 0 && isRunning(member)
        ? button({ label: "Stop", small: true, onClick: () => call("sessions.stop", { session: member.id }) })
        : undefined,
    ],
    onClick: () => openSession(member),
  });
}

class TeamsView extends View {
  static override styles = css`
    dl {
      display: grid;
      grid-template-columns: max-content minmax(0, 1fr);
      gap: 4px 16px;
      margin: 0;
    }
    dd {
      margin: 0;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    .none {
      padding: 16px;
    }
  `;
  readonly #level = signal<Level | undefined>(undefined);
  readonly #harness = signal<string | undefined>(undefined);

  override render(): Content {
    const page = (coordinator: Coordinator): Content =>
      html`
        <div class="scroll">
          <div class="page">
            ${coordinator.requests.map(renderRequest)}${this.#coordinator(coordinator)}${this.#teams()}
          </div>
        </div>
      `;
    return html`<div class="fill">${viewHeader({ title: "Teams", icon: Network })}${
      renderLive(live("coordinator.get", {}), page)
    }</div>`;
  }

  #coordinator({ session, level: saved }: Coordinator): Content {
    const running = session && isRunning(session) ? session : undefined;
    const level = (running ? saved : this.#level.value ?? saved) ?? "ask";
    const harness = this.#harness.value ?? installedHarnesses()[0]?.id;
    const levels = segmented({
      label: "Level",
      value: level,
      options: Object.entries(LEVELS).map(([value, { label }]) => ({ value: value as Level, label })),
      onChange: (level) => running ? call("coordinator.open", { level }) : this.#level.value = level,
    });
    const open = async (): Promise<void> => openSession((await call("coordinator.open", { level, harness })).session!);
    const agent = running
      ? [statusMark(running.status), button({ label: "Show", onClick: () => openSession(running) })]
      : [
        select({
          label: "Agent",
          value: harness,
          options: installedHarnesses().map(({ id, label }) => ({ value: id, label })),
          onChange: (id) => this.#harness.value = id,
        }),
        button({ label: "Start", variant: "primary", disabled: !harness, onClick: open }),
      ];
    return formSection({
      title: "Coordinator",
      description: `One agent that works across your projects. ${NEVER_WORDS}`,
    }, [
      formRow({ label: "Level", description: LEVELS[level].meaning }, levels),
      formRow({
        label: "Agent",
        description: running ? `${harnessLabel(running.harness)} is running.` : "None is running.",
      }, agent),
    ]);
  }

  #teams(): Content {
    const none =
      html`<p class="none faint">No agent has started another. Ask one to split its work with <code>ys team start</code>.</p>`;
    return formSection(
      { title: "Agents and their children", description: "A parent gets a message when a child finishes." },
      renderLive(live("teams.list", {}), (members) => members.length === 0 ? none : members.map(memberRow)),
    );
  }
}
customElements.define("ys-teams", TeamsView);
