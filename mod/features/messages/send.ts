import type { App, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import { descendsFrom, findAgent, type SessionRow, sessionRow, sessionRows } from "../sessions/mod.ts";
import { hasEnded } from "../status/mod.ts";
import { getWorkspace } from "../workspaces/mod.ts";
import { countPending, findMessage, getMessage, isUnderWay, type MessageRow, messageWithKey } from "./_store.ts";
import type { Message, MessageMode } from "./contract.ts";
import { deliverSoon } from "./deliver.ts";

export const MAX_PENDING = 200;

export interface NewMessage {
  /** A session, or a workspace for its agent. */
  session: string;
  text: string;
  /** `follow-up` by default. */
  mode?: MessageMode;
  /** Sending again with the same key returns the first message. Start it with your feature's name. */
  key?: string;
  /** Who is calling, which limits an agent to its own family, or the name of the feature that sends it. */
  from: Caller | string;
}

/** The agent to talk to in a workspace: the newest that runs, else the last that ran, which a message resumes. */
export function workspaceAgent(app: App, workspace: string): SessionRow | undefined {
  const agents = sessionRows(app, "all", getWorkspace(app, workspace).id).filter(({ kind }) => kind === "agent");
  return agents.findLast((session) => !hasEnded(session)) ?? agents.at(-1);
}

/** Queues a message and returns at once. It is synchronous, so it can be part of the caller's transaction. */
export function sendMessage(
  app: App,
  { session: reference, text, mode = "follow-up", key, from }: NewMessage,
): Message {
  const earlier = key === undefined ? undefined : messageWithKey(app, key);
  if (earlier) return earlier;
  const session = recipient(app, reference);
  const agent = typeof from !== "string" && from.kind === "agent" ? from : undefined;
  if (agent && !descendsFrom(app, session.id, agent) && sessionRow(app, agent.sessionId)?.parentId !== session.id) {
    throw new Failure("An agent may message only itself, its parent and the sessions it started; ask the person.", {
      code: "forbidden",
    });
  }
  if (countPending(app, session.id) >= MAX_PENDING) {
    throw new Failure(`Cannot queue the message: ${MAX_PENDING} already wait for this agent; cancel some first.`);
  }
  const id = crypto.randomUUID();
  app.db.insert("messages", {
    id,
    sessionId: session.id,
    key,
    mode,
    sender: typeof from === "string" ? from : agent ? "agent" : "person",
    senderSessionId: agent?.sessionId,
    state: "queued",
    createdAt: Date.now(),
    text,
  });
  deliverSoon(app, session.id);
  return getMessage(app, id);
}

function recipient(app: App, reference: string): SessionRow {
  const session = findAgent(app, reference);
  if (session.kind === "agent") return session;
  throw new Failure(`Cannot send to ${shortId(session.id)}: it is a ${session.kind}, and only agents take messages.`);
}

export function editMessage(
  app: App,
  { message, text, mode }: { message: string; text?: string; mode?: MessageMode },
  { caller }: { caller?: Caller } = {},
): Message {
  const row = changeable(app, message, caller);
  const again = row.state === "queued" ? {} : { state: "queued", reason: null, createdAt: Date.now() };
  app.db.update("messages", row.id, { text: text ?? row.text, mode: mode ?? row.mode, ...again });
  deliverSoon(app, row.sessionId);
  return getMessage(app, row.id);
}

export function cancelMessage(
  app: App,
  { message }: { message: string },
  { caller }: { caller?: Caller } = {},
): Message {
  const row = changeable(app, message, caller);
  app.db.update("messages", row.id, { state: "cancelled", reason: null });
  deliverSoon(app, row.sessionId);
  return getMessage(app, row.id);
}

function changeable(app: App, reference: string, caller?: Caller): MessageRow {
  const row = findMessage(app, reference);
  if (caller?.kind === "agent" && row.senderSessionId !== caller.sessionId) {
    throw new Failure("An agent may change only the messages it sent; ask the person.", { code: "forbidden" });
  }
  if (row.state === "sent" || row.state === "delivered" || isUnderWay(row.state)) {
    throw new Failure(`Cannot change message ${shortId(row.id)}: it has already gone to the agent; send another.`);
  }
  return row;
}
