import { type Cli, command, type Commands, integer, option, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { counted } from "../../core/text/mod.ts";
import { SESSION_HELP as session, started } from "../sessions/describe.ts";
import type { Step, Turn } from "../transcripts/contract.ts";

export const commands: Commands = {
  "session resume": command({
    summary: "Start an ended or interrupted agent again, in the same conversation",
    args: { "session?": session, "message?": "A message for it, or - to read that from standard input" },
    flags: {
      all: toggle("Every interrupted agent"),
      workspace: option("workspace", "With --all, only this workspace's"),
    },
    async run({ session, message, all, workspace }, cli) {
      if (all === (session !== undefined) || (workspace && !all)) {
        throw new Failure("Name one session, or use --all for every interrupted agent.", { code: "usage" });
      }
      if (session === undefined) return await resumeAll(cli, workspace);
      const text = message && await cli.text(message);
      const resumed = await cli.call("sessions.resume", { session: cli.place(session) });
      if (text) await cli.call("messages.send", { session: resumed.id, text });
      cli.show(resumed, () => started(resumed, "resumed"));
    },
  }),
  "session transcript": command({
    summary: "Print what was said and done in an agent's conversation",
    args: { session },
    flags: {
      turns: integer("How many turns, at most 100; 20 by default"),
      before: integer("Only turns before this one"),
    },
    async run({ session, turns, before }, cli) {
      const page = await cli.call("conversations.turns", { session: cli.place(session), limit: turns, before });
      if (page.unavailable) throw new Failure(page.unavailable);
      const first = page.turns[0]?.number ?? 1;
      if (first > 1) cli.warn(`${counted(first - 1, "earlier turn")} left out; read on with --before ${first}.`);
      cli.show(page, ({ turns }) => turns.map(describeTurn).join("\n\n") || "Nothing was said.");
    },
  }),
};

async function resumeAll(cli: Cli, workspace?: string): Promise<number> {
  const result = await cli.call("conversations.resumeAll", { workspace: workspace && cli.place(workspace) });
  const { resumed, failed } = result;
  for (const { reason } of failed) cli.warn(reason);
  const none = failed.length > 0 ? "" : "No agent is interrupted.";
  cli.show(result, () => resumed.map((session) => started(session, "resumed")).join("\n") || none);
  return failed.length > 0 ? 1 : 0;
}

function describeTurn({ number, user, steps, omittedSteps }: Turn): string {
  return [
    `Turn ${number}`,
    user.replace(/^/gm, "> "),
    ...omittedSteps ? [`  [${counted(omittedSteps, "earlier step")} left out]`] : [],
    ...steps.map(describeStep),
  ].join("\n");
}

function describeStep(step: Step): string {
  if (step.type === "assistant") return step.text;
  return step.type === "tool" ? `  [${step.name}] ${step.detail}` : "  [context compacted]";
}
