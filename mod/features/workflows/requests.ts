// Approvals and clarifying questions: what only the person may settle.
import { randomInt } from "node:crypto";
import { type App, type Call, until } from "../../core/app/mod.ts";
import { failedWith, Failure } from "../../core/errors/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import { sendMessage } from "../messages/mod.ts";
import { runTopic } from "../runs/mod.ts";
import { sessionRow } from "../sessions/mod.ts";
import { notify, withdrawNotice } from "../status/mod.ts";
import { workspaceRow } from "../workspaces/mod.ts";
import {
  findWorkflowRun,
  insertRequest,
  liveRuns,
  openRequestOf,
  type RequestRow,
  requestsOf,
  stepRows,
  updateRequest,
} from "./_store.ts";
import type { Decision } from "./contract.ts";
import type { StepOf } from "./model.ts";
import type { StepRow, WorkflowRunRow } from "./rows.ts";

/** No letter or digit that looks like another. */
const CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
export const MAX_WRONG_CODES = 5;
const STEP_PATIENCE_MS = 10_000;

const noticeKey = (requestId: string): string => `workflows/${requestId}`;

type Asked = Pick<Call, "caller">;
type Address = { run: string; step: string; request?: string; code?: string };

/** What the agent of a clarifying step is told. */
export function clarifyingInstructions(maxRounds: number): string {
  return `Before you start, you may question the person, in ${maxRounds} rounds at most. Run ` +
    '`ys workflow ask --question "…"`, repeating --question for each question, and end your turn; the answers ' +
    'arrive as a message. When nothing is unclear any more, run `ys workflow summary --text "…"` with a complete ' +
    "statement of what is to be done. The workflow goes on only after that summary.";
}

export function putToPerson(
  app: App,
  run: WorkflowRunRow,
  { summary, ...request }: Pick<RequestRow, "stepId" | "text"> & { kind: "approval" | "questions"; summary: string },
): void {
  const code = Array.from({ length: 8 }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join("");
  app.db.transaction(() => {
    const id = insertRequest(app, run.id, { ...request, code });
    const wants = request.kind === "approval" ? "needs your approval" : "has questions";
    notify(app, {
      title: `${workspaceRow(app, run.workspaceId!).name}: ${run.input.workflow.name} ${wants}`,
      body: summary,
      desktopPrefix: `Run ${shortId(run.id)}, code ${code}.`,
      tone: "needs-you",
      target: { workspace: run.workspaceId!, view: "workflows", params: { run: run.id } },
      key: noticeKey(id),
    });
  });
}

export function withdrawRequests(app: App, stepId: string): void {
  for (const { id } of requestsOf(app, stepId)) withdrawNotice(app, noticeKey(id));
}

export function decide(
  app: App,
  { decision, feedback, ...address }: Address & { decision: Decision; feedback: string },
  asked: Asked,
): void {
  if (decision === "changes_requested" && !feedback) throw new Failure("Say what should change, as the feedback.");
  const { run, request } = unlock(app, "approval", address, asked);
  updateRequest(app, run.id, request.id, { decision, answer: feedback, answeredAt: Date.now() });
}

export function answer(app: App, { text, ...address }: Address & { text: string }, asked: Asked): void {
  const { run, row, request } = unlock(app, "questions", address, asked);
  app.db.transaction(() => {
    updateRequest(app, run.id, request.id, { answer: text, answeredAt: Date.now() });
    const message = `The person answers your questions:\n\n${text}\n\n` +
      'When nothing is unclear any more, run `ys workflow summary --text "…"`.';
    sendMessage(app, { session: row.note!.session!, text: message, key: noticeKey(request.id), from: "workflow" });
    withdrawRequests(app, row.id);
  });
}

/** Finds the open request, if the caller is the window or has its code. */
function unlock(
  app: App,
  kind: RequestRow["kind"],
  { run: reference, step, request: wanted, code }: Address,
  { caller }: Asked,
): { run: WorkflowRunRow; row: StepRow; request: RequestRow } {
  const run = findWorkflowRun(app, reference);
  const row = [...stepRows(app, run.id).values()].findLast(({ args, state }) =>
    args.step === step && state === "running"
  );
  const request = row && openRequestOf(app, row.id);
  if (!row || request?.kind !== kind || (wanted ?? request.id) !== request.id) {
    const what = kind === "approval" ? "a decision" : "an answer";
    throw new Failure(`Step "${step}" is not waiting for ${what}; see \`ys workflow runs --run ${shortId(run.id)}\`.`);
  }
  if (caller.kind === "window") return { run, row, request };
  const refuse = (message: string): Failure => new Failure(message, { code: "forbidden" });
  const locked = `${MAX_WRONG_CODES} wrong codes have locked this step; settle it in the window, with \`ys open\`.`;
  if (request.wrongCodes >= MAX_WRONG_CODES) throw refuse(locked);
  if (!code) throw refuse("This needs the code that the window and the notification show; give it with --code.");
  if (code.replace(/[\s-]/g, "").toUpperCase() === request.code) return { run, row, request };
  const wrongCodes = request.wrongCodes + 1;
  updateRequest(app, run.id, request.id, { wrongCodes });
  throw refuse(
    wrongCodes < MAX_WRONG_CODES ? `That code is wrong; tries left: ${MAX_WRONG_CODES - wrongCodes}.` : locked,
  );
}

export async function ask(
  app: App,
  { questions }: { questions: string[] },
  asked: Asked,
): Promise<{ roundsLeft: number }> {
  await stepCaughtUp(app, asked);
  const { run, row, step } = clarifying(app, asked);
  const roundsLeft = step.maxRounds - requestsOf(app, row.id).length - 1;
  if (roundsLeft < 0) {
    throw new Failure("You have used every round of questions; decide the rest, and run `ys workflow summary`.");
  }
  putToPerson(app, run, {
    stepId: row.id,
    kind: "questions",
    text: JSON.stringify(questions),
    summary: questions.join(" "),
  });
  return { roundsLeft };
}

export async function summarize(app: App, { text }: { text: string }, asked: Asked): Promise<void> {
  await stepCaughtUp(app, asked);
  const { run, row } = clarifying(app, asked);
  insertRequest(app, run.id, { stepId: row.id, kind: "summary", text, code: null });
}

/** A quick agent can act on its prompt before the step that waits for it has begun. */
async function stepCaughtUp(app: App, { caller }: Asked): Promise<void> {
  const session = caller.kind === "agent" && sessionRow(app, caller.sessionId);
  if (!session) return;
  const isBehind = ({ id, input }: WorkflowRunRow): boolean | undefined =>
    input.workflow.steps.some((step) => step.action === "wait_session" && step.clarify) &&
    [...stepRows(app, id).values()].findLast(({ note }) => note?.session === session.id)?.note?.isPrompt;
  const behind = (): WorkflowRunRow[] => liveRuns(app, { workspaceId: session.workspaceId }).filter(isBehind);
  const wait = { topics: behind().map(({ id }) => runTopic(id)), deadline: Date.now() + STEP_PATIENCE_MS };
  await until(app.changes, wait, () => behind().length === 0 || undefined)
    .catch((error) => failedWith(error, "timeout") || Promise.reject(error));
}

/** The step that waits for the calling agent to clarify. */
function clarifying(app: App, { caller }: Asked): { run: WorkflowRunRow; row: StepRow; step: StepOf<"wait_session"> } {
  const session = caller.kind === "agent" ? sessionRow(app, caller.sessionId) : undefined;
  for (const run of session ? liveRuns(app, { workspaceId: session.workspaceId }) : []) {
    for (const row of stepRows(app, run.id).values()) {
      const step = run.input.workflow.steps.find(({ id }) => id === row.args.step)!;
      if (row.state !== "running" || row.note?.session !== session!.id) continue;
      if (step.action !== "wait_session" || !step.clarify) continue;
      if (!openRequestOf(app, row.id)) return { run, row, step };
      throw new Failure("The person has not answered your questions yet; end your turn and wait for the answer.");
    }
  }
  throw new Failure("This is only for the agent of a workflow step with `clarify: true`, while that step waits.");
}
