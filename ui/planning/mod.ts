import { html } from "lit";
import { DraftingCompass } from "lucide";
import { fetchCode, live } from "../daemon/mod.ts";
import { announceWaiting } from "../pipeline/waiting.ts";
import { openView, projects, slots } from "../shell/mod.ts";

const counts = announceWaiting(
  () => live("plans.list", {}).value ?? [],
  ({ id }) => openView("planning", { plan: id }),
);

slots.views.add({
  id: "planning",
  title: "Planning",
  icon: DraftingCompass,
  sidebar: { group: "main", when: () => live("plans.list", {}).value?.length, ...counts },
  load: () => import("./planning_view.ts"),
  render: ({ plan }) => html`<ys-planning .plan=${plan}></ys-planning>`,
});

slots.commands.add({
  id: "plans.run",
  title: "Plan a project…",
  icon: DraftingCompass,
  when: () => projects.value?.length,
  run: async ({ workspace }) => (await fetchCode(() => import("./planning_view.ts"))).startPlan(workspace?.projectId),
});

slots.projectMenu.add({
  items: ({ id }) => [{
    label: "Plan…",
    icon: DraftingCompass,
    run: async () => (await fetchCode(() => import("./planning_view.ts"))).startPlan(id),
  }],
});
