import { html } from "lit";
import { Play, Plus, Sparkles, Workflow } from "lucide";
import type { RunSummary } from "../../mod/features/workflows/contract.ts";
import { fetchCode, live } from "../daemon/mod.ts";
import { banner, button, statusMark } from "../kit/mod.ts";
import { openView, slots } from "../shell/mod.ts";

const liveRuns = (): RunSummary[] => live("workflows.runs", { live: true, limit: 1000 }).value ?? [];
const needingPerson = (workspace?: string): RunSummary[] =>
  liveRuns().filter(({ needsPerson, workspaceId }) => needsPerson && (workspace ?? workspaceId) === workspaceId);
const run = async (workspace?: string): Promise<void> =>
  (await fetchCode(() => import("./run_dialog.ts"))).openRunDialog({ workspace });

slots.views.add({
  id: "workflows",
  title: "Workflows",
  icon: Workflow,
  sidebar: {
    group: "main",
    count: () => needingPerson().length || liveRuns().length || undefined,
    loud: () => needingPerson().length > 0,
  },
  load: () => import("./workflows_view.ts"),
  render: (params) => html`<ys-workflows .params=${params}></ys-workflows>`,
});

slots.commands.add(
  { id: "workflows.run", title: "Run a workflow…", icon: Play, run: ({ workspace }) => run(workspace?.id) },
  {
    id: "workflows.new",
    title: "New workflow",
    icon: Plus,
    run: async () => (await fetchCode(() => import("./drafts.ts"))).newWorkflow(),
  },
  {
    id: "workflows.describe",
    title: "Describe a workflow…",
    icon: Sparkles,
    run: async () => (await fetchCode(() => import("./describe_dialog.ts"))).openDescribeDialog(),
  },
);

slots.workspaceMenu.add({ items: ({ id }) => [{ label: "Run a workflow…", icon: Workflow, run: () => run(id) }] });

slots.workspaceBadges.add({
  when: ({ id }) => needingPerson(id).length > 0,
  render: () => statusMark("needs-you", "A workflow needs you"),
});

slots.workspaceBanners.add({
  when: ({ id }) => needingPerson(id).length > 0,
  render: ({ id: workspace }) =>
    needingPerson(workspace).map(({ id, name }) =>
      banner({
        tone: "attention",
        icon: Workflow,
        message: `${name} is waiting for you.`,
        actions: button({ label: "Open the run", small: true, onClick: () => openView("workflows", { run: id }) }),
      })
    ),
});
