import { html } from "lit";
import { FolderDown, GitMerge } from "lucide";
import { isLive } from "../../mod/features/landing/words_contract.ts";
import { branchActions } from "../changes/slots.ts";
import { live } from "../daemon/mod.ts";
import { button } from "../kit/mod.ts";
import { slots, type Workspace } from "../shell/mod.ts";
import { applyOntoLocal, offerToLand } from "./actions.ts";

const canLand = (workspace?: Workspace): boolean => workspace?.kind === "worktree" && !workspace.missing;
const ACTIONS = [
  { id: "landing.start", title: "Land…", icon: GitMerge, act: offerToLand },
  { id: "landing.apply", title: "Apply onto local", icon: FolderDown, act: applyOntoLocal },
];

slots.views.add({
  id: "landing",
  title: "Landing",
  icon: GitMerge,
  order: 30,
  sidebar: {
    group: "top",
    count: () => live("landing.list", { limit: 10 }).value?.filter(isLive).length || undefined,
  },
  load: () => import("./landing_view.ts"),
  render: ({ project }) => html`<ys-landing .project=${project}></ys-landing>`,
});

for (const { act, ...command } of ACTIONS) {
  slots.commands.add({
    ...command,
    group: "Changes",
    when: ({ workspace }) => canLand(workspace),
    run: ({ workspace }) => act(workspace!),
  });
}

slots.workspaceMenu.add({
  order: 30,
  items: (workspace) =>
    canLand(workspace)
      ? ACTIONS.map(({ title, icon, act }) => ({ label: title, icon, run: () => act(workspace) }))
      : [],
});

branchActions.add({
  when: (workspace) => canLand(workspace) && live("changes.summary", { workspace: workspace.id }).value?.onBranch.files,
  render: (workspace) => button({ label: "Land", icon: GitMerge, small: true, onClick: () => offerToLand(workspace) }),
});
