// Lists that span projects. Shared by the window and `ys`, so it loads nothing.
import type { Cached } from "./contract.ts";

/** How much of one project's list is loaded. */
export interface ListStatus extends Omit<Cached<never>, "value"> {
  projectId: string;
  project: string;
  /** More are open than were loaded when `openTotal` is the larger. */
  openLoaded: number;
  openTotal: number;
  /** Some that are no longer open are missing too. */
  hasOlder: boolean;
}

/** Whether some in that state, or with "all" in any, exist beyond those loaded. */
export function isCutShort({ openLoaded, openTotal, hasOlder }: ListStatus, state: string): boolean {
  return (state !== "open" && hasOlder) || ((state === "open" || state === "all") && openLoaded < openTotal);
}

/** `noun` is plural, as in "pull requests". */
export function describeCut({ project, openLoaded, openTotal }: ListStatus, state: string, noun: string): string {
  return state === "open"
    ? `${project}: the ${openLoaded} most recently updated of ${openTotal} open ${noun} are listed.`
    : `${project}: only the most recently updated ${noun} are listed.`;
}

/** A test that a row's text holds every word that was typed, in any case. With no words, no text is made. */
export function wordSearch<Row>(typed: string | undefined, textOf: (row: Row) => string): (row: Row) => boolean {
  const words = typed?.toLowerCase().match(/\S+/g);
  return (row) => {
    if (!words) return true;
    const text = textOf(row).toLowerCase();
    return words.every((word) => text.includes(word));
  };
}
