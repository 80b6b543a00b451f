import { html, nothing } from "lit";
import { Ellipsis, GitPullRequest, RotateCw, SquareTerminal } from "lucide";
import type { DecidedFinding, Job } from "../../mod/features/pipeline/contract.ts";
import { groundsOf, isBlocker, standingOf } from "../../mod/features/pipeline/words_contract.ts";
import {
  badge,
  button,
  type Content,
  formSection,
  iconButton,
  type MenuItem,
  openMenu,
  viewHeader,
} from "../kit/mod.ts";
import { stateMark } from "../runs/state.ts";
import { stepList } from "../runs/step_list.ts";
import { runFacts } from "../runs/summary.ts";
import { openLink, openSession, sessionById, workspaceById } from "../shell/mod.ts";
import { capitalized, entry, STATES } from "./job.ts";
import { type Replies, standing } from "./standing.ts";

export interface JobActions extends Replies {
  back(): unknown;
  cancel(): unknown;
}

interface Extras {
  /** Beside its workspace. */
  facts?: Content;
  note?: string;
  /** Under what it waits for. */
  first?: Content;
  menu?: MenuItem[];
  findingAction?(finding: DecidedFinding): Content;
}

export function jobPage(
  job: Job,
  actions: JobActions,
  { facts, note, first, menu = [], findingAction }: Extras,
): Content {
  const { state, stage, delivery, findings, answers } = job;
  const [mark, label] = STATES[state];
  const home = workspaceById(job.workspaceId ?? undefined);
  const url = delivery?.pullRequest ?? delivery?.form;
  const pull = url && button({
    label: delivery!.form
      ? "Open the pull request"
      : `${delivery!.isPartial ? "Draft" : "Pull request"} #${url.split("/").at(-1)}`,
    icon: GitPullRequest,
    small: true,
    onClick: () => openLink(url),
  });
  const header = viewHeader({
    title: job.title,
    back: actions.back,
    detail: [stateMark(mark), state === "done" ? stage : `${label} · ${stage}`],
    actions: [
      (state === "stopped" || (state === "cancelled" && home)) &&
      button({ label: "Continue", icon: RotateCw, small: true, onClick: () => actions.go() }),
      state !== "done" && state !== "cancelled" &&
      button({ label: "Cancel", small: true, tip: "Its workspace stays", onClick: actions.cancel }),
      menu.some(Boolean) && iconButton({ label: "More", icon: Ellipsis, onClick: (event) => openMenu(event, menu) }),
    ].filter(Boolean),
  });
  const steps = job.steps.map((step) => {
    const session = sessionById(step.sessionId ?? undefined);
    const onClick = (): unknown => openSession(session!);
    return {
      ...step,
      trailing: session && iconButton({ label: "Open its terminal", icon: SquareTerminal, small: true, onClick }),
    };
  });
  return html`
    <div class="fill">
      ${header}
      <div class="scroll" tabindex="0" role="region" aria-label=${job.title}>
        <div class="page">
          ${runFacts({ ...job, endedAt: null }, { links: [pull, facts], notes: [job.project, note] })}
          ${standing(job, actions)} ${first}
          ${findings.length > 0
            ? formSection({ title: "Findings" }, findings.map((each) => findingEntry(each, findingAction?.(each))))
            : nothing}
          ${answers.length > 0
            ? formSection(
              { title: "Your answers" },
              answers.map(({ asked, answer }) => entry(asked.join(" "), nothing, answer)),
            )
            : nothing}
          ${steps.length > 0 ? html`<section class="form-section"><h2>Steps</h2>${stepList(steps)}</section>` : nothing}
        </div>
      </div>
    </div>
  `;
}

function findingEntry(finding: DecidedFinding, action: Content): Content {
  const { id, round, severity, title, evidence, fix, issue } = finding;
  const marks = [
    issue &&
    button({ label: `#${issue.split("/").at(-1)}`, small: true, variant: "ghost", onClick: () => openLink(issue) }),
    badge(capitalized(severity), { tone: isBlocker(finding) ? "danger" : "neutral" }),
    badge(standingOf(finding), { tone: fix?.result === "fixed" ? "success" : "neutral" }),
    action,
  ];
  return entry(
    html`<span class="faint">Round ${round}, ${id}</span> ${title}`,
    marks,
    evidence,
    groundsOf(finding),
  );
}
