import { css, html } from "lit";
import { Award, Check, CircleDashed, Contrast, X } from "lucide";
import type { Attempt } from "../../mod/features/outcomes/contract.ts";
import { EVIDENCE, historyWords } from "../../mod/features/outcomes/words_contract.ts";
import { call, live } from "../daemon/mod.ts";
import {
  badge,
  type Content,
  emptyState,
  icon,
  listRow,
  relativeTime,
  renderLive,
  segmented,
  toolbar,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { harnessLabel, openWorkspace, projectById } from "../shell/mod.ts";
import { VERDICT_CHOICES } from "./verdicts.ts";

const MARKS = { kept: Check, partly: Contrast, discarded: X };

function attemptRow({ id, name, task, harness, model, state, label, evidence, outcome, createdAt }: Attempt): Content {
  const facts = [name, harnessLabel(harness), model, relativeTime(createdAt), state !== "ready" && state];
  // Choosing the label again takes it back.
  const choices = segmented({
    label: `Outcome of ${name}`,
    value: label,
    options: VERDICT_CHOICES,
    onChange: (value) => call("outcomes.set", { workspace: id, label: label === value ? null : value }),
  });
  const tone = evidence && !label && outcome === "kept" ? "success" : "neutral";
  const tip = !label && outcome ? `Counts as ${outcome} until you label it` : undefined;
  return listRow({
    leading: html`<span class="mark ${outcome ?? ""}">${icon(outcome ? MARKS[outcome] : CircleDashed)}</span>`,
    title: task || name,
    detail: facts.filter(Boolean).join(" · "),
    onClick: state === "ready" ? () => openWorkspace(id) : undefined,
    trailing: [
      evidence ? badge(EVIDENCE[evidence].words, { tone, tip }) : undefined,
      choices,
    ],
  });
}

function historyBar(): Content {
  const all = live("outcomes.history", {}).value ?? [];
  if (all.length === 0) return undefined;
  const one = all.map((each) =>
    html`<span>${harnessLabel(each.harness)} <span class="faint">${historyWords(each)}</span></span>`
  );
  return toolbar(html`<div class="histories small numeric"><span class="faint">In all projects</span>${one}</div>`);
}

class OutcomesView extends View {
  static override properties = { project: {} };
  static override styles = css`
    .histories {
      display: flex;
      flex-wrap: wrap;
      gap: 4px 20px;
    }
    .mark {
      display: flex;
    }
    .mark.kept {
      color: var(--success);
    }
  `;
  declare project?: string;

  override render(): Content {
    const list = (attempts: Attempt[]): Content =>
      attempts.length === 0
        ? emptyState({
          icon: Award,
          title: "No attempts yet",
          message: "Start an agent in a workspace. It is listed here, for you to say whether you kept its work.",
        })
        : html`<ys-virtual-list .items=${attempts} .renderItem=${attemptRow} .keyOf=${({ id }: Attempt) =>
          id}></ys-virtual-list>`;
    return html`
      <div class="fill">
        ${viewHeader({ title: "Outcomes", icon: Award, detail: projectById(this.project)?.name })}${historyBar()}
        ${renderLive(live("outcomes.list", { project: this.project }), list)}
      </div>
    `;
  }
}
customElements.define("ys-outcomes", OutcomesView);
