import { signal } from "@preact/signals-core";
import { css, html } from "lit";
import { ChevronDown, ChevronRight, File, FolderOpen, Search } from "lucide";
import type { FolderEntry } from "../../mod/features/changes/contract.ts";
import { button, type Content, emptyState, icon, moveFocus, renderLive, View } from "../kit/mod.ts";
import { activeTab, runCommand, shortcutFor, type Workspace } from "../shell/mod.ts";
import { liveFolder, type TreeRow, treeRows } from "./file_tree.ts";
import { openFile } from "./scope.ts";

const NONE: ReadonlySet<string> = new Set();
/** By workspace. */
const openFolders = signal<Record<string, ReadonlySet<string>>>({});

class FilesPanel extends View {
  static override properties = { workspace: { attribute: false } };

  static override styles = css`
    :host {
      height: 100%;
      min-height: 0;
    }
    ys-virtual-list {
      padding: 4px 8px;
    }
    .nav-row {
      gap: 6px;
    }
  `;

  declare workspace: Workspace;

  override render(): Content {
    const { id } = this.workspace;
    const open = openFolders.value[id] ?? NONE;
    const tree = (top: FolderEntry[]): Content =>
      top.length === 0
        ? emptyState({ icon: FolderOpen, title: "No files yet", message: "Files that git does not ignore show here." })
        : html`
          <ys-virtual-list rowHeight="28" .items=${treeRows(id, top, open)}
            .renderItem=${(row: TreeRow) => renderRow(id, row, open)}
            @keydown=${(event: KeyboardEvent) => moveFocus(event, ".nav-row")}></ys-virtual-list>
        `;
    const find = button({
      label: "Go to file",
      icon: Search,
      variant: "ghost",
      shortcut: shortcutFor("files.open"),
      onClick: () => runCommand("files.open"),
    });
    return html`<div class="fill"><div class="toolbar">${find}</div>${renderLive(liveFolder(id), tree)}</div>`;
  }
}
customElements.define("ys-files", FilesPanel);

function renderRow(workspace: string, { path, name, depth, isFolder }: TreeRow, open: ReadonlySet<string>): Content {
  const tab = activeTab(workspace);
  const isCurrent = !!tab && !tab.session && tab.kind === "file" && tab.params.path === path;
  function toggle(): void {
    const next = new Set(open);
    if (!next.delete(path)) next.add(path);
    openFolders.value = { ...openFolders.value, [workspace]: next };
  }
  return html`
    <button class="nav-row" style="padding-left: ${8 + depth * 12}px" aria-current=${isCurrent}
      .ariaExpanded=${isFolder ? `${open.has(path)}` : null} @click=${() =>
        isFolder ? toggle() : openFile(workspace, path)}>
      ${icon(!isFolder ? File : open.has(path) ? ChevronDown : ChevronRight, 14)}<span class="truncate">${name}</span>
    </button>
  `;
}
