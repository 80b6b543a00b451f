import { type App, type Call, defineFeature, type Feature } from "../../core/app/mod.ts";
import { diffBlobs } from "../../core/git/hunks.ts";
import { fileInTree, listFolder, listPaths, patchBetween, readBlob } from "../../core/git/trees.ts";
import { getProject } from "../projects/mod.ts";
import { beforeLaunch } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { getPresentWorkspace, workspacePurged, workspaceRemoved } from "../workspaces/mod.ts";
import { keepOwnInstructions, warnOfSharedStash } from "./agent_note.ts";
import { findAuthors } from "./authors.ts";
import { commit, draftMessage } from "./commit.ts";
import { compareScope, compareTrees, summarize } from "./compare.ts";
import { changesContract } from "./contract.ts";
import { dropKeptTrees } from "./kept_trees.ts";
import { changesAt, pathInWorkspace } from "./paths.ts";
import { changesSettings } from "./settings.ts";
import { discard, stage, unstage } from "./stage.ts";
import { push, update } from "./sync.ts";
import { undoReplace } from "./undo.ts";
import { followWorkspace, forgetWorkspace, workingTree } from "./working_tree.ts";

export { findAuthors } from "./authors.ts";
export { compareScope, compareTrees, summarize, totalsOf } from "./compare.ts";
export { keepTrees } from "./kept_trees.ts";
export { pathInWorkspace } from "./paths.ts";
export { positionOf } from "./position.ts";
export { newestOf, push } from "./sync.ts";
export { editQueue, replaceFiles, restoreTree } from "./undo.ts";
export { followWorkspace, snapshotOf, watchWorkspace, workingTree } from "./working_tree.ts";

/** After every listener that adds to an agent's context. */
const LAST = 1000;

const target = (app: App, input: { workspace: string }): Workspace => getPresentWorkspace(app, input.workspace);

/** Reads something at a path of a workspace's files as they are now. */
async function lookUp<Found>(
  app: App,
  input: { workspace: string; path: string },
  call: Call,
  read: (app: App, dir: string, tree: string, path: string) => Promise<Found>,
): Promise<Found> {
  const workspace = followWorkspace(app, input.workspace, call);
  const path = pathInWorkspace(workspace, input.path);
  return read(app, workspace.path, await workingTree(app, workspace, { live: call.isWatch }), path);
}

export const changes: Feature = defineFeature({
  contract: changesContract,
  settings: [changesSettings],
  handlers: {
    "diff.files": (app, input) => compareTrees(app, input.project, input),
    async "diff.patch"(app, input) {
      const project = getProject(app, input.project);
      const paths = input.paths?.map((path) => pathInWorkspace(project, path) || ".");
      const changed = (await compareTrees(app, project.id, input)).files;
      const files = changesAt(project, changed, paths);
      const bytes = changed.length ? await patchBetween(app, project.path, { ...input, paths }) : new Uint8Array();
      return { files, bytes };
    },
    "diff.hunks": (app, input) => diffBlobs(app, getProject(app, input.project).path, input),
    "diff.blob": (app, { project, id }) => readBlob(app, getProject(app, project).path, id),
    "changes.summary": (app, { workspace }, call) =>
      summarize(app, followWorkspace(app, workspace, call), { live: call.isWatch }),
    "changes.compare": (app, { workspace, scope }, call) =>
      compareScope(app, followWorkspace(app, workspace, call), { scope, live: call.isWatch }),
    "changes.authors": (app, { workspace }, call) => findAuthors(app, followWorkspace(app, workspace, call), call),
    async "changes.files"(app, input, call) {
      const workspace = followWorkspace(app, input.workspace, call);
      const tree = await workingTree(app, workspace, { live: call.isWatch });
      return { bytes: await listPaths(app, workspace.path, tree) };
    },
    "changes.folder": (app, input, call) => lookUp(app, input, call, listFolder),
    "changes.file": async (app, input, call) => await lookUp(app, input, call, fileInTree) ?? null,
    "changes.stage": (app, input) => stage(app, target(app, input), input),
    "changes.unstage": (app, input) => unstage(app, target(app, input), input),
    "changes.discard": (app, input) => discard(app, target(app, input), input),
    "changes.undo": (app, input) => undoReplace(app, target(app, input), input),
    "changes.commit": (app, input, call) => commit(app, target(app, input), { ...input, call }),
    "changes.draftMessage": (app, input, call) => draftMessage(app, target(app, input), call),
    "changes.push": (app, input, call) => push(app, target(app, input), call),
    "changes.update": (app, input, call) => update(app, target(app, input), { ...input, call }),
  },
  start() {
    beforeLaunch.add(warnOfSharedStash);
    beforeLaunch.add(keepOwnInstructions, LAST);
    workspaceRemoved.add((app, { row }) => forgetWorkspace(app, row.id));
    workspacePurged.add((app, { row, project }) => project.missing || dropKeptTrees(app, project.path, row.id));
  },
});
