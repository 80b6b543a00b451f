import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { CircleAlert, History, Pencil, Play, Plus, Sparkles, Workflow } from "lucide";
import type { WorkflowEntry } from "../../mod/features/workflows/contract.ts";
import { live } from "../daemon/mod.ts";
import {
  badge,
  button,
  type Content,
  icon,
  iconButton,
  navRow,
  renderLive,
  toast,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { catalogStyles } from "../runs/layout.ts";
import { openView, type Params } from "../shell/mod.ts";
import { openDescribeDialog } from "./describe_dialog.ts";
import { drafts, isNew, newWorkflow } from "./drafts.ts";
import { openRunDialog } from "./run_dialog.ts";
import { runHistory } from "./run_history.ts";
import "./run_page.ts";
import "./workflow_page.ts";

/** The catalog, beside every run, one run (`run`), or one workflow (`workflow`, `tab`). */
class WorkflowsView extends View {
  static override properties = { params: { attribute: false } };
  declare params: Params;

  static override styles = catalogStyles;

  override render(): Content {
    const { workflow, run, tab = "chart" } = this.params;
    const actions = [
      iconButton({ label: "Describe it", icon: Sparkles, onClick: openDescribeDialog }),
      iconButton({ label: "New workflow", icon: Plus, onClick: () => newWorkflow() }),
    ];
    const page = run
      ? keyed(run, html`<ys-workflow-run .run=${run}></ys-workflow-run>`)
      : workflow
      ? keyed(workflow, html`<ys-workflow-page .key=${workflow} .tab=${tab}></ys-workflow-page>`)
      : allRuns();
    return html`
      <ys-split name="workflows" label="Workflows" side="left" size="280" min="208" keep="456">
        <div slot="pane" class="fill">
          ${viewHeader({ title: "Workflows", icon: Workflow, actions })}
          ${renderLive(live("workflows.list", {}), ({ workflows }) => this.#catalog(workflows))}
        </div>
        ${page}
      </ys-split>
    `;
  }

  #catalog(entries: WorkflowEntry[]): Content {
    const { workflow: current, tab } = this.params;
    const unsaved = html`<span class="faint row" role="img" aria-label="Not saved">${icon(Pencil, 12)}</span>`;
    const broken = html`<span class="danger" role="img" aria-label="Has problems">${icon(CircleAlert, 14)}</span>`;
    const row = ({ id, name, isValid, clashesWith, path, problems }: WorkflowEntry): Content =>
      navRow({
        label: name,
        icon: Workflow,
        trailing: clashesWith
          ? badge("Clash", { tone: "danger" })
          : drafts.value[id]
          ? unsaved
          : isValid
          ? nothing
          : broken,
        current: id === current && !clashesWith,
        onClick: () =>
          clashesWith ? toast(`${path}: ${problems[0]!.message}`) : openView("workflows", { workflow: id, tab }),
      });
    const fresh = Object.keys(drafts.value).filter(isNew).map((key) =>
      navRow({
        label: "New workflow",
        icon: Workflow,
        trailing: unsaved,
        current: key === current,
        onClick: () => openView("workflows", { workflow: key, tab: "yaml" }),
      })
    );
    const group = (label: string, rows: Content[]): Content =>
      rows.length > 0 ? html`<div class="section-label">${label}</div>${rows}` : nothing;
    return html`
      <nav class="scroll" aria-label="Workflows">
        ${navRow({ label: "Runs", icon: History, current: !current, onClick: () => openView("workflows") })}
        ${group("Yours", [...entries.filter(({ source }) => source !== "builtin").map(row), ...fresh])}
        ${group("Built in", entries.filter(({ source }) => source === "builtin").map(row))}
      </nav>
    `;
  }
}
customElements.define("ys-workflows", WorkflowsView);

function allRuns(): Content {
  const actions = button({ label: "Run…", icon: Play, small: true, onClick: () => openRunDialog({}) });
  return html`<div class="fill">${viewHeader({ title: "Runs", actions })}${runHistory()}</div>`;
}
