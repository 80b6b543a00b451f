import { css, html, nothing } from "lit";
import { Check, CheckCheck, FileCheck } from "lucide";
import type { Comparison } from "../../mod/features/changes/contract.ts";
import { rewindButton, turnChoices } from "../checkpoints/turns.ts";
import { live } from "../daemon/mod.ts";
import "../diff/file_list.ts";
import type { FileGroup } from "../diff/file_list.ts";
import { lineCounts } from "../diff/parts.ts";
import {
  button,
  type Content,
  emptyState,
  icon,
  iconButton,
  relativeTime,
  renderLive,
  select,
  View,
} from "../kit/mod.ts";
import { commentCount, markReviewed, sendBar, viewedMarks } from "../review/review.ts";
import { activeTab, type Workspace } from "../shell/mod.ts";
import { commitBox, troubleBanners } from "./commit_box.ts";
import { badgesOf, editsIn, fileMenu } from "./file_parts.ts";
import { comparisonOf, openDiff, show, type Shown, shownIn, titleOf } from "./scope.ts";

const SCOPES: { value: Shown; detail: string }[] = [
  { value: "review", detail: "Since you last reviewed" },
  { value: "uncommitted", detail: "Stage and discard" },
  { value: "branch", detail: "Against its base" },
];

class ChangesPanel extends View {
  static override properties = { workspace: { attribute: false } };

  static override styles = css`
    :host {
      height: 100%;
      min-height: 0;
    }
    .commit {
      flex: none;
      gap: 8px;
      padding: 12px;
      border-top: var(--hairline);
    }
    .commit:not(:has(button)) {
      display: none;
    }
    .commit .row {
      flex-wrap: wrap;
      gap: 4px;
    }
    .commit .primary {
      margin-left: auto;
    }
    .toolbar {
      container-type: inline-size;
    }
    @container (width < 290px) {
      .toolbar > .numeric:has(~ button),
      .toolbar > .grow ~ button svg {
        display: none;
      }
    }
  `;

  declare workspace: Workspace;

  override render(): Content {
    const { workspace } = this;
    const shown = shownIn(workspace);
    const summary = live("changes.summary", { workspace: workspace.id }).value;
    const comparison = comparisonOf(workspace.id, shown);
    const options = [
      ...SCOPES.map((scope) => ({ ...scope, label: titleOf(scope.value) })),
      ...turnChoices(workspace.id),
    ];
    const onChange = (value: Shown): void => show(workspace, value);
    return html`
      <div class="fill">
        <div class="toolbar">
          ${select({ label: "What to compare", value: shown, text: titleOf(shown), ghost: true, options, onChange })}
          ${comparison.value ? this.#renderTools(shown, comparison.value) : nothing}
        </div>
        ${summary && troubleBanners(workspace.id, summary)}
        <div class="fill grow">${renderLive(comparison, (value) => this.#renderFiles(shown, value))}</div>
        ${sendBar(workspace.id)}${summary && commitBox(workspace, summary)}
      </div>
    `;
  }

  #renderTools(shown: Shown, { files, to }: Comparison): Content {
    const { id } = this.workspace;
    const sum = (key: "added" | "removed"): number => files.reduce((total, file) => total + (file[key] ?? 0), 0);
    const tool = shown.startsWith("turn")
      ? rewindButton(id, shown)
      : shown === "review" && files.length > 0
      ? button({ label: "Mark reviewed", icon: CheckCheck, small: true, onClick: () => markReviewed(id, to) })
      : nothing;
    return html`${lineCounts({ added: sum("added"), removed: sum("removed") })}<span class="grow"></span>${tool}`;
  }

  #renderFiles(shown: Shown, comparison: Comparison): Content {
    const { id } = this.workspace;
    const groups = shown === "uncommitted"
      ? (["staged", "unstaged"] as const).map((part) => this.#group(part, comparisonOf(id, part).value, titleOf(part)))
      : [this.#group(shown, comparison)];
    if (groups.some(({ files }) => files.length)) return html`<ys-file-list .groups=${groups}></ys-file-list>`;
    if (comparison.files.length > 0) return nothing;
    const reviewedAt = shown === "review" && live("review.state", { workspace: id }).value?.reviewedAt;
    if (!reviewedAt) {
      return emptyState({ icon: FileCheck, title: "No changes", message: "Files show here as they change." });
    }
    return emptyState({
      icon: CheckCheck,
      tone: "success",
      title: "Nothing new",
      message: `You reviewed this work ${relativeTime(reviewedAt)}.`,
      actions: button({ label: "Show the whole branch", small: true, onClick: () => show(this.workspace, "branch") }),
    });
  }

  #group(shown: Shown, comparison?: Comparison, title?: string): FileGroup {
    const { workspace } = this;
    const { id } = workspace;
    const tab = activeTab(id);
    const isShown = tab && !tab.session && tab.kind === "diff" && tab.params.shown === shown;
    const open = isShown ? tab.params.path ?? comparison?.files[0]?.path : undefined;
    const marks = viewedMarks(id);
    const buttons = (what: string, paths?: string[]): Content =>
      editsIn(id, shown).map(({ label, icon, run }) =>
        iconButton({ label: `${label} ${what}`, icon, small: true, onClick: () => run({ paths }) })
      );
    return {
      title,
      files: comparison?.files ?? [],
      actions: buttons("all"),
      describe: (file) => ({
        current: file.path === open,
        viewed: marks.has(file),
        badges: [
          commentCount(id, file.path),
          badgesOf(workspace, file),
          marks.has(file) ? html`<span role="img" aria-label="viewed">${icon(Check, 12)}</span>` : nothing,
        ],
        actions: buttons("file", [file.path]),
        menu: () => fileMenu(id, shown, file),
        onOpen: () => openDiff(id, shown, file.path),
      }),
    };
  }
}
customElements.define("ys-changes", ChangesPanel);
