import { html } from "lit";
import { Archive, EyeOff, FolderInput, FolderX, GitFork, Pencil, Pin, PinOff, Trash2, Wrench } from "lucide";
import { call, fetchCode } from "../daemon/mod.ts";
import { banner, button, type Icon, icon } from "../kit/mod.ts";
import { type Project, slots, type Workspace } from "../shell/mod.ts";
import { forget, remove, rename, repair } from "./actions.ts";
import { fork } from "./fork.ts";
import "./spare.ts";

interface Action {
  id: string;
  verb: string;
  icon: Icon;
  /** Its ellipsis says that it asks for more. */
  asks?: boolean;
  danger?: boolean;
  when?: (workspace: Workspace) => unknown;
  run: (workspace: Workspace) => unknown;
}

const isWorktree = ({ kind }: Workspace): boolean => kind === "worktree";
const setPinned = (pinned: boolean) => ({ id }: Workspace): unknown =>
  call("workspaces.pin", { workspace: id, pinned });
const importInto = async (project: Project): Promise<void> =>
  (await fetchCode(() => import("./import_dialog.ts"))).importWorktrees(project);

const CHANGES: Action[] = [
  { id: "rename", verb: "Rename", icon: Pencil, asks: true, run: rename },
  { id: "pin", verb: "Pin", icon: Pin, when: (each) => isWorktree(each) && !each.pinned, run: setPinned(true) },
  { id: "unpin", verb: "Unpin", icon: PinOff, when: ({ pinned }) => pinned, run: setPinned(false) },
  { id: "fork", verb: "Fork", icon: GitFork, asks: true, when: ({ branch, missing }) => branch && !missing, run: fork },
  { id: "repair", verb: "Repair", icon: Wrench, when: (each) => isWorktree(each) && each.missing, run: repair },
];
const REMOVALS: Action[] = [
  { id: "archive", verb: "Archive", icon: Archive, run: (workspace) => remove(workspace, "archive") },
  { id: "forget", verb: "Forget", icon: EyeOff, when: (each) => isWorktree(each) && !each.missing, run: forget },
  { id: "delete", verb: "Delete", icon: Trash2, danger: true, run: (workspace) => remove(workspace, "delete") },
];

for (const [order, actions] of [[20, CHANGES], [95, REMOVALS]] as const) {
  slots.workspaceMenu.add({
    order,
    items: (workspace) =>
      actions.filter(({ when = isWorktree }) => when(workspace))
        .map(({ verb, asks, icon, danger, run }) => ({
          label: asks ? `${verb}…` : verb,
          icon,
          danger,
          run: () => run(workspace),
        })),
  });
  for (const { id, verb, asks, icon, when = isWorktree, run } of actions) {
    slots.commands.add({
      id: `workspace.${id}`,
      title: `${verb} this workspace${asks ? "…" : ""}`,
      group: "Workspace",
      icon,
      when: ({ workspace }) => workspace && when(workspace),
      run: ({ workspace }) => run(workspace!),
    });
  }
}

slots.commands.add({
  id: "workspace.import",
  title: "Import worktrees…",
  icon: FolderInput,
  when: ({ project }) => project,
  run: ({ project }) => importInto(project!),
});

slots.projectMenu.add({
  order: 20,
  items: (project) => [{ label: "Import worktrees…", icon: FolderInput, run: () => importInto(project) }],
});

slots.workspaceBadges.add({
  order: 90,
  when: ({ pinned }) => pinned,
  render: () => html`<span class="row faint" role="img" aria-label="Pinned" data-tip="Pinned">${icon(Pin, 12)}</span>`,
});

slots.workspaceBanners.add({
  order: 10,
  when: (workspace) => isWorktree(workspace) && workspace.missing,
  render: (workspace) =>
    banner({
      tone: "danger",
      icon: FolderX,
      message:
        "This workspace's folder, or git's record of it, is missing. Repair keeps what is left and checks out the rest.",
      actions: [
        button({ label: "Repair", small: true, onClick: () => repair(workspace) }),
        button({ label: "Delete", small: true, onClick: () => remove(workspace, "delete") }),
      ],
    }),
});
