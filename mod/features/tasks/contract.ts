import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { nameText, promptText, reference } from "../../core/rpc/schemas.ts";
import { plain, veiled, veilOf } from "../../core/rpc/veil.ts";
import { type Actor, bodyText, type Cached, type Label, type Post, type Problem } from "../forge/contract.ts";
import type { ListStatus } from "../forge/list_contract.ts";
import { type Launched, launchedVeil, launcherContract } from "../launcher/contract.ts";

export type ClosedAs = "completed" | "not-planned";

/** An issue on a project's forge. */
export interface Task {
  id: string;
  number: number;
  /** Such as "#7". */
  key: string;
  url: string;
  title: string;
  state: "open" | "closed";
  closedAs: ClosedAs | "duplicate" | null;
  author: Actor | null;
  labels: Label[];
  assignees: string[];
  comments: number;
  createdAt: number;
  updatedAt: number;
  /** It is open, and the last person to speak is not a maintainer. */
  needsAnswer: boolean;
  /** Those that close it when they are merged. */
  linkedPullRequests: { number: number; url: string; state: string }[];
  isMine: boolean;
  isAssignedToMe: boolean;
}

export interface ListedTask extends Task {
  projectId: string;
  project: string;
  /** Those started from it, oldest first. */
  workspaces: { id: string; name: string }[];
}

export interface TaskList {
  tasks: ListedTask[];
  projects: (ListStatus & { hasTasksOff: boolean })[];
}

export interface TaskDetail {
  task: Task;
  body: string;
  /** The standing of the task's author, as in `Post`. */
  association: string;
  /** The latest 100, oldest first. */
  comments: Post[];
  partial: Problem | null;
}

/** What a workspace remembers of the task it was started from. */
export type TaskLink = Pick<Task, "key" | "number" | "url" | "title">;

export interface TaskChoices {
  labels: Label[];
  assignees: string[];
}

const target = z.object({ project: reference, number: z.int().min(1).max(2 ** 31 - 1) });
const names = z.array(nameText).max(100).default([]);
const title = z.string().trim().min(1, "must not be empty").max(256, "must be at most 256 characters")
  .regex(/^\P{Cc}*$/u, "must be one line, with no control characters");

/** A write that is repeated with the same one is made only once. */
const once = nameText.optional();

const newTask = z.object({ title, body: bodyText.default(""), labels: names, assignees: names });
const taskEdit = z.object({
  title: title.optional(),
  addLabels: names,
  removeLabels: names,
  assign: names,
  unassign: names,
});
const searchTerms = z.object({
  state: z.enum(["open", "closed", "all"]),
  text: z.string().max(200).default(""),
  labels: names,
  author: nameText.optional(),
  assignee: nameText.optional(),
});

export type Target = z.output<typeof target>;
export type NewTask = z.output<typeof newTask>;
export type TaskEdit = z.output<typeof taskEdit>;
export type SearchTerms = z.output<typeof searchTerms>;

const TOPICS = ["projects", "forge", "workspaces", "workspace_tasks"];

const startedVeil = veilOf<Launched & { tasks: TaskLink[] }, "tasks">(launchedVeil);

export const tasksContract = {
  "tasks.list": {
    kind: "query",
    summary: "List the issues of one project or of all, most recently updated first",
    access: "anyone",
    input: z.object({ project: reference.optional(), limit: z.int().min(1).optional() }),
    output: plain<TaskList>(),
    topics: TOPICS,
  },
  "tasks.unanswered": {
    kind: "query",
    summary: "Count the listed issues that need an answer",
    access: "anyone",
    input: z.object({}),
    output: plain<number>(),
    topics: ["projects", "forge"],
  },
  "tasks.search": {
    kind: "query",
    summary: "Search all of a project's issues on the forge",
    access: "anyone",
    input: searchTerms.extend({ project: reference }),
    output: plain<{ rows: ListedTask[]; total: number; partial: Problem | null }>(),
  },
  "tasks.find": {
    kind: "query",
    summary: "Say which project's issue a number or an address names; with neither, that of the workspace here",
    access: "anyone",
    input: z.object({ task: reference.optional(), project: reference.optional(), here: reference }),
    output: plain<Target>(),
  },
  "tasks.get": {
    kind: "query",
    summary: "Read an issue with its comments",
    access: "anyone",
    input: target,
    output: plain<Cached<TaskDetail> & Pick<ListedTask, "workspaces">>(),
    topics: TOPICS,
  },
  "tasks.choices": {
    kind: "query",
    summary: "List a project's labels, and the people its issues can be assigned to",
    access: "anyone",
    input: z.object({ project: reference }),
    output: plain<Cached<TaskChoices>>(),
    topics: ["projects"],
  },
  "tasks.ofWorkspaces": {
    kind: "query",
    summary: "List the issues that workspaces were started from, by workspace id; it asks no forge",
    access: "anyone",
    input: z.object({}),
    output: plain<Record<string, TaskLink[]>>(),
    topics: ["workspaces", "workspace_tasks"],
  },
  "tasks.prompt": {
    kind: "query",
    summary: "Write the first message for an agent that is given an open issue",
    access: "anyone",
    input: target,
    output: plain<{ prompt: string; task: Task }>(),
  },
  "tasks.start": {
    kind: "action",
    summary: "Make a workspace for an open issue, linked to it, and start an agent; nothing is written to the forge",
    access: "anyone",
    input: launcherContract["launcher.start"].input.extend({ ...target.shape, prompt: promptText.optional() }),
    output: veiled(startedVeil),
  },
  "tasks.create": {
    kind: "action",
    summary: "File an issue",
    access: "anyone",
    input: newTask.extend({ project: reference, once }),
    output: plain<Task>(),
  },
  "tasks.comment": {
    kind: "action",
    summary: "Comment on an issue; an agent only on the one its workspace was started from",
    access: "anyone",
    input: target.extend({ body: bodyText.regex(/\S/, "must not be empty"), once }),
    output: plain<{ url: string }>(),
  },
  "tasks.edit": {
    kind: "action",
    summary: "Change an issue's title, labels or assignees; an agent only those of its workspace's",
    access: "anyone",
    input: target.extend(taskEdit.shape),
    output: plain<Task>(),
  },
  "tasks.setState": {
    kind: "action",
    summary: "Close or reopen an issue; an agent only the one its workspace was started from",
    access: "anyone",
    input: target.extend({ to: z.enum(["open", "completed", "not-planned"]) }),
    output: plain<Task>(),
  },
} as const satisfies Contract;
