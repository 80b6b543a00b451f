import { type Signal, signal } from "@preact/signals-core";
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { ChevronDown } from "lucide";
import { type Icon, icon } from "./icon.ts";
import { type Anchor, openOverlay } from "./overlay.ts";
import { type Choice, fuzzyFilter } from "./picker.ts";
import { attempt } from "./toast.ts";
import type { Content } from "./view.ts";

export interface PickOptions<Value> {
  label: string;
  options: Choice<Value>[];
  value?: Value;
  /** Lets the person use what they typed, by turning it into a value. */
  custom?: (text: string) => Value;
  anchor?: Anchor;
}

/** Asks for one of a list, under `anchor` or in the middle of the window. The list follows the signals `read` reads. */
export function pick<Value>(read: () => PickOptions<Value>): Promise<Value | undefined> {
  const { label, value, custom, anchor } = read();
  function search(query: string): Choice<Value>[] {
    const { options } = read();
    const text = query.trim();
    const isNew = custom && text && !options.some((option) => option.label === text);
    return [...fuzzyFilter(options, text), ...isNew ? [{ value: custom(text), label: `Use “${text}”` }] : []];
  }
  const placeholder = !anchor ? label : custom ? "Search, or type a name" : "Search";
  return openOverlay<Value>({
    label,
    anchor,
    width: anchor ? 300 : 560,
    render: (close) =>
      html`
        <ys-picker label=${label} placeholder=${placeholder} ?large=${!anchor} .search=${search} .selected=${value}
          .onPick=${close}></ys-picker>
      `,
  });
}

export interface SelectOptions<Value> extends Omit<PickOptions<Value>, "anchor"> {
  icon?: Icon;
  /** Shown in place of the chosen option's label. */
  text?: string;
  placeholder?: string;
  ghost?: boolean;
  disabled?: boolean;
  onChange: (value: Value) => unknown;
}

/** What each select was last drawn with, by its button, since its choices may arrive after it is opened. */
const drawn = new WeakMap<Element, Signal<unknown>>();

/** A button that opens a searchable list. Values are compared with `===`. */
export function select<Value>(options: SelectOptions<Value>): Content {
  const chosen = options.options.find(({ value }) => value === options.value);
  const text = options.text ?? chosen?.label ?? (options.custom && options.value) ?? options.placeholder ??
    options.label;
  function remember(button?: Element): void {
    if (!button) return;
    if (drawn.has(button)) drawn.get(button)!.value = options;
    else drawn.set(button, signal(options));
  }
  async function open(anchor: Event): Promise<void> {
    anchor.preventDefault();
    const latest = drawn.get(anchor.currentTarget as Element) as Signal<SelectOptions<Value>>;
    // Lit may give the button to another select meanwhile.
    const now = (): SelectOptions<Value> => latest.value.label === options.label ? latest.value : options;
    const value = await pick(() => ({ ...now(), anchor }));
    if (value !== undefined) attempt(() => now().onChange(value));
  }
  return html`
    <button class="button select ${options.ghost ? "ghost" : ""}" type="button" role="combobox" aria-haspopup="dialog"
      aria-expanded="false" aria-label=${options.label} ?disabled=${options.disabled} @click=${open} ${ref(remember)}
      @keydown=${(event: KeyboardEvent) => event.key === "ArrowDown" && open(event)}>
      ${icon(options.icon ?? chosen?.icon, 14)}<span class="truncate">${text}</span>${icon(ChevronDown, 12)}
    </button>
  `;
}
