import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { each, plain, veiled, veilOf } from "../../core/rpc/veil.ts";
import { type Session, sessionVeil } from "../sessions/contract.ts";
import type { Turn } from "../transcripts/contract.ts";

/** An agent's session, with what can be done to it. */
export interface Conversation extends Session {
  /** Why it cannot be resumed; null when it can. */
  resumeObstacle: string | null;
  forkObstacle: string | null;
}

export interface TranscriptPage {
  /** Oldest first. */
  turns: Turn[];
  /** How many turns the conversation has. */
  total: number;
  /** Why there is no transcript to read. */
  unavailable: string | null;
}

export interface Resumed {
  resumed: Session[];
  failed: { id: string; reason: string }[];
}

const conversationVeil = veilOf<Conversation, "resumeObstacle" | "forkObstacle">(sessionVeil);

export const conversationsContract = {
  "conversations.list": {
    kind: "query",
    summary: "List a workspace's conversations: pinned, then live, then the most recently ended",
    access: "anyone",
    input: z.object({ workspace: reference }),
    output: veiled(each(conversationVeil)),
    topics: ["sessions", "status", "settings"],
  },
  "conversations.turns": {
    kind: "query",
    summary: "Read the turns of a session's conversation that come before a turn's number, by default the latest",
    access: "shared-session",
    input: z.object({
      session: reference,
      before: z.int().min(1).optional(),
      limit: z.int().min(1).max(100).default(20),
    }),
    output: plain<TranscriptPage>(),
    topics: ["sessions", "status"],
  },
  "conversations.resumeAll": {
    kind: "action",
    summary: "Resume every interrupted agent whose tab is still open",
    access: "person",
    input: z.object({ workspace: reference.optional() }),
    output: typed<Resumed>(),
  },
} as const satisfies Contract;
