import { eastAsianWidth } from "get-east-asian-width";
import { printable } from "../text/mod.ts";

type Cell = string | number | null | undefined;

/** Rows under their headings, in aligned columns. */
export function table<Row>(rows: Row[], columns: Record<string, (row: Row) => Cell>): string {
  const readers = Object.values(columns);
  return aligned([Object.keys(columns), ...rows.map((row) => readers.map((read) => read(row)))]);
}

/** A first line, then indented names and values. Those without a value are left out. */
export function fields(heading: string, values: Record<string, Cell>): string {
  const present = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
  return [heading, aligned(present.map(([name, value]) => [`  ${name}`, value]))].filter(Boolean).join("\n");
}

/** Local time as "2026-01-31 09:05:00". `Intl` would add half to the time a command takes. */
export function localTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

function aligned(rows: Cell[][]): string {
  const texts = rows.map((row) => row.map((cell) => printable(String(cell ?? "-")).replace(/[\n\t]/g, " ")));
  const widths: number[] = [];
  for (const row of texts) row.forEach((text, column) => widths[column] = Math.max(widths[column] ?? 0, widthOf(text)));
  return texts
    .map((row) => row.map((text, column) => text + " ".repeat(widths[column]! - widthOf(text))).join("  ").trimEnd())
    .join("\n");
}

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.normalize()) width += eastAsianWidth(character.codePointAt(0)!);
  return width;
}
