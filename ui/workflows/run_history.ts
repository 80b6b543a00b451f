import { html } from "lit";
import { Workflow } from "lucide";
import type { RunSummary } from "../../mod/features/workflows/contract.ts";
import { live } from "../daemon/mod.ts";
import { button, type Content, emptyState, renderLive } from "../kit/mod.ts";
import { type ShownState, stateLabel } from "../runs/state.ts";
import { runRow } from "../runs/summary.ts";
import { openView } from "../shell/mod.ts";
import { openRunDialog } from "./run_dialog.ts";

const MAX_LISTED = 200;

export function runState({ state, needsPerson }: RunSummary): ShownState {
  return needsPerson ? "needs-you" : state;
}

function row(run: RunSummary): Content {
  const { id, waitingOn, error, state } = run;
  const standing = waitingOn.length > 0 ? `Waiting for ${waitingOn.join(", ")}` : error ?? stateLabel(state);
  return runRow(run, { state: runState(run), standing, onClick: () => openView("workflows", { run: id }) });
}

/** The runs of one workflow, or of all; those that need the person come first. */
export function runHistory(workflow?: string): Content {
  return renderLive(live("workflows.runs", { workflow, limit: MAX_LISTED }), (runs) => {
    const sorted = runs.toSorted((a, b) => Number(b.needsPerson) - Number(a.needsPerson));
    return runs.length > 0
      ? html`<ys-virtual-list .items=${sorted} .renderItem=${row}></ys-virtual-list>`
      : emptyState({
        icon: Workflow,
        title: "No runs yet",
        message:
          "A workflow starts agents, waits for them and asks you where it must. It goes on with the window closed.",
        actions: button({ label: "Run a workflow…", variant: "primary", onClick: () => openRunDialog({ workflow }) }),
      });
  });
}
