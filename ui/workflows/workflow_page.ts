import { signal } from "@preact/signals-core";
import { css, html, nothing } from "lit";
import { CircleAlert, Copy, Ellipsis, Play, Trash2 } from "lucide";
import { failedWith } from "../../mod/core/errors/mod.ts";
import type { CheckedText, Workflow, WorkflowFile } from "../../mod/features/workflows/contract.ts";
import { call, live } from "../daemon/mod.ts";
import {
  attempt,
  badge,
  banner,
  button,
  confirm,
  type Content,
  counted,
  emptyState,
  icon,
  iconButton,
  openMenu,
  renderLive,
  tabs,
  toast,
  toolbar,
  View,
  viewHeader,
} from "../kit/mod.ts";
import { openView } from "../shell/mod.ts";
import "./chart.ts";
import { drafts, isNew, setDraft } from "./drafts.ts";
import { duplicate, remove } from "./file_actions.ts";
import { openRunDialog } from "./run_dialog.ts";
import { runHistory } from "./run_history.ts";
import "./yaml_editor.ts";
import type { YamlEditor } from "./yaml_editor.ts";

const CHECK_PAUSE_MS = 150;
const SOURCES = { builtin: "Built in", override: "Replaces the built-in", user: undefined };

/** One workflow: its chart, its file and its runs. `key` is its id, or names a draft that has no file yet. */
class WorkflowPage extends View {
  static override properties = { key: {}, tab: {} };
  declare key: string;
  declare tab: string;
  readonly #checked = signal<CheckedText | undefined>(undefined);
  /** Stays on show while an edit is half made. */
  #lastValid?: Workflow;

  static override styles = css`
    :host {
      height: 100%;
      container-type: inline-size;
    }
    .about {
      padding: 12px 16px;
      border-bottom: var(--hairline);
    }
    .editing {
      display: flex;
    }
    .editing ys-workflow-chart {
      flex: none;
      width: 38%;
      border-left: var(--hairline);
    }
    @container (width < 860px) {
      .editing ys-workflow-chart {
        display: none;
      }
    }
    .problems {
      flex: none;
      max-height: 30%;
      padding: 4px;
      overflow: auto;
      border-top: var(--hairline);
    }
    .problems .nav-row {
      align-items: baseline;
      height: auto;
      padding-block: 4px;
      text-align: left;
    }
    .problems .icon {
      align-self: start;
      margin-top: 2px;
      color: var(--danger);
    }
  `;

  override connectedCallback(): void {
    super.connectedCallback();
    this.watch(() => {
      const draft = drafts.value[this.key];
      if (!draft) return void (this.#checked.value = undefined);
      const stale = new AbortController();
      const timer = setTimeout(async () => {
        const checked = await attempt(() => call("workflows.check", { text: draft.text }));
        if (!stale.signal.aborted) this.#checked.value = checked;
      }, CHECK_PAUSE_MS);
      return () => (clearTimeout(timer), stale.abort());
    });
  }

  override render(): Content {
    if (isNew(this.key)) return drafts.value[this.key] ? this.#page() : nothing;
    return renderLive(live("workflows.get", { workflow: this.key }), (file) => this.#page(file));
  }

  #page(file?: WorkflowFile): Content {
    const draft = drafts.value[this.key];
    const { workflow, problems = [] } = this.#checked.value ?? file ?? {};
    this.#lastValid = workflow ?? this.#lastValid;
    const source = file && SOURCES[file.source];
    const header = viewHeader({
      title: this.#lastValid?.name ?? file?.name ?? "New workflow",
      detail: draft ? badge("Not saved") : source && badge(source),
      actions: draft
        ? [
          button({ label: "Discard", onClick: () => this.#discard() }),
          button({ label: "Save", variant: "primary", disabled: problems.length > 0, onClick: () => this.#save() }),
        ]
        : this.#actions(file!),
    });
    const pages = tabs({
      label: "Workflow",
      selected: this.tab,
      onSelect: (tab) => openView("workflows", { workflow: this.key, tab }),
      tabs: [
        { id: "chart", label: "Chart" },
        {
          id: "yaml",
          label: "YAML",
          trailing: problems.length > 0 ? badge(problems.length, { tone: "danger" }) : nothing,
        },
        ...file ? [{ id: "runs", label: "Runs" }] : [],
      ],
    });
    const text = draft?.text ?? file!.text;
    const body = this.tab === "runs"
      ? runHistory(this.key)
      : this.tab === "yaml"
      ? this.#editor(text, problems, file)
      : this.#overview(text, problems.length);
    return html`<div class="fill">${header}${toolbar(pages)}${body}</div>`;
  }

  #actions(file: WorkflowFile): Content {
    const more = (event: MouseEvent): unknown =>
      openMenu(event, [
        { label: "Duplicate…", icon: Copy, run: () => duplicate(file) },
        file.path !== null && {
          label: file.source === "override" ? "Go back to the built-in" : "Delete",
          icon: Trash2,
          danger: true,
          run: () => remove(file),
        },
      ]);
    const run = (): unknown => openRunDialog({ workflow: file.id });
    return [
      iconButton({ label: "More", icon: Ellipsis, onClick: more }),
      button({ label: "Run…", icon: Play, variant: "primary", disabled: !file.isValid, onClick: run }),
    ];
  }

  #overview(text: string, problemCount: number): Content {
    if (problemCount > 0) {
      const actions = button({ label: "Open the YAML", onClick: () => this.#reveal({ line: 1, column: 1 }) });
      const title = `This workflow has ${counted(problemCount, "problem")}`;
      return emptyState({
        icon: CircleAlert,
        tone: "danger",
        title,
        message: "It cannot run until they are fixed.",
        actions,
      });
    }
    const { description } = this.#lastValid ?? {};
    return [description && html`<p class="about muted">${description}</p>`, this.#chart(text, "grow")];
  }

  #chart(text: string, kind = ""): Content {
    const pick = (id: string): unknown => {
      const line = text.split("\n").findLastIndex((line) => new RegExp(`\\bid: *["']?${id}(?![\\w-])`).test(line));
      return this.#reveal({ line: Math.max(line, 0) + 1, column: 1 });
    };
    const steps = this.#lastValid?.steps;
    return steps && html`<ys-workflow-chart class=${kind} .steps=${steps} .onPick=${pick}></ys-workflow-chart>`;
  }

  #editor(text: string, problems: CheckedText["problems"], file?: WorkflowFile): Content {
    const edit = (text: string): void =>
      setDraft(this.key, text === file?.text ? undefined : { text, base: drafts.value[this.key]?.base ?? file!.text });
    const rows = problems.map((problem) =>
      html`
        <button type="button" class="nav-row" @click=${() => this.#reveal(problem)}>
          ${icon(CircleAlert, 14)}<span class="faint numeric">${problem.line}:${problem.column}</span>
          <span class="grow">${problem.message}</span>
        </button>
      `
    );
    const isReplacing = file?.source === "builtin" && drafts.value[this.key] && this.#lastValid?.id === file.id;
    return html`
      <div class="editing grow">
        <div class="fill grow">
          <ys-yaml-editor class="grow" .text=${text} .problems=${problems} .onEdit=${edit}
            .onSave=${() => attempt(() => this.#save())}></ys-yaml-editor>
          ${rows.length > 0 ? html`<div class="problems" role="group" aria-label="Problems">${rows}</div>` : nothing}
          ${isReplacing ? banner({ message: "Saving replaces the built-in. Change the id to keep both." }) : nothing}
        </div>
        ${this.#chart(text)}
      </div>
    `;
  }

  #due?: { line: number; column: number };

  #reveal(place: { line: number; column: number }): void {
    this.#due = place;
    openView("workflows", { workflow: this.key, tab: "yaml" });
    this.requestUpdate();
  }

  override updated(): void {
    const editor = this.find<YamlEditor>("ys-yaml-editor");
    if (!editor || !this.#due) return;
    editor.reveal(this.#due);
    this.#due = undefined;
  }

  async #save(): Promise<void> {
    const { key } = this;
    const draft = drafts.value[key];
    if (!draft) return;
    const { text, base: replacing } = draft;
    const saved = await call("workflows.save", { text, replacing }).catch(async (error) => {
      if (!failedWith(error, "needs-confirmation")) throw error;
      const isWanted = await confirm({
        title: "Replace the file?",
        message: error.message,
        action: "Replace",
        danger: true,
      });
      return isWanted && call("workflows.save", { text });
    });
    if (!saved) return;
    const latest = drafts.value[key]!.text;
    setDraft(key, undefined);
    if (latest !== text) setDraft(saved.id, { text: latest, base: text });
    openView("workflows", { workflow: saved.id, tab: this.tab });
  }

  #discard(): void {
    const { key } = this;
    const draft = drafts.value[key];
    if (isNew(key)) openView("workflows");
    setDraft(key, undefined);
    const undo = (): void => (setDraft(key, draft), openView("workflows", { workflow: key, tab: "yaml" }));
    toast("Edits discarded", { action: { label: "Undo", run: undo } });
  }
}
customElements.define("ys-workflow-page", WorkflowPage);
