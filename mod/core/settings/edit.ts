// Changes values in TOML text by splicing it, so that every other byte, and every comment, stays.
import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

/** Tried only from the start of a run, or a long one would cost its square. */
const LAST_NEWLINES = /(?<![\r\n])(\r?\n)[\r\n]*$/;

export type KeyPath = (string | number)[];
type Table = Record<string | number, unknown>;

const isTable = (value: unknown): value is Table => value?.constructor === Object;
const startsWith = (path: KeyPath, prefix: KeyPath): boolean => prefix.every((step, index) => step === path[index]);

export function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce((value, step) => Object.hasOwn(value ?? {}, step) ? (value as Table)[step] : undefined, root);
}

/** Sets the value at `path`; undefined removes it. The index after the last of an array of tables adds a table. */
export function editToml(text: string, path: KeyPath, value: unknown): string {
  const source = new Source(text);
  const current = valueAt(getStaticTOMLValue(source.program), path);
  if (isDeepStrictEqual(current, value)) return text;
  if (isTable(current) && isTable(value)) {
    const keys = Object.keys({ ...value, ...current });
    return keys.reduce((text, key) => editToml(text, [...path, key], valueAt(value, [key])), text);
  }
  const holder = source.pairs.find((pair) => startsWith(path, pair.path));
  if (holder && (value !== undefined || holder.path.length < path.length)) {
    const whole = withValue(getStaticTOMLValue(holder.node.value), path.slice(holder.path.length), value);
    return source.replace(holder.node, whole);
  }
  if (current === undefined) return source.insert(path, value);
  const rest = source.remove(path);
  return value === undefined ? new Source(rest).withoutEmptyTable(path.slice(0, -1)) : editToml(rest, path, value);
}

class Source {
  readonly program: AST.TOMLProgram;
  readonly pairs: { path: KeyPath; node: AST.TOMLKeyValue }[];
  readonly #tables: AST.TOMLTable[];
  readonly #text: string;
  readonly #newline: string;

  constructor(text: string) {
    this.#text = text;
    this.#newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.program = parseTOML(text);
    const { body } = this.program.body[0];
    this.#tables = body.filter((node) => node.type === "TOMLTable");
    this.pairs = body.flatMap((top) => {
      const [parent, nodes] = top.type === "TOMLTable" ? [top.resolvedKey, top.body] : [[], [top]];
      return nodes.map((node) => ({ path: [...parent, ...getStaticTOMLValue(node.key)], node }));
    });
  }

  /** Comments inside the old value move above it. */
  replace({ range, value: old }: AST.TOMLKeyValue, value: unknown): string {
    const text = this.#text;
    return text.slice(0, range[0]) + this.#commentsIn(...old.range) + text.slice(range[0], old.range[0]) +
      literal(value) + text.slice(old.range[1]);
  }

  remove(path: KeyPath): string {
    const ranges = [
      ...this.pairs.filter((pair) => startsWith(pair.path, path)).map(({ node }) => node.range),
      ...this.#tables.filter((table) => startsWith(table.resolvedKey, path)).map((table) => this.#header(table)),
    ];
    return ranges.sort((a, b) => b[0] - a[0]).reduce((text, [start, end]) => {
      const before = text.slice(0, start).replace(/(?<![ \t])[ \t]+$/, "");
      return before + this.#commentsIn(start, end) + text.slice(end).replace(/^[ \t]*(\r?\n)?/, "");
    }, this.#text).replace(LAST_NEWLINES, "$1");
  }

  /** A header with comments under it stays, since they may be keys that are switched off. */
  withoutEmptyTable(path: KeyPath): string {
    const index = this.#tables.findIndex(({ resolvedKey }) => isDeepStrictEqual(resolvedKey, path));
    const table = this.#tables[index];
    if (table?.kind !== "standard") return this.#text;
    const after = this.#text.slice(this.#header(table)[1]);
    if (!/^\s*(\[|$)/.test(after)) return this.#text;
    return (this.#text.slice(0, table.range[0]) + after.trimStart()).replace(LAST_NEWLINES, "$1");
  }

  insert(path: KeyPath, value: unknown): string {
    if (typeof path.at(-1) === "number") return this.#append(`[[${dotted(path)}]]`, value as Table);
    const table = this.#tables.filter(({ resolvedKey }) => startsWith(path, resolvedKey))
      .sort((a, b) => b.resolvedKey.length - a.resolvedKey.length)[0];
    const line = `${dotted(path.slice(table?.resolvedKey.length))} = ${literal(value)}`;
    if (table) return this.#addLine(table.range[1], line);
    const sibling = this.pairs.findLast((pair) => pair.path[0] === path[0] && pair.node.parent.type !== "TOMLTable");
    if (sibling) return this.#addLine(sibling.node.range[1], line);
    if (path.length === 1) return line + this.#newline + this.#text;
    return this.#append(`[${dotted(path.slice(0, -1))}]`, { [path.at(-1)!]: value });
  }

  #append(header: string, table: Table): string {
    const lines = Object.entries(table).map(([key, value]) => `${dotted([key])} = ${literal(value)}`);
    const above = this.#text.trim() ? [this.#text.replace(LAST_NEWLINES, ""), ""] : [];
    return [...above, header, ...lines, ""].join(this.#newline);
  }

  #addLine(after: number, line: string): string {
    const end = after + this.#text.slice(after).search(/\r?\n|$/);
    return this.#text.slice(0, end) + this.#newline + line + this.#text.slice(end);
  }

  #header({ range, key, kind }: AST.TOMLTable): [number, number] {
    return [range[0], this.#text.indexOf("]", key.range[1]) + (kind === "array" ? 2 : 1)];
  }

  #commentsIn(start: number, end: number): string {
    return this.program.comments.filter(({ range }) => range[0] >= start && range[0] < end)
      .map(({ value }) => `#${value}${this.#newline}`).join("");
  }
}

function withValue(root: unknown, [step, ...rest]: KeyPath, value: unknown): unknown {
  if (step === undefined) return value;
  const changed = withValue(valueAt(root, [step]), rest, value);
  if (Array.isArray(root)) return root.toSpliced(step as number, 1, ...changed === undefined ? [] : [changed]);
  return { ...root as Table, [step]: changed };
}

function dotted(path: KeyPath): string {
  return path.filter((step) => typeof step === "string").map((key) => /^[\w-]+$/.test(key) ? key : literal(key))
    .join(".");
}

function literal(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.toWellFormed()).replaceAll("\x7f", "\\u007f");
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value instanceof Date) return value.toISOString();
  if (!isTable(value)) return String(value);
  const pairs = Object.entries(value).filter(([, item]) => item !== undefined);
  return pairs.length ? `{ ${pairs.map(([key, item]) => `${dotted([key])} = ${literal(item)}`).join(", ")} }` : "{}";
}
