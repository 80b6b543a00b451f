import type { App } from "../../core/app/mod.ts";
import type { Check } from "../landing/mod.ts";
import { getProject } from "../projects/mod.ts";
import { findApproval } from "../settings/mod.ts";
import { checkListOf, requireApproved } from "./check_list.ts";
import { wholeScript } from "./check_script.ts";
import { VERIFY_CONF } from "./verify_conf.ts";

/** Landings and races run the base's own list, unless the person declined it, or detected checks once approved. */
export async function checksForLanding(
  app: App,
  { projectId, baseCommit }: { projectId: string; baseCommit: string },
): Promise<Check[] | undefined> {
  const list = await checkListOf(
    app,
    { projectId, dir: getProject(app, projectId).path },
    baseCommit,
    () => [baseCommit],
  );
  if (!list?.request) return undefined;
  const state = findApproval(app, list.request)?.state;
  if (state === "declined" || (list.source !== VERIFY_CONF && state !== "approved")) return undefined;
  requireApproved(app, list);
  return list.checks.map((check) => ({ name: check.name, command: wholeScript(check, baseCommit) }));
}
