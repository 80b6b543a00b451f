import { html } from "lit";
import { ExternalLink, GitPullRequest, GitPullRequestArrow, Link } from "lucide";
import type { Pull } from "../../mod/features/pulls/contract.ts";
import { call, fetchCode, live } from "../daemon/mod.ts";
import { branchActions } from "../changes/slots.ts";
import { button, type MenuItem, openMenu, prompt } from "../kit/mod.ts";
import { openLink, slots, type Workspace } from "../shell/mod.ts";
import { pullBadge, stateLook } from "./marks.ts";
import { showPull, troubleActions } from "./navigate.ts";

const pullsOf = ({ id }: Workspace): Pull[] => live("pulls.ofWorkspaces", {}).value?.[id] ?? [];
const trackedBy = ({ id }: Workspace): { url: string; pull: Pull | null }[] =>
  live("pulls.tracked", { workspace: id }).value ?? [];
const isOnOwnBranch = ({ branch, base, missing }: Workspace): boolean => !missing && !!branch && branch !== base;
const create = async (workspace: Workspace): Promise<void> =>
  (await fetchCode(() => import("./create_dialog.ts"))).openCreateDialog(workspace);

slots.views.add({
  id: "pulls",
  title: "Pull requests",
  icon: GitPullRequest,
  order: 20,
  sidebar: { group: "main" },
  load: () => import("./pulls_view.ts"),
  render: ({ project, number, tab }) =>
    html`<ys-pulls .project=${project} .number=${Number(number)} .tab=${tab ?? "summary"}></ys-pulls>`,
});

slots.workspaceBadges.add({
  order: 40,
  when: (workspace) => pullsOf(workspace).length > 0,
  render: (workspace) => pullBadge(pullsOf(workspace)[0]!),
});

slots.workspaceToolbar.add({
  order: 10,
  when: (workspace) => pullsOf(workspace).length + trackedBy(workspace).length > 0,
  render(workspace) {
    const [pull] = pullsOf(workspace);
    const [trouble] = pull ? troubleActions(workspace.projectId, pull) : [];
    return [
      trouble && button({ ...trouble, label: trouble.short, tip: trouble.label, small: true, onClick: trouble.run }),
      button({
        label: pull ? `#${pull.number}` : "Tracked",
        icon: pull ? stateLook(pull).icon : GitPullRequest,
        variant: "ghost",
        tip: pull?.title,
        onClick: (event) => openMenu(event, () => pullMenu(workspace)),
      }),
    ];
  },
});

branchActions.add({
  when: (workspace) =>
    isOnOwnBranch(workspace) && pullsOf(workspace)[0]?.state !== "open" &&
    live("changes.summary", { workspace: workspace.id }).value?.base?.ahead &&
    live("forge.ofProject", { project: workspace.projectId }).value,
  render: (workspace) =>
    button({
      label: "Open PR",
      tip: "Push and open a pull request",
      icon: GitPullRequestArrow,
      small: true,
      onClick: () => create(workspace),
    }),
});

slots.workspaceMenu.add({
  order: 30,
  items: (workspace) => [
    workspace.kind === "worktree" && isOnOwnBranch(workspace) &&
    { label: "Open a pull request…", icon: GitPullRequestArrow, run: () => create(workspace) },
  ],
});

slots.commands.add({
  id: "pulls.create",
  title: "Open a pull request for this workspace",
  icon: GitPullRequestArrow,
  when: ({ workspace }) => workspace && isOnOwnBranch(workspace),
  run: ({ workspace }) => create(workspace!),
}, {
  id: "pulls.show",
  title: "Show this workspace's pull request",
  icon: GitPullRequest,
  when: ({ workspace }) => workspace && pullsOf(workspace).length > 0,
  run: ({ workspace }) => showPull({ project: workspace!.projectId, number: pullsOf(workspace!)[0]!.number }),
}, {
  id: "pulls.track",
  title: "Track a pull request of another repository",
  icon: Link,
  when: ({ workspace }) => workspace,
  run: ({ workspace }) =>
    prompt({
      title: "Track a pull request",
      label: "Address",
      placeholder: "https://github.com/owner/name/pull/12",
      action: "Track",
      submit: (url) => call("pulls.track", { workspace: workspace!.id, url }),
    }),
});

function pullMenu(workspace: Workspace): MenuItem[] {
  const { id, projectId: project } = workspace;
  const pulls = pullsOf(workspace);
  const [first] = pulls;
  const own = first && [
    ...pulls.map((pull) => ({
      label: `#${pull.number} ${pull.title}`,
      icon: stateLook(pull).icon,
      run: () => showPull({ project, number: pull.number }),
    })),
    { label: "Open in the browser", icon: ExternalLink, run: () => openLink(first.url) },
    "separator" as const,
    ...troubleActions(project, first, { hasComments: true }),
  ];
  const tracked = trackedBy(workspace).flatMap(({ url, pull }): MenuItem[] => {
    const name = url.split("/").slice(3).join("/").replace("/pull/", "#");
    return [
      "separator",
      { label: `${name} ${pull?.title ?? ""}`, icon: pull ? stateLook(pull).icon : Link, run: () => openLink(url) },
      { label: `Stop tracking ${name}`, run: () => call("pulls.untrack", { workspace: id, url }) },
    ];
  });
  return [...own ?? [], ...tracked];
}
