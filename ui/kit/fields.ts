import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Check, Minus } from "lucide";
import { type Icon, icon } from "./icon.ts";
import { isComposing, moveFocus } from "./keys.ts";
import { attempt } from "./toast.ts";
import type { Content } from "./view.ts";

export interface FieldOptions {
  /** The accessible name. `formRow` draws a visible one. */
  label: string;
  value: string;
  placeholder?: string;
  mono?: boolean;
  invalid?: boolean;
  disabled?: boolean;
  /** Takes the focus when its dialog opens. */
  autofocus?: boolean;
  /** On every keystroke. */
  onInput?: (value: string) => unknown;
  /** When an edit is finished. */
  onChange?: (value: string) => unknown;
  /** On Enter; in a text area, on Ctrl+Enter or Cmd+Enter. */
  onSubmit?: (value: string) => unknown;
}

export function textField(options: FieldOptions & { icon?: Icon; type?: "text" | "password" | "number" }): Content {
  return html`
    <label class="field ${options.mono ? "mono" : ""}">
      ${icon(options.icon, 14)}
      <input type=${options.type ?? "text"} aria-label=${options.label} aria-invalid=${!!options.invalid}
        placeholder=${options.placeholder ?? nothing} autocomplete="off" autocapitalize="off" spellcheck="false"
        .value=${options.value} ?disabled=${options.disabled} ?data-autofocus=${options.autofocus}
        @input=${withValue(options.onInput)} @change=${withValue(options.onChange)} @keydown=${submitter(
          options,
          false,
        )}>
    </label>
  `;
}

export function textArea(options: FieldOptions & { rows?: number }): Content {
  return html`
    <label class="field ${options.mono ? "mono" : ""}">
      <textarea rows=${options.rows ?? 4} aria-label=${options.label} aria-invalid=${!!options.invalid}
        placeholder=${options.placeholder ?? nothing} spellcheck=${!options.mono} .value=${options.value}
        ?disabled=${options.disabled} ?data-autofocus=${options.autofocus} @input=${withValue(options.onInput)}
        @change=${withValue(options.onChange)} @keydown=${submitter(options, true)}></textarea>
    </label>
  `;
}

export interface ToggleOptions {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => unknown;
}

/** A switch, for a setting that applies at once. Its label is not drawn. */
export function toggle({ label, checked, disabled, onChange }: ToggleOptions): Content {
  return html`
    <button class="switch" type="button" role="switch" aria-label=${label} aria-checked=${checked} ?disabled=${disabled}
      @click=${() => attempt(() => onChange(!checked))}></button>
  `;
}

export function checkbox(options: ToggleOptions & { mixed?: boolean; hideLabel?: boolean }): Content {
  const change = (event: Event): unknown => attempt(() => options.onChange((event.target as HTMLInputElement).checked));
  return html`
    <label class="check">
      <input type="checkbox" aria-label=${options.label} .checked=${live(options.checked)}
        .indeterminate=${live(!!options.mixed)} ?disabled=${options.disabled} @change=${change}>
      ${icon(options.mixed ? Minus : Check, 12)}${options.hideLabel ? nothing : options.label}
    </label>
  `;
}

export interface SegmentedOptions<Value> {
  label: string;
  value: Value;
  options: { value: Value; label: string; icon?: Icon }[];
  onChange: (value: Value) => unknown;
}

export function segmented<Value>({ label, value, options, onChange }: SegmentedOptions<Value>): Content {
  const tabStop = options.find((option) => option.value === value) ?? options[0];
  const segment = (option: typeof options[number]): Content =>
    html`
      <button type="button" role="radio" aria-checked=${option.value === value} tabindex=${option === tabStop ? 0 : -1}
        @click=${() => attempt(() => onChange(option.value))}>${icon(option.icon, 14)}${option.label}</button>
    `;
  return html`
    <div class="segmented" role="radiogroup" aria-label=${label}
      @keydown=${(event: KeyboardEvent) => moveFocus(event, "button", "x")?.click()}>${options.map(segment)}</div>
  `;
}

function withValue(listener?: (value: string) => unknown): (event: Event) => void {
  return (event) => void attempt(() => listener?.((event.target as HTMLInputElement).value));
}

function submitter({ onSubmit }: FieldOptions, needsModifier: boolean): (event: KeyboardEvent) => void {
  return (event) => {
    if (!onSubmit || event.key !== "Enter" || isComposing(event)) return;
    if (needsModifier && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    withValue(onSubmit)(event);
  };
}
