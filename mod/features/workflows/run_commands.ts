import {
  type Cli,
  command,
  type Commands,
  fields,
  integer,
  localTime,
  option,
  repeated,
  table,
  toggle,
} from "../../core/cli/mod.ts";
import { inputFlags } from "../../core/documents/validate_cli.ts";
import { Failure } from "../../core/errors/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import type { RunSummary, WorkflowRun } from "./contract.ts";

const RUN = { run: "A run's id, or the start of it" };

function runTable(runs: RunSummary[]): string {
  return runs.length === 0 ? "No runs yet; start one with `ys workflow run`." : table(runs, {
    RUN: ({ id }) => shortId(id),
    WORKFLOW: ({ workflow }) => workflow,
    WORKSPACE: ({ workspace }) => workspace,
    STATE: ({ state }) => state,
    STARTED: ({ createdAt }) => localTime(createdAt),
    "WAITING ON": ({ waitingOn }) => waitingOn.join(", ") || null,
    PRS: ({ pullRequests }) => pullRequests.map((url) => `#${url.split("/").at(-1)}`).join(" ") || null,
  });
}

function runText(run: WorkflowRun): string {
  const id = shortId(run.id);
  return [
    fields(`${run.state}  ${run.workflow}  (${id})`, {
      workspace: run.workspace,
      "started by": run.startedBy,
      "pull request": run.pullRequests.join(" ") || null,
      artifacts: run.artifacts.map(({ name }) => name).join(", ") || null,
    }),
    table(run.steps, {
      STEP: ({ id, round }) => round > 1 ? `${id} (round ${round})` : id,
      ACTION: ({ action }) => action,
      STATE: ({ state }) => state,
      NOTE: ({ state, detail, notes }) =>
        [state === "waiting" ? `Waiting for ${detail}.` : detail, ...notes].filter(Boolean).join(" ") || null,
    }),
    ...run.pendingApprovals.map(({ step, prompt }) =>
      `${prompt}\n\nDecide with \`ys workflow approve|reject|request-changes ${id} ${step}\`.`
    ),
    ...run.pendingQuestions.map(({ step, questions }) =>
      `${questions.map((text) => `- ${text}`).join("\n")}\n\nAnswer with \`ys workflow answer ${id} ${step} --text …\`.`
    ),
    ...run.reports.map(({ title, body }) => `# ${title}\n\n${body}`),
  ].join("\n\n");
}

async function showEnd(cli: Cli, run: string): Promise<number> {
  const { value } = await cli.until("workflows.getRun", { run }, { isReached: ({ endedAt }) => endedAt !== null });
  cli.show(value, runText);
  return value.state === "succeeded" ? 0 : 1;
}

const WAIT = { wait: toggle("Wait for the run to end, and exit 1 unless it succeeded") };

export const commands: Commands = {
  "workflow run": command({
    summary: "Check and queue a workflow; it goes on after this command returns",
    args: { id: "The workflow's id" },
    flags: {
      workspace: option("workspace", "Where to run it; here by default"),
      project: option("project", "Run it in a new workspace of this project"),
      input: repeated("id=value", "A value for one of its inputs"),
      pr: option("url", "The pull request it is about, when the workspace has several"),
      ...WAIT,
    },
    async run({ id, workspace, project, input, pr, wait }, cli) {
      if (workspace && project) throw new Failure("Give --workspace or --project, not both.", { code: "usage" });
      const place = project ? { project: cli.place(project) } : { workspace: cli.place(workspace) };
      const run = await cli.call("workflows.run", {
        workflow: id,
        ...place,
        inputs: inputFlags(input),
        pullRequest: pr,
      });
      if (wait) return showEnd(cli, run.id);
      cli.show(run, () => `queued ${shortId(run.id)}  ${run.workflow} in ${run.workspace}`);
    },
  }),
  "workflow runs": command({
    summary: "List workflow runs, newest first, or show one with its steps",
    flags: {
      workspace: option("workspace", "Only this workspace's"),
      run: option("id", "Show this run"),
      limit: integer("How many to list; 50 by default"),
    },
    async run({ workspace, run, limit }, cli) {
      if (run) return cli.show(await cli.call("workflows.getRun", { run }), runText);
      const filter = { workspace: workspace && cli.place(workspace), limit };
      cli.show(await cli.call(cli.json ? "workflows.runsInFull" : "workflows.runs", filter), runTable);
    },
  }),
  "workflow cancel": command({
    summary: "Cancel a run; its agents keep running",
    args: RUN,
    async run({ run }, cli) {
      cli.show(await cli.call("workflows.cancel", { run }), ({ id }) => `cancelled ${shortId(id)}`);
    },
  }),
  "workflow continue": command({
    summary: "Redo a failed run's failed and skipped steps",
    args: RUN,
    flags: WAIT,
    async run({ run, wait }, cli) {
      const continued = await cli.call("workflows.continue", { run });
      if (wait) return showEnd(cli, continued.id);
      cli.show(continued, ({ id }) => `continued ${shortId(id)}`);
    },
  }),
};
