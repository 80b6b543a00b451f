import { type Signal, signal } from "@preact/signals-core";
import { nothing } from "lit";
import { connection } from "../daemon/mod.ts";
import { type Content, errorState, loadingState, type MenuItem } from "../kit/mod.ts";

const DEFAULT_ORDER = 50;

/** A place that features add to. Lower `order` comes first. */
export class Slot<Entry> {
  readonly #entries = signal<(Entry & { order?: number })[]>([]);

  /** Returns the function that takes the entries out again. */
  add(...entries: (Entry & { order?: number })[]): () => void {
    this.#entries.value = [...this.#entries.peek(), ...entries].sort((a, b) =>
      (a.order ?? DEFAULT_ORDER) - (b.order ?? DEFAULT_ORDER)
    );
    return () => this.#entries.value = this.#entries.peek().filter((entry) => !entries.includes(entry));
  }

  get all(): readonly (Entry & { order?: number })[] {
    return this.#entries.value;
  }
}

/** Something drawn in a slot. `when` and `render` run again when a signal or a live query they read changes. */
export interface Part<Subject = void> {
  when?: (subject: Subject) => unknown;
  /** Imports the elements `render` uses, the first time it is shown. */
  load?: () => Promise<unknown>;
  render: (subject: Subject) => Content;
}

export interface MenuPart<Subject> {
  items: (subject: Subject) => MenuItem[];
}

const loads = new WeakMap<object, Signal<{ isDone?: boolean; error?: unknown }>>();

export function applies<Subject>(part: Pick<Part<Subject>, "when">, subject: Subject): boolean {
  return !part.when || !!part.when(subject);
}

/** Draws a part that fills an area, with loading and error states. */
export function renderPane<Subject>(part: Part<Subject>, subject: Subject): Content {
  return renderPart(part, subject, loadingState(), (error) => errorState(error, () => location.reload()));
}

/** Draws the small parts that apply. One that fails is left out, so it cannot take the others with it. */
export function renderParts<Subject>(parts: readonly Part<Subject>[], subject: Subject): Content {
  return parts.map((part) => applies(part, subject) ? renderPart(part, subject, nothing, () => nothing) : nothing);
}

/** The items of a menu slot, with a separator wherever the order changes. */
export function menuItems<Subject>(slot: Slot<MenuPart<Subject>>, subject: Subject): MenuItem[] {
  const groups = Map.groupBy(slot.all, ({ order = DEFAULT_ORDER }) => order);
  return [...groups.values()].flatMap((parts) => [...parts.flatMap((part) => part.items(subject)), "separator"]);
}

function renderPart<Subject>(
  part: Part<Subject>,
  subject: Subject,
  waiting: Content,
  failed: (error: unknown) => Content,
): Content {
  try {
    return isLoaded(part) ? part.render(subject) : waiting;
  } catch (error) {
    reportError(error);
    return failed(error);
  }
}

function isLoaded({ load }: Pick<Part, "load">): boolean {
  if (!load) return true;
  if (!loads.has(load)) {
    // The daemon serves the code, and a browser never tries a failed import again.
    if (connection.value === "reconnecting") return false;
    const state = signal({});
    loads.set(load, state);
    load().then(() => state.value = { isDone: true }, (error) => state.value = { error });
  }
  const { isDone, error } = loads.get(load)!.value;
  if (error) throw error;
  return !!isDone;
}
