import { html } from "lit";
import { CircleDot, CirclePlus, ListTodo } from "lucide";
import type { TaskLink } from "../../mod/features/tasks/contract.ts";
import { fetchCode, live } from "../daemon/mod.ts";
import { button } from "../kit/mod.ts";
import { projects, slots, type Workspace } from "../shell/mod.ts";
import { showTask } from "./delegate.ts";

const taskOf = ({ id }: Workspace): TaskLink | undefined => live("tasks.ofWorkspaces", {}).value?.[id]?.[0];
const show = (workspace: Workspace): void =>
  showTask({ project: workspace.projectId, number: taskOf(workspace)!.number });

slots.views.add({
  id: "tasks",
  title: "Tasks",
  icon: ListTodo,
  order: 21,
  sidebar: { group: "main", count: () => live("tasks.unanswered", {}).value || undefined },
  load: () => import("./tasks_view.ts"),
  render: ({ project, number }) => html`<ys-tasks .project=${project} .number=${Number(number)}></ys-tasks>`,
});

slots.workspaceToolbar.add({
  order: 9,
  when: taskOf,
  render(workspace) {
    const { key, title } = taskOf(workspace)!;
    return button({ label: key, icon: CircleDot, variant: "ghost", tip: title, onClick: () => show(workspace) });
  },
});

slots.commands.add({
  id: "tasks.create",
  title: "File a task on GitHub…",
  icon: CirclePlus,
  when: () => projects.value?.length,
  run: async ({ project }) => (await fetchCode(() => import("./create_dialog.ts"))).openCreateDialog(project?.id),
}, {
  id: "tasks.show",
  title: "Show this workspace's task",
  icon: CircleDot,
  when: ({ workspace }) => workspace && taskOf(workspace),
  run: ({ workspace }) => show(workspace!),
});
