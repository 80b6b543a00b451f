import { defineFeature, type Feature, inBackground } from "../../core/app/mod.ts";
import { alternatives } from "../conflicts/mod.ts";
import { registerRunKind } from "../runs/mod.ts";
import { sessionEnded } from "../sessions/mod.ts";
import { statusChanged } from "../status/mod.ts";
import { listRaces, raceIdOf } from "./_store.ts";
import { checkIfSettled, checkRace, raceCheckKind } from "./check.ts";
import { racesContract } from "./contract.ts";
import { compareRace, keepEntrant } from "./results.ts";
import { startRace } from "./start.ts";

export { raceDecided } from "./results.ts";

/** After the status has taken in the same news. */
const AFTER_STATUS = 10;

export const races: Feature = defineFeature({
  contract: racesContract,
  handlers: {
    "races.start": startRace,
    "races.list": listRaces,
    "races.get": compareRace,
    "races.check": checkRace,
    "races.keep": keepEntrant,
  },
  start(app) {
    registerRunKind(app, raceCheckKind, { keptDays: 90 });
    alternatives.push((app, [a, b]) => raceIdOf(app, a) !== undefined && raceIdOf(app, a) === raceIdOf(app, b));
    statusChanged.add((app, { session, status }) => status.settled && status.turn > 0 && checkIfSettled(app, session));
    sessionEnded.add(
      (app, session) => session.kind === "agent" && !session.stopRequested && checkIfSettled(app, session),
      AFTER_STATUS,
    );
  },
  recover(app) {
    const open = listRaces(app, {}).filter(({ decidedAt }) => !decidedAt).flatMap(({ entrants }) => entrants);
    for (const entrant of open) {
      inBackground(app, "check a race", () => app.ready.then(() => checkIfSettled(app, entrant)));
    }
  },
});
