import { type App, defineFeature, type Feature } from "../../core/app/mod.ts";
import { resolveCommit } from "../../core/git/mod.ts";
import { type PacketFacts, packetGathered } from "../handoff/mod.ts";
import { defaultBase, getProject } from "../projects/mod.ts";
import { registerRunKind } from "../runs/mod.ts";
import { notify } from "../status/mod.ts";
import { applyOntoLocal } from "./apply.ts";
import { outputTopic, readCheckOutput } from "./check_output.ts";
import { checksOf } from "./checks.ts";
import { landingContract } from "./contract.ts";
import { sendToAgent } from "./evidence.ts";
import { landingKind } from "./land.ts";
import { cancelLanding, queueLanding, undoLanding } from "./queue.ts";
import { findLanding, type LandingRun, listLandings, toLanding } from "./read.ts";
import { landingSettings } from "./settings.ts";
import { undoKind } from "./undo.ts";
import { headline, UNTESTED } from "./words_contract.ts";

export { CheckOutput, readCheckOutput } from "./check_output.ts";
export { ScriptRunner } from "./check_script.ts";
export { type CheckRequest, checkRunsAmong, checksOf, runChecks, type Verdict } from "./checks.ts";
export * from "./hooks.ts";
export { isMidTurn } from "./queue.ts";
export { landingSettings } from "./settings.ts";

function tellPerson(app: App, run: LandingRun): void {
  if (run.state === "cancelled") return;
  const ended = toLanding(app, run);
  const held = ended.entries.find(({ hold }) => hold);
  const trouble = ended.error ?? (held && `${held.workspace}: ${held.hold!.message}`);
  notify(app, {
    title: headline(ended),
    body: trouble ?? (ended.moved && !ended.isTested ? UNTESTED : ""),
    tone: trouble ? "problem" : "done",
    target: { view: "landing", params: { project: ended.projectId } },
    key: `landing:${run.id}`,
    desktop: ended.checks.length > 0,
  });
}

/** Whoever takes over a workspace should know that a check held it back. */
function addToHandoff(app: App, { workspace, checks }: PacketFacts): void {
  const entries = listLandings(app, { project: workspace.projectId, limit: 20 }).flatMap(({ entries }) => entries);
  const hold = entries.find(({ workspaceId }) => workspaceId === workspace.id)?.hold;
  if (hold?.reason === "check") checks.push(`Its last landing was held back. ${hold.message}`);
}

export const landing: Feature = defineFeature({
  contract: landingContract,
  handlers: {
    "landing.start": queueLanding,
    "landing.list": listLandings,
    "landing.get": (app, { landing }) => toLanding(app, findLanding(app, landing)),
    async "landing.options"(app, input) {
      const project = getProject(app, input.project);
      const baseCommit = await resolveCommit(app, project.path, await defaultBase(app, project) ?? "HEAD");
      const checks = baseCommit ? await checksOf(app, { projectId: project.id, baseCommit }) : [];
      return { method: landingSettings.read(app, project.id).method, checks: checks.map(({ name }) => name) };
    },
    "landing.output"(app, id, call) {
      call.dependOn(outputTopic(id));
      return readCheckOutput(app, id);
    },
    "landing.cancel": cancelLanding,
    "landing.undo": undoLanding,
    "landing.sendToAgent": sendToAgent,
    "landing.apply": applyOntoLocal,
  },
  start(app) {
    registerRunKind(app, landingKind, { keptDays: 90, onEnd: tellPerson });
    registerRunKind(app, undoKind, { keptDays: 90 });
    packetGathered.add(addToHandoff);
  },
});
