// What an agent is shown of an answer. Each operation that an agent may call declares its output `plain` or `veiled`.
import type { Typed } from "./contract.ts";

export const NOT_SHARED = "[not shared]";

declare const quote: unique symbol;

/** Text that may come from a conversation. An output that holds any cannot be declared `plain`. */
export type Quote = string & { readonly [quote]?: true };

/** What one agent may read. */
export interface Sight {
  readonly sessionId: string;
  /** It is the coordinator. */
  readonly reachesAll: boolean;
  readsSession(sessionId: string): boolean;
  readsTask(workspaceId: string): boolean;
  readsRun(runId: string): boolean;
  /** Every conversation of the project. */
  readsProject(projectId: string): boolean;
  /** A session's text, at any depth of `value`, without the memory that agents may not know. */
  censored<Value>(sessionId: string, value: Value): Value;
  /** The censored text, or null if the agent may not read that session. */
  quoted(sessionId: string, text: string | null): string | null;
}

export type Veil<T> = (value: T, sight: Sight) => T;

export interface Veiled<T> extends Typed<T> {
  veil(value: never, sight: Sight): unknown;
}

/** Whether `Wanted` text is anywhere in `T`. Types can be recursive, so the search stops six levels down. */
type Holds<T, Wanted extends "text" | "quote", Depth extends 0[] = []> = Depth["length"] extends 6 ? never
  : unknown extends T ? (Wanted extends "text" ? true : never)
  : T extends string ? (typeof quote extends keyof T ? true : [string, Wanted] extends [T, "text"] ? true : never)
  : T extends Uint8Array ? never
  : T extends readonly (infer Item)[] ? Holds<Item, Wanted, [...Depth, 0]>
  : T extends object ? { [Key in keyof T]-?: Holds<T[Key], Wanted, [...Depth, 0]> }[keyof T]
  : never;

type TextKeys<T> = Exclude<
  { [Key in keyof T]-?: [Holds<T[Key], "text">] extends [never] ? never : Key }[keyof T],
  "id" | `${string}Id`
>;

/** An output that holds nothing of a conversation, or whose handler gives only what its caller may read. */
export function plain<T>(..._mustBeVeiled: [Holds<T, "quote">] extends [never] ? [] : [never]): Veiled<T> {
  return { veil: (value) => value };
}

export function veiled<T>(veil: Veil<T>): Veiled<T> {
  return { veil };
}

/** Every field that holds text, other than an id, must be named in `Open` or given by `shown`. So must a new one. */
export function veilOf<T extends object, Open extends keyof T = never>(
  shown: (value: T, sight: Sight) => Pick<T, Exclude<TextKeys<T>, Open>> & Partial<T>,
): Veil<T> {
  return (value, sight) => ({ ...value, ...shown(value, sight) });
}

export function each<T>(veil: Veil<T>): Veil<T[]> {
  return (values, sight) => values.map((value) => veil(value, sight));
}
