import { type App, type Call, Hook, KeyedQueue } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { gitLine } from "../../../core/git/mod.ts";
import { workingTree } from "../../changes/mod.ts";
import { parseLink } from "../../forge/link_contract.ts";
import { placeUnderGate } from "../../gate/mod.ts";
import type { Project } from "../../projects/contract.ts";
import { getProject } from "../../projects/mod.ts";
import { listRuns } from "../../runs/mod.ts";
import type { Target } from "../../tasks/contract.ts";
import { findTask, linkTask, readTask } from "../../tasks/mod.ts";
import { verifyStatus } from "../../verify/mod.ts";
import type { Workspace } from "../../workspaces/contract.ts";
import { type Asker, getPresentWorkspace } from "../../workspaces/mod.ts";
import type { Delivery, FeatureRequest, FeatureRun } from "../contract.ts";
import { withAuthors } from "../course/cast.ts";
import { hasWorkspace, isJob, isJobId, subjectOfText, workspaceOf } from "../course/job.ts";
import { checkSetup, createJobWorkspace, fetchBase, startJob } from "../course/start.ts";
import { briefOfIssue, briefOfText } from "./brief.ts";
import { checkOrders, ordersOf } from "./orders.ts";
import { describeFeature, findFeature, latestFeature } from "./read.ts";
import { runAgain } from "./resume.ts";
import { type FeatureInput, featureKind, type FeatureRunRow, ROADMAP_ID } from "./script.ts";

interface Task {
  project: Project;
  subject: string;
  source: Target | string;
}

interface Terms extends Partial<FeatureRequest> {
  /** It holds work that is implemented already. */
  home?: Workspace;
  /** A base that may be out of date will not do. */
  buildsOnMerge?: boolean;
  /** For its new workspace, so that a start which a crash cut short makes no second one. */
  id?: string;
}

interface Started {
  run: FeatureRunRow;
  warnings: string[];
}

/** A feature of the roadmap is about to start. A listener that throws refuses it. */
export const beforeRoadmapFeature: Hook<{ project: Project; base?: string }> = new Hook();

const OUTGROWN = "Its files have changed since it was finished; add --implemented to have them checked and reviewed.";

const turns = new KeyedQueue();

const issueTask = (app: App, target: Target): Task => (
  { project: getProject(app, target.project), subject: `#${target.number}`, source: target }
);

async function taskOf(app: App, text: string, here: string): Promise<Task> {
  if (isJobId(text)) {
    const { projectId, subject, input: { issue, brief } } = findFeature(app, text);
    const source = issue ? { project: projectId!, number: issue.number } : brief.body;
    return { project: getProject(app, projectId!), subject: subject!, source };
  }
  if (parseLink(text) || /^#?\d+$/.test(text)) return issueTask(app, await findTask(app, { task: text, here }));
  return { project: getProject(app, here), subject: subjectOfText(text), source: text };
}

/** Work that was delivered in part, or has changed since, takes a new feature to verify and review it. */
async function hasOutgrown(app: App, run: FeatureRunRow): Promise<boolean> {
  if (!run.result) return false;
  const workspace = workspaceOf(app, run);
  const delivered = await gitLine(app, workspace.path, ["rev-parse", `${run.result.commit}^{tree}`]);
  return run.result.isPartial || delivered !== await workingTree(app, workspace);
}

export async function runFeature(
  app: App,
  request: FeatureRequest,
  call: Call,
): Promise<FeatureRun & { warnings: string[] }> {
  if (request.workspace && !request.implemented) {
    throw new Failure("A workspace is named only with --implemented.", { code: "usage" });
  }
  const text = request.task.trim();
  const named = request.workspace ? getPresentWorkspace(app, request.workspace) : undefined;
  const task = await taskOf(app, text, named?.projectId ?? request.project);
  return turns.run(`${task.project.id} ${task.subject}`, async () => {
    const earlier = isJobId(text) ? findFeature(app, text) : latestFeature(app, task.project.id, task.subject);
    const isThere = earlier && (isJobId(text) || hasWorkspace(app, earlier));
    const isOutgrown = isThere && hasWorkspace(app, earlier) && await hasOutgrown(app, earlier);
    const isRedone = isOutgrown && request.implemented;
    if (isThere && !isRedone && (!named || named.id === earlier.workspaceId)) {
      const warnings = await runAgain(app, earlier, request);
      if (isOutgrown && !earlier.result!.isPartial) warnings.push(OUTGROWN);
      return { ...describeFeature(app, findFeature(app, earlier.id)), warnings };
    }
    const home = named ?? (isRedone ? workspaceOf(app, earlier) : undefined);
    const { run, warnings } = await startFeature(app, task, { ...request, home }, call);
    // Said now, while the person is here, and not only once the agent has finished.
    const { approval, problem, source } = await verifyStatus(app, { workspace: run.workspaceId! }, call);
    const caveat = approval ? `Its checks cannot run until you approve "${approval.title}" in the window.` : problem ??
      (source ? undefined : "The project has no checks, so nothing will be verified; see `ys feature init`.");
    return { ...describeFeature(app, run), warnings: [...warnings, ...caveat ? [caveat] : []] };
  });
}

/** Starts an issue's feature unless it has had one, which stays as it is. */
export function ensureFeature(app: App, target: Target, terms: Terms, asker: Asker): Promise<FeatureRunRow> {
  const task = issueTask(app, target);
  return turns.run(
    `${task.project.id} ${task.subject}`,
    async () => latestFeature(app, task.project.id, task.subject) ?? (await startFeature(app, task, terms, asker)).run,
  );
}

function checkHome(app: App, { id, name, projectId, kind, branch, base }: Workspace, project: Project): void {
  const refusal = (why: string): Failure => new Failure(`Cannot take the work in "${name}": ${why}.`);
  if (projectId !== project.id) throw refusal(`it is not in ${project.name}`);
  if (kind !== "worktree" || !branch || branch === base) throw refusal("it is not a worktree on a branch of its own");
  if (listRuns(app, { workspaceId: id, live: true }).some(isJob)) {
    throw refusal("a feature or plan is at work there");
  }
}

async function startFeature(
  app: App,
  { project, subject, source }: Task,
  { home, buildsOnMerge, id, ...request }: Terms,
  asker: Asker,
): Promise<Started> {
  const orders = ordersOf(request);
  if (request.partial) throw new Failure("Cannot deliver partial work: no feature has started on this yet.");
  if (request.implemented && !home) {
    throw new Failure("Name the workspace that holds the work with --workspace.", { code: "usage" });
  }
  if (home) checkHome(app, home, project);
  if (home) await checkOrders(app, home, orders);
  const detail = typeof source === "string" ? undefined : await readTask(app, source);
  if (detail?.task.state === "closed") throw new Failure(`Cannot start on ${subject}: it is closed; reopen it first.`);
  const brief = detail ? briefOfIssue(detail) : briefOfText(source as string);
  const { agent, reviewer, agentsFile, risk, noReview } = request;
  const level = risk ?? brief.risk;
  if (noReview && level && level !== "low") throw new Failure(`Cannot skip the review: the risk is ${level}, not low.`);

  const base = home?.base ?? request.base;
  const start = await fetchBase(app, project, base, asker);
  if (buildsOnMerge && start.warning) {
    throw new Failure(`Cannot start ${subject} from the merged work. ${start.warning}`);
  }
  if (ROADMAP_ID.test(brief.title)) await beforeRoadmapFeature.run(app, { project, base });
  const wishes = home ? await withAuthors(app, home, { agent, reviewer, agentsFile }) : { agent, reviewer, agentsFile };
  const roles = { writer: "implementer", reviewer: noReview ? undefined : "reviewer" } as const;
  await checkSetup(app, project, { base, level, wishes, ...roles });

  const { workspace, warnings } = home
    ? { workspace: home, warnings: [] }
    : await createJobWorkspace(app, project, { ...start, id, prefix: detail?.task.number, title: brief.title }, asker);
  placeUnderGate(app, workspace);
  if (detail) linkTask(app, workspace.id, detail.task);
  const issue = detail && { number: detail.task.number, url: detail.task.url };
  const placed = orders.map((order) => ({ ...order, at: 1 }));
  const run = startJob<FeatureInput, Delivery>(app, featureKind, {
    subject,
    projectId: project.id,
    workspaceId: workspace.id,
    input: { kind: "feature", title: brief.title, brief, issue, risk, orders: placed, ...wishes },
  });
  return { run, warnings };
}
