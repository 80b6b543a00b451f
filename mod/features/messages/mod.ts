import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { factReported } from "../activity/mod.ts";
import { promptToPaste, sessionEnded, sessionRows, sessionSignalled } from "../sessions/mod.ts";
import { provideQueueLength, statusChanged, turnEnded, turnStarted } from "../status/mod.ts";
import { countPending, getMessage, listMessages, sessionsWithPending } from "./_store.ts";
import { messagesContract } from "./contract.ts";
import { confirmDelivery, deliverSoon } from "./deliver.ts";
import { awaitReset } from "./limit.ts";
import { cancelMessage, editMessage, sendMessage } from "./send.ts";
import { recheckLastSent, recheckSteering, rewatchFirstPrompts, watchFirstPrompt } from "./stuck.ts";

export { getMessage, messageWithKey } from "./_store.ts";
export { beforeDelivery } from "./deliver.ts";
export { cancelMessage, sendMessage, workspaceAgent } from "./send.ts";

/** After the status has taken in the same news. */
const AFTER_STATUS = 10;

export const messages: Feature = defineFeature({
  contract: messagesContract,
  handlers: {
    // Keys from clients are kept apart from those of features.
    "messages.send": (app, input, { caller }) =>
      sendMessage(app, { ...input, key: input.key && `client/${input.key}`, from: caller }),
    "messages.list": listMessages,
    "messages.get": (app, { message }) => getMessage(app, message),
    "messages.edit": editMessage,
    "messages.cancel": cancelMessage,
  },
  start(app) {
    provideQueueLength(countPending);
    app.changes.follow("messages", () => app.changes.announce("status"));
    sessionSignalled.add((app, { session }) => deliverSoon(app, session.id), AFTER_STATUS);
    sessionEnded.add((app, session) => deliverSoon(app, session.id), AFTER_STATUS);
    turnStarted.add((app, { session }) => confirmDelivery(app, session));
    promptToPaste.add(watchFirstPrompt);
    turnEnded.add(recheckSteering);
    factReported.add((app, { session, fact }) => {
      if (fact.kind === "prompt.submitted") confirmDelivery(app, session, fact.at);
    });
    statusChanged.add((app, { session }) => {
      deliverSoon(app, session.id);
      awaitReset(app, session);
    });
  },
  recover(app) {
    for (const id of sessionsWithPending(app)) deliverSoon(app, id);
    rewatchFirstPrompts(app);
    for (const session of sessionRows(app, "live")) {
      awaitReset(app, session);
      recheckLastSent(app, session);
    }
  },
});
