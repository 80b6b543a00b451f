import { html, nothing } from "lit";
import { CircleDot } from "lucide";
import type { DecidedFinding, FeatureRun } from "../../mod/features/pipeline/contract.ts";
import { criterionState } from "../../mod/features/pipeline/words_contract.ts";
import { call, live } from "../daemon/mod.ts";
import "../gate/gate_banner.ts";
import { badge, button, type Content, formSection, type Tone } from "../kit/mod.ts";
import { openLink, openView } from "../shell/mod.ts";
import { capitalized, entry } from "./job.ts";
import { jobPage } from "./job_page.ts";
import { orderMenu, waive } from "./orders.ts";
import { reportLine } from "./reports.ts";

const TONES: Record<string, Tone> = { met: "success", pending: "accent" };

function lines(title: string, texts: string[]): Content {
  return texts.length > 0 ? formSection({ title }, texts.map((text) => entry(text, nothing))) : nothing;
}

export function featurePage(run: FeatureRun): Content {
  const { id: feature, issue, risk, criteria, remaining, manualSteps, approvalReasons, waivable } = run;
  const [report] = live("features.report", { feature }).value ?? [];
  const rows = criteria.map((each) =>
    entry(each.criterion, badge(criterionState(each), { tone: TONES[each.status] }), each.evidence)
  );
  const isWaivable = (finding: DecidedFinding): boolean =>
    waivable.some(({ round, id }) => round === finding.round && id === finding.id);
  return jobPage(run, {
    back: () => openView("features"),
    cancel: () => call("features.cancel", { feature }),
    go: (answer) => call("features.continue", { feature, answer }),
    alternatives: run.findings.filter(isWaivable)
      .map((finding) => button({ label: `Waive ${finding.id}…`, onClick: () => waive(run, finding) })),
  }, {
    menu: orderMenu(run),
    findingAction: (finding) =>
      isWaivable(finding) ? button({ label: "Waive…", small: true, onClick: () => waive(run, finding) }) : nothing,
    facts: [
      issue &&
      button({ label: `Issue #${issue.number}`, icon: CircleDot, small: true, onClick: () => openLink(issue.url) }),
      risk && badge(`${capitalized(risk.level)} risk`, {
        tone: risk.level === "high" ? "danger" : "neutral",
        tip: risk.reasons.slice(0, 5).join("\n"),
      }),
    ],
    note: report?.agents.length ? reportLine(report) : undefined,
    first: [
      run.delivery && html`<ys-gate .workspace=${run.workspaceId}></ys-gate>`,
      lines("Why merging needs your approval", approvalReasons),
      lines("Remaining", remaining),
      lines("Steps only you can do", manualSteps),
      rows.length > 0 ? formSection({ title: "Acceptance criteria" }, rows) : nothing,
    ],
  });
}
