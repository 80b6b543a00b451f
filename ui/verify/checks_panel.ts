import { css, html, nothing } from "lit";
import { Play, Square } from "lucide";
import { printable } from "../../mod/core/text/mod.ts";
import { STANDINGS } from "../../mod/features/gate/words_contract.ts";
import type { CheckResult, Verification, VerifyStatus } from "../../mod/features/verify/contract.ts";
import { call, live } from "../daemon/mod.ts";
import { gateControl } from "../gate/control.ts";
import {
  badge,
  banner,
  button,
  type Content,
  formatDuration,
  listRow,
  renderLive,
  type Tone,
  View,
} from "../kit/mod.ts";
import "../landing/check_output.ts";
import { type ShownState, stateMark } from "../runs/state.ts";
import { reviewApproval } from "../settings/approval.ts";
import { openView, type Workspace } from "../shell/mod.ts";

const REASONS_SHOWN = 8;
const MARKS: Record<CheckResult["result"], [ShownState, string?]> = {
  waiting: ["pending"],
  running: ["running", "Running"],
  pass: ["passed"],
  fail: ["failed", "Failed"],
  known: ["failed", "Known failure"],
  accepted: ["skipped", "Accepted failure"],
  budget: ["passed", "Over budget"],
  cancelled: ["cancelled", "Stopped"],
};
const STATES: Record<Verification["state"], [string, Tone]> = {
  running: ["Running", "accent"],
  passed: ["Passed", "success"],
  partial: ["Partial", "neutral"],
  failed: ["Failed", "danger"],
  changed: ["Files changed", "neutral"],
  cancelled: ["Stopped", "neutral"],
  "no-checks": ["None", "neutral"],
};
const LEVELS = { low: ["Low", "success"], medium: ["Medium", "neutral"], high: ["High", "danger"] } as const;

function section(title: string, mark: Content, action: Content, body: Content): Content {
  return html`
    <section aria-label=${title}>
      <header class="row"><h3>${title}</h3>${mark}<span class="grow"></span>${action}</header>
      ${body}
    </section>
  `;
}

const note = (text: Content): Content => html`<p class="muted small">${text}</p>`;

function reasonList(reasons: string[]): Content {
  const hidden = reasons.length - REASONS_SHOWN;
  const shown = hidden > 1 ? [...reasons.slice(0, REASONS_SHOWN), `and ${hidden} more`] : reasons;
  return shown.length > 0
    ? html`<ul class="muted small">${shown.map((text) => html`<li>${printable(text)}</li>`)}</ul>`
    : nothing;
}

class ChecksPanel extends View {
  static override properties = { workspace: { attribute: false }, toggled: { state: true } };
  static override styles = css`
    :host {
      height: 100%;
      overflow: auto;
    }
    section {
      padding: 8px 0 12px;
    }
    section + section {
      border-top: var(--hairline);
    }
    section:has(> .list-row:last-child) {
      padding-bottom: 0;
    }
    .list-row:last-child {
      border-bottom: 0;
    }
    header {
      flex-wrap: wrap;
      row-gap: 4px;
      min-height: 32px;
      padding: 0 12px;
    }
    h3 {
      margin: 0;
      font: 600 var(--text-md) var(--font-sans);
    }
    p,
    ul,
    .banner.rounded,
    ys-check-output {
      margin: 4px 12px;
      overflow-wrap: anywhere;
    }
    ul {
      padding-left: 16px;
      line-height: 18px;
    }
    ys-check-output {
      margin-block: 8px;
    }
  `;
  declare workspace: Workspace;
  /** Whether a check's output is open, where the person has said. */
  declare toggled?: Record<string, boolean>;

  override render(): Content {
    const status = live("verify.status", { workspace: this.workspace.id });
    return renderLive(status, (value) => [this.#renderChecks(value), this.#renderRisk(), this.#renderGate()]);
  }

  #renderChecks({ fingerprint, source, checks, problem, approval, pass, latest }: VerifyStatus): Content {
    const { id: workspace, projectId: project } = this.workspace;
    if (problem) {
      return section("Checks", nothing, nothing, banner({ tone: "danger", message: problem, rounded: true }));
    }
    if (!source) {
      const action = button({
        label: "Set a check",
        small: true,
        onClick: () => openView("settings", { page: "general", project }),
      });
      return section(
        "Checks",
        nothing,
        action,
        note("List them in scripts/verify.conf, or set the project's check command."),
      );
    }
    const isRunning = latest?.state === "running";
    const shown = isRunning ? latest : pass ?? latest;
    const isCurrent = isRunning || !!pass || shown?.state === "changed" ||
      (shown?.fingerprint === fingerprint && (shown.state !== "passed" || shown.unseen.length > 0));
    const isUnkept = shown?.state === "passed" && !pass;
    const [label, tone] = !shown
      ? ["Not run"]
      : !isCurrent
      ? ["Out of date"]
      : isUnkept
      ? ["Not kept"]
      : STATES[shown.state];
    const action = isRunning
      ? button({ label: "Stop", icon: Square, small: true, onClick: () => call("verify.cancel", { workspace }) })
      : approval
      ? button({ label: "Review", variant: "primary", small: true, onClick: () => reviewApproval(approval) })
      : button({
        label: pass ? "Run again" : "Run",
        icon: Play,
        small: true,
        onClick: () => call("verify.start", { workspace, reuse: false }),
      });
    const rows = shown && !approval ? shown.checks : checks;
    return section("Checks", approval ? badge("Not approved", { tone: "attention" }) : badge(label, { tone }), action, [
      note(
        approval
          ? `These come from ${source}, and run once you approve them.`
          : !shown
          ? `From ${source}.`
          : isCurrent
          ? printable([shown.summary, shown.overBudget].filter(Boolean).join(" "))
          : "The files or the checks have changed since this run.",
      ),
      rows.map((check) => this.#renderCheck(check)),
    ]);
  }

  #renderCheck({ name, command, result = "waiting", seconds, outputId }: Partial<CheckResult>): Content {
    const [state, label] = MARKS[result];
    const isOpen = outputId && (this.toggled?.[outputId.step] ?? (state === "failed" || state === "running"));
    return [
      listRow({
        title: name,
        detail: html`<span class="mono">${printable(command!)}</span>`,
        leading: stateMark(state),
        trailing: html`<span class="faint numeric">${label || (seconds ? formatDuration(seconds * 1000) : "")}</span>`,
        onClick: outputId ? () => this.toggled = { ...this.toggled, [outputId.step]: !isOpen } : undefined,
      }),
      isOpen ? html`<ys-check-output empty="No output yet." .check=${outputId}></ys-check-output>` : nothing,
    ];
  }

  #renderRisk(): Content {
    const risk = live("risk.get", { workspace: this.workspace.id }).value;
    if (!risk) return nothing;
    const [label, tone] = LEVELS[risk.level];
    return section("Risk", badge(label, { tone }), nothing, reasonList(risk.reasons));
  }

  #renderGate(): Content {
    const { id, name, kind } = this.workspace;
    const gate = kind === "worktree" && live("gate.get", { workspace: id }).value;
    if (!gate || gate.state === "off" || gate.files === 0) return nothing;
    const mark = gate.state === "needs-approval"
      ? badge("Needs you", { tone: "attention" })
      : badge("Open", { tone: "success" });
    const body = [note(STANDINGS[gate.state]), reasonList(gate.reasons.map(({ text }) => text))];
    return section("Merge gate", mark, gateControl({ workspace: id }, name, { small: true }), body);
  }
}
customElements.define("ys-checks", ChecksPanel);
