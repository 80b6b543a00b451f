// Chooses what confines work that nobody watches.
import type { App } from "../../core/app/mod.ts";
import type { ChosenAgent } from "../harnesses/mod.ts";
import type { LaunchOptions, SandboxProfile } from "../sessions/contract.ts";
import { getWorkspace } from "../workspaces/mod.ts";
import { availability, cannotEnforce, obstacleTo } from "./availability.ts";
import { isExposed } from "./exposed.ts";
import { requireBlinkers } from "./judges.ts";
import { borrowedWrapper, ownModeFlaw, ownModeOf } from "./own_modes.ts";
import { ownModeVariables, projectPlan, wrapperOf } from "./plan.ts";
import { sandboxSettings } from "./settings.ts";

/** A reviewer is a reader whose verdict the writer must not be able to sway. */
type Duty = "write" | "read" | "review";

/** Whether the agent's own mode must stand in for the sandbox. Fails when neither can enforce the profile. */
export async function needsOwnMode(app: App, profile: SandboxProfile, agent?: ChosenAgent): Promise<boolean> {
  const obstacle = await obstacleTo(app, profile);
  if (!obstacle) return false;
  if (!agent) throw cannotEnforce(obstacle);
  const flaw = await ownModeFlaw(app, agent);
  if (flaw) throw cannotEnforce(obstacle, flaw);
  if (profile === "workspace-write" && !(await availability(app)).available && !await borrowedWrapper(app)) {
    throw cannotEnforce(obstacle, "nothing could confine the checks of its work");
  }
  return true;
}

/** The options for an agent that nobody watches, and the name of what will confine it. Fails if nothing can. */
export async function confinementFor(
  app: App,
  duty: Duty,
  projectId: string,
  agent: ChosenAgent,
): Promise<{ options: LaunchOptions; name: string }> {
  const options = { readOnly: duty !== "write", unattended: true };
  if (!sandboxSettings.read(app, projectId).unattended) return { options, name: "none" };
  if (duty === "review") requireBlinkers(agent.harness);
  const sandbox = duty === "write" ? "workspace-write" : "read-only";
  const name = await needsOwnMode(app, sandbox, agent) ? ownModeOf(agent)!.name : "Yardsort's sandbox";
  return { options: { ...options, sandbox }, name };
}

/** The words that go before a check of these workspaces' code in `cwd`: none, unless a sandbox wrote some of it. */
export async function checkWrapper(app: App, workspaceIds: string[], cwd: string): Promise<string[]> {
  const exposed = workspaceIds.map((id) => getWorkspace(app, id)).find((workspace) => isExposed(app, workspace));
  if (!exposed) return [];
  const { projectId, id: cacheId } = exposed;
  const { available, detail } = await availability(app);
  const env = await app.environment.ready();
  if (available) return wrapperOf(projectPlan(app, { projectId, cacheId, folder: cwd, writes: true, env }));
  const borrowed = await borrowedWrapper(app);
  if (!borrowed) throw cannotEnforce(detail);
  return ["/usr/bin/env", ...Object.entries(ownModeVariables(app, cacheId)).map((pair) => pair.join("=")), ...borrowed];
}
