import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { nameText } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import { definitionSchema, type HarnessDefinition } from "./definition.ts";

export type { HarnessDefinition };

/** An agent program Yardsort can start. */
export interface Harness {
  id: string;
  label: string;
  command: string;
  /** Where the command was found; null when it is not installed. */
  path: string | null;
  enabled: boolean;
  builtin: boolean;
  /** Whether it takes a model. `models` are only suggestions. */
  takesModel: boolean;
  models: string[];
  /** Empty when it takes no effort. */
  efforts: string[];
  /** The command that installs it, or the page that says how. */
  install: string | null;
}

/** Whole argument lists, with stand-ins such as `<prompt>`. Null for what the harness cannot do. */
export interface HarnessPreview {
  start: string[];
  /** The prompt is pasted into the terminal instead of being an argument. */
  isPasted: boolean;
  resume: string[] | null;
  fork: string[] | null;
  write: string[] | null;
}

export interface HarnessDetails extends Pick<Harness, "builtin" | "path"> {
  definition: HarnessDefinition;
  defaults: HarnessDefinition;
  /** The keys that differ from their defaults. */
  changed: (keyof HarnessDefinition)[];
  preview: HarnessPreview;
}

/** Which agent to start. With no harness, the first one that is installed. */
export const agentChoice = z.object({
  harness: nameText.optional(),
  model: nameText.optional(),
  effort: nameText.optional(),
});
export type AgentChoice = z.output<typeof agentChoice>;

export const harnessesContract = {
  "harnesses.list": {
    kind: "query",
    summary: "List the known agents and whether each is installed",
    access: "anyone",
    input: z.object({}),
    output: plain<Harness[]>(),
    topics: ["settings", "environment"],
  },
  "harnesses.show": {
    kind: "query",
    summary: "Give a harness's definition and the argument lists it leads to",
    access: "anyone",
    input: z.object({ id: nameText }),
    output: plain<HarnessDetails>(),
    topics: ["settings", "environment"],
  },
  "harnesses.add": {
    kind: "action",
    summary: "Add a custom harness",
    access: "person",
    input: definitionSchema.pick({ id: true, command: true, label: true }).partial({ label: true }),
    output: typed<void>(),
  },
  "harnesses.change": {
    kind: "action",
    summary: "Change some keys of a harness",
    access: "person",
    input: z.object({ id: nameText, changes: definitionSchema.omit({ id: true }).partial() }),
    output: typed<void>(),
  },
  "harnesses.reset": {
    kind: "action",
    summary: "Restore a built-in harness's defaults, or remove a custom one",
    access: "person",
    input: z.object({ id: nameText }),
    output: typed<void>(),
  },
} as const satisfies Contract;
