import { html, nothing } from "lit";
import { GitBranch, ListTodo, MessageSquare, Plus } from "lucide";
import type { ListedTask, TaskList } from "../../mod/features/tasks/contract.ts";
import { isSearchable, type TaskFilter, taskFilter } from "../../mod/features/tasks/filter_contract.ts";
import { call, fetchCode, live } from "../daemon/mod.ts";
import { ListFilters } from "../forge/filters.ts";
import { ForgeList, type ListKind, type RowContext } from "../forge/list.ts";
import { labelChip, nameOf } from "../forge/parts.ts";
import { badge, button, type Content, counted, icon, listRow, relativeTime } from "../kit/mod.ts";
import { mark } from "../pulls/marks.ts";
import { projects } from "../shell/mod.ts";
import { showTask } from "./delegate.ts";
import { taskLook } from "./looks.ts";

type Filters = Omit<TaskFilter, "labels"> & { project?: string; label?: string };

const filters = new ListFilters<Filters>("tasks.filters", { open: "Open", closed: "Closed", all: "Any state" });

const termsOf = ({ state, text, author, assignee, label }: Filters): TaskFilter => (
  { state, text, author, assignee, labels: label ? [label] : [] }
);

class TaskListView extends ForgeList<ListedTask, TaskList, Filters> {
  protected readonly kind: ListKind<ListedTask, TaskList, Filters> = {
    title: "Tasks",
    noun: "task",
    icon: ListTodo,
    filters,
    list: (input) => live("tasks.list", input),
    rowsOf: ({ tasks }) => tasks,
    passes: (chosen) => taskFilter({ ...termsOf(chosen), needsAnswer: chosen.needsAnswer }),
    search(chosen) {
      const terms = termsOf(chosen);
      return isSearchable(terms) ? { terms, run: (project) => call("tasks.search", { ...terms, project }) } : undefined;
    },
    controls,
    actions: () =>
      button({
        label: "File a task",
        icon: Plus,
        disabled: !projects.value?.length,
        onClick: async () =>
          (await fetchCode(() => import("./create_dialog.ts"))).openCreateDialog(filters.current.project),
      }),
    renderRow,
    whenNone: () => ({ message: "The GitHub issues of your projects appear here, ready to hand to an agent." }),
    notes(listed) {
      const off = listed.filter(({ hasTasksOff }) => hasTasksOff).map(({ project }) => project);
      return off.length > 0 ? [`Issues are turned off in ${off.join(", ")}.`] : [];
    },
  };
}
customElements.define("ys-task-list", TaskListView);

function controls(tasks: ListedTask[]): Content {
  const labels = [...new Set(tasks.flatMap(({ labels }) => labels.map(({ name }) => name)))].sort()
    .map((name): [string, string] => [name, name]);
  return [
    filters.choice("label", "Label", [["", "Any label"], ...labels], { isOpenEnded: true }),
    filters.person("assignee", "Assignee", tasks.flatMap(({ assignees }) => assignees)),
    filters.person("author", "Author", tasks.flatMap(({ author }) => author?.login ?? [])),
    filters.flag("needsAnswer", "Needs an answer"),
  ];
}

function renderRow(task: ListedTask, { withProject, selected }: RowContext): Content {
  const { key, number, title, author, project, projectId, labels, assignees, comments, workspaces, updatedAt } = task;
  const assigned = assignees.length > 0 ? ` · assigned to ${assignees.join(", ")}` : "";
  const talk = html`<span class="row numeric" style="gap: 4px" data-tip=${counted(comments, "comment")}>${
    icon(MessageSquare, 12)
  }${comments}</span>`;
  return listRow({
    title,
    leading: mark(taskLook(task), 16),
    detail: `${withProject ? `${project} ` : ""}${key} · ${nameOf(author)}${assigned}`,
    selected,
    onClick: () => showTask({ project: projectId, number }),
    trailing: html`
      <span class="row roomy">${labels.slice(0, 2).map(labelChip)}${workspaces.slice(-1).map(({ name }) =>
        badge(name, { icon: GitBranch })
      )}</span>
      ${task.needsAnswer ? badge("Unanswered", { tone: "attention" }) : nothing}
      <span class="row marks wide">${comments > 0 ? talk : nothing}</span>
      <span class="when wide numeric">${relativeTime(updatedAt)}</span>
    `,
  });
}
