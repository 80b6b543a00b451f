import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { SquarePen } from "lucide";
import { call, Failure, messageOf } from "../daemon/mod.ts";
import { banner, button, type Content, isComposing, kbd, spinner, View, viewHeader } from "../kit/mod.ts";
import {
  type Draft,
  draft,
  editDraft,
  goBack,
  harnesses,
  openView,
  projectById,
  renderParts,
  slots,
  takeFiles,
  workspaceById,
} from "../shell/mod.ts";
import { failure, launch, running, submitFor } from "./launch.ts";
import { agentPickers, placePickers } from "./pickers.ts";

class Composer extends View {
  static override styles = css`
    .column {
      gap: 8px;
      max-width: 840px;
      margin: 0 auto;
      padding: clamp(24px, 18vh, 220px) 24px 24px;
    }
    .column.raised {
      padding-top: 24px;
    }
    h2 {
      margin: 0 0 8px 9px;
      font-size: var(--text-xl);
      line-height: 28px;
      letter-spacing: -0.015em;
    }
    .place {
      gap: 2px;
    }
    .box {
      border: 1px solid var(--border-strong);
      border-radius: 12px;
      background: var(--surface-raised);
      box-shadow: var(--shadow-sm);
    }
    .box:has(textarea:focus) {
      border-color: var(--accent);
      box-shadow: 0 0 0 3px var(--accent-soft);
    }
    textarea {
      display: block;
      width: 100%;
      min-height: 112px;
      max-height: 45vh;
      padding: 14px 16px 4px;
      outline: none !important;
      font-size: 14px;
      line-height: 22px;
      resize: none;
    }
    textarea:read-only {
      color: var(--text-faint);
    }
    .controls {
      align-items: end;
      padding: 8px;
    }
    .choices {
      flex-wrap: wrap;
      gap: 2px;
    }
    .hints {
      gap: 6px;
      min-height: 24px;
      padding: 0 9px;
    }
    .hints > span + .keys {
      margin-left: 10px;
    }
  `;

  get #textarea(): HTMLTextAreaElement {
    return this.find<HTMLTextAreaElement>("textarea")!;
  }

  override focus(): void {
    this.#textarea.focus();
  }

  override updated(): void {
    const { style } = this.#textarea;
    style.height = "auto";
    style.height = `${this.#textarea.scrollHeight}px`;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    const { prompt, branch, workspace } = draft.value;
    if (prompt.trim() || branch || workspace) launch();
  }

  #onEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event)) return;
    if (running.value) running.value.abort.abort();
    else goBack();
  }

  #onInput(): void {
    editDraft({ prompt: this.#textarea.value });
  }

  #onFiles(event: DragEvent | ClipboardEvent): void {
    const { project, workspace } = draft.value;
    takeFiles(event, { project: projectById(project), workspace: workspaceById(workspace) }, (text) => {
      const field = this.#textarea;
      field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
      this.#onInput();
      field.focus();
    });
  }

  override render(): Content {
    const current = draft.value;
    const isBusy = !!running.value;
    const { label, heading } = submitFor(current);
    return html`
      <div class="fill" @keydown=${this.#onEscape} @drop=${this.#onFiles}>
        ${viewHeader({ title: "New task", icon: SquarePen })}
        <div class="scroll">
          <div class="column stack ${heading ? "raised" : ""}">
            <h2>${heading ?? "What should get done?"}</h2>
            <div class="place row">${placePickers(current, isBusy)}</div>
            <div class="box">
              <textarea aria-label="Task" .value=${live(current.prompt)} ?readonly=${isBusy}
                placeholder=${current.workspace
                  ? "Describe the task."
                  : "Describe the task. It gets a branch and a worktree of its own."}
                @input=${this.#onInput} @keydown=${this.#onKey} @paste=${this.#onFiles}></textarea>
              <div class="controls row">
                <div class="choices row grow">${agentPickers(current, isBusy)}${renderParts(
                  slots.composerControls.all,
                  current,
                )}</div>
                ${button({ label, variant: "primary", disabled: isBusy, onClick: launch })}
              </div>
            </div>
            ${this.#renderProblem(current)}${renderParts(slots.belowComposer.all, current)}${this.#renderHints()}
          </div>
        </div>
      </div>
    `;
  }

  #renderHints(): Content {
    if (!running.value) {
      return html`<div class="hints row faint small">${kbd("Enter")}<span>Start</span>${
        kbd("Shift+Enter")
      }<span>New line</span></div>`;
    }
    const { progress, abort } = running.value;
    return html`
      <div class="hints row muted small">
        ${spinner(14)}<span class="grow truncate" role="status">${progress}</span>
        ${button({ label: "Cancel", variant: "ghost", small: true, shortcut: "Escape", onClick: () => abort.abort() })}
      </div>
    `;
  }

  #renderProblem({ project, harness }: Draft): Content {
    const error = failure.value;
    if (error instanceof Failure && error.reason === "no-commits") {
      const commitAndStart = async (): Promise<void> => {
        await call("projects.firstCommit", { project });
        await launch();
      };
      return banner({
        tone: "attention",
        rounded: true,
        message: "This repository has no commit to branch from. An empty first one leaves your files as they are.",
        actions: button({ label: "Commit and start", small: true, onClick: commitAndStart }),
      });
    }
    if (error) return banner({ tone: "danger", rounded: true, message: messageOf(error) });
    if (harness || !harnesses.value) return nothing;
    return banner({
      tone: "attention",
      rounded: true,
      message: "No coding agent was found, so this makes only the workspace.",
      actions: button({ label: "Install an agent", small: true, onClick: () => openView("welcome") }),
    });
  }
}
customElements.define("ys-composer", Composer);
