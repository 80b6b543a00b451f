import { stripVTControlCharacters } from "node:util";
import { printable } from "./mod.ts";

/** What a program printed, without colours, and with only the last drawing of a line that it redrew. */
export function plainOutput(text: string): string {
  const lines = stripVTControlCharacters(text).split("\n");
  return printable(lines.map((line) => line.split("\r").findLast(Boolean) ?? "").join("\n"));
}
