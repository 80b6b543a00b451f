import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { chooseAgent } from "../harnesses/mod.ts";
import { beforeProjectRemove } from "../projects/mod.ts";
import { beforeWorkspaceRemove, workspaceRemoved } from "../workspaces/mod.ts";
import { findAgent, findSession, sessionRows } from "./_store.ts";
import { startAgent } from "./agents.ts";
import { sessionsContract } from "./contract.ts";
import { refreshCommand } from "./environment.ts";
import { followAgent, noteAgentEnded } from "./follow.ts";
import { sessionEnded, sessionSignalled } from "./hooks.ts";
import { keeperLink } from "./keeper_link.ts";
import { changeSession, getSession, listSessions, listWriters } from "./list.ts";
import { startProgram, startShell } from "./programs.ts";
import { admitQueued, startNow } from "./queue.ts";
import { forkSession, resumeSession } from "./resume.ts";
import { sessionSettings } from "./settings.ts";
import { asShown, inUse, putBack } from "./standby.ts";
import { clearProject, clearWorkspace, closeSession, stopSession, stopSessions } from "./stop.ts";
import { attach, lend, readLogs } from "./view.ts";

export {
  descendantsOf,
  findAgent,
  findSession,
  isLive,
  sessionPrompt,
  type SessionRow,
  sessionRow,
  sessionRows,
  setConversationId,
} from "./_store.ts";
export { startAgent } from "./agents.ts";
export { descendsFrom, identifyCaller, isOwnWorkspace, requireOwnSession, requireOwnWorkspace } from "./authority.ts";
export { discoverConversation, placeOfSession, transcriptOf, transcriptPlaces } from "./conversation.ts";
export {
  beforeChildSession,
  beforeLaunch,
  type Launch,
  promptToPaste,
  sessionEnded,
  sessionSignalled,
  sessionStarted,
} from "./hooks.ts";
export { keeperLink, withTerminal } from "./keeper_link.ts";
export { getSession, toSession } from "./list.ts";
export { startProgram, startScript } from "./programs.ts";
export { admitQueued, launchHolds } from "./queue.ts";
export { obstacleTo, resumeSession } from "./resume.ts";
export { asItEnded, provideStandby } from "./standby.ts";
export * from "./status.ts";
export { closeSession, stopEverything, stopSession, stopSessions, stopStrays } from "./stop.ts";
export { readLogs } from "./view.ts";
export { whenSession } from "./wait.ts";

export const sessions: Feature = defineFeature({
  contract: sessionsContract,
  settings: [sessionSettings],
  handlers: {
    "sessions.list": (app, input) => {
      const sessions = listSessions(app, input);
      return input.include === "live" ? inUse(app, sessions) : sessions.map((session) => asShown(app, session));
    },
    "sessions.get": (app, { session }) => asShown(app, getSession(app, session)),
    "sessions.startAgent": async (app, input, { caller }) =>
      startAgent(app, await chooseAgent(app, input), { ...input, caller }),
    "sessions.startShell": (app, input, { caller }) => startShell(app, { ...input, caller }),
    "sessions.run": (app, input, { caller }) => startProgram(app, input.argv, { ...input, caller }),
    "sessions.attach": attach,
    "sessions.lend": lend,
    "sessions.logs": readLogs,
    "sessions.stop": async (app, { session }) => {
      const { id } = findSession(app, session);
      await stopSession(app, id);
      return getSession(app, id);
    },
    "sessions.rename": (app, { session, title }) => changeSession(app, session, { title }),
    "sessions.pin": (app, { session, pinned }) => changeSession(app, session, { pinned }),
    "sessions.resume": async (app, { session, ...request }, { caller }) => {
      const { id } = findAgent(app, session);
      await putBack(app, id);
      return resumeSession(app, id, { ...request, caller });
    },
    "sessions.fork": (app, { session, ...request }, { caller }) => forkSession(app, session, { ...request, caller }),
    "sessions.startNow": (app, { session }) => startNow(app, session),
    "sessions.writers": (app, input) => inUse(app, listWriters(app, input)),
    "sessions.close": closeSession,
  },
  start(app) {
    beforeProjectRemove.add(clearProject);
    beforeWorkspaceRemove.add((app, { workspace, how }) => clearWorkspace(app, workspace.id, how));
    workspaceRemoved.add((app, { row }) => stopSessions(app, sessionRows(app, "live", row.id)));
    sessionSignalled.add(followAgent);
    sessionEnded.add(noteAgentEnded);
    for (const topic of ["sessions", "settings"]) app.changes.follow(topic, () => admitQueued(app));
  },
  async recover(app) {
    await keeperLink(app).adopt();
    await refreshCommand(app);
    admitQueued(app);
  },
});
