import { type App, type Call, type Caller, KeyedQueue } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { readAfter, readFresh } from "../forge/mod.ts";
import type { ClosedAs, NewTask, Target, Task, TaskDetail, TaskEdit } from "./contract.ts";
import { detailOf, type Tracker, trackerOf } from "./detail.ts";
import { worksOn } from "./links.ts";
import { publish } from "./list.ts";

/**
 * With `once`, such as a step's id, a write is safe to repeat, even after a crash or a lost answer: the text carries
 * it in an HTML comment, which a repeat looks for first.
 */
interface Once {
  once?: string;
}

type Asker = Partial<Pick<Call, "caller">>;
type Subject = Tracker & TaskDetail;

/** How far this machine's clock may be ahead of the forge's. */
const CLOCK_SKEW_MS = 86_400_000;
const turns = new KeyedQueue();

const markOf = (once: string): string => `<!-- yardsort ${encodeURIComponent(once)} -->`;

export async function createTask(
  app: App,
  { project, once, ...given }: { project: string; title: string } & Partial<NewTask> & Once,
): Promise<Task> {
  const tracker = await trackerOf(app, project);
  const { title, body = "", labels = [], assignees = [] } = given;
  async function file(body: string): Promise<Task> {
    const task = await tracker.source.create({ title, body, labels, assignees });
    publish(app, tracker.repository, task);
    return task;
  }
  if (once === undefined) return file(body);
  return turns.run(once, async () => {
    const key = { projectId: tracker.project.id, once };
    const earlier = app.db.get<{ startedAt: number; number: number | null }>(
      "SELECT * FROM task_filings WHERE projectId = ? AND once = ?",
      key.projectId,
      once,
    );
    const startedAt = earlier?.startedAt ?? Date.now();
    app.db.insert("task_filings", { ...key, startedAt }, "IGNORE");
    const number = earlier && (earlier.number ?? await tracker.source.findOwn(markOf(once), startedAt - CLOCK_SKEW_MS));
    const task = number ? (await tracker.source.detail(number)).task : await file(`${body}\n\n${markOf(once)}`);
    app.db.insert("task_filings", { ...key, startedAt, number: task.number }, "REPLACE");
    return task;
  });
}

export function commentOnTask(
  app: App,
  { body, once, ...target }: Target & { body: string } & Once,
  { caller }: Asker = {},
): Promise<{ url: string }> {
  async function post(): Promise<{ url: string }> {
    const subject = await subjectOf(app, target, caller);
    const earlier = once && subject.comments.find((each) => each.isMine && each.body.includes(markOf(once)));
    if (earlier) return { url: earlier.url };
    // An agent posts under the person's account, and the mark keeps a reviewer from taking its words for theirs.
    const mark = once || (caller?.kind === "agent" && "agent");
    const text = mark ? `${body}\n\n${markOf(mark)}` : body;
    return (await writing(app, subject, subject.source.comment(subject.task, text))).result;
  }
  return once ? turns.run(once, post) : post();
}

export async function editTask(app: App, input: Target & TaskEdit, { caller }: Asker = {}): Promise<Task> {
  const { title, addLabels, removeLabels, assign, unassign } = input;
  if (title === undefined && [addLabels, removeLabels, assign, unassign].flat().length === 0) {
    throw new Failure("There is nothing to change; give a title, a label or an assignee.", { code: "usage" });
  }
  const subject = await subjectOf(app, input, caller);
  return (await writing(app, subject, subject.source.edit(subject.task, input), title ? { title } : {})).task;
}

export async function setTaskState(
  app: App,
  { to, ...target }: Target & { to: "open" | ClosedAs },
  { caller }: Asker = {},
): Promise<Task> {
  const subject = await subjectOf(app, target, caller);
  const { task, source } = subject;
  const expected: Partial<Task> = to === "open"
    ? { state: "open", closedAs: null }
    : { state: "closed", closedAs: to, needsAnswer: false };
  if (task.state === expected.state) throw new Failure(`Nothing was changed: ${task.key} is already ${task.state}.`);
  return (await writing(app, subject, source.setState(task, to), expected)).task;
}

/** Reads the task afresh, and refuses an agent that does not work on it. */
async function subjectOf(app: App, { project, number }: Target, caller?: Caller): Promise<Subject> {
  const tracker = await trackerOf(app, project);
  const detail = await readFresh(app, detailOf(tracker, number));
  if (caller?.kind === "agent" && !worksOn(app, caller, { projectId: tracker.project.id, url: detail.task.url })) {
    throw new Failure(
      "An agent may write only on the task its workspace was started from; ask the person to do this.",
      {
        code: "forbidden",
      },
    );
  }
  return { ...tracker, ...detail };
}

/** Reads the task again after a write, failed or not. `expected` stands in if that read fails. */
async function writing<Result>(
  app: App,
  subject: Subject,
  write: Promise<Result>,
  expected: Partial<Task> = {},
): Promise<{ result: Result; task: Task }> {
  const { project: _project, repository, source: _source, ...before } = subject;
  const { task } = await readAfter(
    app,
    detailOf(subject, before.task.number),
    write,
    (isWritten) => ({ ...before, task: { ...before.task, ...isWritten && expected } }),
  );
  publish(app, repository, task, before.task.state);
  return { result: await write, task };
}
