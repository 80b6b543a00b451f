import type { Input } from "../../mod/core/documents/types.ts";
import { live } from "../daemon/mod.ts";
import { type Choice, type Content, labelled, select, textArea, textField } from "../kit/mod.ts";
import { installedHarnesses } from "../shell/mod.ts";

type Values = Record<string, string>;

export interface InputsForm {
  inputs: Input[];
  /** Only what the person has chosen; `inputValues` adds the defaults. */
  values: Values;
  /** The id of the workspace whose smoke tests are offered. */
  workspace?: string;
  onChange: (values: Values) => unknown;
  onSubmit?: () => unknown;
}

/** The values that the form shows, ready to send. */
export function inputValues(inputs: Input[], values: Values): Values {
  return Object.fromEntries(inputs.map(({ id, kind, required, default: fallback }) => {
    const suggested = kind === "harness" && required ? installedHarnesses()[0]?.id : undefined;
    return [id, Object.hasOwn(values, id) ? values[id]! : fallback ?? suggested ?? ""];
  }));
}

export function isFilledIn(inputs: Input[], values: Values): boolean {
  const all = inputValues(inputs, values);
  return inputs.every(({ id, required }) => !required || all[id]!.trim());
}

/** One control for each of a workflow's or a test's inputs. */
export function inputsForm({ inputs, values, workspace, onChange, onSubmit }: InputsForm): Content {
  const shown = inputValues(inputs, values);
  function control({ id, kind, label, options }: Input): Content {
    const set = (value: string): unknown => onChange({ ...values, [id]: value });
    const common = { label, value: shown[id]! };
    if (kind === "text") return textArea({ ...common, rows: 2, onInput: set, onSubmit });
    if (kind === "test" && !workspace) return textField({ ...common, onInput: set, onSubmit });
    const choices: Choice<string>[] = kind === "harness"
      ? installedHarnesses().map(({ id, label }) => ({ value: id, label }))
      : kind === "test"
      ? (live("tests.list", { workspace: workspace! }).value ?? [])
        .flatMap(({ id, name, runnable }) => runnable ? { value: id, label: name } : [])
      : options.map((value) => ({ value, label: value }));
    return select({ ...common, options: choices, placeholder: "Choose…", onChange: set });
  }
  return inputs.map((input) => labelled(input.label, control(input), input.required ? undefined : "(optional)"));
}
