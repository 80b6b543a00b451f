import { signal } from "@preact/signals-core";
import { html } from "lit";
import { messageOf } from "../../mod/core/errors/mod.ts";
import { call } from "../daemon/mod.ts";
import { banner, button, labelled, openDialog, select, textArea } from "../kit/mod.ts";
import { installedHarnesses } from "../shell/mod.ts";
import { newWorkflow } from "./drafts.ts";

/** Kept when the dialog is closed by mistake. */
const description = signal("");

export async function openDescribeDialog(): Promise<void> {
  const closed = new AbortController();
  const harness = signal<string | undefined>(undefined);
  const state = signal<{ progress?: string; error?: string }>({});
  const chosen = (): string | undefined => harness.value ?? installedHarnesses()[0]?.id;

  async function write(close: (text: string) => void): Promise<void> {
    if (!description.value.trim() || state.value.progress) return;
    const onProgress = (progress: string): unknown => state.value = { progress };
    onProgress("Starting");
    try {
      const request = { description: description.value, harness: chosen() };
      close((await call("workflows.draft", request, { signal: closed.signal, onProgress })).text);
    } catch (error) {
      state.value = { error: messageOf(error) };
    }
  }

  const text = await openDialog<string>({
    title: "Describe a workflow",
    width: 520,
    render: (close) => [
      html`<p class="muted">Your agent writes a draft. It opens in the editor, and is not saved until you save it.</p>`,
      textArea({
        label: "What it should do",
        placeholder: "Update the dependencies, run the tests, and ask me before anything is pushed",
        rows: 6,
        value: description.value,
        autofocus: true,
        onInput: (value) => description.value = value,
        onSubmit: () => write(close),
      }),
      labelled(
        "Written by",
        select({
          label: "Written by",
          value: chosen(),
          options: installedHarnesses().map(({ id, label }) => ({ value: id, label })),
          onChange: (id) => harness.value = id,
        }),
      ),
      state.value.error && banner({ tone: "danger", message: state.value.error, rounded: true }),
    ],
    actions: (close) => [
      html`<span class="grow faint" role="status">${state.value.progress && `${state.value.progress}…`}</span>`,
      button({ label: "Cancel", onClick: () => close() }),
      button({
        label: "Write a draft",
        variant: "primary",
        busy: !!state.value.progress,
        disabled: !description.value.trim(),
        onClick: () => write(close),
      }),
    ],
  });
  closed.abort();
  if (text === undefined) return;
  description.value = "";
  newWorkflow(text);
}
