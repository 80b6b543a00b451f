import { css, html } from "lit";
import { DraftingCompass, Plus } from "lucide";
import type { Job, JobSummary } from "../../mod/features/pipeline/contract.ts";
import { call, live } from "../daemon/mod.ts";
import { button, type Content, emptyState, formSection, renderLive, View, viewHeader } from "../kit/mod.ts";
import { jobRow, jobStyles } from "../pipeline/job.ts";
import { jobPage } from "../pipeline/job_page.ts";
import { openStartForm } from "../pipeline/start_dialog.ts";
import { openView } from "../shell/mod.ts";

export function startPlan(project?: string): Promise<boolean> {
  return openStartForm({
    title: "Plan a project",
    label: "What you want",
    placeholder: "What you want to build, or to change in the plan",
    explanation: "An agent settles the requirements with you, then writes the architecture, decision records and " +
      "roadmap. Another provider's agent reviews them, and you approve them.",
    project,
    async start(description, where) {
      const plan = await call("plans.run", { ...where, description });
      openView("planning", { plan: plan.id });
      return plan;
    },
  });
}

function planPage(job: Job): Content {
  const plan = job.id;
  const fingerprint = job.stop?.subject?.fingerprint;
  return jobPage(job, {
    back: () => openView("planning"),
    cancel: () => call("plans.cancel", { plan }),
    go: (answer) => call("plans.continue", { plan, answer }),
    approve: () => call("plans.approve", { plan, fingerprint: fingerprint! }),
  }, {
    // As written, since rendering would hide comments that agents read.
    first: fingerprint && renderLive(
      live("plans.documents", { plan, fingerprint }),
      (all) =>
        all.map(({ path, text }) => formSection({ title: path }, html`<pre class="mono small">${text.trim()}</pre>`)),
    ),
  });
}

function planList(all: JobSummary[]): Content {
  if (all.length === 0) {
    return emptyState({
      icon: DraftingCompass,
      title: "No plans yet",
      message: "Features built side by side stay consistent when they all read one approved plan.",
      actions: button({ label: "Plan a project", variant: "primary", onClick: () => startPlan() }),
    });
  }
  const sections = [...Map.groupBy(all, ({ projectId }) => projectId)].map(([project, plans]) =>
    formSection(
      { title: plans[0]!.project, description: live("plans.check", { project }).value?.summary },
      plans.map((job) => jobRow(job, () => openView("planning", { plan: job.id }))),
    )
  );
  return html`
    <div class="scroll">
      <div class="page">${sections}</div>
    </div>
  `;
}

class PlanningView extends View {
  static override properties = { plan: {} };
  declare plan?: string;

  static override styles = css`
    ${jobStyles} pre {
      margin: 0;
      padding: 12px 16px;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
      user-select: text;
    }
  `;

  override render(): Content {
    if (this.plan) return renderLive(live("plans.get", { plan: this.plan }), planPage);
    const actions = button({ label: "New plan", icon: Plus, small: true, onClick: () => startPlan() });
    const header = viewHeader({ title: "Planning", icon: DraftingCompass, actions });
    return html`<div class="fill">${header}${renderLive(live("plans.list", {}), planList)}</div>`;
  }
}
customElements.define("ys-planning", PlanningView);
