import { html, nothing } from "lit";
import { ListOrdered } from "lucide";
import type { QueueEntry } from "../../mod/features/pipeline/queue_contract.ts";
import { QUEUE_CONF, queueState } from "../../mod/features/pipeline/words_contract.ts";
import { call, live } from "../daemon/mod.ts";
import { badge, banner, button, type Content, emptyState, formSection, listRow, renderLive } from "../kit/mod.ts";
import { type ShownState, stateMark } from "../runs/state.ts";
import { openView } from "../shell/mod.ts";
import { STATES } from "./job.ts";

const ENTRY_STATES: Record<QueueEntry["state"], [ShownState, string]> = {
  ...STATES,
  partial: ["succeeded", "Partial"],
  waiting: ["pending", "Waiting"],
  failed: ["failed", "Cannot start"],
};

function entryRow({ issue, title, state, note, agents, featureId: feature }: QueueEntry): Content {
  const [mark, label] = ENTRY_STATES[state];
  return listRow({
    leading: stateMark(mark),
    title: title ? html`<span class="faint">#${issue}</span> ${title}` : `Issue #${issue}`,
    detail: [note, agents && `Agents from ${agents}`].filter(Boolean).join(" · "),
    trailing: badge(label, { tone: state === "needs-you" ? "loud" : "neutral" }),
    onClick: feature ? () => openView("features", { feature }) : undefined,
  });
}

export function queueOf(project: string): Content {
  return renderLive(live("features.queue", { project }), ({ isRunning, entries, problem }) => {
    if (problem) return banner({ tone: "danger", message: problem, rounded: true });
    if (entries.length === 0) {
      return emptyState({
        icon: ListOrdered,
        title: "Nothing is queued",
        message: `List issue numbers in ${QUEUE_CONF}, one a line. "88 after-merge 85" waits until 85 is merged.`,
      });
    }
    const canStart = entries.some(({ featureId }) => !featureId);
    const actions = isRunning
      ? button({
        label: "Stop",
        small: true,
        tip: "Features under way go on",
        onClick: () => call("features.stopQueue", { project }),
      })
      : canStart
      ? button({
        label: "Start",
        small: true,
        variant: "primary",
        onClick: () => call("features.startQueue", { project }),
      })
      : nothing;
    return formSection({ title: QUEUE_CONF, description: queueState(isRunning), actions }, entries.map(entryRow));
  });
}
