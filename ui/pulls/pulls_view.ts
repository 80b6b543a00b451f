import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { paneStyles } from "../forge/list_styles.ts";
import { type Content, View } from "../kit/mod.ts";
import { type Part, renderPane } from "../shell/mod.ts";
import "./pull_list.ts";

const detail: Part<PullsView> = {
  load: () => import("./pull_detail.ts"),
  render: ({ project, number, tab }) => html`<ys-pull .project=${project} .number=${number} .tab=${tab}></ys-pull>`,
};

/** The list, and beside it the chosen pull request. The list gives way to code, and in a narrow window. */
class PullsView extends View {
  static override properties = { project: {}, number: { type: Number }, tab: {} };

  static override styles = paneStyles;

  declare project?: string;
  declare number: number;
  declare tab: string;

  override async focus(): Promise<void> {
    await this.updateComplete;
    (this.find("ys-pull") ?? this.find("ys-pull-list"))?.focus();
  }

  override render(): Content {
    const { project, number, tab } = this;
    const key = project && number ? `${project} ${number}` : undefined;
    return html`
      <div class="panes ${key ? tab : ""}">
        <ys-pull-list .selected=${key}></ys-pull-list>
        ${key ? keyed(key, renderPane(detail, this)) : nothing}
      </div>
    `;
  }
}
customElements.define("ys-pulls", PullsView);
