import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { factReported } from "../activity/mod.ts";
import { beforeLaunch, provideStatus, sessionEnded, sessionRows, sessionSignalled } from "../sessions/mod.ts";
import { guardTerminal, recordStatus, tellPerson } from "./announce.ts";
import { answerPrompt, markDone } from "./answer.ts";
import { statusContract } from "./contract.ts";
import { statusChanged } from "./hooks.ts";
import { listInbox, look, markEntriesRead, markSessionRead } from "./inbox.ts";
import { onExit, onFact, onLaunch, onSignals } from "./listen.ts";
import { readStatus } from "./read.ts";
import { statusSettings } from "./settings.ts";

export { replaceStatusNotice } from "./announce.ts";
export { statusChanged, type Turn, turnEnded, turnStarted } from "./hooks.ts";
export { listInbox, notify, withdrawNotice } from "./inbox.ts";
export { showsDialog } from "./listen.ts";
export { hasEnded, hasSettled, progressOf, provideQueueLength } from "./read.ts";
export { isAtRest, type TurnOutcome } from "./reducer.ts";
export { statusSettings } from "./settings.ts";
export { caughtUp, notePrompt, putTurnInThePast } from "./track.ts";

/** After every listener that may add to the prompt. */
const LAST = 1000;

export const status: Feature = defineFeature({
  contract: statusContract,
  settings: [statusSettings],
  handlers: {
    "status.answer": answerPrompt,
    "status.markDone": markDone,
    "status.markRead": markSessionRead,
    "status.look": look,
    "inbox.list": listInbox,
    "inbox.markRead": markEntriesRead,
  },
  start(app) {
    provideStatus(readStatus);
    beforeLaunch.add(onLaunch, LAST);
    sessionSignalled.add(onSignals);
    factReported.add(onFact);
    sessionEnded.add(onExit);
    statusChanged.add(guardTerminal);
    statusChanged.add(recordStatus);
    statusChanged.add(tellPerson);
    app.changes.follow("inbox", () => app.changes.announce("status"));
  },
  async recover(app) {
    const agents = sessionRows(app, "live").filter(({ kind }) => kind === "agent");
    await Promise.all(agents.map((session) => guardTerminal(app, { session, status: readStatus(app, session) })));
  },
});
