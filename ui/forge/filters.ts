import { signal } from "@preact/signals-core";
import { Search } from "lucide";
import type { ListStatus } from "../../mod/features/forge/list_contract.ts";
import { type Preference, preference } from "../daemon/mod.ts";
import { checkbox, type Content, select, textField } from "../kit/mod.ts";
import { projectById } from "../shell/mod.ts";

export interface CommonFilters {
  state: string;
  project?: string;
  text?: string;
}

type Entry = [value: string, label: string];

const DEFAULTS = { state: "open" };

/** A list's filters, all remembered but the search text, and the controls that set them. */
export class ListFilters<Filters extends CommonFilters> {
  readonly #remembered: Preference<Filters>;
  readonly #text = signal("");
  readonly #states: Entry[];

  constructor(key: string, states: Record<Filters["state"], string>) {
    this.#remembered = preference(key, DEFAULTS as Filters);
    this.#states = Object.entries(states);
  }

  get current(): Filters {
    const { value } = this.#remembered;
    return { ...value, project: projectById(value.project)?.id, text: this.#text.value };
  }

  get isFiltered(): boolean {
    const { state, ...rest } = this.current;
    return state !== DEFAULTS.state || Object.values(rest).some(Boolean);
  }

  clear(): void {
    this.#remembered.value = DEFAULTS as Filters;
    this.#text.value = "";
  }

  /** The search box, the state and the project. */
  common(searchLabel: string, projects: ListStatus[]): Content {
    const onInput = (text: string): unknown => this.#text.value = text;
    const named = projects.map(({ projectId, project }): Entry => [projectId, project]);
    return [
      textField({ label: searchLabel, placeholder: "Search", icon: Search, value: this.#text.value, onInput }),
      this.choice("state", "State", this.#states),
      projects.length > 1 ? this.choice("project", "Project", [["", "Every project"], ...named]) : "",
    ];
  }

  /** With `isOpenEnded`, what is typed may be chosen too. */
  choice(key: keyof Filters, label: string, entries: Entry[], { isOpenEnded = false } = {}): Content {
    const value = this.current[key] as string | undefined;
    return select({
      label,
      ghost: true,
      value: value ?? "",
      text: value ? undefined : label,
      options: entries.map(([value, label]) => ({ value, label })),
      custom: isOpenEnded ? (typed) => typed : undefined,
      onChange: (chosen) => this.#change(key, chosen || undefined),
    });
  }

  person(key: keyof Filters, label: string, logins: string[]): Content {
    const known = [...new Set(logins)].sort().map((login): Entry => [login, login]);
    return this.choice(key, label, [["", "Anyone"], ["@me", "You"], ...known], { isOpenEnded: true });
  }

  flag(key: keyof Filters, label: string): Content {
    return checkbox({ label, checked: !!this.current[key], onChange: (isOn) => this.#change(key, isOn) });
  }

  #change(key: keyof Filters, value: unknown): void {
    this.#remembered.value = { ...this.#remembered.value, [key]: value };
  }
}
