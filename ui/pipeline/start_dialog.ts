import { signal } from "@preact/signals-core";
import { html } from "lit";
import type { AgentChoice } from "../../mod/features/harnesses/contract.ts";
import { type Content, labelled, openForm, select, textArea, toast } from "../kit/mod.ts";
import { installedHarnesses, projects } from "../shell/mod.ts";

export interface StartForm {
  title: string;
  label: string;
  placeholder: string;
  explanation: string;
  project?: string;
  /** Further fields, for the project that is chosen. */
  more?(project?: string): Content;
  start(
    text: string,
    where: { project: string; agent?: AgentChoice; reviewer?: AgentChoice },
  ): Promise<{ warnings: string[] }>;
}

export const firstProject = (wanted?: string): string | undefined => wanted ?? projects.value?.[0]?.id;

export function projectSelect(value: string | undefined, onChange: (project: string) => unknown): Content {
  const options = (projects.value ?? []).map(({ id, name }) => ({ value: id, label: name }));
  return select({ label: "Project", value, options, onChange });
}

export function openStartForm(
  { title, label, placeholder, explanation, start, more, ...wanted }: StartForm,
): Promise<boolean> {
  const project = signal(firstProject(wanted.project));
  const [text, writer, reviewer] = [signal(""), signal(""), signal("")];
  const agentSelect = (label: string, chosen: typeof text): Content => {
    const options = [
      { value: "", label: "Automatic" },
      ...installedHarnesses().map(({ id, label }) => ({ value: id, label })),
    ];
    return labelled(label, select({ label, value: chosen.value, options, onChange: (id) => chosen.value = id }));
  };
  const choice = ({ value: harness }: typeof text): AgentChoice | undefined => harness ? { harness } : undefined;
  return openForm({
    title,
    action: "Start",
    width: 560,
    isComplete: () => project.value && text.value.trim(),
    render: (onSubmit) => [
      html`<p class="muted">${explanation}</p>`,
      textArea({
        label,
        placeholder,
        rows: 6,
        value: text.value,
        autofocus: true,
        onInput: (value) => text.value = value,
        onSubmit,
      }),
      html`
        <div class="row" .style=${"display: grid; grid-template-columns: repeat(3, minmax(0, 1fr))"}>
          ${labelled("Project", projectSelect(project.value, (id) => project.value = id))}
          ${agentSelect("Writer", writer)} ${agentSelect("Reviewer", reviewer)}
        </div>
      `,
      more?.(project.value),
    ],
    async submit() {
      const where = { project: project.value!, agent: choice(writer), reviewer: choice(reviewer) };
      for (const message of (await start(text.value, where)).warnings) toast(message);
    },
  });
}
