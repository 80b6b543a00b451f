import { html } from "lit";
import { ArrowDown, ArrowUp, Columns2, FileDiff, FileSearch, FileText, Undo2 } from "lucide";
import { call, fetchCode, live } from "../daemon/mod.ts";
import { lineCounts, splitPath } from "../diff/parts.ts";
import { fuzzyFilter } from "../kit/mod.ts";
import { type Command, openPalette, openPanel, type Selection, slots, type Workspace } from "../shell/mod.ts";
import { push, undo, update } from "./actions.ts";
import { comparisonOf, openDiff, openFile, show, type Shown, shownIn, titleOf } from "./scope.ts";

const isPresent = ({ missing }: Workspace): boolean => !missing;
const loadTabs = (): Promise<unknown> => import("./tabs.ts");

slots.panelTabs.add({
  id: "changes",
  title: "Changes",
  order: 10,
  when: isPresent,
  count: (workspace) => comparisonOf(workspace.id, shownIn(workspace)).value?.files.length || undefined,
  load: () => import("./changes_panel.ts"),
  render: (workspace) => html`<ys-changes .workspace=${workspace}></ys-changes>`,
}, {
  id: "files",
  title: "Files",
  order: 20,
  when: isPresent,
  load: () => import("./files_panel.ts"),
  render: (workspace) => html`<ys-files .workspace=${workspace}></ys-files>`,
});

slots.tabKinds.add({
  id: "diff",
  icon: FileDiff,
  title: ({ shown }) => titleOf(shown as Shown),
  load: loadTabs,
  render: ({ workspace, params }) =>
    html`<ys-diff-tab .workspace=${workspace} .shown=${params.shown} .path=${params.path}></ys-diff-tab>`,
}, {
  id: "file",
  icon: FileText,
  title: ({ path }) => splitPath(path!).name,
  load: loadTabs,
  render: ({ workspace, params }) => html`<ys-file-tab .workspace=${workspace} .path=${params.path}></ys-file-tab>`,
});

slots.workspaceBadges.add({
  order: 90,
  when: isPresent,
  render({ id }) {
    const totals = live("changes.summary", { workspace: id }).value?.onBranch;
    return totals && (totals.added || totals.removed) ? lineCounts(totals) : "";
  },
});

function quickOpen({ id }: Workspace): Promise<void> {
  const files = call("changes.files", { workspace: id })
    .then(({ bytes }) => new TextDecoder().decode(bytes).split("\0").slice(0, -1).map((label) => ({ label })));
  return openPalette({
    title: "Go to file",
    search: async (query) =>
      fuzzyFilter(await files, query).slice(0, 100).map(({ label: path }) => {
        const { name, folder } = splitPath(path);
        return { label: name, detail: folder, icon: FileText, run: () => openFile(id, path) };
      }),
  });
}

function showDiff(workspace: Workspace, shown: Shown): Promise<void> {
  show(workspace, shown);
  openPanel("changes");
  return openDiff(workspace.id, shown === "uncommitted" ? "unstaged" : shown);
}

function command(details: Omit<Command, "run">, run: (workspace: Workspace) => unknown): Command {
  const when = ({ workspace }: Selection): unknown => workspace && isPresent(workspace);
  return { ...details, group: "Changes", when, run: ({ workspace }) => run(workspace!) };
}

slots.commands.add(
  command({ id: "files.open", title: "Go to file", icon: FileSearch, shortcut: "Mod+P" }, quickOpen),
  command(
    { id: "changes.review", title: "Review new changes", icon: FileDiff, shortcut: "Mod+D" },
    (each) => showDiff(each, "review"),
  ),
  command({ id: "changes.turn", title: "Show the last turn", icon: FileDiff }, (each) => showDiff(each, "turn")),
  command({ id: "changes.branch", title: "Show the whole branch", icon: FileDiff }, (each) => showDiff(each, "branch")),
  command({ id: "changes.commit", title: "Stage and commit", icon: FileDiff }, (each) => showDiff(each, "uncommitted")),
  command({ id: "changes.push", title: "Push", icon: ArrowUp }, ({ id }) => push(id)),
  command({ id: "changes.update", title: "Update from the base", icon: ArrowDown }, ({ id }) => update(id)),
  command({ id: "changes.rebase", title: "Rebase on the base", icon: ArrowDown }, ({ id }) => update(id, "rebase")),
  command({ id: "changes.undo", title: "Undo the last discard or rewind", icon: Undo2 }, ({ id }) => undo(id)),
  command(
    { id: "diff.layout", title: "Switch between inline and side-by-side diffs", icon: Columns2 },
    async () => (await fetchCode(() => import("../diff/diff_view.ts"))).toggleLayout(),
  ),
);
