import { css, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Bot, ChevronRight, Ellipsis, GitBranch, Hourglass, Plus, SquareTerminal } from "lucide";
import {
  button,
  type Content,
  emptyState,
  hasOverlay,
  icon,
  iconButton,
  openMenu,
  statusMark,
  type Tab,
  tabs,
  View,
} from "../kit/mod.ts";
import {
  activeTab,
  harnessLabel,
  installedHarnesses,
  isRunning,
  menuItems,
  openWorkspace,
  type Part,
  renderPane,
  renderParts,
  selection,
  type Session,
  shortcutFor,
  shortPath,
  slots,
  tabsOf,
  type Workspace,
  type WorkspaceTab,
} from "../shell/mod.ts";
import { KeptTerminals } from "../terminal/kept.ts";
import type { TerminalView } from "../terminal/terminal.ts";
import { closeTab, newTabItems, startAgent, startShell } from "./actions.ts";
import { endedBar } from "./ended_bar.ts";

const terminals: Part<{ kept: KeptTerminals; active?: string }> = {
  load: () => import("../terminal/terminal.ts"),
  render: ({ kept, active }) => kept.render(active),
};

/** The selected workspace. It stays on the page behind other views, to keep its terminals. */
export class WorkspaceView extends View {
  static override styles = css`
    :host {
      display: flex;
      flex-direction: column;
      container-type: inline-size;
    }
    .view-header {
      gap: 6px;
    }
    .view-header > .project {
      flex: none;
      gap: 6px;
      max-width: 20%;
    }
    /* It takes only the room that the name leaves. */
    .branch {
      flex: 1 1 0;
      gap: 4px;
      overflow: hidden;
      margin-left: 6px;
    }
    .view-header > .actions {
      flex: none;
      gap: 4px;
      margin-left: auto;
    }
    .strip {
      gap: 4px;
    }
    .content {
      display: grid;
      grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    }
    .start {
      display: flex;
      flex-direction: column;
      align-items: center;
      overflow: auto;
    }
    .start > * {
      flex: none;
      width: min(100%, 640px);
    }
    .start > .state {
      height: auto;
      margin-top: auto;
    }
    .start::after {
      content: "";
      flex: none;
      height: 48px;
      margin-bottom: auto;
    }
    @container (width < 800px) {
      .view-header > .branch {
        display: none;
      }
    }
    @container (width < 640px) {
      .view-header > .project {
        display: none;
      }
    }
    @container (width < 520px) {
      .view-header > .actions {
        gap: 0;
      }
      /* Out of sight, and still the button's name. */
      .actions .button.ghost > .icon + .truncate {
        position: absolute;
        width: 1px;
        opacity: 0;
      }
    }
  `;

  readonly #kept = new KeptTerminals();
  #shownTab?: string;
  #wantsFocus = false;

  get terminal(): TerminalView | null {
    return this.find<TerminalView>("ys-terminal[active]");
  }

  override focus(): void {
    this.#wantsFocus = true;
    this.requestUpdate();
  }

  override updated(): void {
    const { workspace } = selection.value;
    const tab = workspace && activeTab(workspace.id);
    if (tab?.id !== this.#shownTab) {
      this.find(".tab[aria-selected=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
      // The focus was in a tab that has gone.
      this.#wantsFocus ||= document.activeElement === document.body;
      this.#shownTab = tab?.id;
    }
    if (!this.#wantsFocus || this.find(".content:not([hidden]) > .loading")) return;
    this.#wantsFocus = false;
    if (!workspace || hasOverlay()) return;
    this.find(".content:not([hidden])")?.focus();
    (this.terminal ?? this.find(".other > *"))?.focus();
  }

  override render(): Content {
    const { workspace, session } = selection.value;
    const tab = workspace && activeTab(workspace.id);
    const active = session?.state === "queued" ? undefined : session?.id;
    return html`
      ${workspace
        ? [this.#renderHeader(workspace), this.#renderStrip(workspace, tab), this.#renderBanners(workspace)]
        : nothing}
      ${session ? keyed(session.id, renderParts(slots.aboveTerminal.all, session)) : nothing}
      <div class="content region grow" role="tabpanel" aria-label="Terminal" tabindex="-1" ?hidden=${!active}>
        ${renderPane(terminals, { kept: this.#kept, active })}
      </div>
      ${workspace && !active
        ? keyed(
          `${workspace.id}/${tab?.id}`,
          html`<div class="content other region grow" tabindex="-1">${this.#renderOther(workspace, tab)}</div>`,
        )
        : nothing}
      ${session && !isRunning(session) ? endedBar(session) : nothing}
      ${session ? keyed(session.id, renderParts(slots.belowTerminal.all, session)) : nothing}
    `;
  }

  #renderHeader(workspace: Workspace): Content {
    const { name, project, branch, base, task, path } = workspace;
    const origin = `${base ? `From ${base}, in` : "In"} ${shortPath(path)}`;
    return html`
      <header class="view-header">
        <span class="project row muted"><span class="truncate">${project}</span>${icon(ChevronRight, 14)}</span>
        <h1 class="truncate" data-tip=${task ?? nothing}>${name}</h1>
        <span class="branch row faint small" data-tip=${origin}>${icon(GitBranch, 12)}<span class="truncate">${branch ??
          "detached"}</span></span>
        <div class="actions row">
          ${renderParts(slots.workspaceToolbar.all, workspace)}
          ${iconButton({
            icon: Ellipsis,
            label: "Workspace actions",
            onClick: (event) => openMenu(event, menuItems(slots.workspaceMenu, workspace)),
          })}
        </div>
      </header>
    `;
  }

  #renderStrip(workspace: Workspace, active?: WorkspaceTab): Content {
    if (!active) return nothing;
    const items = () => [...newTabItems(workspace), "separator" as const, ...menuItems(slots.newTabMenu, workspace)];
    return html`
      <div class="toolbar strip">
        ${tabs({
          label: "Tabs",
          tabs: tabsOf(workspace.id).map((tab) => describeTab(workspace, tab)),
          selected: active.id,
          onSelect: (id) => openWorkspace(workspace.id, id),
        })}
        ${iconButton({ icon: Plus, label: "New tab", onClick: (event) => openMenu(event, items()) })}
      </div>
    `;
  }

  #renderBanners(workspace: Workspace): Content {
    return keyed(workspace.id, renderParts(slots.workspaceBanners.all, workspace));
  }

  #renderOther(workspace: Workspace, tab?: WorkspaceTab): Content {
    if (tab?.session) {
      return emptyState({
        icon: Hourglass,
        title: "Waiting to start",
        message: `It is queued because ${tab.session.queueReason}.`,
      });
    }
    if (tab) {
      return renderPane(slots.tabKinds.all.find(({ id }) => id === tab.kind)!, { workspace, params: tab.params });
    }
    const agents = installedHarnesses().map(({ id, label }) =>
      button({ label, icon: Bot, onClick: () => startAgent(workspace, id) })
    );
    const shell = button({
      label: "Shell",
      icon: SquareTerminal,
      shortcut: shortcutFor("tab.shell"),
      onClick: () => startShell(workspace),
    });
    const start = emptyState({
      icon: SquareTerminal,
      title: "Nothing is running here",
      message: workspace.missing
        ? "Agents and shells can start once its folder is back."
        : workspace.kind === "local"
        ? "This is your own checkout. An agent started here changes your files directly."
        : "Start an agent or a shell in this workspace.",
      actions: workspace.missing ? undefined : [agents, shell],
    });
    return html`<div class="start">${start}${renderParts(slots.emptyWorkspace.all, workspace)}</div>`;
  }
}
customElements.define("ys-workspace", WorkspaceView);

function describeTab(workspace: Workspace, tab: WorkspaceTab): Tab {
  const common = { id: tab.id, onClose: () => closeTab(workspace.id, tab) };
  if (tab.session) return { ...common, ...describeSession(tab.session) };
  const kind = slots.tabKinds.all.find(({ id }) => id === tab.kind)!;
  return { ...common, label: kind.title(tab.params), icon: kind.icon };
}

function describeSession(session: Session): Omit<Tab, "id"> {
  const { kind, title, status, harness, model, effort } = session;
  return {
    label: title,
    icon: SquareTerminal,
    leading: kind === "shell" && isRunning(session) ? undefined : statusMark(status),
    trailing: renderParts(slots.sessionBadges.all, session),
    tip: kind === "agent"
      ? `${title}\n${[harnessLabel(harness), model, effort].filter(Boolean).join(" · ")}`
      : undefined,
    menu: () => menuItems(slots.sessionMenu, session),
  };
}
