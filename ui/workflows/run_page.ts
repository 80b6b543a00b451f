import { signal } from "@preact/signals-core";
import { css, html, nothing } from "lit";
import { FlaskConical, GitPullRequest, RotateCw, SquareTerminal } from "lucide";
import type { RunStep, WorkflowRun } from "../../mod/features/workflows/contract.ts";
import { call, live } from "../daemon/mod.ts";
import {
  badge,
  banner,
  button,
  type Content,
  formSection,
  iconButton,
  listRow,
  relativeTime,
  renderLive,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { type ShownState, stateLabel, stateMark } from "../runs/state.ts";
import { stepList } from "../runs/step_list.ts";
import { runFacts } from "../runs/summary.ts";
import { openLink, openSession, openView, sessionById } from "../shell/mod.ts";
import { ACTION_LOOKS } from "./chart.ts";
import "./request_card.ts";
import { runState } from "./run_history.ts";

const DECISIONS = { approved: "Approved", rejected: "Rejected", changes_requested: "Changes requested" };

class RunPage extends View {
  static override properties = { run: {} };
  declare run: string;
  readonly #picked = signal<string | undefined>(undefined);

  static override styles = css`
    :host {
      height: 100%;
      container-type: inline-size;
    }
    .panes {
      display: flex;
    }
    ys-workflow-chart {
      flex: none;
      width: 40%;
      border-left: var(--hairline);
    }
    @container (width < 760px) {
      /* The list of steps says the same. */
      ys-workflow-chart {
        display: none;
      }
    }
    ys-markdown {
      padding: 12px 16px;
    }
    dl {
      display: grid;
      grid-template-columns: max-content minmax(0, 1fr);
      gap: 8px 16px;
      margin: 0;
      padding: 12px 16px;
    }
    dt {
      color: var(--text-faint);
    }
    dd {
      max-height: 320px;
      margin: 0;
      overflow: auto;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
      user-select: text;
    }
  `;

  override render(): Content {
    return renderLive(live("workflows.getRun", { run: this.run }), (run) => this.#page(run));
  }

  #page(run: WorkflowRun): Content {
    const { id, steps, error } = run;
    const requests = [...run.pendingApprovals, ...run.pendingQuestions];
    const states = new Map(
      steps.map(({ id, state }): [string, ShownState] => [
        id,
        requests.some(({ step }) => step === id) ? "needs-you" : state,
      ]),
    );
    const selected = steps.find(({ id }) => id === this.#picked.value) ??
      steps.find(({ state }) => state === "failed" || state === "waiting" || state === "running");
    const pick = (step: string): unknown => this.#picked.value = step;
    const list = stepList(steps.map((step) => ({
      ...step,
      title: step.id,
      state: states.get(step.id)!,
      detail: step.state === "waiting" ? `Waiting for ${step.detail}` : step.detail ?? ACTION_LOOKS[step.action].label,
      trailing: stepLinks(step),
      selected: step.id === this.#picked.value,
      onClick: () => pick(step.id),
    })));
    const decisions = run.decisions.map(({ step, decision, feedback, at }) =>
      listRow({
        title: `${DECISIONS[decision]} at ${step}`,
        detail: feedback,
        trailing: html`<span class="faint">${relativeTime(at)}</span>`,
      })
    );
    return html`
      <div class="fill">
        ${viewHeader({
          title: run.name,
          detail: [stateMark(runState(run)), stateLabel(runState(run))],
          actions: actions(run),
        })}
        <div class="panes grow">
          <div class="scroll">
            <div class="page">
              ${runFacts(run, { links: run.pullRequests.map(pullButton) })}
              ${error ? banner({ tone: "danger", message: error, rounded: true }) : nothing}
              ${requests.map((request) =>
                html`<ys-workflow-request .run=${id} .request=${request}></ys-workflow-request>`
              )}
              ${run.reports.map(({ title, body }) =>
                formSection({ title }, html`<ys-markdown .text=${body}></ys-markdown>`)
              )}
              ${list} ${selected && details(selected.id, left(run, selected))}
              ${decisions.length > 0 ? formSection({ title: "Decisions" }, decisions) : nothing}
              ${details("Inputs", Object.entries(run.inputs))}
            </div>
          </div>
          <ys-workflow-chart .steps=${run.definition.steps} .states=${states} .selected=${selected
            ?.id} .onPick=${pick}></ys-workflow-chart>
        </div>
      </div>
    `;
  }
}
customElements.define("ys-workflow-run", RunPage);

function actions({ id: run, state, endedAt }: WorkflowRun): Content {
  if (state === "failed") {
    const tip = "Redo the failed and skipped steps";
    return button({ label: "Continue", icon: RotateCw, tip, onClick: () => call("workflows.continue", { run }) });
  }
  if (endedAt) return nothing;
  return button({
    label: "Cancel run",
    tip: "Its agents keep running",
    onClick: () => call("workflows.cancel", { run }),
  });
}

function pullButton(url: string): Content {
  const label = `#${url.split("/").at(-1)}`;
  return button({ label, icon: GitPullRequest, small: true, tip: url, onClick: () => openLink(url) });
}

function stepLinks({ round, startedAt, session: id, testRun }: RunStep): Content {
  const session = sessionById(id ?? undefined);
  return [
    round > 1 && startedAt ? badge(`Round ${round}`) : nothing,
    session &&
    iconButton({ label: "Open its terminal", icon: SquareTerminal, small: true, onClick: () => openSession(session) }),
    testRun &&
    iconButton({
      label: "Open the test run",
      icon: FlaskConical,
      small: true,
      onClick: () => openView("tests", { run: testRun }),
    }),
  ];
}

/** What a step has left, for a person to read. */
function left({ artifacts }: WorkflowRun, { id, action, outputs, notes }: RunStep): [string, string][] {
  return [
    ...action === "report" ? [] : Object.entries(outputs),
    ...artifacts.filter(({ step }) => step === id).map(({ name, text }): [string, string] => [name, text]),
    ["notes", notes.join("\n")],
  ];
}

function details(title: string, values: [name: string, text: string][]): Content {
  const rows = values.filter(([, text]) => text).map(([name, text]) =>
    html`
      <dt>${name}</dt>
      <dd tabindex="0">${text}</dd>
    `
  );
  return rows.length > 0 ? formSection({ title }, html`<dl>${rows}</dl>`) : nothing;
}
