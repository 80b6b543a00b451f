import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { paneStyles } from "../forge/list_styles.ts";
import { type Content, View } from "../kit/mod.ts";
import { type Part, renderPane } from "../shell/mod.ts";
import "./task_list.ts";

const detail: Part<TasksView> = {
  load: () => import("./task_detail.ts"),
  render: ({ project, number }) => html`<ys-task .project=${project} .number=${number}></ys-task>`,
};

/** The list, and beside it the chosen task. */
class TasksView extends View {
  static override properties = { project: {}, number: { type: Number } };
  static override styles = paneStyles;

  declare project?: string;
  declare number: number;

  override async focus(): Promise<void> {
    await this.updateComplete;
    (this.find("ys-task") ?? this.find("ys-task-list"))?.focus();
  }

  override render(): Content {
    const { project, number } = this;
    const key = project && number ? `${project} ${number}` : undefined;
    return html`
      <div class="panes ${key ? "summary" : ""}">
        <ys-task-list .selected=${key}></ys-task-list>
        ${key ? keyed(key, renderPane(detail, this)) : nothing}
      </div>
    `;
  }
}
customElements.define("ys-tasks", TasksView);
