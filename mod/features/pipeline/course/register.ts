import type { App } from "../../../core/app/mod.ts";
import { cancelRuns, registerRunKind, type RunKind } from "../../runs/mod.ts";
import { beforeWorkspaceRemove } from "../../workspaces/mod.ts";
import { type JobInput, stopWatching } from "./job.ts";
import { noteEnd } from "./stops.ts";

/** Before the workspace's agents are stopped, which a waiting step would take for a failure. */
const BEFORE_SESSIONS = -20;

export function registerJobKind<Input extends JobInput, Result>(app: App, kind: RunKind<Input, Result>): void {
  registerRunKind(app, kind, {
    onEnd(app, run) {
      stopWatching(app, run);
      noteEnd(app, run);
    },
  });
  beforeWorkspaceRemove.add(
    (app, { workspace }) => cancelRuns(app, { kind: kind.name, workspaceId: workspace.id }),
    BEFORE_SESSIONS,
  );
}
