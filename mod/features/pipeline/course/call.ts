// One fresh, confined agent session, which is asked for one thing and hands it in with `ys feature submit`.
import type { App } from "../../../core/app/mod.ts";
import { failedWith, Failure } from "../../../core/errors/mod.ts";
import { resolveCommit } from "../../../core/git/mod.ts";
import { diffTrees } from "../../../core/git/trees.ts";
import { printable } from "../../../core/text/mod.ts";
import { messageWithKey, sendMessage } from "../../messages/mod.ts";
import { getProject } from "../../projects/mod.ts";
import { type Effect, type StepContext } from "../../runs/mod.ts";
import { confinementFor } from "../../sandbox/mod.ts";
import {
  descendantsOf,
  resumeSession,
  sessionRow,
  startAgent,
  statusOf,
  stopSession,
  stopSessions,
} from "../../sessions/mod.ts";
import { hasEnded, hasSettled } from "../../status/mod.ts";
import type { UsageTotals } from "../../usage/contract.ts";
import { sumTotals, usageOfSessions } from "../../usage/mod.ts";
import { formatDollars } from "../../usage/words_contract.ts";
import { contentOf, fingerprintOf } from "../../verify/mod.ts";
import type { Workspace } from "../../workspaces/contract.ts";
import type { Level } from "../../risk/contract.ts";
import { type Limits, pipelineSettings } from "../settings.ts";
import type { Role } from "./agents_conf.ts";
import { agentName, type CallRow, callRow, callsOf, MAX_REFUSALS } from "./call_rows.ts";
import { Cast } from "./cast.ts";
import { type JobRun, keepWatching, workspaceOf } from "./job.ts";
import { lastStart, record, secondsSince } from "./records.ts";

const COST_CHECK_MS = 30_000;
const PERSON = { kind: "person" } as const;
const REMINDER = "You ended your turn with nothing handed in. Nobody is reading this terminal. Finish, then hand in " +
  "your result with `ys feature submit` as described above.";

export interface CallArgs {
  level?: Level;
  /** For a reader: the content it is asked about. Its result counts only if that is there before and after. */
  tree?: string;
}

export interface Assignment<Args, Value> {
  name: string;
  /** Its tab's title, and the stage of the run meanwhile. */
  title: string;
  role: Role;
  writes: boolean;
  prompt(app: App, args: Args, place: { workspace: Workspace; run: JobRun }): Promise<string> | string;
  /** Throws a failure that tells the agent what to correct. */
  accept(value: unknown, args: Args): Value;
}

export interface HandedIn<Value> {
  outcome: "handed-in";
  value: Value;
  /** The workspace's content when the agent had stopped. */
  tree: string;
  /** The agent, and its model if one was named. */
  by: string;
}

/**
 * `unusable`: it handed in nothing valid. `crashed`: it exited first. `capped`: time or money ran out.
 * `stale`: the content was not the one asked about. `touched`: the content changed while it was read.
 */
export interface Mishap {
  outcome: "unusable" | "crashed" | "capped" | "stale" | "touched";
  problem: string;
}

export type CallEffect<Args, Value> = Effect<Args & CallArgs, HandedIn<Value> | Mishap, Note>;

export interface Note {
  head: string | undefined;
  /** Saved before the session is stopped, which a later daemon would take for a crash. */
  ending?: Mishap | "handed-in";
}

/** By the name of their effect. */
export const assignments: Map<string, Assignment<never, unknown>> = new Map();

export function callEffect<Args, Value>(assignment: Assignment<Args, Value>): CallEffect<Args, Value> {
  assignments.set(assignment.name, assignment);
  return {
    name: assignment.name,
    async perform(app, args, step) {
      const workspace = workspaceOf(app, step.run);
      const limits = pipelineSettings.read(app, workspace.projectId);
      keepWatching(app, step.run);
      let ending = step.note?.ending;
      try {
        const obstacle = ending ? undefined : await launch(app, assignment, args, step, limits);
        if (obstacle) return obstacle;
        ending ??= await awaitAgent(app, step, limits);
        step.save({ ...step.note!, ending });
      } finally {
        if (sessionRow(app, step.id)) await dismiss(app, step, assignment.name, ending === "handed-in");
      }
      const { fingerprint: tree, unseen } = await contentOf(app, workspace);
      if (
        args.tree &&
        (tree !== args.tree || unseen.length > 0 ||
          await resolveCommit(app, workspace.path, "HEAD") !== step.note!.head)
      ) {
        const files = await diffTrees(app, workspace.path, { from: args.tree, to: tree, plain: true });
        const what = [...files.map(({ path }) => path), ...unseen].slice(0, 5).join(", ") || "The branch";
        return { outcome: "touched", problem: `${what} changed during the ${assignment.title.toLowerCase()}` };
      }
      if (ending !== "handed-in") return ending;
      const call = callRow(app, step.id)!;
      return { outcome: "handed-in", value: JSON.parse(call.handedIn!), tree, by: agentName(call) };
    },
  };
}

async function launch<Args>(
  app: App,
  { role, title, writes, prompt }: Assignment<Args, unknown>,
  args: Args & CallArgs,
  step: StepContext<Note>,
  limits: Limits,
): Promise<Mishap | undefined> {
  const { id, signal } = step;
  const run = step.run as JobRun;
  const earlier = sessionRow(app, id);
  if (earlier?.state === "interrupted" && earlier.stage === "unstarted") {
    signal.throwIfAborted();
    await resumeSession(app, id, { caller: PERSON });
  }
  if (earlier) return;

  const workspace = workspaceOf(app, run);
  const capped = await capReached(app, run.id, limits);
  if (capped) return capped;
  if (args.tree && await fingerprintOf(app, workspace) !== args.tree) {
    return { outcome: "stale", problem: "The files changed before it began" };
  }
  const cast = await Cast.read(app, getProject(app, workspace.projectId), workspace.base, run.input);
  const writers = callsOf(app, run.id).filter((call) => call.writes).map(({ provider }) => provider);
  const { agent, provider, selection } = role.endsWith("reviewer")
    ? await cast.chooseReviewer(role, args.level, writers)
    : await cast.choose(role, args.level);
  const duty = writes ? "write" : role.endsWith("reviewer") ? "review" : "read";
  const { options, name: confinement } = await confinementFor(app, duty, workspace.projectId, agent);
  const text = printable(await prompt(app, args, { workspace, run }));
  step.save({ head: await resolveCommit(app, workspace.path, "HEAD") });
  signal.throwIfAborted();
  const who = { role, harness: agent.harness.id, model: agent.model, provider, level: args.level, selection, writes };
  app.db.insert("pipeline_calls", { ...who, id, runId: run.id, startedAt: Date.now() }, "REPLACE");
  record(app, run.id, "agent-start", { ...recordFields(callRow(app, id)!), confinement });
  await startAgent(app, agent, { id, workspace: workspace.id, caller: PERSON, prompt: text, title, options });
}

async function awaitAgent(app: App, step: StepContext<Note>, limits: Limits): Promise<NonNullable<Note["ending"]>> {
  const deadline = lastStart(app, step.run.id) + limits.time_limit_minutes * 60_000;
  while (true) {
    const patience = Math.min(deadline, Date.now() + COST_CHECK_MS) - step.startedAt;
    try {
      return await step.until(["sessions", "status", "pipeline_calls"], () => endingOf(app, step.id), patience);
    } catch (error) {
      if (!failedWith(error, "timeout")) throw error;
    }
    const capped = await capReached(app, step.run.id, limits);
    if (capped) return capped;
  }
}

function endingOf(app: App, id: string): Note["ending"] {
  const session = sessionRow(app, id);
  if (!session) throw new Failure("The agent's session no longer exists.");
  const { handedIn, refusals, problem, role } = callRow(app, id)!;
  if (refusals >= MAX_REFUSALS) return { outcome: "unusable", problem: `The ${role}'s result was refused: ${problem}` };
  if (!hasEnded(session) && (!hasSettled(app, id, { turn: 1 }) || statusOf(app, session).status === "limited")) return;
  if (handedIn) return "handed-in";
  if (session.stopRequested) throw new Failure(`The ${role} was stopped before it had finished.`);
  if (hasEnded(session)) {
    const how = session.exitCode === null ? "was interrupted" : `exited with ${session.exitCode}`;
    return { outcome: "crashed", problem: `The ${role} ${how} before handing anything in` };
  }
  const key = `pipeline/${id}`;
  if (messageWithKey(app, key)) return { outcome: "unusable", problem: `The ${role} handed in nothing valid` };
  sendMessage(app, { session: id, text: REMINDER, key, from: "feature" });
}

async function capReached(app: App, runId: string, limits: Limits): Promise<Mishap | undefined> {
  const since = lastStart(app, runId);
  if (Date.now() >= since + limits.time_limit_minutes * 60_000) {
    return { outcome: "capped", problem: `It reached its time limit of ${limits.time_limit_minutes} minutes` };
  }
  const ids = callsOf(app, runId).filter(({ startedAt }) => startedAt >= since)
    .flatMap(({ id }) => [id, ...descendantsOf(app, id).map((child) => child.id)]);
  if (ids.length > 0 && sumTotals((await usageOfSessions(app, ids)).values()).cost >= limits.cost_limit_dollars) {
    return { outcome: "capped", problem: `It reached its cost limit of ${formatDollars(limits.cost_limit_dollars)}` };
  }
}

/** Nothing of the agent's may still run when the content is read. The tab of one that failed stays, to show why. */
async function dismiss(app: App, step: StepContext<Note>, task: string, isSuccess: boolean): Promise<void> {
  const { id, run, startedAt } = step;
  await stopSession(app, id);
  await stopSessions(app, descendantsOf(app, id));
  if (isSuccess) app.db.update("sessions", id, { closed: true });
  const usage = (await usageOfSessions(app, [id])).get(id)!;
  record(app, run.id, "agent-call", {
    ...recordFields(callRow(app, id)!),
    task,
    status: isSuccess ? 0 : 1,
    seconds: secondsSince(startedAt),
    usage: usageFields(usage),
  });
}

function recordFields({ id, role, writes, harness, model, level, selection }: CallRow): object {
  return { id, role, profile: writes ? "unattended" : "read-only", agent: harness, model, level, selection };
}

function usageFields(usage: UsageTotals): object {
  if (usage.replies === 0) return { source: "unavailable", total_input: null };
  return { source: "transcript", total_input: usage.input + usage.cacheRead + usage.cacheWrite, ...usage };
}
