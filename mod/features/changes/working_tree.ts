import { rmSync } from "node:fs";
import { type App, type Call, perApp } from "../../core/app/mod.ts";
import { privateIndexFiles, type Snapshot } from "../../core/git/private_index.ts";
import { dataPath } from "../../core/profile/mod.ts";
import { getProject } from "../projects/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { getPresentWorkspace, workspaceRow } from "../workspaces/mod.ts";
import { type ReadOptions, Tracker } from "./_tracker.ts";

const trackers = perApp(() => new Map<string, Tracker>());
const holds = new WeakMap<AbortSignal, WeakSet<Tracker>>();

export function trackerOf(app: App, { id, path, projectId }: Workspace): Tracker {
  const gitDir = workspaceRow(app, id).gitDir!;
  const known = trackers(app).get(id);
  if (known?.checkout.path === path && known.checkout.gitDir === gitDir) return known;
  known?.stop();
  const tracker = new Tracker(app, { path, gitDir, commonDir: getProject(app, projectId).gitDir }, id);
  trackers(app).set(id, tracker);
  return tracker;
}

/** Watches a workspace until `signal` is aborted, and returns its topic. Asking twice with one signal counts once. */
export function watchWorkspace(app: App, workspace: Workspace, signal: AbortSignal): string {
  const tracker = trackerOf(app, workspace);
  const held = holds.getOrInsertComputed(signal, () => new WeakSet());
  if (!held.has(tracker)) tracker.hold(signal);
  held.add(tracker);
  return tracker.topic;
}

/** Finds a query's workspace. A watched query is asked again whenever that workspace's files change. */
export function followWorkspace(app: App, reference: string, call: Call): Workspace {
  const workspace = getPresentWorkspace(app, reference);
  if (call.isWatch) call.dependOn(watchWorkspace(app, workspace, call.signal));
  return workspace;
}

export function snapshotOf(app: App, workspace: Workspace, options?: ReadOptions): Promise<Snapshot> {
  return trackerOf(app, workspace).read(options);
}

/** The id of the tree of a workspace's files as they are now. Free while it is watched and nothing has changed. */
export async function workingTree(app: App, workspace: Workspace, options?: ReadOptions): Promise<string> {
  return (await snapshotOf(app, workspace, options)).tree;
}

export function forgetWorkspace(app: App, id: string): void {
  trackers(app).get(id)?.stop();
  trackers(app).delete(id);
  for (const file of Object.values(privateIndexFiles(dataPath(app.profile, "indexes", id)))) {
    rmSync(file, { force: true });
  }
}
