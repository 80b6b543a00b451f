import type { App } from "../../core/app/mod.ts";
import type { TerminalSize } from "../../core/terminal/contract.ts";
import { chooseAgent, type ChosenAgent, type Continuation, invocation } from "../harnesses/mod.ts";
import type { SessionRow } from "./_store.ts";
import type { Launch } from "./hooks.ts";
import { type Command, openTerminal } from "./launch.ts";

/** These turn on bracketed paste once they read keys. They may print a warning, and pause, well before that. */
const TAKE_BRACKETS = ["claude", "codex", "opencode", "pi"];

/** What a launch needs besides its session's row. The queue keeps it as JSON. */
export interface AgentLaunch {
  continuation: Continuation;
  prompt: string;
  size?: TerminalSize;
}

/** The agent that a session was started with, if that can still be started. */
export function agentOf(app: App, { harness, model, effort }: SessionRow): Promise<ChosenAgent> {
  return chooseAgent(app, { harness: harness!, model: model ?? undefined, effort: effort ?? undefined });
}

export function launchAgent(
  app: App,
  session: SessionRow,
  { agent, continuation, prompt, size }: AgentLaunch & { agent: ChosenAgent },
): Promise<void> {
  return openTerminal(app, session, {
    agent: { ...agent, continuation, prompt, context: [], extraArgs: [] },
    env: agent.harness.env,
    size,
    command: agentCommand,
  });
}

function agentCommand({ agent, session, workspace }: Launch): Command {
  const { harness, program, model, effort, prompt, context, continuation, extraArgs } = agent!;
  const { args, paste } = invocation(harness, {
    prompt,
    model,
    effort,
    context: context.join("\n\n"),
    session_id: continuation === "fork" ? session.sourceConversationId : session.conversationId,
    new_session_id: session.conversationId,
    workspace: workspace.name,
    worktree: workspace.path,
    branch: workspace.branch,
  }, { continuation, extra: extraArgs });
  const awaitsBrackets = harness.builtin && TAKE_BRACKETS.includes(harness.id);
  return { argv: [program, ...args], paste: paste && { ...paste, awaitsBrackets } };
}
