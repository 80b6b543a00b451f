import { css, html, nothing } from "lit";
import { Ellipsis, ExternalLink, GitBranch, GitMerge, GitPullRequest, GitPullRequestClosed, Link } from "lucide";
import { printable } from "../../mod/core/text/mod.ts";
import type { ListedPull, PullDetail, Target } from "../../mod/features/pulls/contract.ts";
import { live } from "../daemon/mod.ts";
import { lineCounts } from "../diff/parts.ts";
import { nameOf, problemBanner, problemState } from "../forge/parts.ts";
import { gateControl } from "../gate/control.ts";
import {
  badge,
  banner,
  button,
  type Content,
  iconButton,
  loadingState,
  type MenuItem,
  openMenu,
  renderLive,
  tabs,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { copyText, openLink, openView, openWorkspace, type Part, renderPane } from "../shell/mod.ts";
import { askForReview, askToChange, askToMerge, askToStart } from "./actions.ts";
import { stateLook } from "./marks.ts";
import { showPull } from "./navigate.ts";
import "./summary.ts";

const code: Part<{ project: string; detail: PullDetail }> = {
  load: () => import("./code.ts"),
  render: ({ project, detail }) => html`<ys-pull-code .project=${project} .detail=${detail}></ys-pull-code>`,
};

class PullView extends View {
  static override properties = { project: {}, number: { type: Number }, tab: {} };

  static override styles = css`
    :host {
      height: 100%;
    }
    .toolbar > .tabs {
      flex: none;
    }
    .route {
      font-size: var(--text-sm);
    }
    ys-pull-summary,
    ys-pull-code {
      flex: 1;
      min-height: 0;
    }
  `;

  declare project: string;
  declare number: number;
  declare tab: string;

  get #target(): Target {
    return { project: this.project, number: this.number };
  }

  override render(): Content {
    const state = live("pulls.get", this.#target);
    const detail = state.value?.value;
    const look = detail && stateLook(detail.pull);
    const header = viewHeader({
      title: html`${detail?.pull.title} <span class="faint numeric">#${this.number}</span>`,
      back: () => openView("pulls"),
      detail: look && badge(look.label, look),
      actions: detail ? this.#renderActions(detail, state.value!.workspace) : nothing,
    });
    return html`
      <div class="fill">
        ${header}
        ${renderLive(state, ({ value, problem }) => {
          if (value) return [problem ? problemBanner(problem) : nothing, this.#renderTabs(value)];
          if (!problem) return loadingState();
          return problemState(problem);
        })}
      </div>
    `;
  }

  #renderActions(detail: PullDetail, workspace: ListedPull["workspace"]): Content {
    const { pull } = detail;
    const target = this.#target;
    const isOpen = pull.state === "open";
    const more: MenuItem[] = [
      { label: "Open in the browser", icon: ExternalLink, run: () => openLink(pull.url) },
      { label: "Copy the address", icon: Link, run: () => copyText(pull.url) },
      isOpen && "separator",
      isOpen &&
      {
        label: "Close pull request…",
        icon: GitPullRequestClosed,
        danger: true,
        run: () => askToChange(target, pull, "closed"),
      },
    ];
    return [
      workspace
        ? button({
          label: "Workspace",
          tip: workspace.name,
          icon: GitBranch,
          variant: "ghost",
          onClick: () => openWorkspace(workspace.id),
        })
        : isOpen
        ? button({
          label: "Start workspace",
          icon: GitBranch,
          variant: "ghost",
          onClick: () => askToStart(target, pull),
        })
        : nothing,
      iconButton({ icon: Ellipsis, label: "More actions", onClick: (event) => openMenu(event, more) }),
    ];
  }

  #renderTabs(detail: PullDetail): Content {
    const { pull, files, partial } = detail;
    const target = this.#target;
    const from = pull.isFork ? `${pull.headRepository?.split("/")[0] ?? nameOf(pull.author)}:` : "";
    return html`
      <div class="toolbar">
        ${tabs({
          label: "Parts of the pull request",
          tabs: [{ id: "summary", label: "Summary" }, { id: "code", label: "Code", trailing: badge(files) }],
          selected: this.tab,
          onSelect: (tab) => showPull(target, tab),
        })}
        <span class="route mono faint truncate">${printable(`${from}${pull.branch} → ${pull.base}`)}</span>${lineCounts(
          detail,
        )}
        <span class="grow"></span>${this.#renderDecisions(detail)}
      </div>
      ${partial ? banner({ message: partial.message }) : nothing}
      ${this.tab === "code"
        ? renderPane(code, { project: this.project, detail })
        : html`<ys-pull-summary .project=${this.project} .detail=${detail}></ys-pull-summary>`}
    `;
  }

  #renderDecisions(detail: PullDetail): Content {
    const { pull } = detail;
    const target = this.#target;
    if (pull.state === "merged") return nothing;
    if (pull.state === "closed") {
      return button({
        label: "Reopen",
        icon: GitPullRequest,
        onClick: () => askToChange(target, pull, "open"),
      });
    }
    const disabled = pull.mergeable === "conflicting";
    return [
      button({ label: "Review", onClick: () => askForReview(target, pull) }),
      gateControl(target, `#${pull.number}`),
      pull.isDraft
        ? button({ label: "Mark as ready", variant: "primary", onClick: () => askToChange(target, pull, "ready") })
        : button({
          label: "Merge",
          icon: GitMerge,
          variant: "primary",
          disabled,
          onClick: () => askToMerge(target, detail),
        }),
    ];
  }
}
customElements.define("ys-pull", PullView);
