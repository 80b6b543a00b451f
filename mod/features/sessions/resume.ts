import { type App, type Caller, KeyedQueue, perApp } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import type { TerminalSize } from "../../core/terminal/contract.ts";
import { shortId } from "../../core/text/mod.ts";
import { type Continuation, harnessSettings } from "../harnesses/mod.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import { findAgent, findSession, isLive, sessionPrompt, type SessionRow, sessionRow } from "./_store.ts";
import { agentOf } from "./agent_launch.ts";
import { newConversationId, startAgent } from "./agents.ts";
import { optionsOf, type Session } from "./contract.ts";
import { checkSaved, discoverConversation, noteOpenConversation, placeOfSession } from "./conversation.ts";
import { getSession } from "./list.ts";
import { launchOrQueue } from "./queue.ts";
import { stopStrays } from "./stop.ts";

type Action = "resume" | "fork";

interface ContinueRequest {
  caller: Caller;
  /** Pasted once the agent is ready and shows no dialog. */
  prompt?: string;
  size?: TerminalSize;
}

const resumes = perApp(() => new KeyedQueue());

/**
 * Starts an agent again in its conversation, under the same session id. One that the agent never saved begins again
 * from its prompt. The session may come back `queued`.
 */
export async function resumeSession(app: App, reference: string, request: ContinueRequest): Promise<Session> {
  const { id } = findSession(app, reference);
  await resumes(app).run(id, () => resume(app, id, request));
  return getSession(app, id);
}

async function resume(app: App, id: string, { prompt = "", size }: ContinueRequest): Promise<void> {
  const session = checked(app, id, "resume");
  const agent = await agentOf(app, session);
  // An agent that outlived its terminal would go on writing to the same conversation.
  if (session.state === "interrupted") await stopStrays(app, `YARDSORT_TERMINAL_ID=${session.terminalId}`);
  const continuation: Continuation = await hasHistory(app, id, "resume")
    ? "resume"
    : session.sourceConversationId
    ? "fork"
    : "fresh";

  const { workspace: _name, ...before } = checked(app, id, "resume");
  app.db.update("sessions", id, {
    ...continuation === "resume"
      ? {}
      : { conversationId: newConversationId(agent.harness, continuation), stage: "unstarted" },
    state: "starting",
    terminalId: crypto.randomUUID(),
    startedAt: Date.now(),
    pid: null,
    exitCode: null,
    signal: null,
    endedAt: null,
    queueReason: null,
    stopRequested: false,
    closed: false,
  });
  const messages = [continuation !== "resume" && sessionPrompt(app, id), prompt.trim() && prompt].filter(Boolean);
  try {
    await launchOrQueue(app, sessionRow(app, id)!, { agent, continuation, prompt: messages.join("\n\n"), size });
  } catch (error) {
    app.db.update("sessions", id, before);
    throw error;
  }
}

/** Starts a new session on a copy of a conversation, running or not. */
export async function forkSession(app: App, reference: string, request: ContinueRequest): Promise<Session> {
  const session = checked(app, findAgent(app, reference).id, "fork");
  const agent = await agentOf(app, session);
  if (session.state === "running") await noteOpenConversation(app, session);
  if (!await hasHistory(app, session.id, "fork")) throw refusal(session, "fork", "its agent has saved nothing to copy");
  return startAgent(app, agent, {
    ...request,
    prompt: request.prompt ?? "",
    workspace: session.workspaceId,
    options: optionsOf(session),
    source: sessionRow(app, session.id),
  });
}

/** Why a session cannot be resumed or forked, as far as that is known without reading the agent's files. */
export function obstacleTo(app: App, action: Action, session: SessionRow): string | undefined {
  if (session.kind !== "agent") return `it is a ${session.kind}, not an agent`;
  if (action === "resume" && isLive(session)) return `it is ${session.state === "queued" ? "queued" : "still running"}`;
  const harness = app.settings.get(harnessSettings).find(({ id }) => id === session.harness);
  if (!harness) return `the harness "${session.harness}" is no longer in the settings`;
  if (session.stage === "unstarted") return action === "fork" ? "it has not started" : undefined;
  const args = action === "resume" ? harness.resume_args : harness.fork_args;
  if (args.length === 0) return `${harness.label} has no way to ${action} a conversation`;
  if (!args.join().includes("{session_id}")) {
    return isLatest(app, session)
      ? undefined
      : `${harness.label} can only ${action} its latest conversation in a folder, and another has run here since`;
  }
  if (!session.conversationId) {
    return placeOfSession(app, session) ? undefined : `${harness.label} never said which conversation it had`;
  }
  const holder = action === "resume" && app.db.get<{ id: string }>(
    "SELECT id FROM sessions WHERE conversationId = ? AND endedAt IS NULL",
    session.conversationId,
  );
  return holder ? `its conversation is open in ${shortId(holder.id)}` : undefined;
}

function isLatest(app: App, { id, workspaceId, harness, startedAt }: SessionRow): boolean {
  return !app.db.get(
    `SELECT 1 FROM sessions WHERE workspaceId = ? AND harness = ? AND id <> ?
      AND (endedAt IS NULL OR (stage <> 'unstarted' AND endedAt > ?))`,
    workspaceId,
    harness,
    id,
    startedAt,
  );
}

function checked(app: App, id: string, action: Action): SessionRow {
  const session = findSession(app, id);
  const obstacle = obstacleTo(app, action, session);
  if (obstacle) throw refusal(session, action, obstacle);
  getPresentWorkspace(app, session.workspaceId);
  return session;
}

/** False only when it is safe to say that nothing happened in it. When that cannot be told, it throws. */
async function hasHistory(app: App, id: string, action: Action): Promise<boolean> {
  const session = findSession(app, id);
  if (session.stage === "unstarted") return false;
  if (!placeOfSession(app, session)) return true;
  const found = await discoverConversation(app, id);
  const byHand = "start the agent and pick it from the agent's own list";
  if (found === "unsure") {
    throw refusal(session, action, `it is not certain which saved conversation is its own; ${byHand}`);
  }
  if (await checkSaved(app, id)) return true;
  const { stage } = findSession(app, id);
  if (stage === "started") return false;
  if (stage === "saved") {
    throw refusal(session, action, "the agent has since deleted its conversation; start a new one");
  }
  if (found === "none") throw refusal(session, action, `its conversation was not found; ${byHand}`);
  // A wrapper may have moved the agent's folder, so the agent itself is asked.
  return true;
}

function refusal({ id }: SessionRow, action: Action, why: string): Failure {
  return new Failure(`Cannot ${action} ${shortId(id)}: ${why}.`);
}
