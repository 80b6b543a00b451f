import { type App, defineFeature, type Feature } from "../../core/app/mod.ts";
import { getProject, listProjects, moveProject } from "./_store.ts";
import { addProject } from "./add.ts";
import { projectBranches } from "./branches.ts";
import { browse } from "./browse.ts";
import { type Project, projectsContract } from "./contract.ts";
import { createProject, makeFirstCommit } from "./create.ts";
import { beforeProjectRemove } from "./hooks.ts";

export { getProject, listProjects } from "./_store.ts";
export { addProject } from "./add.ts";
export { createProject } from "./create.ts";
export { defaultBase } from "./branches.ts";
export { beforeProjectAdd, beforeProjectRemove, projectAdded } from "./hooks.ts";

export const projects: Feature = defineFeature({
  contract: projectsContract,
  handlers: {
    "projects.list": listProjects,
    "projects.add": addProject,
    "projects.create": createProject,
    "projects.firstCommit": makeFirstCommit,
    "projects.move": moveProject,
    "projects.remove": removeProject,
    "projects.branches": projectBranches,
    "projects.browse": browse,
  },
});

async function removeProject(
  app: App,
  { project: reference, ...how }: { project: string; force: boolean; dropHistory: boolean },
): Promise<Project> {
  const project = getProject(app, reference);
  await beforeProjectRemove.run(app, { project, ...how });
  if (how.dropHistory) app.db.run("DELETE FROM projects WHERE id = ?", project.id);
  else app.db.update("projects", project.id, { removedAt: Date.now() });
  return project;
}
