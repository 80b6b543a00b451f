import { css, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Folder, Settings } from "lucide";
import { type Content, moveFocus, navRow, select, View, viewHeader } from "../kit/mod.ts";
import {
  applies,
  openView,
  type Part,
  type Project,
  projectById,
  projects,
  renderPane,
  type SettingsPage,
  slots,
} from "../shell/mod.ts";

/** Hosts every feature's settings pages. */
class SettingsView extends View {
  static override properties = { page: {}, project: {} };

  static override styles = css`
    :host {
      container-type: inline-size;
    }
    .body {
      display: flex;
    }
    nav {
      display: flex;
      flex: none;
      flex-direction: column;
      gap: 1px;
      width: 200px;
      padding: 8px;
      overflow: auto;
      border-right: var(--hairline);
    }
    nav > * {
      flex: none !important;
    }
    nav > .section-label {
      margin-top: 12px;
    }
    nav > .select {
      margin-bottom: 4px;
    }
    .page > h2 {
      margin-bottom: -8px;
      font-size: var(--text-xl);
      line-height: 28px;
      letter-spacing: -0.015em;
    }
    @container (width < 760px) {
      nav {
        width: 168px;
      }
    }
  `;

  declare page?: string;
  /** Set while a project's page is shown. */
  declare project?: string;

  override render(): Content {
    const project = projectById(this.project) ?? projects.value?.[0];
    const pages = slots.settingsPages.all.filter((page) =>
      page.scope === "general" ? applies(page, undefined) : project && applies(page, project)
    );
    const [general, ofProject] = [distinct(pages, "general"), distinct(pages, "project")];
    const candidates = this.project ? [...ofProject, ...general] : [...general, ...ofProject];
    const shown = candidates.find(({ id }) => id === this.page) ?? candidates[0]!;
    const sections = pages.filter(({ id, scope }) => id === shown.id && scope === shown.scope) as Part<
      Project | undefined
    >[];
    const subject = shown.scope === "project" ? project : undefined;
    const entry = (page: SettingsPage): Content =>
      navRow({
        label: page.title,
        icon: page.icon,
        current: page === shown,
        onClick: () =>
          openView("settings", { page: page.id, project: page.scope === "project" ? project!.id : undefined }),
      });
    return html`
      <div class="fill">
        ${viewHeader({ title: "Settings", icon: Settings })}
        <div class="body grow">
          <nav aria-label="Settings" @keydown=${(event: KeyboardEvent) =>
            event.defaultPrevented || moveFocus(event, ".nav-row")}>
            ${general.map(entry)}${ofProject.length > 0
              ? [this.#renderProjectPicker(project!), ofProject.map(entry)]
              : nothing}
          </nav>
          ${keyed(
            `${shown.id}/${subject?.id}`,
            html`
              <div class="scroll grow">
                <div class="page"><h2>${shown.title}</h2>${sections.map((section) =>
                  renderPane(section, subject)
                )}</div>
              </div>
            `,
          )}
        </div>
      </div>
    `;
  }

  #renderProjectPicker({ id }: Project): Content {
    const picker = select({
      label: "Project",
      icon: Folder,
      value: id,
      options: projects.value!.map(({ id, name }) => ({ value: id, label: name })),
      onChange: (project) => openView("settings", { page: this.project && this.page, project }),
    });
    return html`<div class="section-label">Project</div>${picker}`;
  }
}
customElements.define("ys-settings", SettingsView);

function distinct(pages: SettingsPage[], scope: SettingsPage["scope"]): SettingsPage[] {
  const inScope = pages.filter((page) => page.scope === scope);
  return inScope.filter((page) => inScope.find(({ id }) => id === page.id) === page);
}
