import {
  choice,
  type Cli,
  command,
  type Commands,
  fields,
  integer,
  option,
  repeated,
  SANDBOX_FLAG,
  table,
  toggle,
} from "../../core/cli/mod.ts";
import { oneLine } from "../../core/text/mod.ts";
import { BODY, cachedValue, gatherRows, givenBody, PROJECT, unconfirmed } from "../forge/cli.ts";
import { AGENT, chosenAgent, reportLaunch } from "../launcher/cli.ts";
import type { ClosedAs, ListedTask, Target, Task, TaskDetail } from "./contract.ts";
import { isSearchable, stateWords, taskFilter } from "./filter_contract.ts";

const TASK = { task: "Its number or address" };
const OWN_TASK = { "task?": "Its number or address; the one this workspace was started from by default" };
const ONCE = { once: option("key", "Do nothing if it was already done with this key, so that a retry is safe") };
const YES = { yes: toggle("Do it; without this, the task is only described") };

type Named = { task?: string; project?: string };

const day = (time: number): string => new Date(time).toISOString().slice(0, 10);
const nameOf = ({ author }: Pick<Task, "author">): string => author?.login ?? "(deleted)";
const labelsOf = ({ labels }: Task): string | null => labels.map(({ name }) => name).join(", ") || null;

function findTarget(cli: Cli, { task, project }: Named): Promise<Target> {
  return cli.call("tasks.find", { task, project: project && cli.place(project), here: cli.place() });
}

async function findDetail(cli: Cli, named: Named): Promise<TaskDetail & Pick<ListedTask, "workspaces">> {
  const cached = await cli.call("tasks.get", await findTarget(cli, named));
  return { ...cachedValue(cli, cached), workspaces: cached.workspaces };
}

function describeTask(task: Task, more: Record<string, string | null> = {}): string {
  return fields(`${task.key} ${oneLine(task.title)}`, {
    state: stateWords(task) + (task.needsAnswer ? ", needs an answer" : ""),
    author: nameOf(task),
    labels: labelsOf(task),
    assignees: task.assignees.join(", ") || null,
    "pull requests": task.linkedPullRequests.map(({ number, state }) => `#${number} (${state})`).join(", ") || null,
    ...more,
    url: task.url,
  });
}

function describeDetail({ task, body, comments, workspaces }: TaskDetail & Pick<ListedTask, "workspaces">): string {
  // Indented, so that what somebody wrote cannot pass for a heading of ours.
  const quoted = (text: string): string => text.trim().replace(/^(?=.)/gm, "  ");
  const older = task.comments - comments.length;
  return [
    describeTask(task, { workspaces: workspaces.map(({ name }) => name).join(", ") || null }),
    quoted(body),
    older > 0 && `Older comments not shown: ${older}.`,
    ...comments.map((post) =>
      `${nameOf(post)}, ${day(post.createdAt)}:\n${quoted(post.isHidden ? "(hidden)" : post.body)}`
    ),
  ].filter(Boolean).join("\n\n");
}

function taskTable(tasks: ListedTask[]): string {
  const isMixed = tasks.some(({ projectId }) => projectId !== tasks[0]!.projectId);
  return table(tasks, {
    ...isMixed && { PROJECT: ({ project }: ListedTask) => project },
    KEY: ({ key }) => key,
    STATE: (task) => task.needsAnswer ? "needs answer" : stateWords(task),
    UPDATED: ({ updatedAt }) => day(updatedAt),
    AUTHOR: nameOf,
    LABELS: labelsOf,
    TITLE: ({ title }) => title,
  });
}

/** The project that `ys` is run in; outside all of them, none. */
async function projectHere(cli: Cli): Promise<string | undefined> {
  return (await cli.call("workspaces.get", { workspace: cli.place() }).catch(() => undefined))?.projectId;
}

async function changeState(
  cli: Cli,
  { yes, ...named }: Named & { yes: boolean },
  to: "open" | ClosedAs,
): Promise<void> {
  if (!yes) {
    const described = describeTask((await findDetail(cli, named)).task);
    const verb = to === "open" ? "reopen" : "close";
    throw unconfirmed(described, `${verb} it, add --yes`);
  }
  const task = await cli.call("tasks.setState", { ...await findTarget(cli, named), to });
  cli.show(task, ({ key, state }) => `${key} is ${state}.`);
}

export const commands: Commands = {
  "task list": command({
    summary: "List the issues of the project you are in, or of every project",
    flags: {
      ...PROJECT,
      allProjects: toggle("Every project's, wherever you are"),
      state: choice(["open", "closed", "all"], "Open by default"),
      needsAnswer: toggle("Only those where the last person to speak is not a maintainer"),
      label: repeated("name", "Only those with this label; repeat it to ask for several"),
      assignee: option("login", "Only those assigned to this person; @me for you"),
      author: option("login", "Only this person's; @me for yours"),
      search: option("words", "Only those with these words"),
      limit: integer("At most this many"),
    },
    async run({ project: given, allProjects, state = "open", label: labels, search: text, limit, ...rest }, cli) {
      const filter = { ...rest, state, labels, text };
      const project = given !== undefined ? cli.place(given) : allProjects ? undefined : await projectHere(cli);
      const { tasks, projects } = await cli.call("tasks.list", { project });
      for (const each of projects) if (each.hasTasksOff) cli.warn(`${each.project}: its issues are turned off.`);
      const search = async (project: string) => {
        const found = await cli.call("tasks.search", { ...filter, project });
        return { ...found, kept: found.rows.filter(taskFilter({ ...filter, text: "" })) };
      };
      const rows = await gatherRows(cli, tasks.filter(taskFilter(filter)), {
        projects,
        state,
        noun: "tasks",
        flags: "--search, --label, --author and --assignee",
        search: isSearchable(filter) ? search : undefined,
      });
      if (!rows) return 1;
      cli.show(rows.slice(0, limit), (shown) => shown.length > 0 ? taskTable(shown) : "No task matches.");
    },
  }),
  "task show": command({
    summary: "Show a task with its comments",
    args: OWN_TASK,
    flags: PROJECT,
    async run(named, cli) {
      cli.show(await findDetail(cli, named), describeDetail);
    },
  }),
  "task start": command({
    summary: "Make a workspace for an open task, and start an agent on it",
    details: "What people wrote reaches the agent marked as untrusted. Nothing is written to the forge.",
    args: TASK,
    flags: {
      ...PROJECT,
      base: option("branch", "The branch to start from; the project's default by default"),
      ...AGENT,
      sandbox: SANDBOX_FLAG,
      print: toggle("Make nothing; show the first message"),
    },
    async run({ base, sandbox, print, ...flags }, cli) {
      const agent = chosenAgent(flags);
      const target = await findTarget(cli, flags);
      if (print) return cli.show(await cli.call("tasks.prompt", target), ({ prompt }) => prompt);
      const launched = await cli.call("tasks.start", { ...target, base, agent, options: { sandbox } });
      await reportLaunch(cli, launched, { task: launched.tasks.map(({ key, title }) => `${key} ${title}`).join() });
    },
  }),
  "task create": command({
    summary: "File a task",
    args: { title: "Its title" },
    flags: {
      ...PROJECT,
      ...BODY,
      ...ONCE,
      label: repeated("name", "Give it this label"),
      assignee: repeated("login", "Assign this person; @me for you"),
    },
    async run({ title, project, once, label: labels, assignee: assignees, ...flags }, cli) {
      const body = await givenBody(cli, flags);
      const task = await cli.call("tasks.create", {
        project: cli.place(project),
        title,
        body,
        labels,
        assignees,
        once,
      });
      if ((labels && task.labels.length === 0) || (assignees && task.assignees.length === 0)) {
        cli.warn("The forge left out the labels or assignees; your account may not set them there.");
      }
      cli.show(task, ({ key, url }) => `${key} ${url}`);
    },
  }),
  "task comment": command({
    summary: "Comment on a task, at once",
    args: { ...TASK, "text?": "The comment, or - to read it from standard input" },
    flags: { ...PROJECT, ...ONCE, bodyFile: BODY.bodyFile },
    async run({ text, bodyFile, once, ...named }, cli) {
      const body = await givenBody(cli, { body: text, bodyFile }) ?? "";
      cli.show(await cli.call("tasks.comment", { ...await findTarget(cli, named), body, once }), ({ url }) => url);
    },
  }),
  "task edit": command({
    summary: "Change a task's title, labels or assignees",
    args: TASK,
    flags: {
      ...PROJECT,
      title: option("text", "Its new title"),
      addLabel: repeated("name", "Add this label"),
      removeLabel: repeated("name", "Remove this label"),
      assign: repeated("login", "Assign this person; @me for you"),
      unassign: repeated("login", "Take this person off it"),
    },
    async run({ title, addLabel: addLabels, removeLabel: removeLabels, assign, unassign, ...named }, cli) {
      const edit = { title, addLabels, removeLabels, assign, unassign };
      cli.show(await cli.call("tasks.edit", { ...await findTarget(cli, named), ...edit }), describeTask);
    },
  }),
  "task close": command({
    summary: "Close a task",
    args: TASK,
    flags: { ...PROJECT, ...YES, reason: choice(["completed", "not-planned"], "Completed by default") },
    run: ({ reason = "completed", ...named }, cli) => changeState(cli, named, reason),
  }),
  "task reopen": command({
    summary: "Reopen a closed task",
    args: TASK,
    flags: { ...PROJECT, ...YES },
    run: (named, cli) => changeState(cli, named, "open"),
  }),
};
