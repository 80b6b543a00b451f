import { signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { CircleAlert, FlaskConical, GitBranch, History, Play } from "lucide";
import type { Project } from "../../mod/features/projects/contract.ts";
import type { TestRunSummary } from "../../mod/features/smoke/contract.ts";
import { live } from "../daemon/mod.ts";
import {
  button,
  type Content,
  emptyState,
  icon,
  navRow,
  renderLive,
  segmented,
  select,
  toolbar,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { catalogStyles } from "../runs/layout.ts";
import { openView, type Params, projects, workspacesOf } from "../shell/mod.ts";
import { openRunDialog, workspaceChoices } from "./run_dialog.ts";
import { testRunRow } from "./run_list.ts";
import "./run_page.ts";
import "./test_page.ts";

const MAX_LISTED = 500;
const FILTERS: Record<string, (run: TestRunSummary) => boolean> = {
  All: () => true,
  Live: ({ endedAt }) => endedAt === null,
  Failed: ({ state }) => state === "failed" || state === "errored",
  Passed: ({ state }) => state === "passed",
};

const filter = signal({ state: "All", workspace: "" });

/** Every project's tests, beside every run, one run (`run`), or one test (`workspace`, `test`). */
class TestsView extends View {
  static override properties = { params: { attribute: false } };
  declare params: Params;

  static override styles = catalogStyles;

  override render(): Content {
    const { run, workspace, test } = this.params;
    const page = run
      ? html`<ys-test-run .run=${run}></ys-test-run>`
      : test
      ? keyed(`${workspace}/${test}`, html`<ys-test-page .workspace=${workspace} .test=${test}></ys-test-page>`)
      : allRuns();
    return html`
      <ys-split name="tests" label="Tests" side="left" size="248" min="168" keep="480">
        <div slot="pane" class="fill">
          ${viewHeader({ title: "Tests", icon: FlaskConical })}
          <nav class="scroll" aria-label="Tests">
            ${navRow({ label: "Runs", icon: History, current: !test, onClick: () => openView("tests") })}
            ${projects.value?.map((project) => this.#catalog(project))}
          </nav>
        </div>
        ${page}
      </ys-split>
    `;
  }

  /** Each test once, as the first workspace that has it has it. */
  #catalog({ id: projectId, name: project }: Project): Content {
    const found = workspacesOf(projectId).flatMap((workspace) =>
      (live("tests.list", { workspace: workspace.id }).value ?? []).map((test) => ({ test, workspace }))
    );
    const broken = html`<span class="danger" role="img" aria-label="Has problems">${icon(CircleAlert, 14)}</span>`;
    const rows = [...Map.groupBy(found, ({ test }) => test.id).values()].map((copies) => {
      const { test, workspace } = copies[0]!;
      return navRow({
        label: test.name,
        icon: workspace.kind === "local" ? FlaskConical : GitBranch,
        trailing: test.runnable ? nothing : broken,
        current: test.id === this.params.test && copies.some((copy) => copy.workspace.id === this.params.workspace),
        onClick: () => openView("tests", { workspace: workspace.id, test: test.id }),
      });
    });
    return rows.length > 0 ? html`<div class="section-label">${project}</div>${rows}` : nothing;
  }
}
customElements.define("ys-tests", TestsView);

function allRuns(): Content {
  const { state, workspace } = filter.value;
  const change = (changes: Partial<typeof filter.value>): unknown => filter.value = { ...filter.value, ...changes };
  const actions = button({ label: "Run…", icon: Play, small: true, onClick: () => openRunDialog({}) });
  const filters = toolbar([
    segmented({
      label: "State",
      value: state,
      options: Object.keys(FILTERS).map((value) => ({ value, label: value })),
      onChange: (state) => change({ state }),
    }),
    select({
      label: "Workspace",
      value: workspace,
      options: [{ value: "", label: "Every workspace" }, ...workspaceChoices()],
      ghost: true,
      onChange: (workspace) => change({ workspace }),
    }),
  ]);
  const list = renderLive(live("tests.runs", { workspace: workspace || undefined, limit: MAX_LISTED }), (runs) => {
    const shown = runs.filter(FILTERS[state]!).sort((a, b) => Number(b.needsPerson) - Number(a.needsPerson));
    if (shown.length > 0) return html`<ys-virtual-list .items=${shown} .renderItem=${testRunRow}></ys-virtual-list>`;
    return runs.length > 0 || workspace
      ? emptyState({ title: "No run matches", message: "Change the filters." })
      : emptyState({
        icon: FlaskConical,
        title: "No runs yet",
        message:
          html`A smoke test starts your app and tries it. Ask an agent to read <span class="mono">ys test guide</span> and write one.`,
      });
  });
  return html`<div class="fill">${viewHeader({ title: "Runs", actions })}${filters}${list}</div>`;
}
