import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { setImmediate as nextTurn } from "node:timers/promises";
import * as fc from "fast-check";
import { Changes, until } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { Store } from "../../core/store/mod.ts";
import {
  answerStep,
  cancelRun,
  cleanupStep,
  continueRun,
  registerRunKind,
  request,
  runById,
  runs,
  runSteps,
  sequence,
  startRun,
  step,
  whenRunEnds,
} from "./mod.ts";

const SCHEMA = Deno.readTextFileSync(new URL("../../../migrations/0007_runs.sql", import.meta.url));
const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
const never = new Promise(() => {});

/** A daemon on a copy of another's rows, as after a crash at this very moment. */
function daemon(kind, crashed?) {
  const database = new DatabaseSync(":memory:", { enableForeignKeyConstraints: false });
  database.exec(SCHEMA);
  const changes = new Changes();
  const db = new Store(database, (table) => changes.announce(table));
  for (const table of crashed ? ["runs", "run_steps"] : []) {
    for (const row of crashed.db.all(`SELECT * FROM ${table}`)) db.insert(table, row);
  }
  const idle = { hold: () => ({ [Symbol.dispose]() {} }) };
  const app = { db, changes, idle, log: { error: (_, error) => assert.ifError(error) }, ready: Promise.resolve() };
  registerRunKind(app, kind);
  runs.recover(app);
  return app;
}

const effect = (name, perform) => ({ name, perform });
const ask = effect(
  "ask",
  (_app, { timeoutMs }, step) => timeoutMs ? step.until([], () => {}, timeoutMs) : step.answer(),
);

test("a run crashed at any effects does each in order, repeating only the one cut short, under the same id", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 1, maxLength: 12 }), async (crashes) => {
      const done = [];
      const finished = Promise.withResolvers();
      const add = effect("add", (app, { n }, { id, isRepeat }) => {
        done.push({ n, id, isRepeat });
        if (!crashes[n] || isRepeat) return n;
        whenRunEnds(daemon(kind, app), "run").then(finished.resolve);
        return never;
      });
      const next = sequence(function* () {
        let sum = 0;
        for (const n of crashes.keys()) sum += yield* step(add, `add-${n}`, { n });
        return sum;
      });
      const kind = { name: "sum", effects: [add], next };
      const app = daemon(kind);
      startRun(app, kind, { id: "run", input: null });
      whenRunEnds(app, "run").then(finished.resolve);

      assert.equal((await finished.promise).result, crashes.length * (crashes.length - 1) / 2);
      const expected = crashes.flatMap((crash, n) => crash ? [[n, false], [n, true]] : [[n, false]]);
      assert.deepEqual(done.map(({ n, isRepeat }) => [n, isRepeat]), expected);
      assert.equal(new Set(done.map(({ id }) => id)).size, crashes.length);
    }),
    { seed: 7, numRuns: 25 },
  ));

test("an effect can refuse to repeat after a crash, and continuing the run tries it again", async () => {
  let sends = 0;
  const send = effect("send", (_app, _args, { isRepeat }) => {
    if (isRepeat) throw new Failure("It stopped in the middle.");
    return ++sends === 1 ? never : "sent";
  });
  const next = sequence(function* () {
    return yield* step(send, "send", {});
  });
  const kind = { name: "send", effects: [send], next };
  const first = daemon(kind);
  const { id } = startRun(first, kind, { input: null });
  await nextTurn();

  const second = daemon(kind, first);
  assert.match((await whenRunEnds(second, id)).error, /stopped in the middle/);
  assert.equal(sends, 1);
  continueRun(second, id);
  assert.equal((await whenRunEnds(second, id)).result, "sent");
});

test("a bug in one run's effect or plan fails that run, and the others go on", async () => {
  const broken = effect("broken", () => null.field);
  const next = sequence(function* ({ input }) {
    if (input === "plan") throw new TypeError("A bug in the plan");
    return yield* step(input === "effect" ? broken : ask, "only", {});
  });
  const kind = { name: "mixed", effects: [ask, broken], next };
  const app = daemon(kind);
  const logged = [];
  app.log.error = (_, error) => logged.push(error);
  const [plan, failing, sound] = ["plan", "effect", "sound"].map((input) =>
    startRun(app, kind, { input, lane: "one" })
  );
  assert.match((await whenRunEnds(app, plan.id)).error, /A bug in the plan/);
  assert.match((await whenRunEnds(app, failing.id)).error, /reading 'field'/);
  await until(app.changes, { topics: ["run_steps"] }, () => runSteps(app, sound.id).get("only"));
  answerStep(app, sound.id, "only", "yes");
  assert.equal((await whenRunEnds(app, sound.id)).result, "yes");
  assert.match(String(logged), /reading 'field'/);
});

test("a cancel stops the waiting step and runs the cleanup, and a lane takes its runs in turn", async () => {
  const cleaned = [];
  const clean = effect("clean", (_app, { name }) => void cleaned.push(name));
  const next = sequence(function* ({ input }) {
    try {
      return yield* step(ask, "ask", {});
    } finally {
      yield* cleanupStep(clean, "clean", { name: input });
    }
  });
  const kind = { name: "ask", effects: [ask, clean], next };
  const app = daemon(kind);
  const [a, b, c] = ["a", "b", "c"].map((input) => startRun(app, kind, { input, lane: "one" }));
  assert.deepEqual([a.state, b.state, c.state], ["running", "queued", "queued"]);

  cancelRun(app, b.id);
  cancelRun(app, a.id);
  assert.equal((await whenRunEnds(app, a.id)).state, "cancelled");
  answerStep(app, c.id, "ask", "yes");
  assert.throws(() => answerStep(app, c.id, "ask", "no"), /not waiting/);
  assert.equal((await whenRunEnds(app, c.id)).result, "yes");
  assert.deepEqual([runById(app, b.id).state, cleaned], ["cancelled", ["a", "c"]]);
});

test("ending a run cancels its other steps, and a wait can time out", async () => {
  const fail = effect("fail", () => Promise.reject(new Failure("No.")));
  const next = (_run, steps) =>
    steps.get("brief")?.state === "failed" ? { end: { state: "failed", error: steps.get("brief").error } } : {
      start: [request(ask, "long", {}), request(ask, "brief", { timeoutMs: 1 }), request(fail, "fail", {})],
    };
  const kind = { name: "graph", effects: [ask, fail], next };
  const app = daemon(kind);
  const { id, error } = await whenRunEnds(app, startRun(app, kind, { input: null }).id);
  assert.equal(error, "Timed out.");
  assert.deepEqual([...runSteps(app, id).values()].map(({ state }) => state), ["cancelled", "failed", "failed"]);
});

test("a run carries on once its steps can be written again, doing each effect once", async () => {
  const done = [];
  const readOnly = (app, isOn) => app.db.run(`PRAGMA query_only = ${isOn}`);
  const work = effect("work", (app, { n }, step) => {
    if (!step.isRepeat && n < 2) {
      readOnly(app, true);
      setTimeout(readOnly, 0, app, false);
    }
    if (n === 1) step.save("cut short here");
    done.push(n);
  });
  const kind = {
    name: "full",
    effects: [work],
    next: sequence(function* () {
      for (const n of [0, 1, 2]) yield* step(work, `step-${n}`, { n });
    }),
  };
  const app = daemon(kind);
  const { state } = await whenRunEnds(app, startRun(app, kind, { input: {} }).id);
  assert.deepEqual([state, done], ["succeeded", [0, 1, 2]]);
});

test("a run's end forgets the old runs of its kind, without a restart", async () => {
  const kind = { name: "brief", effects: [], next: () => ({ end: { state: "succeeded" } }) };
  const app = daemon(kind);
  app.profile = { dataDir: await Deno.makeTempDir() };
  registerRunKind(app, kind, { keptDays: 2 });
  for (const [id, name, days] of [["old", "brief", 3], ["recent", "brief", 1], ["other", "other", 3]]) {
    const endedAt = Date.now() - days * 86_400_000;
    app.db.insert("runs", { id, kind: name, state: "succeeded", createdAt: 0, endedAt, input: "{}" });
  }
  startRun(app, kind, { id: "new", input: {} });
  await until(app.changes, { topics: ["runs"] }, () => !runById(app, "old") || undefined);
  assert.deepEqual(app.db.all("SELECT id FROM runs ORDER BY rowid").map(({ id }) => id), ["recent", "other", "new"]);
  await Deno.remove(app.profile.dataDir);
});
