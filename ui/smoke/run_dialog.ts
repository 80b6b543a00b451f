import { signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { GitBranch } from "lucide";
import type { TestEntry, TestRun } from "../../mod/features/smoke/contract.ts";
import { call, live } from "../daemon/mod.ts";
import { banner, type Choice, type Content, labelled, openForm, select } from "../kit/mod.ts";
import { inputsForm, inputValues, isFilledIn } from "../runs/inputs_form.ts";
import { projects, workspacesOf } from "../shell/mod.ts";
import { openRunTab } from "./open.ts";

export function workspaceChoices(): Choice<string>[] {
  return (projects.value ?? []).flatMap(({ id, name: group }) =>
    workspacesOf(id).map(({ id, name }) => ({ value: id, label: name, icon: GitBranch, group }))
  );
}

export async function openRunDialog(wanted: { workspace?: string; test?: string }): Promise<void> {
  const chosen = signal(wanted);
  const values = signal<Record<string, string>>({});
  let run: TestRun | undefined;
  const listed = (): TestEntry[] | undefined =>
    chosen.value.workspace ? live("tests.list", { workspace: chosen.value.workspace }).value : undefined;
  const runnable = (): TestEntry[] => listed()?.filter(({ runnable }) => runnable) ?? [];
  const entry = (): TestEntry | undefined => runnable().find(({ id }) => id === chosen.value.test) ?? runnable()[0];
  const isReady = (): boolean => !!entry() && isFilledIn(entry()!.inputs, values.value);
  function choose(change: typeof wanted): void {
    chosen.value = { ...chosen.value, ...change };
  }

  async function start(): Promise<void> {
    const { id: test, inputs } = entry()!;
    run = await call("tests.run", {
      workspace: chosen.value.workspace!,
      test,
      inputs: inputValues(inputs, values.value),
    });
  }

  function render(onSubmit: () => unknown): Content {
    const { id, description, inputs = [] } = entry() ?? {};
    const options = runnable().map(({ id, name }) => ({ value: id, label: name }));
    const none = "This workspace has no smoke test that can run. Ask its agent to write one with `ys test guide`.";
    return [
      labelled(
        "Workspace",
        select({
          label: "Workspace",
          value: chosen.value.workspace,
          options: workspaceChoices(),
          placeholder: "Choose…",
          onChange: (workspace) => choose({ workspace }),
        }),
      ),
      id
        ? labelled("Test", select({ label: "Test", value: id, options, onChange: (test) => choose({ test }) }))
        : listed() && banner({ message: none, rounded: true }),
      description ? html`<p class="faint small">${description}</p>` : nothing,
      inputsForm({
        inputs,
        values: values.value,
        onChange: (changed) => values.value = changed,
        onSubmit,
      }),
    ];
  }

  await openForm({ title: "Run a smoke test", action: "Run", width: 480, render, isComplete: isReady, submit: start });
  if (run) await openRunTab(run);
}
