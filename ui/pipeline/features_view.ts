import { html, nothing } from "lit";
import { Milestone, Plus } from "lucide";
import type { JobSummary } from "../../mod/features/pipeline/contract.ts";
import { live } from "../daemon/mod.ts";
import { button, type Content, emptyState, renderLive, segmented, toolbar, View, viewHeader } from "../kit/mod.ts";
import { openView, type Params } from "../shell/mod.ts";
import { proposeFiles, startFeature } from "./dialogs.ts";
import { featurePage } from "./feature_page.ts";
import { jobRow, jobStyles } from "./job.ts";
import { queueOf } from "./queue.ts";
import { reportsOf } from "./reports.ts";
import { firstProject, projectSelect } from "./start_dialog.ts";

const TABS = [
  { value: "list", label: "Features" },
  { value: "queue", label: "Queue" },
  { value: "reports", label: "Reports" },
];

function noFeatures(): Content {
  return emptyState({
    icon: Milestone,
    title: "No features yet",
    message: "Give an issue to agents, and get back a pull request that is verified and independently reviewed.",
    actions: firstProject() && button({ label: "Run a feature", variant: "primary", onClick: () => startFeature() }),
  });
}

class FeaturesView extends View {
  static override properties = { params: { attribute: false } };
  static override styles = jobStyles;
  declare params: Params;

  override render(): Content {
    const { feature, project } = this.params;
    if (feature) return renderLive(live("features.get", { feature }), featurePage);
    const disabled = !firstProject();
    const actions = [
      button({ label: "Set up", small: true, variant: "ghost", disabled, onClick: () => proposeFiles(project) }),
      button({ label: "New feature", icon: Plus, small: true, disabled, onClick: () => startFeature(project) }),
    ];
    const header = viewHeader({ title: "Features", icon: Milestone, actions });
    return html`<div class="fill">${header}${renderLive(live("features.list", {}), (all) => this.#body(all))}</div>`;
  }

  #body(all: JobSummary[]): Content {
    const { tab = "list", project = firstProject(all[0]?.projectId) } = this.params;
    if (!project) return noFeatures();
    const bar = toolbar([
      segmented({
        label: "Show",
        value: tab,
        options: TABS,
        onChange: (tab) => openView("features", { tab, project }),
      }),
      tab === "list" ? nothing : projectSelect(project, (project) => openView("features", { tab, project })),
    ]);
    if (tab === "list" && all.length === 0) return [bar, noFeatures()];
    const rows = (): Content =>
      all.map((job) => jobRow(job, () => openView("features", { feature: job.id }), job.project));
    const content = tab === "list"
      ? html`<div class="card">${rows()}</div>`
      : (tab === "queue" ? queueOf : reportsOf)(project);
    return html`
      ${bar}
      <div class="scroll">
        <div class="page">${content}</div>
      </div>
    `;
  }
}
customElements.define("ys-features", FeaturesView);
