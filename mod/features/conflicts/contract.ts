import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { pathText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

/** Two workspaces that would not merge cleanly, or a workspace and its base. */
export interface Conflict {
  /** Names. With `withBase`, the second is the base branch. */
  workspaces: [string, string];
  /** The second is null for a base. */
  ids: [string, string | null];
  withBase: boolean;
  projectId: string;
  files: string[];
}

/** Lines that both sides changed, with a few around them. */
export interface ConflictHunk {
  /** Where it starts in the merged file as the first side would have it, from 1. */
  line: number;
  before: string[];
  sides: [string[], string[]];
  after: string[];
}

export interface ConflictDetail {
  hunks: ConflictHunk[];
  /** Whether each side has a file at that path, which explains a conflict that has no hunks. */
  exists: [boolean, boolean];
}

export const conflictsContract = {
  "conflicts.list": {
    kind: "query",
    summary: "Forecast which workspaces conflict with each other or with their base, uncommitted work included",
    access: "anyone",
    input: z.object({ project: reference.optional() }),
    output: plain<Conflict[]>(),
    topics: ["workspaces", "projects"],
  },
  "conflicts.file": {
    kind: "query",
    summary: "Show where a file conflicts between a workspace and another, or its base when `other` is omitted",
    access: "anyone",
    input: z.object({ workspace: reference, other: reference.optional(), path: pathText }),
    output: plain<ConflictDetail>(),
    topics: ["workspaces"],
  },
} as const satisfies Contract;
