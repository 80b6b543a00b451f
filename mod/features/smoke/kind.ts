import { rm } from "node:fs/promises";
import { Failure } from "../../core/errors/mod.ts";
import { dataPath } from "../../core/profile/mod.ts";
import { freePorts, whenPrepared } from "../preparation/mod.ts";
import { cleanupStep, type Effect, type RunKind, runSteps, type Sequence, sequence, step } from "../runs/mod.ts";
import { withdrawNotice } from "../status/mod.ts";
import { awaitApproval } from "./approval.ts";
import type { Verdict } from "./contract.ts";
import { Processes } from "./processes.ts";
import {
  APPROVAL,
  BEGIN,
  type Beginning,
  CLEAR_AWAY,
  type RunInput,
  type StepNote,
  type StepResult,
  TEST_RUN,
  type TestRunRow,
} from "./rows.ts";
import { removeBrowserProfile, Stage, stages } from "./stage.ts";
import { manualNotice } from "./steps/manual.ts";
import { unlessAborted } from "./steps/scope.ts";
import { tellOfResult } from "./tell.ts";
import { conclusionOf } from "./verdict.ts";

const PORT_TRIES = 20;

const begin: Effect<null, Beginning> = {
  name: "begin",
  async perform(app, _args, { run, signal }) {
    await unlessAborted(signal, Promise.all([whenPrepared(app, run.workspaceId!), app.environment.ready()]));
    for (let tries = 0; tries < PORT_TRIES; tries++) {
      const port = freePorts(app);
      // Another run's port looks free until its server is up.
      if (!port || stages(app).values().some((other) => other.port === port)) continue;
      stages(app).set(run.id, new Stage(app, run as TestRunRow, port));
      return { port };
    }
    throw new Failure("No port is free for this run; widen the range under Ports in the settings.");
  },
};

/** It is entered again after a restart only to say that it was cut short. */
const testStep: Effect<string, StepResult, StepNote> = {
  name: "step",
  perform: async (app, id, context) => (await import("./steps/perform.ts")).performStep(app, id, context),
};

const clearAway: Effect<null, void> = {
  name: "clear-away",
  async perform(app, _args, { run }) {
    try {
      await (stages(app).get(run.id)?.processes ?? new Processes(app, run.id)).stopAll();
    } finally {
      stages(app).delete(run.id);
    }
    // These are left only by a daemon that died.
    for (const { id, note } of runSteps(app, run.id).values()) if (note) withdrawNotice(app, manualNotice(id));
    await rm(dataPath(app.profile, "runs", run.id, "stdin"), { force: true });
    await removeBrowserProfile(run.id);
  },
};

const tell: Effect<null, void> = {
  name: "tell",
  perform: (app, _args, { run }) => tellOfResult(app, run as TestRunRow),
};

/** Steps that each run whatever became of the one before. */
function* regardless(...steps: Sequence<unknown>[]): Sequence<void> {
  for (const each of steps) {
    try {
      yield* each;
    } catch {
      // Its row says what went wrong.
    }
  }
}

const nextSteps = sequence<RunInput, void>(function* ({ input: { test, needsApproval } }) {
  const ids = (isTeardown: boolean): string[] =>
    test.steps.filter(({ phase }) => (phase === "teardown") === isTeardown).map(({ id }) => id);
  try {
    if (needsApproval && !(yield* step(awaitApproval, APPROVAL, null))) return;
    yield* step(begin, BEGIN, null);
    try {
      for (const id of ids(false)) if ((yield* step(testStep, id, id)).state !== "passed") break;
    } finally {
      yield* regardless(...ids(true).map((id) => cleanupStep(testStep, id, id)));
      yield* regardless(cleanupStep(clearAway, CLEAR_AWAY, null));
    }
  } finally {
    yield* regardless(cleanupStep(tell, ":tell", null));
  }
});

export const testKind: RunKind<RunInput, { verdict: Verdict }> = {
  name: TEST_RUN,
  effects: [awaitApproval, begin, testStep, clearAway, tell],
  next(run, rows) {
    const next = nextSteps(run, rows);
    if ("start" in next) return next;
    const { verdict, error } = conclusionOf(run as TestRunRow, rows);
    const state = verdict === "passed" ? "succeeded" : verdict === "cancelled" ? verdict : "failed";
    return { end: { state, result: { verdict }, error } };
  },
};
