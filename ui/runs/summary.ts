// What is said of a run of any kind, in a list and at the top of its page.
import { html } from "lit";
import { GitBranch } from "lucide";
import { button, type Content, listRow, relativeTime } from "../kit/mod.ts";
import { openWorkspace, workspaceById } from "../shell/mod.ts";
import { elapsed, type ShownState, stateMark } from "./state.ts";

interface Run {
  workspaceId: string | null;
  workspace: string | null;
  startedBy?: string | null;
  createdAt: number;
  endedAt?: number | null;
}

export function runRow(
  { name, workspace, startedBy, createdAt, endedAt }: Run & { name: string },
  { state, standing, onClick }: { state: ShownState; standing: string; onClick: () => unknown },
): Content {
  return listRow({
    leading: stateMark(state),
    title: html`${name} <span class="faint">${workspace && `in ${workspace}`}</span>`,
    detail: [standing, startedBy].filter(Boolean).join(" · "),
    trailing: html`<span class="faint numeric">${endedAt ? relativeTime(createdAt) : elapsed(createdAt, null)}</span>`,
    onClick,
  });
}

/** Its workspace and `links`, then when it started, how long it took if it says when it ended, and `notes`. */
export function runFacts(run: Run, { links, notes = [] }: { links?: Content; notes?: unknown[] }): Content {
  const { workspaceId, workspace, startedBy, createdAt, endedAt } = run;
  const home = workspaceById(workspaceId ?? undefined);
  const open = (): unknown => openWorkspace(home!.id);
  const parts = [
    `Started ${relativeTime(createdAt)}${startedBy ? ` by ${startedBy}` : ""}`,
    endedAt && `took ${elapsed(createdAt, endedAt)}`,
    ...notes,
  ];
  return html`
    <div class="row wrap">
      ${workspace && button({ label: workspace, icon: GitBranch, small: true, disabled: !home, onClick: open })}${links}
      <span class="faint small numeric">${parts.filter(Boolean).join(" · ")}</span>
    </div>
  `;
}
