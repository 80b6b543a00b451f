import { css, html, nothing } from "lit";
import { ChevronDown, ChevronRight, CircleCheck } from "lucide";
import type { ConflictDetail, ConflictHunk } from "../../mod/features/conflicts/contract.ts";
import { live } from "../daemon/mod.ts";
import { button, type Content, counted, emptyState, icon, renderLive, View } from "../kit/mod.ts";
import { openWorkspace, type Workspace } from "../shell/mod.ts";
import { type Clash, clashesOf } from "./badge.ts";

/** Each open file costs a trial merge whenever either side changes. */
const OPEN_AT_FIRST = 3;
const MAX_FILES = 200;
const MAX_LINES = 400;

class ConflictsTab extends View {
  static override properties = { workspace: { attribute: false }, toggled: { state: true } };
  static override styles = css`
    :host {
      display: block;
      height: 100%;
      overflow: auto;
      container-type: inline-size;
    }
    .page {
      max-width: 1200px;
    }
    .card {
      overflow: hidden;
    }
    .file {
      width: 100%;
      padding: 8px 12px;
      text-align: left;
    }
    .hunk,
    .names,
    .note {
      border-top: var(--hairline);
      background: var(--surface);
    }
    .hunk,
    .names {
      display: grid;
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .names > *,
    .note {
      padding: 6px 12px;
    }
    .names > :last-child,
    .second {
      border-left: var(--hairline);
    }
    pre {
      margin: 0;
      padding: 2px 12px;
      font: var(--text-sm)/20px var(--font-mono);
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    .shared {
      grid-column: 1 / -1;
      color: var(--text-faint);
    }
    .first {
      background: var(--accent-soft);
    }
    .second {
      background: var(--danger-soft);
    }
    /* Each name has the colour of its lines, which is all that tells them apart once they are stacked. */
    .names > :first-child {
      background: var(--accent-soft);
    }
    .names > :last-child {
      background: var(--danger-soft);
    }
    @container (width < 640px) {
      .hunk {
        grid-template-columns: minmax(0, 1fr);
      }
      .second {
        border-left: 0;
      }
    }
  `;

  declare workspace: Workspace;
  /** The files that the person opened or closed. */
  declare toggled?: Record<string, boolean>;

  override render(): Content {
    return renderLive(live("conflicts.list", { project: this.workspace.projectId }), () => {
      const clashes = clashesOf(this.workspace);
      if (clashes.length > 0) return html`<div class="page">${clashes.map((clash) => this.#renderClash(clash))}</div>`;
      const message = "It merges cleanly with its base and with every other workspace, uncommitted work included.";
      return html`<div class="fill">${emptyState({ icon: CircleCheck, title: "No conflicts", message })}</div>`;
    });
  }

  #renderClash(clash: Clash): Content {
    const { name, other, files } = clash;
    const advice = other ? "Whichever lands second must resolve them." : "Update from the base to resolve them.";
    return html`
      <section class="form-section">
        <div class="row">
          <div class="grow">
            <h2>With ${name}</h2>
            <p class="faint small">Conflicts in ${counted(files.length, "file")}. ${advice}</p>
          </div>
          ${other
            ? button({ label: "Open", tip: `Open ${name}`, small: true, onClick: () => openWorkspace(other) })
            : nothing}
        </div>
        ${files.slice(0, MAX_FILES).map((path, index) => this.#renderFile(clash, path, index < OPEN_AT_FIRST))}
        ${files.length > MAX_FILES ? html`<p class="faint small">And ${files.length - MAX_FILES} more.</p>` : nothing}
      </section>
    `;
  }

  #renderFile({ name, other }: Clash, path: string, startsOpen: boolean): Content {
    const key = `${other} ${path}`;
    const isOpen = this.toggled?.[key] ?? startsOpen;
    const show = (detail: ConflictDetail): Content => renderDetail(detail, [this.workspace.name, name]);
    return html`
      <div class="card">
        <button class="file row" type="button" aria-expanded=${isOpen}
          @click=${() => this.toggled = { ...this.toggled, [key]: !isOpen }}>
          ${icon(isOpen ? ChevronDown : ChevronRight, 14)}<span class="mono truncate">${path}</span>
        </button>
        ${isOpen ? renderLive(live("conflicts.file", { workspace: this.workspace.id, other, path }), show) : nothing}
      </div>
    `;
  }
}

function renderDetail({ hunks, exists }: ConflictDetail, names: [string, string]): Content {
  if (hunks.length > 0) {
    return html`<div class="names small muted">${names.map((name) => html`<span class="truncate">${name}</span>`)}</div>
      ${hunks.slice(0, MAX_FILES).map(renderHunk)}`;
  }
  const [has, lacks] = exists[0] ? names : names.toReversed();
  const note = exists[0] === exists[1]
    ? "Both changed it in a way that has no lines to show, such as a binary file, a link or a rename."
    : `${has} changed or added it, and ${lacks} deleted it, moved it or has a folder in its place.`;
  return html`<p class="note muted">${note}</p>`;
}

function renderHunk({ line, before, sides, after }: ConflictHunk): Content {
  const block = (kind: string, lines: string[]): Content => {
    const rest = lines.length > MAX_LINES ? [`… ${counted(lines.length - MAX_LINES, "more line")}`] : [];
    return html`<pre class=${kind}>${[...lines.slice(0, MAX_LINES), ...rest].join("\n")}</pre>`;
  };
  return html`
    <div class="hunk">
      ${block("shared", [`Line ${line}`, ...before])}${block("first", sides[0])}${block("second", sides[1])}
      ${after.length > 0 ? block("shared", after) : nothing}
    </div>
  `;
}

customElements.define("ys-conflicts", ConflictsTab);
