// Badges for a workspace's changed files: the local checks, then Jev's judgment where it is switched on.
import { type App, type Call, inBackground, perApp } from "../../core/app/mod.ts";
import { evidenceOf } from "../activity/mod.ts";
import { compareScope, findAuthors, followWorkspace } from "../changes/mod.ts";
import type { PacketFacts } from "../handoff/mod.ts";
import { sessionPrompt, sessionRows } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import type { Finding, Review } from "./contract.ts";
import { type Answers, ask, type Inquiry, isOn, knownAnswers, resume } from "./jev.ts";
import { outgoing } from "./outgoing.ts";
import { type ReadChange, readChanges } from "./read_changes.ts";
import { assistSettings } from "./settings.ts";

const MAX_JUDGED_FILES = 200;
const MAX_TASKS = 5;
const TASK_CHARS = 4000;
/** A watched workspace is sent once its files have been still this long, not at each save. */
const STILL_MS = 3000;

const QUESTIONS = {
  "secret": ["Does the diff add a literal password, token or key?", "that it adds a credential"],
  "tests": ["Does the diff remove, skip or weaken a test or an assertion?", "that it weakens a test"],
  "checks": ["Does the diff switch off or loosen a lint, type or CI check?", "that it disables a check"],
  "off-task": ["Is the diff unrelated to every one of the tasks?", "that it is unrelated to the task"],
  "unaccounted": [
    "No agent reported writing this file. Is the change substantive, and not generated, formatting or a lock file?",
    "that it matters, and no agent reported writing it",
  ],
} as const satisfies Partial<Record<Finding["kind"], [question: string, claim: string]>>;
type Kind = keyof typeof QUESTIONS;
type Watching = Pick<Call, "isWatch" | "dependOn">;

const timers = perApp(() => new Map<string, ReturnType<typeof setTimeout>>());

export function checkWorkspace(app: App, input: { workspace: string }, call: Call): Promise<Review> {
  // An agent sees what is known, and cannot spend the person's key.
  return review(app, followWorkspace(app, input.workspace, call), { call, maySend: call.caller.kind !== "agent" });
}

/** Gives a handoff what is already known. A packet is still worth having without it. */
export async function addToPacket(app: App, { workspace, judgments }: PacketFacts): Promise<void> {
  const call = { isWatch: false, dependOn() {} };
  const { files = [] } = await review(app, workspace, { call, maySend: false }).catch(() => ({} as Partial<Review>));
  for (const { path, findings } of files) judgments.set(path, findings.map(({ detail }) => detail).join("; "));
}

async function review(
  app: App,
  workspace: Workspace,
  { call, maySend }: { call: Watching; maySend: boolean },
): Promise<Review> {
  const comparison = await compareScope(app, workspace, { scope: "branch", live: call.isWatch });
  const changes = await readChanges(app, workspace.path, comparison);
  if (!call.isWatch) await app.environment.ready();
  const sendable = isOn(app, "review_changes") ? changes.filter(({ sendable }) => sendable) : [];
  const inquiries = await inquiriesFor(app, workspace, sendable.slice(0, MAX_JUDGED_FILES), call);

  if (maySend && inquiries.size > 0) {
    const askAll = (): Promise<unknown> => Promise.all(inquiries.values().map((inquiry) => ask(app, inquiry)));
    clearTimeout(timers(app).get(workspace.id));
    if (call.isWatch) {
      timers(app).set(workspace.id, setTimeout(() => inBackground(app, "ask Jev", askAll), STILL_MS));
    } else {
      resume(app);
      await askAll();
    }
  }

  let unjudged = sendable.length;
  const files = changes.map((change) => {
    const answers = inquiries.has(change) ? knownAnswers(app, inquiries.get(change)!) : undefined;
    if (answers) unjudged--;
    const more = judge(app, answers).filter(({ kind }) => !change.findings.some((local) => local.kind === kind));
    return { path: change.file.path, findings: [...change.findings, ...more] };
  });
  const skipped = changes.filter(({ isSkipped }) => isSkipped).map(({ file }) => file.path);
  return {
    files: files.filter(({ findings }) => findings.length > 0),
    checked: changes.length - skipped.length,
    skipped,
    unjudged,
  };
}

async function inquiriesFor(
  app: App,
  workspace: Workspace,
  changes: ReadChange[],
  call: Watching,
): Promise<Map<ReadChange, Inquiry>> {
  if (changes.length === 0) return new Map();
  const tasks = await tasksOf(app, workspace);
  // Where no agent reports its writes at all, a missing report means nothing.
  const hasReports = isOn(app, "send_provenance") && (await evidenceOf(app, workspace.id)).writes.size > 0;
  const authors = hasReports ? new Map(await findAuthors(app, workspace, call)) : undefined;
  return new Map(changes.map((change) => {
    const { path, status } = change.file;
    const kinds: Kind[] = ["secret", "tests", "checks"];
    if (tasks.length > 0) kinds.push("off-task");
    if (authors && !authors.has(path)) kinds.push("unaccounted");
    return [change, {
      feature: "review_changes",
      state: { tasks, path, status, diff: change.sendable! },
      questions: Object.fromEntries(kinds.map((kind) => [kind, { type: "noul", instructions: QUESTIONS[kind][0] }])),
    }];
  }));
}

/** Each conversation's first message. A project's own checkout has no one task. */
async function tasksOf(app: App, { id, kind }: Workspace): Promise<string[]> {
  if (kind === "local") return [];
  const prompts = sessionRows(app, "all", id).flatMap((session) => sessionPrompt(app, session.id) || []);
  return await Promise.all([...new Set(prompts)].slice(0, MAX_TASKS).map((text) => outgoing(text, TASK_CHARS)));
}

function judge(app: App, answers: Answers = {}): Finding[] {
  if (Object.keys(answers).length === 0) return [];
  const { flag_at_percent, off_task_at_percent } = app.settings.get(assistSettings);
  return (Object.keys(QUESTIONS) as Kind[]).flatMap((kind) => {
    const percent = Math.round((answers[kind]?.noul ?? 0) * 100);
    if (percent < (kind === "off-task" ? off_task_at_percent : flag_at_percent)) return [];
    return { kind, by: "jev", detail: `Jev is ${percent}% sure ${QUESTIONS[kind][1]}` };
  });
}
