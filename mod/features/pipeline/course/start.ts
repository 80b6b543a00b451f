import { type App, KeyedQueue } from "../../../core/app/mod.ts";
import { isAncestor } from "../../../core/git/ancestry.ts";
import { resolveCommit } from "../../../core/git/mod.ts";
import { newestOf } from "../../changes/mod.ts";
import type { Project } from "../../projects/contract.ts";
import { defaultBase } from "../../projects/mod.ts";
import type { Level } from "../../risk/contract.ts";
import { type NewRun, type RunKind, startRun } from "../../runs/mod.ts";
import { confinementFor } from "../../sandbox/mod.ts";
import { baseCommits } from "../../verify/mod.ts";
import { type Asker, type Created, createWorkspace, slug } from "../../workspaces/mod.ts";
import { pipelineSettings } from "../settings.ts";
import type { Role } from "./agents_conf.ts";
import { forbidsCredit } from "./attribution.ts";
import { Cast, tipOf, type Wishes } from "./cast.ts";
import type { JobInput, JobRun } from "./job.ts";
import { recordStart } from "./stops.ts";
import { configuredBase } from "./template_conf.ts";

interface StartingPoint {
  base?: string;
  /** Set when the remote has all of the base and more. */
  from?: string;
  /** Why it may lack work that is merged. */
  warning?: string;
}

/** Two at once would compete for the remote's ref. */
const fetches = new KeyedQueue();

export async function fetchBase(
  app: App,
  project: Project,
  base: string | undefined,
  asker: Asker,
): Promise<StartingPoint> {
  await app.environment.ready();
  base ??= await configuredBase(project);
  const name = base ?? await defaultBase(app, project);
  if (!name) return { base };
  const { ref, warning } = await fetches.run(project.id, () => newestOf(app, project.path, name, asker));
  if (ref !== name) return { base, warning, from: await resolveCommit(app, project.path, ref) };
  const [local, remote] = await baseCommits(app, project.path, name);
  const hasDiverged = local && remote && !name.startsWith("origin/") &&
    !await isAncestor(app, project.path, remote, local);
  return {
    base,
    warning: hasDiverged ? `${name} has diverged from origin/${name}, and lacks its new commits.` : warning,
  };
}

/** Refuses, before anything is made, a faulty file, or a writer and a reviewer that could not do their parts. */
export async function checkSetup(
  app: App,
  project: Project,
  { base, level = "medium", wishes, ...roles }: {
    base?: string;
    level?: Level;
    wishes: Wishes;
    writer: Role;
    reviewer?: Role;
  },
): Promise<void> {
  const tip = await tipOf(app, project, base);
  await forbidsCredit(app, { dir: project.path, bases: tip ? [tip] : [] });
  const cast = await Cast.read(app, project, base, wishes);
  const writer = await cast.choose(roles.writer, level);
  const reviewer = roles.reviewer && await cast.chooseReviewer(roles.reviewer, level, [writer.provider]);
  await confinementFor(app, "write", project.id, writer.agent);
  if (reviewer) await confinementFor(app, "review", project.id, reviewer.agent);
}

/** With a prefix, it is named by that and the title's first words. */
export async function createJobWorkspace(
  app: App,
  project: Project,
  { prefix, title, warning, ...start }: StartingPoint & { id?: string; prefix?: string | number; title: string },
  asker: Asker,
): Promise<Pick<Created, "workspace" | "warnings">> {
  const name = prefix ? [prefix, ...slug(title).split("-").slice(0, 4)].filter(Boolean).join("-") : undefined;
  const made = await createWorkspace(app, { project: project.id, prompt: title, name, ...start }, asker);
  return { workspace: made.workspace, warnings: [...warning ? [warning] : [], ...made.warnings] };
}

export function startJob<Input, Result>(
  app: App,
  kind: RunKind<JobInput & Input, Result>,
  run: NewRun<Omit<JobInput, "limits"> & Input> & { projectId: string },
): JobRun<Input, Result> {
  return app.db.transaction(() => {
    const input = { ...run.input, limits: pipelineSettings.read(app, run.projectId) };
    const started = startRun(app, kind, { ...run, input });
    recordStart(app, started, "start");
    return started;
  });
}
