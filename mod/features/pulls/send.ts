import type { App, Call } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { sendMessage } from "../messages/mod.ts";
import { isLive, type SessionRow, sessionRows } from "../sessions/mod.ts";
import { locate } from "./address.ts";
import type { AgentRequest, Pull, Sent, Target } from "./contract.ts";
import { readPull } from "./detail.ts";
import { messageFor } from "./messages.ts";
import { cluesOf, ownersOf } from "./owners.ts";

/** The agent that ran when the pull request was opened, else the first that runs now, else the newest. */
function agentOfPull(app: App, workspaceId: string, { createdAt }: Pull): SessionRow | undefined {
  const agents = sessionRows(app, "all", workspaceId).filter(({ kind }) => kind === "agent");
  const running = agents.filter(isLive);
  const wasThere = (agent: SessionRow): boolean =>
    agent.createdAt <= createdAt && (agent.endedAt ?? Infinity) >= createdAt;
  return (running.length > 0 ? running : agents).findLast(wasThere) ?? running[0] ?? agents.at(-1);
}

export async function sendToAgent(
  app: App,
  { request, textOnly, ...target }: Target & { request: AgentRequest; textOnly?: boolean },
  { caller }: Pick<Call, "caller">,
): Promise<Sent> {
  const located = await locate(app, target);
  const detail = await readPull(app, located);
  const { pull } = detail;
  if (pull.state !== "open" && !textOnly) throw new Failure(`Nothing was sent: #${pull.number} is ${pull.state}.`);
  const text = await messageFor(app, located, detail, request);
  const [workspace] = ownersOf(cluesOf(app, located.project), pull, located.forge);
  const agent = workspace && !textOnly ? agentOfPull(app, workspace.id, pull) : undefined;
  if (agent) sendMessage(app, { session: agent.id, text, from: caller });
  return { text, workspace: workspace?.id ?? null, sessionId: agent?.id ?? null };
}
