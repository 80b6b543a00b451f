import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { ChevronRight, Ellipsis, FolderPlus, FolderX, GitBranch, Laptop, Plus, Search, SquarePen } from "lucide";
import {
  badge,
  type Content,
  icon,
  iconButton,
  kbd,
  mostUrgent,
  moveFocus,
  navRow,
  openMenu,
  statusMark,
  View,
  type VirtualList,
} from "../kit/mod.ts";
import {
  type CentreView,
  menuItems,
  openComposer,
  openView,
  openWorkspace,
  type Project,
  renderParts,
  route,
  runCommand,
  shortcutFor,
  shortPath,
  slots,
  type WorkspaceRow,
  workspacesOf,
  workspaceStatus,
} from "../shell/mod.ts";
import { dragClasses, dragOver, drop, endDrag, isDraggable, startDrag } from "./reorder.ts";
import { isFolded, type Row, rows, setFolded } from "./rows.ts";
import { sidebarStyles } from "./styles.ts";

class Sidebar extends View {
  static override styles = sidebarStyles;

  #revealed: { workspace?: string; index?: number } = {};
  /** Rows arrive after the first draw, so the selection is kept in sight until the person takes the list over. */
  #isFollowing = true;

  override focus(): void {
    (this.find(".nav-row[aria-current=true]") ?? this.find(".nav-row"))?.focus();
  }

  override updated(): void {
    const current = route.value.workspace;
    const index = rows.value.findIndex(({ key }) => key === current);
    const isNew = current !== this.#revealed.workspace;
    this.#isFollowing ||= isNew;
    if (!this.#isFollowing || (!isNew && index === this.#revealed.index)) return;
    this.#revealed = { workspace: current, index };
    if (index >= 0) requestAnimationFrame(() => this.find<VirtualList>("ys-virtual-list")?.reveal(index));
  }

  override render(): Content {
    const entries = (group: string): Content =>
      slots.views.all.filter(({ sidebar }) => sidebar?.group === group && (sidebar.when?.() ?? true)).map(viewEntry);
    const letGo = { handleEvent: () => this.#isFollowing = false, passive: true };
    const newTask = navRow({
      label: "New task",
      icon: SquarePen,
      current: route.value.view === "composer",
      onClick: () => runCommand("workspace.new"),
      trailing: kbd(shortcutFor("workspace.new")),
    });
    return html`
      <nav class="fill" aria-label="Sidebar" @keydown=${(event: KeyboardEvent) => moveFocus(event, ".nav-row")}>
        <div class="brand row">
          <img src="icon.svg" width="18" height="18" alt="" draggable="false"><span class="grow">Yardsort</span>
          ${iconButton({
            icon: Search,
            label: "Search",
            shortcut: shortcutFor("window.palette"),
            onClick: () => runCommand("window.palette"),
          })}
        </div>
        <div class="group">${newTask}${entries("top")}</div>
        <div class="group compact main" ?hidden=${rows.value.length === 0}>${entries("main")}</div>
        <div class="heading row">
          <h2 class="section-label grow">Projects</h2>
          ${iconButton({
            icon: FolderPlus,
            label: "Add a project",
            small: true,
            onClick: (event) => openMenu(event, menuItems(slots.addProjectMenu, undefined)),
          })}
        </div>
        ${rows.value.length === 0 ? html`<p class="none faint">No projects yet</p>` : nothing}
        <ys-virtual-list .items=${rows.value} .keyOf=${({ key }: Row) => key} .renderItem=${this
          .#renderRow} rowHeight="47" @wheel=${letGo} @pointerdown=${letGo} @keydown=${letGo}></ys-virtual-list>
        <div class="group compact footer">${entries("footer")}</div>
      </nav>
    `;
  }

  #renderRow = (row: Row, index: number): Content => {
    const classes = {
      item: true,
      [row.kind]: true,
      "needs-you": row.kind === "workspace" && workspaceStatus(row.workspace.id) === "needs-you",
      ...dragClasses(row, rows.value[index + 1]),
    };
    return html`
      <div class=${classMap(classes)} style=${row.kind === "workspace" ? `--depth: ${row.depth}` : nothing}
        draggable=${isDraggable(row)} @dragstart=${(event: DragEvent) => startDrag(event, row)}
        @dragover=${(event: DragEvent) => dragOver(event, row)} @drop=${drop} @dragend=${endDrag}>
        ${row.kind === "project"
          ? projectRow(row.project)
          : row.kind === "workspace"
          ? workspaceRow(row)
          : renderParts([row.part], row.project)}
      </div>
    `;
  };
}
customElements.define("ys-sidebar", Sidebar);

function viewEntry({ id, title, icon, sidebar }: CentreView): Content {
  const count = sidebar!.count?.();
  return navRow({
    label: title,
    icon,
    current: route.value.view === id,
    trailing: !count
      ? nothing
      : sidebar!.loud?.()
      ? badge(count, { tone: "loud" })
      : html`<span class="faint small numeric">${count}</span>`,
    onClick: () => openView(id),
  });
}

function projectRow(project: Project): Content {
  const folded = isFolded(project);
  const status = folded && mostUrgent(workspacesOf(project.id).flatMap(({ id }) => workspaceStatus(id) ?? []));
  const menu = (event: Event): unknown => openMenu(event, menuItems(slots.projectMenu, project));
  return html`
    <button class="nav-row" aria-expanded=${!folded} data-tip=${shortPath(project.path)} @click=${() =>
      setFolded(project, !folded)} @contextmenu=${menu}>
      ${icon(ChevronRight, 14)}<span class="grow truncate">${project.name}</span>
      ${project.missing ? badge("Missing", { tone: "danger" }) : status ? statusMark(status) : nothing}
    </button>
    <div class="actions row">
      ${iconButton({ icon: Ellipsis, label: `Actions for ${project.name}`, tip: "More", small: true, onClick: menu })}
      ${iconButton({
        icon: Plus,
        label: `New task in ${project.name}`,
        tip: "New task",
        small: true,
        onClick: () => openComposer({ project: project.id }),
      })}
    </div>
  `;
}

function workspaceRow({ workspace }: WorkspaceRow): Content {
  const { id, name, kind, missing } = workspace;
  const isCurrent = route.value.workspace === id;
  const status = workspaceStatus(id);
  const menu = (event: Event): unknown => openMenu(event, menuItems(slots.workspaceMenu, workspace));
  const details = html`
    <span class="truncate faint small">${missing ? "Folder is missing" : workspace.branch ?? "detached"}</span>
    <span class="badges row small">${renderParts(slots.workspaceBadges.all, workspace)}</span>
  `;
  return html`
    <button class="nav-row" aria-current=${isCurrent} tabindex=${isCurrent ? 0 : -1} @click=${() =>
      openWorkspace(id)} @contextmenu=${menu}>
      ${status && !missing ? statusMark(status) : icon(missing ? FolderX : kind === "local" ? Laptop : GitBranch)}
      <span class="grow">
        ${kind === "local"
          ? html`<span class="line first row"><span class="name">${name}</span>${details}</span>`
          : html`
            <span class="line first row"><span class="name truncate">${name}</span></span><span
              class="line second row">${details}</span>
          `}
      </span>
    </button>
    <div class="actions row">
      <button class="button ghost small square" aria-label="Actions for ${name}" tabindex=${isCurrent ? 0 : -1}
        @click=${menu}>${icon(Ellipsis, 14)}</button>
    </div>
  `;
}
