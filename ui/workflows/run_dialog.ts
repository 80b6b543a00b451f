import { signal } from "@preact/signals-core";
import { html } from "lit";
import { GitBranch, Plus } from "lucide";
import type { WorkflowEntry } from "../../mod/features/workflows/contract.ts";
import { call, live } from "../daemon/mod.ts";
import { type Choice, type Content, labelled, openForm, select } from "../kit/mod.ts";
import { inputsForm, inputValues, isFilledIn } from "../runs/inputs_form.ts";
import { openView, projects, workspaceById, workspacesOf } from "../shell/mod.ts";

/** A workspace's id, or a project's for a new workspace in it. */
function places(): Choice<string>[] {
  return (projects.value ?? []).flatMap(({ id, name: group }) => [
    ...workspacesOf(id).map(({ id, name }) => ({ value: id, label: name, icon: GitBranch, group })),
    { value: id, label: `A new workspace in ${group}`, icon: Plus, group },
  ]);
}

export async function openRunDialog(wanted: { workflow?: string; workspace?: string }): Promise<void> {
  const chosen = signal({ workflow: wanted.workflow, place: wanted.workspace, pull: undefined as string | undefined });
  const values = signal<Record<string, string>>({});
  let run: string | undefined;
  const runnable = (): WorkflowEntry[] =>
    live("workflows.list", {}).value?.workflows.filter(({ isValid }) => isValid) ?? [];
  const entry = (): WorkflowEntry | undefined => runnable().find(({ id }) => id === chosen.value.workflow);
  const isReady = (): boolean => !!entry() && !!chosen.value.place && isFilledIn(entry()!.inputs, values.value);
  function choose(change: Partial<typeof chosen.value>): void {
    chosen.value = { ...chosen.value, pull: undefined, ...change };
  }

  async function start(): Promise<void> {
    const { place, pull: pullRequest } = chosen.value;
    const { id: workflow, inputs } = entry()!;
    const where = workspaceById(place) ? { workspace: place } : { project: place };
    const filled = inputValues(inputs, values.value);
    run = (await call("workflows.run", { workflow, ...where, inputs: filled, pullRequest })).id;
  }

  function trackedPull(workspace: string): Content {
    const options = (live("pulls.tracked", { workspace }).value ?? [])
      .flatMap(({ url, pull }) => pull?.state === "open" ? { value: url, label: pull.title, detail: url } : []);
    const onChange = (pull: string): void => choose({ pull });
    return options.length > 1 &&
      labelled("Pull request", select({ label: "Pull request", value: chosen.value.pull, options, onChange }));
  }

  function render(onSubmit: () => unknown): Content {
    const { workflow, place } = chosen.value;
    const { description, inputs = [], context } = entry() ?? {};
    const workspace = workspaceById(place)?.id;
    const options = runnable().map(({ id, name }) => ({ value: id, label: name }));
    const placeholder = "Choose…";
    return [
      labelled(
        "Workflow",
        select({
          label: "Workflow",
          value: workflow,
          options,
          placeholder,
          onChange: (workflow) => choose({ workflow }),
        }),
      ),
      description && html`<p class="faint small">${description}</p>`,
      labelled(
        "Where",
        select({
          label: "Where",
          value: place,
          options: places(),
          placeholder,
          onChange: (place) => choose({ place }),
        }),
      ),
      context === "tracked_pull_request" && workspace && trackedPull(workspace),
      inputsForm({
        inputs,
        workspace,
        values: values.value,
        onChange: (changed) => values.value = changed,
        onSubmit,
      }),
    ].map((part) => part || undefined);
  }

  await openForm({ title: "Run a workflow", action: "Run", width: 480, render, isComplete: isReady, submit: start });
  if (run) openView("workflows", { run });
}
