import { html, nothing } from "lit";
import { GitBranch, Play } from "lucide";
import type { TestFile } from "../../mod/features/smoke/contract.ts";
import { live } from "../daemon/mod.ts";
import { badge, banner, button, type Content, formSection, renderLive, select, View, viewHeader } from "../kit/mod.ts";
import { openView, workspaceById, workspacesOf } from "../shell/mod.ts";
import { openRunDialog } from "./run_dialog.ts";
import { testRunRow } from "./run_list.ts";
import { pageStyles } from "./styles.ts";

const RECENT_RUNS = 10;

/** One test's file as a workspace has it, and its recent runs in the project. */
class TestPage extends View {
  static override properties = { workspace: {}, test: {} };
  static override styles = pageStyles;
  declare workspace: string;
  declare test: string;

  override render(): Content {
    return renderLive(live("tests.get", { workspace: this.workspace, test: this.test }), (file) => this.#page(file));
  }

  #page({ id: test, name, description, path, text, problems, runnable, isApproved }: TestFile): Content {
    const { workspace } = this;
    const project = workspaceById(workspace)?.projectId;
    const runs = live("tests.runs", { project, test, limit: RECENT_RUNS }).value ?? [];
    const options = workspacesOf(project!)
      .filter(({ id }) => live("tests.list", { workspace: id }).value?.some(({ id }) => id === test))
      .map(({ id, name }) => ({ value: id, label: name }));
    const actions = [
      select({
        label: "Workspace",
        icon: GitBranch,
        value: workspace,
        options,
        onChange: (workspace) => openView("tests", { workspace, test }),
      }),
      button({
        label: "Run…",
        icon: Play,
        variant: "primary",
        disabled: !runnable,
        onClick: () => openRunDialog({ workspace, test }),
      }),
    ];
    const clashes =
      live("tests.list", { workspace }).value?.filter(({ id, clashesWith }) => id === test && clashesWith) ?? [];
    const trouble = [
      ...problems.map(({ line, column, message }) => `Line ${line}, column ${column}: ${message}`),
      ...clashes.map(({ path }) => `${fileName(path)} has the same id, and is not used.`),
    ].join("\n");
    return html`
      <div class="fill">
        ${viewHeader({
          title: name,
          detail: runnable ? badge(isApproved ? "Approved" : "Not yet approved") : nothing,
          actions,
        })}
        <div class="scroll" tabindex="0" role="group" aria-label=${name}>
          <div class="page">
            ${description ? html`<p class="muted">${description}</p>` : nothing}
            ${trouble ? banner({ tone: "danger", message: trouble, rounded: true }) : nothing}
            ${runs.length > 0 ? formSection({ title: "Recent runs" }, runs.map(testRunRow)) : nothing}
            ${formSection({ title: fileName(path) }, html`<pre>${text}</pre>`)}
          </div>
        </div>
      </div>
    `;
  }
}
customElements.define("ys-test-page", TestPage);

function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}
