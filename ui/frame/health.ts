// Whether the daemon is there, and what its checks found.
import { html } from "lit";
import { CircleCheck, RotateCw, Stethoscope } from "lucide";
import type { Check } from "../../mod/features/system/contract.ts";
import { call, connection, live } from "../daemon/mod.ts";
import {
  banner,
  button,
  type Content,
  counted,
  icon,
  openDialog,
  renderLive,
  spinner,
  type Tone,
  TONE_ICONS,
  withCode,
} from "../kit/mod.ts";
import { daemonStatus, slots, statusItem } from "../shell/mod.ts";

const TONES: Record<Check["level"], Tone> = { ok: "success", warning: "attention", problem: "danger" };

const checks = live("system.checks", {});

function found(level: Check["level"]): Check[] {
  return checks.value?.filter((check) => check.level === level) ?? [];
}

function checkRow({ name, level, detail }: Check): Content {
  return html`
    <div class="list-row" style="align-items: start; padding-block: 10px">
      <span class="toned ${TONES[level]}" role="img" aria-label=${level} style="margin-top: 2px">${icon(
        TONE_ICONS[TONES[level]],
      )}</span>
      <span style="flex: 0 0 96px">${name}</span>
      <span class="grow muted" style="overflow-wrap: anywhere">${withCode(detail)}</span>
    </div>
  `;
}

function showChecks(): Promise<void> {
  return openDialog({
    title: "Health checks",
    width: 640,
    render: () => renderLive(checks, (all) => html`<div class="card">${all.map(checkRow)}</div>`),
    actions: () => [
      html`<span class="grow faint small">Yardsort ${daemonStatus.value?.version}</span>`,
      button({ label: "Check again", icon: RotateCw, onClick: () => call("system.reloadEnvironment", {}) }),
    ],
  });
}

function healthItem(): Content {
  if (connection.value !== "connected") {
    const tip = "Agents keep running. If the daemon was stopped, run ys open.";
    return statusItem({ label: "Reconnecting…", leading: spinner(14), tip });
  }
  const level = found("problem").length > 0 ? "problem" : "warning";
  const count = found(level).length;
  if (count === 0) {
    return statusItem({ label: "Connected", icon: CircleCheck, tip: "Health checks", onClick: showChecks });
  }
  return statusItem({
    label: counted(count, level),
    icon: TONE_ICONS[TONES[level]],
    tone: TONES[level],
    onClick: showChecks,
  });
}

slots.statusItems.add({ side: "left", order: 10, render: healthItem });

slots.windowBanners.add({
  order: 10,
  render: () => found("problem").map(({ detail }) => banner({ tone: "danger", message: detail })),
});

slots.commands.add({ id: "window.checks", title: "Show health checks", icon: Stethoscope, order: 85, run: showChecks });
