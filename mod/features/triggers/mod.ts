import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { registerRunKind, runEnded } from "../runs/mod.ts";
import {
  automationRows,
  findAutomation,
  listFires,
  noteFireEnded,
  ownAutomation,
  PLACE_TOPICS,
  removeAutomation,
} from "../schedules/mod.ts";
import { sessionEnded } from "../sessions/mod.ts";
import { statusChanged } from "../status/mod.ts";
import { forgiveIfDeclined, triggerKind } from "./burst.ts";
import { type TriggerRule, triggersContract } from "./contract.ts";
import { emit, pauseTrigger, saveTrigger, toTrigger } from "./control.ts";
import { followPulls, lookAt } from "./watch.ts";

export const triggers: Feature = defineFeature({
  contract: triggersContract,
  handlers: {
    "triggers.save": saveTrigger,
    "triggers.list": (app) => automationRows<TriggerRule>(app, "trigger").map((row) => toTrigger(app, row)),
    "triggers.get": (app, { trigger }) => toTrigger(app, findAutomation(app, "trigger", trigger)),
    "triggers.fires": (app, { trigger }) => listFires(app, findAutomation(app, "trigger", trigger)),
    "triggers.pause": pauseTrigger,
    "triggers.reset"(app, { trigger }) {
      const row = findAutomation<TriggerRule>(app, "trigger", trigger);
      app.db.run("UPDATE trigger_events SET state = 'reset' WHERE triggerId = ? AND state = 'fired'", row.id);
      return toTrigger(app, row);
    },
    "triggers.remove"(app, { trigger }, { caller }) {
      const row = ownAutomation<TriggerRule>(app, "trigger", trigger, caller);
      const removed = toTrigger(app, row);
      removeAutomation(app, row);
      return removed;
    },
    "events.done": (app, input, call) => emit(app, "workspace.done", input, call),
    "events.emit": (app, input, call) => emit(app, input.name.replace(/^(custom\.)?/, "custom."), input, call),
  },
  start(app) {
    registerRunKind(app, triggerKind, {
      onEnd(app, run) {
        forgiveIfDeclined(app, run.id);
        noteFireEnded(app, run);
      },
    });
    statusChanged.add((app, { session, status }) => status.settled && lookAt(app, "agent", session.workspaceId));
    sessionEnded.add((app, { workspaceId }) => lookAt(app, "agent", workspaceId));
    runEnded.add((app, run) => run.kind !== triggerKind.name && lookAt(app, "workspace", run.workspaceId));
  },
  recover(app) {
    app.ready.then(() => {
      const follow = (): void => followPulls(app);
      for (const topic of PLACE_TOPICS) app.changes.follow(topic, follow);
      follow();
      lookAt(app, "agent");
      lookAt(app, "workspace");
    }).catch((error) => app.log.error("Cannot start the triggers", error));
  },
});
