// The parts that the lists and pages of features and plans share.
import { css, html } from "lit";
import type { JobSummary } from "../../mod/features/pipeline/contract.ts";
import { badge, type Content, listRow, relativeTime } from "../kit/mod.ts";
import { type ShownState, stateMark } from "../runs/state.ts";

export const STATES: Record<JobSummary["state"], [ShownState, string]> = {
  "running": ["running", "Running"],
  "needs-you": ["needs-you", "Needs you"],
  "stopped": ["failed", "Stopped"],
  "done": ["succeeded", "Ready"],
  "cancelled": ["cancelled", "Cancelled"],
};

export const jobStyles = css`
  :host {
    height: 100%;
  }
  .entry {
    display: grid;
    gap: 4px;
    padding: 12px 16px;
    overflow-wrap: anywhere;
    user-select: text;
  }
  .entry + .entry {
    border-top: var(--hairline);
  }
  .entry p,
  .request-card p {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;

export const capitalized = (word: string): string => word[0]!.toUpperCase() + word.slice(1);

/** `project` is left out under a heading that names it. */
export function jobRow(job: JobSummary, onClick: () => unknown, project?: string): Content {
  const [mark, label] = STATES[job.state];
  return listRow({
    leading: stateMark(mark),
    title: job.title,
    detail: [project, job.waitingFor ?? job.workspace].filter(Boolean).join(" · "),
    trailing: [
      badge(job.state === "running" || job.state === "done" ? job.stage : label, {
        tone: job.state === "needs-you" ? "loud" : "neutral",
      }),
      html`<span class="faint">${relativeTime(job.createdAt)}</span>`,
    ],
    onClick,
  });
}

export function entry(title: Content, marks: Content, ...lines: (string | null | undefined | false)[]): Content {
  return html`
    <div class="entry">
      <div class="row"><span class="grow">${title}</span>${marks}</div>
      ${lines.filter(Boolean).map((line) => html`<p class="muted small">${line}</p>`)}
    </div>
  `;
}
