import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";
import type { Workspace } from "../workspaces/contract.ts";

export interface FoundMessage {
  id: number;
  /** The number of its turn, from 1. */
  turn: number;
  role: "user" | "assistant";
  at: number;
  text: string;
}

export interface Hit extends Omit<FoundMessage, "text"> {
  sessionId: string;
  harness: string;
  workspaceId: string;
  /** The workspace's name. */
  workspace: string;
  workspaceState: Workspace["state"];
  project: string;
  /** One line from around the match. */
  snippet: string;
}

export interface Found {
  /** Best first. */
  hits: Hit[];
  /** No message has every word, so these have only some. */
  isPartial: boolean;
}

export const searchContract = {
  "search.query": {
    kind: "query",
    summary: "Search what was said in conversations, compacted parts included; quotes keep a phrase together",
    access: "anyone",
    input: z.object({
      query: z.string().max(2000, "must be at most 2000 characters"),
      project: reference.optional(),
      workspace: reference.optional(),
      session: reference.optional(),
      limit: z.int().min(1, "must be at least 1").max(100, "must be at most 100").default(20),
    }),
    output: plain<Found>(),
  },
  "search.around": {
    kind: "query",
    summary: "Read the turn of a search hit, with this many turns before and after it",
    access: "anyone",
    input: z.object({ hit: z.int().min(0), turns: z.int().min(0).max(10, "must be at most 10").default(1) }),
    output: plain<FoundMessage[]>(),
  },
  "search.rebuild": {
    kind: "action",
    summary: "Throw the search index away and make it again from the agents' transcripts",
    access: "person",
    input: z.object({}),
    output: typed<{ messages: number }>(),
  },
} as const satisfies Contract;
