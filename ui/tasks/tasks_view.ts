import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { connection } from "../daemon/mod.ts";
import { paneStyles } from "../forge/list_styles.ts";
import { type Content, View } from "../kit/mod.ts";
import "./task_list.ts";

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
    if (key && connection.value === "connected") import("./task_detail.ts");
    return html`
      <div class="panes ${key ? "summary" : ""}">
        <ys-task-list .selected=${key}></ys-task-list>
        ${key ? keyed(key, html`<ys-task .project=${project} .number=${number}></ys-task>`) : nothing}
      </div>
    `;
  }
}
customElements.define("ys-tasks", TasksView);
