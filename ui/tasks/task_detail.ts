import { css, html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Bot, Ellipsis, ExternalLink, GitBranch, GitPullRequest, Link, Pencil } from "lucide";
import type { ListedTask, Target, Task, TaskDetail } from "../../mod/features/tasks/contract.ts";
import { call, type Input, live } from "../daemon/mod.ts";
import { commentBox } from "../forge/comment_box.ts";
import { labelChip, problemBanner, problemState } from "../forge/parts.ts";
import { postCard, postStyles } from "../forge/post.ts";
import {
  badge,
  banner,
  button,
  type Content,
  counted,
  iconButton,
  loadingState,
  type MenuItem,
  openMenu,
  prompt,
  renderLive,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { showPull } from "../pulls/navigate.ts";
import { copyText, openLink, openView, openWorkspace } from "../shell/mod.ts";
import { chooser } from "./choosers.ts";
import { delegate } from "./delegate.ts";
import { taskLook } from "./looks.ts";
import { askToClose, askToReopen } from "./state_dialogs.ts";

type Workspaces = ListedTask["workspaces"];

class TaskView extends View {
  static override properties = { project: {}, number: { type: Number } };

  static override styles = [
    postStyles,
    css`
      :host {
        height: 100%;
      }
      .page {
        gap: 12px;
      }
      .facts {
        flex-wrap: wrap;
        gap: 4px 16px;
        margin-left: -8px;
      }
      .facts > .row {
        flex-wrap: wrap;
        gap: 4px;
      }
      .section-label {
        padding: 8px 0 0;
      }
    `,
  ];

  declare project: string;
  declare number: number;

  get #target(): Target {
    return { project: this.project, number: this.number };
  }

  #edit(edit: Omit<Input<"tasks.edit">, keyof Target>): Promise<Task> {
    return call("tasks.edit", { ...this.#target, ...edit });
  }

  override render(): Content {
    const state = live("tasks.get", this.#target);
    const task = state.value?.value?.task;
    const look = task && taskLook(task);
    const header = viewHeader({
      title: html`${task?.title} <span class="faint numeric">#${this.number}</span>`,
      back: () => openView("tasks"),
      detail: look && badge(look.label, look),
      actions: task ? this.#renderActions(task, state.value!.workspaces) : nothing,
    });
    return html`
      <div class="fill">
        ${header}
        ${renderLive(state, ({ value, problem, workspaces }) => {
          if (!value) return problem ? problemState(problem) : loadingState();
          return [
            problem ? problemBanner(problem) : nothing,
            value.partial ? banner({ message: value.partial.message }) : nothing,
            this.#renderPage(value, workspaces),
          ];
        })}
      </div>
    `;
  }

  #renderActions(task: Task, workspaces: Workspaces): Content {
    const submit = (title: string): Promise<Task> => this.#edit({ title });
    const more: MenuItem[] = [
      { label: "Open in the browser", icon: ExternalLink, run: () => openLink(task.url) },
      { label: "Copy the address", icon: Link, run: () => copyText(task.url) },
      {
        label: "Change the title…",
        icon: Pencil,
        run: () => prompt({ title: "Change the title", label: "Title", action: "Save", value: task.title, submit }),
      },
    ];
    const variant = workspaces.length > 0 ? "secondary" : "primary";
    return [
      iconButton({ icon: Ellipsis, label: "More actions", onClick: (event) => openMenu(event, more) }),
      task.state === "open"
        ? button({ label: "Delegate", icon: Bot, variant, onClick: () => delegate(this.#target) })
        : nothing,
    ];
  }

  #renderPage({ task, body, association, comments }: TaskDetail, workspaces: Workspaces): Content {
    const target = this.#target;
    const description = { ...task, association, isHidden: false, body: body.trim() || "*No description.*" };
    const older = task.comments - comments.length;
    const aside = task.state === "open"
      ? button({ label: "Close task…", variant: "ghost", onClick: () => askToClose(target, task) })
      : button({ label: "Reopen…", variant: "ghost", onClick: () => askToReopen(target, task) });
    const post = (body: string): Promise<unknown> => call("tasks.comment", { ...target, body });
    return html`
      <div class="scroll">
        <div class="page">
          <div class="row facts">${this.#renderFacts(task, workspaces)}</div>
          <div class="card">${postCard(description)}</div>
          <h3 class="section-label row">
            Conversation${task.needsAnswer ? badge("Needs an answer", { tone: "attention" }) : nothing}
          </h3>
          ${older > 0 ? html`<p class="faint small">The browser has ${counted(older, "older comment")}.</p>` : nothing}
          ${comments.length > 0
            ? html`<div class="card">${repeat(comments, ({ id }) => id, (comment) => postCard(comment))}</div>`
            : nothing}
          ${commentBox({ key: `${target.project}/${target.number}/`, post, aside })}
        </div>
      </div>
    `;
  }

  #renderFacts({ url, labels, assignees, linkedPullRequests }: Task, workspaces: Workspaces): Content {
    const { project } = this;
    const quiet = { variant: "ghost", small: true } as const;
    const home = url.replace(/issues\/\d+$/, "");
    const groups = [
      [
        chooser("labels", {
          project,
          chosen: labels.map(({ name }) => name),
          onToggle: (name, isChosen) => this.#edit(isChosen ? { addLabels: [name] } : { removeLabels: [name] }),
        }),
        labels.map(labelChip),
      ],
      [
        chooser("assignees", {
          project,
          chosen: assignees,
          onToggle: (login, isChosen) => this.#edit(isChosen ? { assign: [login] } : { unassign: [login] }),
        }),
        assignees.map((login) => badge(login)),
      ],
      workspaces.map(({ id, name }) =>
        button({ ...quiet, label: name, icon: GitBranch, tip: "Open its workspace", onClick: () => openWorkspace(id) })
      ),
      linkedPullRequests.map(({ number, url, state }) =>
        button({
          ...quiet,
          label: `#${number} ${state}`,
          icon: GitPullRequest,
          onClick: () => url.startsWith(home) ? showPull({ project, number }) : openLink(url),
        })
      ),
    ];
    return groups.filter(({ length }) => length > 0).map((group) => html`<div class="row">${group}</div>`);
  }
}
customElements.define("ys-task", TaskView);
