import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

/** One message from the person, and the agent's last reply to it. */
export interface DigestTurn {
  n: number;
  at: number;
  user: string;
  reply: string | null;
  /** Some of its text did not fit. */
  shortened: boolean;
  /** Everything the agent said in it; only when one turn was asked for. */
  said?: string[];
}

export interface ConversationDigest {
  /** The session's id. */
  id: string;
  harness: string;
  model: string | null;
  startedAt: number;
  lastTurnAt: number | null;
  running: boolean;
  forkedFrom: string | null;
  turnCount: number;
  turns: DigestTurn[];
  /** How many of its turns are left out. */
  omitted: number;
  /** Why its transcript cannot be read. */
  unreadable: string | null;
}

export interface Digest {
  conversations: ConversationDigest[];
}

export interface Sharing {
  /** `ask` is off, until the person answers. */
  share: "ask" | "on" | "off";
  /** How many conversations in the workspace a new agent could read. */
  conversations: number;
}

export const contextContract = {
  "context.read": {
    kind: "query",
    summary: "Read what was asked and answered in a workspace's other conversations, within a budget of characters",
    access: "anyone",
    input: z.object({
      workspace: reference,
      conversation: reference.optional(),
      turn: z.int().min(1, "must be at least 1").optional(),
      since: z.number().optional(),
      budget: z.int().min(100, "must be at least 100").max(1_000_000, "must be at most 1000000").default(32_000),
    }),
    output: plain<Digest>(),
  },
  "context.sharing": {
    kind: "query",
    summary: "Say whether a workspace's agents may read each other's conversations",
    access: "anyone",
    input: z.object({ workspace: reference }),
    output: plain<Sharing>(),
    topics: ["project_settings", "sessions"],
  },
} as const satisfies Contract;
