// One stretch of work towards a goal: a turn, the gate, and again.
import { setTimeout as delay } from "node:timers/promises";
import type { App } from "../../core/app/mod.ts";
import { failedWith } from "../../core/errors/mod.ts";
import { counted, formatDuration } from "../../core/text/mod.ts";
import { cancelMessage, getMessage, messageWithKey, sendMessage } from "../messages/mod.ts";
import { type Effect, type RunKind, sequence, step } from "../runs/mod.ts";
import { descendantsOf, sessionRow } from "../sessions/mod.ts";
import { hasEnded, hasSettled, progressOf } from "../status/mod.ts";
import { sumTotals, usageOfSessions } from "../usage/mod.ts";
import { formatTokens } from "../usage/words_contract.ts";
import { type Ending, GOAL_RUN, type GoalRow, goalRow, updateGoal } from "./_store.ts";
import type { Budget, Spending } from "./contract.ts";
import { runGate } from "./gate.ts";
import { failureReport } from "./prompts.ts";

/** The goal as it stood when the run began. */
export interface Pursuit extends Pick<GoalRow, "sessionId" | "gate" | "gateTimeoutMs" | "budget" | "used"> {
  briefing: string;
}

/** An agent says that its turn has ended a moment before it writes that turn to its log. */
const LOG_LAG_MS = 500;

const GONE: Ending = { state: "paused", reason: "Its conversation is gone." };

export function overspent(used: Spending, { turns, tokens = Infinity, ms = Infinity }: Budget): Ending | undefined {
  const budget = used.ms >= ms
    ? formatDuration(ms)
    : used.tokens >= tokens
    ? `${formatTokens(tokens)} tokens`
    : used.turns >= turns && counted(turns, "turn");
  return budget ? { state: "spent", reason: `Its budget of ${budget} is spent.` } : undefined;
}

const agentsUnder = (app: App, id: string): string[] =>
  descendantsOf(app, id).filter(({ kind }) => kind === "agent").map((session) => session.id);

/** Sends a message and waits until the agent, and every agent it started, is at rest. Null if it finished its turn. */
const takeTurn: Effect<{ sessionId: string; text: string; deadline: number | null }, Ending | "late" | null> = {
  name: "turn",
  async perform(app, { sessionId, text, deadline }, step) {
    const key = `goal/${step.id}`;
    const { id } = sendMessage(app, { session: sessionId, text, key, from: "goal" });
    const outcome = (): Ending | null | undefined => {
      const session = sessionRow(app, sessionId);
      if (!session) return GONE;
      const message = getMessage(app, id);
      if (message.state === "failed" || message.state === "cancelled") {
        return { state: "paused", reason: message.reason ?? "Its message to the agent was cancelled." };
      }
      if (!message.answered || !hasSettled(app, sessionId)) return undefined;
      const question = goalRow(app, step.run.subject!)?.question;
      if (question) return { state: "blocked", reason: question };
      if (hasEnded(session)) {
        const isClean = session.exitCode === 0 && !session.stopRequested;
        return isClean ? null : { state: "paused", reason: "The agent was stopped, or failed." };
      }
      const turn = progressOf(app, session)?.outcome;
      if (turn === "interrupted") return { state: "paused", reason: "The agent's turn was interrupted." };
      if (turn === "failed") return { state: "paused", reason: "The agent's turn failed." };
      return agentsUnder(app, sessionId).every((child) => hasSettled(app, child)) ? null : undefined;
    };
    try {
      return await step.until(["status", "sessions", "goals"], outcome, (deadline ?? Infinity) - step.startedAt);
    } catch (error) {
      if (failedWith(error, "timeout")) return "late";
      throw error;
    } finally {
      // One that is being typed can no longer be taken back.
      if (messageWithKey(app, key)?.state === "queued") {
        await Promise.try(cancelMessage, app, { message: id }).catch(() => {});
      }
    }
  },
};

async function tokensOf(app: App, sessionId: string): Promise<number> {
  const session = sessionRow(app, sessionId);
  await delay(Math.max(0, ((session && progressOf(app, session)?.settledAt) ?? 0) + LOG_LAG_MS - Date.now()));
  const totals = sumTotals((await usageOfSessions(app, [sessionId, ...agentsUnder(app, sessionId)])).values());
  return totals.tokens - totals.cacheRead;
}

const countTokens: Effect<string, number> = { name: "tokens", perform: tokensOf };

/** Records what has been used. `baseline` is null when there is no token budget, and so no log is read. */
const account: Effect<{ turns: number; baseline: number | null }, Spending> = {
  name: "account",
  async perform(app, { turns, baseline }, { run }) {
    const { sessionId, used: before } = run.input as Pursuit;
    const tokens = before.tokens + (baseline === null ? 0 : Math.max(0, await tokensOf(app, sessionId) - baseline));
    const used = { turns, tokens, ms: before.ms + Date.now() - run.createdAt };
    updateGoal(app, run.subject!, { used });
    return used;
  },
};

export const pursuitKind: RunKind<Pursuit, Ending> = {
  name: GOAL_RUN,
  effects: [takeTurn, runGate, countTokens, account],
  next: sequence<Pursuit, Ending>(function* ({ input, createdAt }) {
    const { sessionId, gate, gateTimeoutMs, budget } = input;
    const deadline = budget.ms ? createdAt + budget.ms - input.used.ms : null;
    const baseline = budget.tokens ? yield* step(countTokens, "baseline", sessionId) : null;
    let text = input.briefing;
    for (let turns = input.used.turns + 1;; turns++) {
      const ending = yield* step(takeTurn, `turn ${turns}`, { sessionId, text, deadline });
      const verdict = ending
        ? null
        : yield* step(runGate, `gate ${turns}`, { agentId: sessionId, gate, timeoutMs: gateTimeoutMs });
      const used = yield* step(account, `account ${turns}`, { turns, baseline });
      if (ending) return ending === "late" ? overspent({ ...used, ms: Infinity }, budget)! : ending;
      if (verdict!.problem === null) {
        return { state: "met", reason: `Its gate passed after ${counted(turns, "turn")}.` };
      }
      const spent = overspent(used, budget);
      if (spent) return spent;
      text = failureReport({ gate, used, budget }, verdict!);
    }
  }),
};
