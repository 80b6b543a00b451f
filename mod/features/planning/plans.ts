import type { z } from "zod";
import { type App, type Call, KeyedQueue } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { listTree, readBlob } from "../../core/git/trees.ts";
import type { Delivery, Job, Stop } from "../pipeline/contract.ts";
import {
  checkSetup,
  continueJob,
  createJobWorkspace,
  describeJob,
  fetchBase,
  hasWorkspace,
  isJobId,
  recast,
  replayed,
  startJob,
  stopOf,
  subjectOfText,
  summarizeJob,
  titleOfText,
  workspaceOf,
} from "../pipeline/mod.ts";
import { getProject } from "../projects/mod.ts";
import { findRun, listRuns } from "../runs/mod.ts";
import { fingerprintOf } from "../verify/mod.ts";
import type { PlanDocument, planningContract } from "./contract.ts";
import { documentsIn } from "./documents.ts";
import { type PlanInput, planKind, type PlanRun, PlanScript } from "./script.ts";

type Shown = { plan: string; fingerprint: string };

const turns = new KeyedQueue();

export function findPlan(app: App, reference: string): PlanRun {
  return findRun(app, planKind.name, reference, "ys plan list");
}

export function getPlan(app: App, { plan }: { plan: string }): Job {
  const run = findPlan(app, plan);
  const { course: { answers }, findings } = replayed(app, run, new PlanScript(run));
  return describeJob(app, run, { answers, findings });
}

export async function runPlan(
  app: App,
  { description, base, project: place, ...wishes }: z.output<typeof planningContract["plans.run"]["input"]>,
  call: Call,
): Promise<Job & { warnings: string[] }> {
  const again = async (run: PlanRun): Promise<Job & { warnings: string[] }> => {
    const { state } = summarizeJob(app, run);
    if (state !== "running" && state !== "done") run = await recast(app, run, wishes);
    if (state === "stopped" || state === "cancelled") continueJob(app, run);
    return { ...getPlan(app, { plan: run.id }), warnings: [] };
  };
  if (isJobId(description)) return again(findPlan(app, description));
  const project = getProject(app, place);
  const [projectId, subject] = [project.id, subjectOfText(description)];
  return await turns.run(projectId, async () => {
    const [earlier] = listRuns(app, { kind: planKind.name, projectId, subject, limit: 1 }) as PlanRun[];
    if (earlier && hasWorkspace(app, earlier)) return again(earlier);
    const start = await fetchBase(app, project, base, call);
    await checkSetup(app, project, { base, wishes, writer: "project-planner", reviewer: "planning-reviewer" });
    const title = titleOfText(description);
    const { workspace, warnings } = await createJobWorkspace(app, project, { ...start, prefix: "plan", title }, call);
    const { id } = startJob<PlanInput, Delivery>(app, planKind, {
      subject,
      projectId,
      workspaceId: workspace.id,
      input: { kind: "plan", title, description, ...wishes },
    });
    return { ...getPlan(app, { plan: id }), warnings };
  });
}

function awaited(app: App, run: PlanRun, fingerprint: string): NonNullable<Stop["subject"]> {
  const subject = stopOf(app, run)?.subject;
  if (subject?.fingerprint === fingerprint) return subject;
  throw new Failure("This plan is not waiting for the approval of those documents; look at it again.");
}

export async function readDocuments(app: App, { plan, fingerprint }: Shown): Promise<PlanDocument[]> {
  const run = findPlan(app, plan);
  const { tree, paths } = awaited(app, run, fingerprint);
  const dir = getProject(app, run.projectId!).path;
  const ids = new Map((await listTree(app, dir, tree, "docs")).map(({ path, id }) => [path, id]));
  return Array.fromAsync(paths, async (path) => {
    const { bytes } = await readBlob(app, dir, ids.get(path)!);
    return { path, text: bytes ? new TextDecoder().decode(bytes) : "This file is too large to show." };
  });
}

/** Documents that were edited while they waited are put before the person again, the plan after another review. */
export async function approvePlan(app: App, { plan, fingerprint }: Shown): Promise<Job> {
  const workspace = workspaceOf(app, findPlan(app, plan));
  const now = await documentsIn(app, workspace.path, await fingerprintOf(app, workspace, { fresh: true }));
  const run = findPlan(app, plan);
  awaited(app, run, fingerprint);
  const isApproval = now.fingerprint === fingerprint || now.requirements === fingerprint;
  continueJob(app, run, { answer: "", isApproval });
  if (isApproval) return getPlan(app, { plan });
  throw new Failure("Nothing was approved: the documents were edited meanwhile. You will be asked about the new ones.");
}
