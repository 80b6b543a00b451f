import { signal } from "@preact/signals-core";
import { css, html } from "lit";
import type { ProposedFile } from "../../mod/features/pipeline/contract.ts";
import type { Workspace } from "../../mod/features/workspaces/contract.ts";
import { call } from "../daemon/mod.ts";
import { badge, formSection, labelled, openForm, select, textField, toast } from "../kit/mod.ts";
import { openView, workspacesOf } from "../shell/mod.ts";
import { firstProject, openStartForm, projectSelect } from "./start_dialog.ts";

export function startFeature(project?: string): Promise<boolean> {
  const [chosen, noReview] = [signal(""), signal("")];
  const worktreesOf = (project = ""): Workspace[] => workspacesOf(project).filter(({ kind }) => kind === "worktree");
  const homeIn = (project?: string): string | undefined =>
    worktreesOf(project).find(({ id }) => id === chosen.value)?.id;
  return openStartForm({
    title: "Run a feature",
    label: "Issue or task",
    placeholder: "An issue's number or address, or the task in words",
    explanation: "One agent writes it, your checks verify it, and another provider's agent reviews it. It asks you " +
      "when a decision is open, and never merges.",
    project,
    more: (project) => [
      labelled(
        "Work",
        select({
          label: "Work",
          value: homeIn(project) ?? "",
          options: [
            { value: "", label: "To be implemented in a new workspace" },
            ...worktreesOf(project).map(({ id, name }) => ({ value: id, label: `Already implemented in ${name}` })),
          ],
          onChange: (id) => chosen.value = id,
        }),
      ),
      labelled(
        "Reason to skip the review",
        textField({
          label: "Reason to skip the review",
          placeholder: "Only at low risk; merging then needs your approval",
          value: noReview.value,
          onInput: (text) => noReview.value = text,
        }),
        "(optional)",
      ),
    ],
    async start(task, where) {
      const workspace = homeIn(where.project);
      const shortcuts = { workspace, implemented: Boolean(workspace), noReview: noReview.value.trim() || undefined };
      const feature = await call("features.run", { ...where, ...shortcuts, task });
      openView("features", { feature: feature.id });
      return feature;
    },
  });
}

export async function proposeFiles(wanted?: string): Promise<void> {
  const shown = signal<{ project?: string; files: ProposedFile[] }>({ files: [] });
  async function choose(project?: string): Promise<void> {
    if (project) shown.value = { project, files: await call("features.init", { project }) };
  }
  await choose(firstProject(wanted));
  const isWritten = await openForm({
    title: "Checks, risk rules and agents",
    action: "Write the missing files",
    width: 680,
    styles: css`
      pre {
        margin: 0;
        padding: 12px 16px;
        white-space: pre-wrap;
      }
    `,
    isComplete: () => shown.value.files.some(({ exists }) => !exists),
    render: () => [
      html`<div class="row">${projectSelect(shown.value.project, choose)}</div>`,
      shown.value.files.map(({ path, text, exists }) =>
        exists
          ? html`<div class="row"><span class="grow">${path}</span>${badge("Exists, and stays")}</div>`
          : formSection({ title: path }, html`<pre class="mono small">${text.trim()}</pre>`)
      ),
    ],
    submit: () => call("features.init", { project: shown.value.project!, write: true }),
  });
  if (isWritten) toast("Written. They take effect once committed to the base branch.");
}
