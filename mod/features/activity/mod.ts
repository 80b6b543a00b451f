import { defineFeature, type Feature, inBackground } from "../../core/app/mod.ts";
import { beforeLaunch, sessionEnded, sessionRows, sessionSignalled, sessionStarted } from "../sessions/mod.ts";
import { collectChecks } from "../system/mod.ts";
import { listActivity } from "./_store.ts";
import { armLaunch } from "./arm.ts";
import { adoptThread, followLog } from "./logs.ts";
import { factReported } from "./receive.ts";
import { dropAllExpired } from "./retention.ts";
import { spoolCheck, watchSpool } from "./spool.ts";
import { activityContract } from "./contract.ts";
import { recordExit, recordStart } from "./lifecycle.ts";
import { activitySettings } from "./settings.ts";

export { factReported } from "./receive.ts";
export { listActivity, recordFact } from "./_store.ts";
export { type CommandSpan, evidenceOf, evidenceTopic } from "./evidence.ts";

export const activity: Feature = defineFeature({
  contract: activityContract,
  settings: [activitySettings],
  handlers: { "activity.list": listActivity },
  start(app) {
    sessionStarted.add(recordStart);
    sessionEnded.add(recordExit);
    beforeLaunch.add(armLaunch);
    collectChecks.add((app, checks) => checks.push(spoolCheck(app)));
    sessionSignalled.add((app, { session }) => followLog(app, session.id));
    factReported.add(adoptThread);
    app.changes.follow("sessions", () => sessionRows(app, "live").forEach(({ id }) => followLog(app, id)));
    sessionEnded.add((app, { id }) => followLog(app, id));
  },
  recover(app) {
    inBackground(app, "drop old activity", () => dropAllExpired(app));
    watchSpool(app);
  },
});
