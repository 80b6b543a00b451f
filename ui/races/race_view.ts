import { css, html, nothing } from "lit";
import { Flag, GitMerge, Play, ScrollText, SquareTerminal, Trophy } from "lucide";
import { oneLine } from "../../mod/core/text/mod.ts";
import type { EntrantResult, RaceResults } from "../../mod/features/races/contract.ts";
import { formatCost, formatTokens } from "../../mod/features/usage/words_contract.ts";
import { call, live, type Output } from "../daemon/mod.ts";
import "../diff/diff_view.ts";
import { lineCounts } from "../diff/parts.ts";
import {
  badge,
  button,
  type Content,
  counted,
  emptyState,
  formatDuration,
  iconButton,
  openDialog,
  relativeTime,
  renderLive,
  select,
  statusMark,
  toast,
  type Tone,
  toolbar,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { offerToLand } from "../landing/actions.ts";
import "../landing/check_output.ts";
import { openWorkspace } from "../shell/mod.ts";

const CHECKS: Record<NonNullable<EntrantResult["check"]>["state"], [string, Tone]> = {
  queued: ["Queued", "neutral"],
  running: ["Running", "accent"],
  passed: ["Passed", "success"],
  failed: ["Failed", "danger"],
  cancelled: ["Cancelled", "neutral"],
};

class RaceView extends View {
  static override properties = { race: {}, shown: { state: true }, against: { state: true } };
  static override styles = css`
    .entrants {
      display: grid;
      flex: none;
      grid-auto-columns: minmax(176px, 1fr);
      grid-auto-flow: column;
      gap: 12px;
      padding: 16px;
      overflow-x: auto;
      border-bottom: var(--hairline);
    }
    .card {
      display: flex;
      flex-direction: column;
      padding: 12px;
    }
    .card.kept {
      border-color: var(--success);
    }
    h2 {
      overflow-wrap: anywhere;
    }
    dl {
      display: grid;
      grid-template-columns: auto minmax(0, 1fr);
      grid-auto-rows: minmax(24px, auto);
      align-items: center;
      gap: 0 8px;
      margin: auto 0 0;
      padding: 8px 0;
      font-size: var(--text-sm);
    }
    dt {
      color: var(--text-faint);
    }
    dd {
      margin: 0;
      gap: 4px;
      white-space: nowrap;
    }
    ys-diff {
      display: block;
      flex: 1;
    }
  `;
  declare race: string;
  /** The workspace whose changes are on show, and the one they are measured from in place of the start. */
  declare shown?: string;
  declare against?: string;

  override render(): Content {
    const results = live("races.get", { race: this.race });
    const race = results.value;
    const check = (): unknown => call("races.check", { race: this.race });
    const header = viewHeader({
      title: "Race",
      icon: Flag,
      detail: html`<span class="truncate">${oneLine(race?.task ?? "")}</span>`,
      actions: race && !race.decidedAt
        ? button({ label: "Run checks", icon: Play, small: true, onClick: check })
        : nothing,
    });
    const body = (race: RaceResults): Content => [
      html`<div class="entrants">${race.entrants.map((entrant) => renderEntrant(race, entrant))}</div>`,
      this.#renderDiff(race),
    ];
    return html`<div class="fill">${header}${renderLive(results, body)}</div>`;
  }

  #renderDiff({ projectId, entrants, keptId }: RaceResults): Content {
    const comparable = entrants.filter(({ diff }) => diff);
    const shown = comparable.find(({ workspaceId }) => workspaceId === (this.shown ?? keptId)) ?? comparable[0];
    if (!shown) return emptyState({ icon: Flag, title: "Nothing to compare", message: "Its workspaces are gone." });
    const others = comparable.filter((entrant) => entrant !== shown);
    const against = others.find(({ workspaceId }) => workspaceId === this.against);
    const option = ({ workspaceId, workspace }: EntrantResult) => ({ value: workspaceId, label: workspace });
    const pickers = [
      select({
        label: "Show",
        value: shown.workspaceId,
        options: comparable.map(option),
        onChange: (id) => this.shown = id,
      }),
      html`<span class="faint small">against</span>`,
      select({
        label: "Against",
        value: against?.workspaceId ?? "",
        options: [{ value: "", label: "The start" }, ...others.map(option)],
        onChange: (id) => this.against = id,
      }),
    ];
    const files = live("diff.files", {
      project: projectId,
      from: against?.diff?.to ?? shown.diff!.from,
      to: shown.diff!.to,
    });
    // While an agent edits, the last comparison stays until the next arrives, so the diff keeps its place.
    this.#last = files.value ?? this.#last;
    const diff = this.#last && !files.error
      ? html`<ys-diff withList .comparison=${this.#last}></ys-diff>`
      : renderLive(files, () => nothing);
    return [toolbar(pickers), diff];
  }

  #last?: Output<"diff.files">;
}

function renderEntrant({ projectId, keptId }: RaceResults, entrant: EntrantResult): Content {
  const { workspaceId: id, workspace, label, status, isPresent, diff, usage, workedMs, workingSince } = entrant;
  const isKept = id === keptId;
  const none = html`<span class="faint">–</span>`;
  const main = isKept
    ? button({
      label: "Land…",
      icon: GitMerge,
      variant: "primary",
      small: true,
      onClick: () => offerToLand({ id, projectId }),
    })
    : button({ label: "Keep this one", icon: Trophy, small: true, onClick: () => keep(entrant) });
  const actions = isPresent
    ? [
      main,
      iconButton({ label: "Open its workspace", icon: SquareTerminal, small: true, onClick: () => openWorkspace(id) }),
    ]
    : button({ label: "Restore", small: true, onClick: () => call("workspaces.restore", { workspace: id }) });
  return html`
    <section class="card ${isKept ? "kept" : ""}" aria-label=${workspace}>
      <div class="row">
        <h2 class="grow">${label}</h2>
        ${isKept
          ? badge("Kept", { tone: "success" })
          : !isPresent
          ? badge("Archived")
          : status
          ? statusMark(status)
          : nothing}
      </div>
      <p class="faint small truncate">${workspace}</p>
      <dl>
        <dt>Changes</dt>
        <dd class="row">${diff ? [html`<span>${counted(diff.files, "file")}</span>`, lineCounts(diff)] : none}</dd>
        <dt>Checks</dt>
        <dd class="row">${renderCheck(entrant) ?? none}</dd>
        <dt>Time</dt>
        <dd class="numeric truncate">${workingSince
          ? `Turn began ${relativeTime(workingSince)}`
          : workedMs
          ? formatDuration(workedMs)
          : none}</dd>
        <dt>Cost</dt>
        <dd class="numeric truncate">${usage ? formatCost(usage) : none}</dd>
        <dt>Tokens</dt>
        <dd class="numeric truncate">${usage ? formatTokens(usage.tokens) : none}</dd>
      </dl>
      <div class="row">${actions}</div>
    </section>
  `;
}

function renderCheck({ check, workspace }: EntrantResult): Content {
  if (!check) return undefined;
  const [text, tone] = CHECKS[check.state];
  const showOutput = (): unknown =>
    openDialog({
      title: `Checks of ${workspace}`,
      width: 720,
      render: () => html`<ys-check-output .check=${check.id}></ys-check-output>`,
    });
  return [
    check.isStale ? badge("Out of date", { tip: `${text} before later edits` }) : badge(text, { tone }),
    check.state === "queued"
      ? nothing
      : iconButton({ label: "Output", icon: ScrollText, small: true, onClick: showOutput }),
  ];
}

async function keep({ workspaceId, workspace }: EntrantResult): Promise<void> {
  const { warnings } = await call("races.keep", { workspace: workspaceId });
  for (const warning of warnings) toast(warning, { durationMs: 15_000 });
  toast(`Kept ${workspace}. The others are in the archive, with all their files.`, { tone: "success" });
}

customElements.define("ys-race", RaceView);
