// The fields that a schedule's form and a trigger's share.
import { type Signal, signal } from "@preact/signals-core";
import { css, html } from "lit";
import type { Automation, AutomationInput, Target } from "../../mod/features/schedules/automation_contract.ts";
import type { Input } from "../../mod/core/documents/types.ts";
import { live } from "../daemon/mod.ts";
import { type Choice, type Content, labelled, segmented, select, textArea, textField } from "../kit/mod.ts";
import { inputsForm, inputValues, isFilledIn } from "../runs/inputs_form.ts";
import { installedHarnesses, projects, sessionById, sessions, workspaceById, workspaces } from "../shell/mod.ts";

/** One being edited, or what a new one starts from. */
export type Start<Rule = never> = Partial<Automation<Rule>>;

export const formStyles = css`
  .columns > * {
    flex: 1;
  }
  .columns .select,
  .stack > .select {
    justify-content: space-between;
    max-width: none;
  }
  .segmented {
    align-self: start;
  }
`;

const KINDS: { value: Target["kind"]; label: string }[] = [
  { value: "prompt", label: "A prompt" },
  { value: "workflow", label: "A workflow" },
  { value: "test", label: "A smoke test" },
  { value: "heartbeat", label: "A message" },
];

export function choose<Value>(label: string, chosen: Signal<Value>, options: Choice<Value>[]): Content {
  const onChange = (value: Value): unknown => chosen.value = value;
  return labelled(label, select({ label, value: chosen.value, options, placeholder: "Choose…", onChange }));
}

export function type(label: string, text: Signal<string>, placeholder?: string): Content {
  return labelled(label, textField({ label, value: text.value, placeholder, onInput: (value) => text.value = value }));
}

export const columns = (...parts: Content[]): Content => html`<div class="row columns">${parts}</div>`;

export class AutomationFields {
  readonly kind: Signal<Target["kind"]>;
  /** The id of the workflow or smoke test. */
  readonly workflow: Signal<string | undefined>;
  readonly name: Signal<string>;
  readonly #start: Start<unknown>;
  readonly #listens: boolean;
  readonly #inputs: Signal<Record<string, string>>;
  readonly #text: Signal<string>;
  readonly #harness: Signal<string | undefined>;
  /** `project/<id>`, `workspace/<id>` or `session/<id>`. */
  readonly #place: Signal<string>;
  readonly #keep: Signal<string>;
  readonly #notify: Signal<AutomationInput["notify"]>;

  /** A trigger `listens` in a workspace, whatever it starts. */
  constructor(start: Start<unknown>, { listens = false } = {}) {
    const { target, sessionId, workspaceId, projectId = projects.value?.[0]?.id } = this.#start = start;
    this.#listens = listens;
    this.kind = signal(target?.kind ?? (listens ? "workflow" : "prompt"));
    this.workflow = signal(target && "id" in target ? target.id : undefined);
    this.name = signal(start.name ?? "");
    this.#inputs = signal(target && "inputs" in target ? target.inputs : {});
    this.#text = signal(target && "text" in target ? target.text : "");
    this.#harness = signal((target?.kind === "prompt" && target.agent.harness) || installedHarnesses()[0]?.id);
    this.#place = signal(
      sessionId ? `session/${sessionId}` : workspaceId ? `workspace/${workspaceId}` : `project/${projectId}`,
    );
    this.#keep = signal(String(start.keep ?? 5));
    this.#notify = signal(start.notify ?? "failure");
  }

  #places(): Choice<string>[] {
    const kind = this.kind.value;
    const fresh = this.#listens || kind === "heartbeat" || kind === "test" ? [] : projects.value ?? [];
    const existing = !this.#listens && kind === "prompt" ? [] : workspaces.value ?? [];
    const agents = this.#listens || kind === "heartbeat"
      ? sessions.value?.filter(({ kind }) => kind === "agent") ?? []
      : [];
    return [
      ...fresh.map(({ id, name }) => ({ value: `project/${id}`, label: `A new workspace of ${name}` })),
      ...existing.map(({ id, project, name }) => ({ value: `workspace/${id}`, label: `${project} / ${name}` })),
      ...agents.map(({ id, workspaceId, title }) => ({
        value: `session/${id}`,
        label: `${workspaceById(workspaceId)?.name}: ${title}`,
      })),
    ];
  }

  #workspace(): string | undefined {
    const [place, id] = this.#place.value.split("/");
    return place === "session" ? sessionById(id)?.workspaceId : workspaceById(id)?.id;
  }

  #files(): { id: string; name: string; inputs: Input[] }[] {
    if (this.kind.value === "test") {
      const workspace = this.#workspace();
      const tests = workspace ? live("tests.list", { workspace }).value : undefined;
      return tests?.filter(({ runnable, needsPerson }) => runnable && !needsPerson) ?? [];
    }
    return live("workflows.list", {}).value?.workflows.filter(({ isValid }) => isValid) ?? [];
  }

  #declared(): Input[] {
    return this.#files().find(({ id }) => id === this.workflow.value)?.inputs ?? [];
  }

  isComplete(): boolean {
    const hasTarget = this.kind.value === "workflow" || this.kind.value === "test"
      ? this.#files().some(({ id }) => id === this.workflow.value) && isFilledIn(this.#declared(), this.#inputs.value)
      : this.#text.value.trim() !== "";
    return hasTarget && this.#places().some(({ value }) => value === this.#place.value);
  }

  renderTarget(): Content {
    const kind = this.kind.value;
    const kinds = labelled(
      "Start",
      segmented({ label: "Start", value: kind, options: KINDS, onChange: (kind) => this.kind.value = kind }),
    );
    const where = choose(this.#listens ? "Listen in" : "Where", this.#place, this.#places());
    if (kind === "workflow" || kind === "test") {
      const options = this.#files().map(({ id, name }) => ({ value: id, label: name }));
      return [
        kinds,
        kind === "test"
          ? columns(where, choose("Smoke test", this.workflow, options))
          : columns(choose("Workflow", this.workflow, options), where),
        inputsForm({
          inputs: this.#declared(),
          workspace: this.#workspace(),
          values: this.#inputs.value,
          onChange: (values) => this.#inputs.value = values,
        }),
      ];
    }
    const placeholder = kind === "prompt"
      ? "The task for an agent in a new workspace"
      : "The message for the running agent";
    const harnesses = installedHarnesses().map(({ id, label }) => ({ value: id, label }));
    return [
      kinds,
      textArea({
        label: "Text",
        value: this.#text.value,
        placeholder,
        rows: 3,
        onInput: (text) => this.#text.value = text,
      }),
      columns(where, kind === "prompt" ? choose("Agent", this.#harness, harnesses) : undefined),
    ];
  }

  renderRest(): Content {
    const makesWorkspaces = this.kind.value === "prompt" ||
      (this.kind.value === "workflow" && this.#place.value.startsWith("project/"));
    return columns(
      type("Name", this.name, "Optional"),
      choose("Tell me", this.#notify, [
        { value: "failure", label: "On failure" },
        { value: "always", label: "Always" },
        { value: "never", label: "Never" },
      ]),
      makesWorkspaces ? type("Most workspaces", this.#keep) : undefined,
    );
  }

  read(): AutomationInput {
    const [kind, text, old] = [this.kind.value, this.#text.value, this.#start.target];
    const harness = this.#harness.value;
    const agent = old?.kind === "prompt" && (old.agent.harness ?? harness) === harness
      ? { ...old.agent, harness }
      : { harness };
    const target: Target = kind === "workflow" || kind === "test"
      ? { kind, id: this.workflow.value!, inputs: inputValues(this.#declared(), this.#inputs.value) }
      : kind === "prompt"
      ? { kind, text, agent }
      : { kind, text };
    const [place, id] = this.#place.value.split("/");
    const name = this.name.value.trim() || undefined;
    return {
      replace: this.#start.id,
      name,
      target,
      [place!]: id,
      keep: Number(this.#keep.value),
      notify: this.#notify.value,
    };
  }
}
