import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { promptText, reference } from "../../core/rpc/schemas.ts";
import { each, NOT_SHARED, type Quote, veiled, veilOf } from "../../core/rpc/veil.ts";

/** A follow-up waits for the turn to end; steering goes in mid-turn. */
export type MessageMode = "follow-up" | "steer";

/** `sent` was entered, but no turn was seen to begin; `delivered` began one. */
export type MessageState = "queued" | "sent" | "delivered" | "failed" | "cancelled";

export interface Message {
  id: string;
  sessionId: string;
  /** The workspace's name. */
  workspace: string;
  text: Quote;
  mode: MessageMode;
  /** `person`, `agent`, or the feature that sent it. */
  from: string;
  fromSessionId: string | null;
  state: MessageState;
  /** Why it waits, or why it failed. */
  reason: string | null;
  /** The turn it began or joined. */
  turn: number | null;
  /** The agent has come to rest since it went in. */
  answered: boolean;
  createdAt: number;
  sentAt: number | null;
}

const text = promptText.refine((text) => /[^\s\p{Cc}]/u.test(text), "must not be empty");
const mode = z.enum(["follow-up", "steer"]);
const oneMessage = z.object({ message: reference });
const topics = ["messages", "status", "sessions"];

const messageVeil = veilOf<Message, "workspace" | "from" | "reason">(({ sessionId, fromSessionId, text }, sight) => ({
  text: fromSessionId === sight.sessionId ? text : sight.quoted(sessionId, text) ?? NOT_SHARED,
}));

export const messagesContract = {
  "messages.send": {
    kind: "action",
    summary: "Queue a message for an agent; an agent may message itself, its parent and the sessions it started",
    access: "anyone",
    input: z.object({ session: reference, text, mode: mode.default("follow-up"), key: reference.optional() }),
    output: veiled(messageVeil),
  },
  "messages.list": {
    kind: "query",
    summary: "List messages, oldest first: those that wait, failed or are unconfirmed, or all",
    access: "anyone",
    input: z.object({ session: reference.optional(), all: z.boolean().default(false) }),
    output: veiled(each(messageVeil)),
    topics,
  },
  "messages.get": {
    kind: "query",
    summary: "Read a message and its receipt",
    access: "anyone",
    input: oneMessage,
    output: veiled(messageVeil),
    topics,
  },
  "messages.edit": {
    kind: "action",
    summary: "Change a waiting message, or queue a failed or cancelled one again; an agent only its own",
    access: "anyone",
    input: oneMessage.extend({ text: text.optional(), mode: mode.optional() }),
    output: veiled(messageVeil),
  },
  "messages.cancel": {
    kind: "action",
    summary: "Cancel a waiting message, or dismiss a failed one; an agent only its own",
    access: "anyone",
    input: oneMessage,
    output: veiled(messageVeil),
  },
} as const satisfies Contract;
