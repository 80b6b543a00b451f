import { readText } from "../../core/files/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import type { Batch, Entry, Place, ReadOptions, Tokens, Transcript } from "./contract.ts";

/** Another program's record, in whatever shape its version writes. */
// deno-lint-ignore no-explicit-any
export type Json = any;

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Format {
  path(env: Environment, home: string): string;
  /** With an id, only the transcripts that may be that conversation's. */
  list(place: Place, conversationId?: string): Iterable<Transcript>;
  read(transcript: Transcript, options: ReadOptions): AsyncIterable<Batch>;
}

const DETAIL_LENGTH = 200;
const DETAIL_KEYS = ["command", "cmd", "file_path", "filePath", "pattern", "path", "query", "url", "description"];

export function timeOf(value: Json): number {
  return (typeof value === "number" ? value : Date.parse(value)) || 0;
}

export function textOrNull(value: Json): string | null {
  return typeof value === "string" && value ? value : null;
}

export function listOf(value: Json): Json[] {
  return Array.isArray(value) ? value.filter(Boolean) : [];
}

/** A message's words, from a string or a list of blocks. */
export function textOf(content: Json): string {
  if (typeof content === "string") return content;
  return listOf(content).filter(({ text, thought }) => typeof text === "string" && !thought).map(({ text }) => text)
    .join("\n");
}

export function said(type: "user" | "assistant", at: number, content: Json): Entry[] {
  const text = textOf(content).trim();
  return text ? [{ type, at, text }] : [];
}

export function toolCall(at: number, name: Json, input: Json): Entry {
  const detail = [input, ...DETAIL_KEYS.map((key) => input?.[key])].find(textOrNull) ?? "";
  return {
    type: "tool",
    at,
    name: oneLine(String(name ?? "tool"), DETAIL_LENGTH),
    detail: oneLine(detail, DETAIL_LENGTH),
  };
}

export function count(value: Json): number {
  return Number.isFinite(value) && value > 0 ? value : 0;
}

export function tokens(figures: Partial<Record<keyof Tokens, Json>>): Tokens {
  return {
    input: count(figures.input),
    output: count(figures.output),
    cacheRead: count(figures.cacheRead),
    cacheWrite: count(figures.cacheWrite),
    cacheWriteHour: count(figures.cacheWriteHour),
    reasoning: count(figures.reasoning),
  };
}

/** For agents whose `input` counts the cached tokens too. */
export function tokensWithCacheInInput(figures: Parameters<typeof tokens>[0]): Tokens {
  const all = tokens(figures);
  return { ...all, input: count(all.input - all.cacheRead - all.cacheWrite) };
}

export function isWanted({ type }: Entry, interest: ReadOptions["interest"]): boolean {
  if (type === "start" || !interest || interest === "all") return true;
  return (type === "usage" || type === "limits") === (interest === "usage");
}

/** Agents delete and move their files while we look, tear lines, and change what their records hold. */
export function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined for text that is not JSON, such as a torn line. */
export function parseJson(text: string): Json {
  return unlessUnreadable(() => JSON.parse(text));
}

export function readSmallFile(path: string): string | undefined {
  return unlessUnreadable(() => readText(path));
}
