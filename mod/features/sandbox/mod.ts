import { globSync, rmSync } from "node:fs";
import { type App, defineFeature, type Feature } from "../../core/app/mod.ts";
import { guardFolders } from "../../core/git/guard.ts";
import { getProject } from "../projects/mod.ts";
import { beforeLaunch, sessionRows } from "../sessions/mod.ts";
import { collectChecks } from "../system/mod.ts";
import { getWorkspace, workspaceRemoved } from "../workspaces/mod.ts";
import { checkSandbox } from "./availability.ts";
import { chooseProfile, defaultChoice } from "./choice.ts";
import { sandboxContract } from "./contract.ts";
import { removeCache } from "./exposed.ts";
import { guardFor } from "./git_guard.ts";
import { wrapLaunch } from "./launch.ts";
import { runFolder } from "./plan.ts";

export { checkWrapper, confinementFor } from "./confine.ts";
export { limitSandboxed } from "./limits.ts";

const BEFORE_ALL = -1000;
const AFTER_SERVERS = 5;

export const sandbox: Feature = defineFeature({
  contract: sandboxContract,
  handlers: {
    "sandbox.check": checkSandbox,
    "sandbox.default": (app, { project, workspace }) =>
      defaultChoice(app, getProject(app, project).id, workspace ? getWorkspace(app, workspace) : undefined),
  },
  start(app) {
    guardFolders(app, (dir) => guardFor(app, dir));
    beforeLaunch.add(chooseProfile, BEFORE_ALL);
    beforeLaunch.add(wrapLaunch, AFTER_SERVERS);
    workspaceRemoved.add((app, { row }) => removeCache(app, row.id));
    collectChecks.add(async (app, checks) => {
      const { available, detail } = await checkSandbox(app);
      checks.push({ name: "sandbox", level: available ? "ok" : "warning", detail });
    });
  },
  recover: sweep,
});

/** A sandbox that was killed leaves its folder behind. */
function sweep(app: App): void {
  const live = new Set(sessionRows(app, "live").map(({ terminalId }) => terminalId));
  for (const name of globSync("*", { cwd: runFolder(app, "") })) {
    if (!live.has(name)) rmSync(runFolder(app, name), { recursive: true, force: true });
  }
}
