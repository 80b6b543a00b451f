import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Folder, GitMerge } from "lucide";
import type { Landing, Method } from "../../mod/features/landing/contract.ts";
import { isLive, listed } from "../../mod/features/landing/words_contract.ts";
import { conflictBadge, conflictsWith } from "../conflicts/badge.ts";
import { failedWith, live, messageOf, preference } from "../daemon/mod.ts";
import { lineCounts } from "../diff/parts.ts";
import { gateControl } from "../gate/control.ts";
import {
  badge,
  button,
  checkbox,
  type Content,
  counted,
  emptyState,
  formSection,
  hasOverlay,
  IS_MAC,
  listRow,
  loadingState,
  renderLive,
  segmented,
  select,
  View,
  viewHeader,
} from "../kit/mod.ts";
import {
  openComposer,
  openView,
  projectById,
  projects,
  sessionsOf,
  type Workspace,
  workspacesOf,
} from "../shell/mod.ts";
import { reviewChecksButton } from "../verify/approval.ts";
import { land, picked, setPicked } from "./actions.ts";
import "./landing_card.ts";

const METHODS: { value: Method; label: string }[] = [
  { value: "merge", label: "Merge" },
  { value: "squash", label: "Squash" },
  { value: "rebase", label: "Rebase" },
];

const lastProject = preference("landing.project", "");
const summaryOf = ({ id }: Workspace) => live("changes.summary", { workspace: id });
const isBusy = ({ id }: Workspace): boolean => sessionsOf(id).some(({ kind, settled }) => kind === "agent" && !settled);

class LandingView extends View {
  static override properties = { project: {}, method: { state: true } };
  static override styles = css`
    .form-section > .card {
      overflow: hidden;
    }
    .list-side :is(.check, .button) {
      z-index: 1;
    }
    .submit {
      padding: 10px 12px 10px 16px;
    }
  `;
  declare project?: string;
  declare method?: Method;
  /** Someone who comes with a workspace ticked wants the list first, so older landings go below it. */
  #recentSince = picked.peek().length > 0 ? Date.now() : 0;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("keydown", (event) => this.#landOnKey(event), { signal: this.whileConnected });
  }

  /** The button is two tab stops for each workspace away. */
  #landOnKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat || hasOverlay()) return;
    event.preventDefault();
    this.find(".submit > .primary:enabled")?.click();
  }

  override render(): Content {
    const all = projects.value ?? [];
    const project = (projectById(this.project) ?? projectById(lastProject.value) ?? all[0])?.id;
    const chooser = all.length < 2 ? nothing : select({
      label: "Project",
      icon: Folder,
      ghost: true,
      value: project,
      options: all.map(({ id, name }) => ({ value: id, label: name })),
      onChange: (project) => openView("landing", { project: lastProject.value = project! }),
    });
    const body = project
      ? renderLive(live("landing.list", { project }), (landings) => this.#renderProject(project, landings))
      : nothingToLand();
    return html`<div class="fill">${viewHeader({ title: "Landing", icon: GitMerge, detail: chooser })}${body}</div>`;
  }

  #renderProject(project: string, landings: Landing[]): Content {
    const underWay = landings.filter(isLive).toReversed();
    const queued = new Set(underWay.flatMap(({ entries }) => entries.map(({ workspaceId }) => workspaceId)));
    const present = workspacesOf(project).filter(({ id, kind, missing }) =>
      kind !== "local" && !missing && !queued.has(id)
    );
    const ready = present.filter((workspace) => summaryOf(workspace).value?.onBranch.files);
    if (ready.length === 0 && landings.length === 0) {
      return present.map(summaryOf).every(({ value, error }) => value || error)
        ? nothingToLand(project)
        : loadingState();
    }
    const card = (landing: Landing): Content =>
      html`<ys-landing-card .landing=${landing} ?isLatest=${
        isLive(landing) || landing === landings[0]
      }></ys-landing-card>`;
    // The latest stays on top once it ends, so that the outcome appears where the progress was.
    const current = underWay.length > 0
      ? underWay
      : landings.slice(0, 1).filter(({ endedAt }) => endedAt! > this.#recentSince);
    const earlier = landings.filter((landing) => !current.includes(landing));
    const byBase = Map.groupBy(ready, ({ base }) => base);
    return html`
      <div class="scroll grow">
        <div class="page">
          ${current.length > 0
            ? html`<section class="form-section">${repeat(current, ({ id }) => id, card)}</section>`
            : nothing}
          ${[...byBase].map(([base, group]) => this.#renderPicker(project, base, group))}
          ${earlier.length > 0
            ? html`<section class="form-section"><h2>Earlier</h2>${repeat(earlier, ({ id }) => id, card)}</section>`
            : nothing}
        </div>
      </div>
    `;
  }

  #renderPicker(project: string, base: string | null, group: Workspace[]): Content {
    const { value: options, error } = live("landing.options", { project });
    const method = this.method ?? options?.method ?? "merge";
    const chosen = picked.value.filter((id) => group.some((workspace) => workspace.id === id));
    const settled = group.filter((workspace) => !isBusy(workspace)).map(({ id }) => id);
    const isUnapproved = failedWith(error, "refused") && error.reason === "needs-approval";
    const checks = isUnapproved
      ? "The checks of scripts/verify.conf need your approval first."
      : error
      ? messageOf(error)
      : options?.checks.length
      ? html`Checked together with <span class="mono">${listed(options.checks)}</span>`
      : "There is no check command, so nothing will be tested.";
    const actions = [
      isUnapproved ? reviewChecksButton(project) : button({
        label: options?.checks.length ? "Edit check" : "Set a check",
        variant: "ghost",
        small: true,
        onClick: () => openView("settings", { page: "general", project }),
      }),
      button({
        label: chosen.length > 0 ? "Select none" : "Select all",
        variant: "ghost",
        small: true,
        onClick: () => chosen.length > 0 ? setPicked(chosen, false) : setPicked(settled, true),
      }),
    ];
    const submit = html`
      <div class="submit row">
        ${segmented({ label: "Method", value: method, options: METHODS, onChange: (value) => this.method = value })}
        <span class="grow truncate faint small">Uncommitted work lands too.</span>
        ${button({
          label: chosen.length > 0 ? `Land ${counted(chosen.length, "workspace")}` : "Land",
          icon: GitMerge,
          variant: "primary",
          shortcut: IS_MAC ? "Mod+Enter" : "Ctrl+Enter",
          disabled: chosen.length === 0,
          onClick: () => land(chosen, method),
        })}
      </div>
    `;
    const title = `Work to land${base ? ` on ${base}` : ""}`;
    return formSection({ title, description: checks, actions }, [group.map((each) => renderRow(each, chosen)), submit]);
  }
}

function renderRow(workspace: Workspace, chosen: string[]): Content {
  const { id, name } = workspace;
  const { onBranch, uncommitted } = summaryOf(workspace).value!;
  const place = chosen.indexOf(id) + 1;
  const facts = [
    counted(onBranch.files, "file"),
    uncommitted.files > 0 && `${uncommitted.files} uncommitted`,
    workspace.task,
  ];
  return listRow({
    title: name,
    detail: facts.filter(Boolean).join(" · "),
    onClick: () => setPicked([id], !place),
    leading: checkbox({
      label: `Land ${name}`,
      hideLabel: true,
      checked: place > 0,
      onChange: (on) => setPicked([id], on),
    }),
    trailing: [
      isBusy(workspace) ? badge("Agent mid-turn", { tone: "accent" }) : nothing,
      gateControl({ workspace: id }, name, { small: true, runsChecks: true }),
      conflictBadge(workspace, conflictsWith),
      lineCounts(onBranch),
      place > 0 && chosen.length > 1 ? badge(place, { tone: "accent", tip: "Its place in the order" }) : nothing,
    ],
  });
}

function nothingToLand(project?: string): Content {
  return emptyState({
    icon: GitMerge,
    title: "Nothing to land yet",
    message:
      "Workspaces with changes show here. Pick some, and Yardsort tests them together before it moves your branch.",
    actions: button({ label: "Start a task", variant: "primary", onClick: () => openComposer({ project }) }),
  });
}

customElements.define("ys-landing", LandingView);
