// What `ys feature` and `ys plan` share.
import { type Cli, fields, option, table, toggle } from "../../core/cli/mod.ts";
import { readDocumentFile } from "../../core/documents/file.ts";
import { oneLine, shortId } from "../../core/text/mod.ts";
import type { AgentChoice } from "../harnesses/contract.ts";
import type { AgentsFile, Job, JobSummary } from "./contract.ts";
import { groundsOf, questionText, standingOf } from "./words_contract.ts";

export const FEATURE = { feature: "The start of its id, its issue's number or its workspace" };
export const HERE = { project: option("project", "The project; the one here by default") };
export const ONLY = { project: option("project", "Only this project") };
export const NO_FEATURES = "No features yet; start one with `ys feature run`.";

export const START_FLAGS = {
  ...HERE,
  agent: option("harness[:model]", "Who writes, in place of .agents/agents.conf"),
  reviewer: option("harness[:model]", "Who reviews; it must be another provider's"),
  base: option("branch", "The branch to start from; by default that of .agents/template.conf, or the project's"),
  detach: toggle("Return once it has started"),
};

function agentOf(text?: string): AgentChoice | undefined {
  const [harness, model] = text?.split(/:(.*)/s, 2) ?? [];
  return harness ? { harness, model } : undefined;
}

/** Who plays the roles, by the flags and by AGENT_CONFIG_FILE. */
export async function wishesOf(
  { agent, reviewer }: { agent?: string; reviewer?: string },
): Promise<{ agent?: AgentChoice; reviewer?: AgentChoice; agentsFile?: AgentsFile }> {
  const path = Deno.env.get("AGENT_CONFIG_FILE");
  const agentsFile = path ? { path, text: await readDocumentFile(path) } : undefined;
  return { agent: agentOf(agent), reviewer: agentOf(reviewer), agentsFile };
}

export function jobTable(jobs: JobSummary[]): string {
  return table(jobs, {
    ID: ({ id }) => shortId(id),
    TITLE: ({ title }) => oneLine(title, 40),
    PROJECT: ({ project }) => project,
    STATE: ({ state }) => state,
    STAGE: ({ stage }) => stage,
    "WAITING FOR": ({ waitingFor }) => waitingFor && oneLine(waitingFor, 60),
  });
}

/** `noun` is the word after `ys`; `before` and `after` go around the findings. */
export function jobText(
  job: Job,
  noun: string,
  { facts, before, after = [] }: { facts: Record<string, string | undefined>; before?: string; after?: string[] },
): string {
  const { state, title, id, workspace, stage, findings } = job;
  return [
    fields(`${state}  ${oneLine(title, 80)}  (${shortId(id)})`, { stage, workspace, ...facts }),
    before,
    findings.length > 0 && table(findings, {
      ROUND: ({ round }) => round,
      ID: ({ id }) => id,
      FINDING: ({ title }) => oneLine(title, 50),
      DECISION: standingOf,
      WHY: (finding) => finding.issue ?? (oneLine(groundsOf(finding) ?? "", 50) || null),
    }),
    ...after,
    nextText(job, noun),
  ].filter(Boolean).join("\n\n");
}

function nextText({ id, state, stop, delivery, workspace, waitingFor }: Job, noun: string): string | null {
  if (delivery?.isPartial && !delivery.pullRequest && !delivery.form) return `${delivery.branch} has the work so far.`;
  if (delivery?.pullRequest) {
    return `The ${delivery.isPartial ? "draft " : ""}pull request is open: ${delivery.pullRequest}`;
  }
  if (delivery?.form) return `${delivery.branch} is pushed. Open its pull request at ${delivery.form}`;
  if (delivery) return `${delivery.branch} is ready. Land it with \`ys land ${workspace}\`.`;
  const again = `Continue with \`ys ${noun} run ${shortId(id)}\`.`;
  if (!stop) return state === "cancelled" && workspace ? again : waitingFor;
  const answer = `\`ys ${noun} answer ${shortId(id)} <text>\``;
  if (stop.questions) return [stop.reason, ...stop.questions.map(questionText), `Answer with ${answer}.`].join("\n\n");
  if (stop.subject) return `${stop.reason} Approve in the window, under Planning, or ask for changes with ${answer}.`;
  return `${stop.reason}\n${again}`;
}

/** Says each new stage on standard error, and whether the run has come to rest. */
export function progressReporter(cli: Cli): (job: JobSummary) => boolean {
  let last: string | undefined;
  return ({ state, stage, waitingFor }) => {
    const line = `${stage}: ${waitingFor}`;
    if (state === "running" && waitingFor && line !== last && !cli.json) cli.warn(last = line);
    return state !== "running";
  };
}
