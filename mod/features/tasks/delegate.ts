import { type App, perApp } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { counted, oneLine } from "../../core/text/mod.ts";
import { frameUntrusted } from "../forge/mod.ts";
import type { Launched } from "../launcher/contract.ts";
import { startTask, type TaskRequest } from "../launcher/mod.ts";
import { type Asker, slug, type WorkspaceCreation } from "../workspaces/mod.ts";
import type { Target, Task, TaskDetail, TaskLink } from "./contract.ts";
import { getTask, readTask } from "./detail.ts";
import { linkTask, tasksOfWorkspaces } from "./links.ts";

const MAX_COMMENTS = 10;
const NAME_CHARS = 32;

/** The task of each workspace that is being made, by workspace id. */
const starting = perApp(() => new Map<string, Task>());

/** All that people wrote on a task, with its latest unhidden comments, framed as untrusted. */
function frameTask({ task, body, comments }: TaskDetail): string {
  const kept = comments.filter(({ author, isHidden }) => !author?.isBot && !isHidden).slice(-MAX_COMMENTS);
  const nameOf = ({ author }: Pick<Task, "author">): string => author?.login ?? "a deleted account";
  const heading = [
    `Title: ${oneLine(task.title)}`,
    `Author: ${nameOf(task)}`,
    ...task.labels.length > 0 ? [`Labels: ${task.labels.map(({ name }) => oneLine(name)).join(", ")}`] : [],
  ];
  const left = task.comments - kept.length;
  const parts = [
    heading.join("\n"),
    body.trim() || "(No description.)",
    ...kept.map((comment) => `Comment by ${nameOf(comment)}:\n${comment.body.trim()}`),
    ...left > 0 ? [`(Left out: ${counted(left, "older, hidden or automatic comment")}.)`] : [],
  ];
  return frameUntrusted("the issue", parts.join("\n\n"));
}

export async function promptFor(app: App, target: Target): Promise<{ prompt: string; task: Task }> {
  const detail = await readTask(app, target);
  const { task } = detail;
  if (task.state === "closed") throw new Failure(`Cannot start on ${task.key}: it is closed; reopen it first.`);
  const prompt = [
    `Work on issue ${task.key} (${oneLine(task.url)}).`,
    frameTask(detail),
    `When you open a pull request for this, put "Fixes ${task.key}" in its description.`,
  ].join("\n\n");
  return { prompt, task };
}

/** With no `prompt`, the agent is given the task itself. */
export async function delegate(
  app: App,
  { number, prompt: edited, ...request }: Omit<TaskRequest, "prompt"> & Target & { prompt?: string },
  asker: Asker,
): Promise<Launched & { tasks: TaskLink[] }> {
  const target = { project: request.project, number };
  // A message that is already written needs nothing more from the forge, which may be out of reach by now.
  const known = edited === undefined ? undefined : (await getTask(app, target)).value?.task;
  const { task, prompt } = known ? { task: known, prompt: "" } : await promptFor(app, target);
  const id = request.id ?? crypto.randomUUID();
  const name = request.name ?? [number, slug(task.title, NAME_CHARS)].filter(Boolean).join("-");
  starting(app).set(id, task);
  try {
    const launched = await startTask(app, { ...request, id, name, prompt: edited ?? prompt }, asker);
    // A repeated request finds its workspace made, and no hook runs.
    linkTask(app, id, task);
    return { ...launched, tasks: tasksOfWorkspaces(app)[id]! };
  } finally {
    starting(app).delete(id);
  }
}

/** Links a workspace before its preparation, which may fail, and before its agent can ask. */
export function linkStarted(app: App, { workspace }: WorkspaceCreation): void {
  const task = starting(app).get(workspace.id);
  if (task) linkTask(app, workspace.id, task);
}
