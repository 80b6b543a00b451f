import { css, html, nothing } from "lit";
import { ChevronDown, ChevronUp, Columns2, FileCheck } from "lucide";
import type { Comparison, FileChange } from "../../mod/features/changes/contract.ts";
import { preference } from "../daemon/mod.ts";
import { attempt, checkbox, type Content, emptyState, iconButton, View } from "../kit/mod.ts";
import type { Layout } from "./editor.ts";
import "./file_diff.ts";
import type { FileDiff, FileExtras } from "./file_diff.ts";
import "./file_list.ts";
import type { FileGroup } from "./file_list.ts";
import { changeMark, fileName, lineCounts } from "./parts.ts";

/** What a view adds to each file. It is asked while rendering, so it may read signals and live queries. */
export interface DiffExtras {
  file?(file: FileChange): FileExtras;
  badges?(file: FileChange): Content;
  actions?(file: FileChange): Content;
  viewed?: { has(file: FileChange): boolean; set(file: FileChange, isViewed: boolean): unknown };
}

const diffLayout = preference<Layout>("diff.layout", "inline");

export function toggleLayout(): void {
  diffLayout.value = diffLayout.value === "inline" ? "split" : "inline";
}

/**
 * Steps through the files of any comparison, such as `live("diff.files", { project, from, to }).value`.
 * `<ys-diff withList .comparison=${comparison} .extras=${extras}></ys-diff>`
 */
class DiffView extends View {
  static override properties = {
    comparison: { attribute: false },
    path: {},
    extras: { attribute: false },
    withList: { type: Boolean },
  };

  static override styles = css`
    :host {
      height: 100%;
      min-height: 0;
    }
    .toolbar {
      padding-left: 16px;
      container-type: inline-size;
    }
    .badges {
      flex: none;
    }
    @container (width < 560px) {
      .badges,
      .position {
        display: none;
      }
    }
    .title {
      font-weight: 500;
    }
    .title .faint {
      font-weight: 400;
    }
    .toolbar > :is(.check, .position) {
      flex: none;
      margin: 0 4px;
      font-size: var(--text-sm);
    }
  `;

  declare comparison: Comparison;
  /** The file on show. When it has left the comparison, the one that took its place is shown. */
  declare path?: string;
  declare extras?: DiffExtras;
  /** Draws its own list of the files. */
  declare withList: boolean;
  /** Told when the person moves to another file; without it the element keeps track itself. */
  declare onNavigate?: (path: string) => unknown;

  get #index(): number {
    const { files } = this.comparison;
    const exact = files.findIndex(({ path }) => path === this.path);
    return exact >= 0 ? exact : Math.max(0, files.findIndex(({ path }) => path > (this.path ?? "")));
  }

  override async focus(): Promise<void> {
    await this.updateComplete;
    this.find<FileDiff>("ys-file-diff")?.focus();
  }

  #show(file?: FileChange): void {
    if (file && this.onNavigate) this.onNavigate(file.path);
    else if (file) this.path = file.path;
  }

  #step(direction: 1 | -1): void {
    this.#show(this.comparison.files[this.#index + direction]);
  }

  async #toggleViewed(): Promise<void> {
    const { viewed } = this.extras ?? {};
    const { files } = this.comparison;
    const index = this.#index;
    if (!viewed) return;
    const isViewed = !viewed.has(files[index]!);
    await viewed.set(files[index]!, isViewed);
    if (isViewed) this.#show([...files.slice(index + 1), ...files.slice(0, index)].find((file) => !viewed.has(file)));
  }

  override render(): Content {
    const { files, projectId } = this.comparison;
    const file = files[this.#index];
    if (!file) return emptyState({ icon: FileCheck, title: "No changes", message: "Changed files show here." });
    const keys = { j: () => this.#step(1), k: () => this.#step(-1), v: () => attempt(() => this.#toggleViewed()) };
    const main = html`
      <div class="fill">
        ${this.#renderHeader(file)}
        <ys-file-diff .project=${projectId} .file=${file} .layout=${diffLayout.value} .keys=${keys}
          .extras=${this.extras?.file?.(file)} .onLeave=${(direction: 1 | -1) => this.#step(direction)}></ys-file-diff>
      </div>
    `;
    if (!this.withList) return main;
    const describe: FileGroup["describe"] = (each) => ({
      current: each === file,
      viewed: this.extras?.viewed?.has(each),
      badges: this.extras?.badges?.(each),
      onOpen: () => this.#show(each),
    });
    return html`
      <ys-split name="diff.files" label="Files" size="260" min="200" keep="460">
        <ys-file-list slot="pane" .groups=${[{ files, describe }]}></ys-file-list>${main}
      </ys-split>
    `;
  }

  #renderHeader(file: FileChange): Content {
    const { badges, actions, viewed } = this.extras ?? {};
    const { files } = this.comparison;
    const stepper = (direction: 1 | -1, label: string, shortcut: string): Content =>
      iconButton({
        label,
        shortcut,
        icon: direction > 0 ? ChevronDown : ChevronUp,
        small: true,
        disabled: !files[this.#index + direction],
        onClick: () => this.#step(direction),
      });
    const pressed = diffLayout.value === "split";
    return html`
      <div class="toolbar">
        ${changeMark(file)}<span class="title row">${fileName(file.path)}</span>${lineCounts(
          file,
        )}<span class="badges row">${badges?.(file)}</span>
        <span class="grow"></span>
        ${viewed
          ? checkbox({ label: "Viewed", checked: viewed.has(file), onChange: () => this.#toggleViewed() })
          : nothing}
        <span class="position faint numeric">${this.#index + 1} of ${files.length}</span>
        <span class="row" style="gap: 0; flex: none">
          ${stepper(-1, "Previous file", "K")}${stepper(1, "Next file", "J")}
          ${iconButton({ label: "Side by side", icon: Columns2, small: true, pressed, onClick: toggleLayout })}
          ${actions?.(file)}
        </span>
      </div>
    `;
  }
}
customElements.define("ys-diff", DiffView);
