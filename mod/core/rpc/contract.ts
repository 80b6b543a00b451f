import type { z } from "zod";
import type { Veiled } from "./veil.ts";

/**
 * Who may call an operation.
 * - `anyone`: agents too. For reading, proposing and starting children.
 * - `own-workspace`, `own-session`: a person always; an agent when the input's `workspace` (or `session`) is its own or
 *   one it started.
 * - `shared-session`: as `own-session`, and an agent too for other sessions of its project while that shares context.
 * - `person`: the window, or `ys` outside every agent's terminal.
 * - `window`: approvals.
 */
export type Access = "anyone" | "own-workspace" | "own-session" | "shared-session" | "person" | "window";

/** A query reads and can be watched; an action changes something; a stream carries messages both ways until it ends. */
export type OperationKind = "query" | "action" | "stream";

/** Carries a type through a declaration. Output is made by the daemon itself, so it needs no schema. */
export interface Typed<T> {
  readonly type?: T;
}

export function typed<T>(): Typed<T> {
  return {};
}

/** The one declaration of an operation, shared by the daemon and every client. */
export interface Operation {
  kind: OperationKind;
  summary: string;
  access: Access;
  input: z.ZodType;
  /** The result, or for a stream each item. */
  output: Typed<unknown> | Veiled<unknown>;
  /** Queries: the tables or other topics whose change makes a watcher read again. */
  topics?: readonly string[];
  /** Streams: what the client may send while it is open. */
  send?: z.ZodType;
}

/** What an agent may call must say what an agent is shown of its output. */
export type Contract = Record<string, Operation & ({ access: "person" | "window" } | { output: Veiled<unknown> })>;

/** What a client needs to know of an operation: types only, so schemas stay out of its bundle. */
export interface Signature {
  kind: OperationKind;
  input: unknown;
  output: unknown;
  send?: unknown;
}

export type Signatures<C extends Contract> = {
  [Name in keyof C]: {
    kind: C[Name]["kind"];
    input: z.input<C[Name]["input"]>;
    output: C[Name]["output"] extends Typed<infer Output> ? Output : never;
    send: C[Name]["send"] extends z.ZodType ? z.input<C[Name]["send"]> : never;
  };
};

export type Protocol<P> = { [Name in keyof P]: Signature };

export type NamesOf<P extends Protocol<P>, Kind extends OperationKind> =
  & string
  & { [Name in keyof P]: P[Name]["kind"] extends Kind ? Name : never }[keyof P];
