import { signal } from "@preact/signals-core";
import { html } from "lit";
import { Sparkles } from "lucide";
import { call } from "../daemon/mod.ts";
import { banner, button, checkbox, counted, openForm, textArea, textField, toast } from "../kit/mod.ts";
import { openLink, type Workspace } from "../shell/mod.ts";
import { draftText } from "../forge/drafts.ts";
import { showPull } from "./navigate.ts";

export async function openCreateDialog({ id: workspace, projectId, branch }: Workspace): Promise<void> {
  const [suggested, { uncommitted }] = await Promise.all([
    call("pulls.draft", { workspace }),
    call("changes.summary", { workspace }),
  ]);
  const kept = { title: draftText(`${workspace}/title`), body: draftText(`${workspace}/body`) };
  const text = signal({ title: kept.title.value || suggested.title, body: kept.body.value || suggested.body });
  const edit = (part: "title" | "body", value: string): void => {
    kept[part].value = value;
    text.value = { ...text.value, [part]: value };
  };
  const [isDraft, isWriting, closed] = [signal(false), signal(false), new AbortController()];

  async function askAgent(): Promise<void> {
    isWriting.value = true;
    const written = await call("pulls.draft", { workspace, byAgent: true }, { signal: closed.signal }).finally(() =>
      isWriting.value = false
    );
    edit("title", written.title);
    edit("body", written.body);
  }

  async function write(): Promise<void> {
    const { pull, url, existing, problem } = await call("pulls.open", {
      workspace,
      ...text.value,
      isDraft: isDraft.value,
    });
    if (!pull) {
      await openLink(url);
      return void toast(`Pushed; finish in your browser. ${problem!.message}`);
    }
    if (!existing) kept.title.value = kept.body.value = "";
    const action = { label: "Show", run: () => showPull({ project: projectId, number: pull.number }) };
    toast(existing ? `This branch already has #${pull.number}` : `Opened #${pull.number}`, { tone: "success", action });
  }

  await openForm({
    title: "Open a pull request",
    width: 620,
    action: "Push and open",
    isComplete: () => !isWriting.value && text.value.title.trim() !== "",
    submit: write,
    render: (onSubmit) => {
      const disabled = isWriting.value;
      return [
        html`<p class="faint"><span class="mono">${branch}</span> into <span class="mono">${suggested.base}</span></p>`,
        uncommitted.files > 0 &&
          banner({
            message: `This leaves out uncommitted changes to ${counted(uncommitted.files, "file")}.`,
            rounded: true,
          }) || "",
        textField({
          label: "Title",
          value: text.value.title,
          disabled,
          autofocus: true,
          onInput: (value) => edit("title", value),
        }),
        textArea({
          label: "Description",
          placeholder: "What changes, and why?",
          value: text.value.body,
          rows: 10,
          disabled,
          onInput: (value) => edit("body", value),
          onSubmit,
        }),
        checkbox({ label: "Open it as a draft", checked: isDraft.value, onChange: (value) => isDraft.value = value }),
      ];
    },
    aside: () => [
      button({
        label: "Have the agent write it",
        icon: Sparkles,
        variant: "ghost",
        busy: isWriting.value,
        onClick: askAgent,
      }),
      html`<span class="grow"></span>`,
    ],
  });
  closed.abort();
}
