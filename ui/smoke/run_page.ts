import { signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ExternalLink, RotateCw, Send, ShieldCheck } from "lucide";
import type { Phase, TestRun, TestRunStep } from "../../mod/features/smoke/contract.ts";
import { call, live } from "../daemon/mod.ts";
import {
  badge,
  banner,
  button,
  type Content,
  iconButton,
  renderLive,
  requestCard,
  textField,
  toast,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { stateLabel, stateMark } from "../runs/state.ts";
import { stepList } from "../runs/step_list.ts";
import { runFacts } from "../runs/summary.ts";
import { reviewApproval } from "../settings/approval.ts";
import { openLink, openView, workspaceById } from "../shell/mod.ts";
import { openRunTab, shownRun } from "./open.ts";
import { runState } from "./run_list.ts";
import "./step_details.ts";
import { pageStyles } from "./styles.ts";

const PHASES: Record<Phase, string | undefined> = { setup: "Setup", steps: undefined, teardown: "Teardown" };

class RunPage extends View {
  static override properties = { run: {} };
  declare run: string;
  readonly #picked = signal<string | undefined>(undefined);
  #note = "";

  static override styles = pageStyles;

  override updated(): void {
    if (shownRun.peek() !== this.run) shownRun.value = this.run;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (shownRun.peek() === this.run) shownRun.value = undefined;
  }

  override render(): Content {
    return renderLive(live("tests.getRun", { run: this.run }), (run) => this.#page(run));
  }

  #page(run: TestRun): Content {
    const { id, name, steps, error } = run;
    const keyOf = (step: TestRunStep): string => `${id}/${step.id}`;
    const failed = steps.filter(({ state }) => state === "failed");
    const asking = steps.find(({ state }) => state === "waiting");
    const selected = steps.find((step) => keyOf(step) === this.#picked.value) ?? failed[0] ??
      steps.findLast(({ startedAt, phase, action }) => startedAt && phase !== "teardown" && action !== "manual");
    const list = stepList(steps.map((step) => ({
      ...step,
      title: step.id,
      state: step.state === "waiting" ? "needs-you" : step.state,
      detail: step.outputs.note || step.does,
      trailing: [
        step.change ? badge(step.change === "new" ? "New" : "Changed", { tone: "accent" }) : nothing,
        PHASES[step.phase] && html`<span class="faint">${PHASES[step.phase]}</span>`,
      ],
      selected: step === selected,
      onClick: () => this.#picked.value = keyOf(step),
    })));
    const trouble = failed.flatMap(({ id, problems }) => problems.map((problem) => `${id}: ${problem}`)).join("\n") ||
      error;
    return html`
      <div class="fill">
        ${viewHeader({
          title: name,
          detail: [stateMark(runState(run)), stateLabel(runState(run))],
          actions: this.#actions(run),
        })}
        <div class="scroll">
          <div class="page">
            ${facts(run)} ${approvalCard(run)} ${asking && keyed(asking.id, this.#question(asking))}
            ${trouble ? banner({ tone: "danger", message: trouble, rounded: true }) : nothing}
            ${list}
            ${selected && keyed(keyOf(selected), html`<ys-test-step .run=${id} .step=${selected}></ys-test-step>`)}
          </div>
        </div>
      </div>
    `;
  }

  #question({ id: step, prompt }: TestRunStep): Content {
    const judge = async (passes: boolean): Promise<void> => {
      await call("tests.judge", { run: this.run, step, passes, note: this.#note });
      this.#note = "";
    };
    const address = /https?:\/\/[^\s"'<>]*[^\s"'<>.,;:!?)]/.exec(prompt!)?.[0];
    const actions = [
      address && button({ label: "Open", icon: ExternalLink, tip: address, onClick: () => openLink(address) }),
      button({ label: "Fail", onClick: () => judge(false) }),
      button({ label: "Pass", variant: "primary", onClick: () => judge(true) }),
    ];
    return requestCard({ title: "Your check is needed", actions }, [
      html`<p>${prompt}</p>`,
      textField({
        label: "Note",
        placeholder: "What you saw (optional)",
        value: this.#note,
        onInput: (text) => this.#note = text,
      }),
    ]);
  }

  #actions({ id: run, test, inputs, workspaceId, endedAt }: TestRun): Content {
    if (!endedAt) {
      return button({
        label: "Cancel run",
        tip: "Teardown still runs",
        onClick: () => call("tests.cancel", { run }),
      });
    }
    if (!workspaceById(workspaceId ?? undefined)) return nothing;
    const again = async (): Promise<void> => {
      const next = await call("tests.run", { workspace: workspaceId!, test, inputs });
      await (this.closest("ys-split[name=tests]") ? openView("tests", { run: next.id }) : openRunTab(next));
    };
    const send = (): Promise<unknown> =>
      call("tests.tell", { run }).then(() => toast("The result is on its way to the agent."));
    return [
      button({ label: "Send to agent", icon: Send, onClick: send }),
      iconButton({ label: "Run again", icon: RotateCw, onClick: again }),
    ];
  }
}
customElements.define("ys-test-run", RunPage);

function approvalCard({ approval }: TestRun): Content {
  return approval
    ? banner({
      tone: "attention",
      icon: ShieldCheck,
      message: "Nothing runs until you have read this test's file and approved it.",
      actions: button({ label: "Review the file", small: true, onClick: () => reviewApproval(approval) }),
      rounded: true,
    })
    : nothing;
}

function facts(run: TestRun): Content {
  const inputs = Object.entries(run.inputs).map(([id, value]) => value && `${id}: ${value}`);
  return runFacts(run, { notes: [run.port && `port ${run.port}`, ...inputs] });
}
