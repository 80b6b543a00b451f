import { html } from "lit";
import { Milestone } from "lucide";
import type { JobSummary } from "../../mod/features/pipeline/contract.ts";
import { fetchCode, live } from "../daemon/mod.ts";
import { button } from "../kit/mod.ts";
import { openView, projects, slots } from "../shell/mod.ts";
import { announceWaiting } from "./waiting.ts";

const features = (): JobSummary[] => live("features.list", {}).value ?? [];
const featureIn = (id: string): JobSummary | undefined => features().find(({ workspaceId }) => workspaceId === id);
const show = ({ id }: JobSummary): void => openView("features", { feature: id });

slots.views.add({
  id: "features",
  title: "Features",
  icon: Milestone,
  sidebar: { group: "main", ...announceWaiting(features, show) },
  load: () => import("./features_view.ts"),
  render: (params) => html`<ys-features .params=${params}></ys-features>`,
});

slots.workspaceToolbar.add({
  order: 7,
  when: ({ id }) => featureIn(id),
  render: ({ id }) =>
    button({ label: "Feature", icon: Milestone, variant: "ghost", small: true, onClick: () => show(featureIn(id)!) }),
});

slots.commands.add({
  id: "features.run",
  title: "Run a feature from an issue or a text…",
  icon: Milestone,
  when: () => projects.value?.length,
  run: async ({ workspace }) => (await fetchCode(() => import("./dialogs.ts"))).startFeature(workspace?.projectId),
}, {
  id: "features.queue",
  title: "Show the queue of features",
  icon: Milestone,
  when: () => projects.value?.length,
  run: ({ workspace }) => openView("features", { tab: "queue", project: workspace?.projectId }),
}, {
  id: "features.init",
  title: "Propose checks, risk rules and agents for a project…",
  icon: Milestone,
  when: () => projects.value?.length,
  run: async ({ workspace }) => (await fetchCode(() => import("./dialogs.ts"))).proposeFiles(workspace?.projectId),
});
