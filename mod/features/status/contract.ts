import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { each, NOT_SHARED, type Quote, veiled, veilOf } from "../../core/rpc/veil.ts";

/** Where an inbox entry leads: a session, a workspace, or one of the window's views. */
export interface Target {
  session?: string;
  workspace?: string;
  view?: string;
  params?: Record<string, string>;
}

export type Tone = "needs-you" | "problem" | "done" | "info";

export interface InboxEntry {
  id: string;
  tone: Tone;
  title: string;
  body: Quote;
  target: Target;
  /** The name of the workspace it is about. */
  workspace: string | null;
  createdAt: number;
  readAt: number | null;
}

const oneSession = z.object({ session: reference });

const entryVeil = veilOf<InboxEntry, "target" | "workspace">(
  ({ target: { session, view, params }, title, body }, sight) => {
    if (session) return { title, body: sight.quoted(session, body) ?? NOT_SHARED };
    // News of a run or an automation may quote any of its agents, even in a title.
    return (view || params) && !sight.reachesAll ? { title: NOT_SHARED, body: NOT_SHARED } : { title, body };
  },
);

export const statusContract = {
  "status.answer": {
    kind: "action",
    summary: "Approve or reject an agent's permission prompt, if that same prompt is still open",
    access: "person",
    input: oneSession.extend({ promptId: z.string(), decision: z.enum(["approve", "reject"]) }),
    output: typed<void>(),
  },
  "status.markDone": {
    kind: "action",
    summary: "Mark an agent's session done until its next turn, or take that back",
    access: "person",
    input: oneSession.extend({ done: z.boolean().default(true) }),
    output: typed<void>(),
  },
  "status.markRead": {
    kind: "action",
    summary: "Mark everything about a session as read",
    access: "person",
    input: oneSession,
    output: typed<void>(),
  },
  "status.look": {
    kind: "stream",
    summary: "Say that the person is looking at a session; while this is open, its news is read and not announced",
    access: "person",
    input: oneSession,
    output: typed<never>(),
  },
  "inbox.list": {
    kind: "query",
    summary: "List what happened while the person looked elsewhere, newest first",
    access: "anyone",
    input: z.object({ unreadOnly: z.boolean().default(false) }),
    output: veiled(each(entryVeil)),
    topics: ["inbox", "workspaces"],
  },
  "inbox.markRead": {
    kind: "action",
    summary: "Mark inbox entries as read, or all of them",
    access: "person",
    input: z.object({ ids: z.string().array().optional() }),
    output: typed<{ marked: number }>(),
  },
} as const satisfies Contract;
