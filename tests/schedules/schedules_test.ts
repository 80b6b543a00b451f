import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type App, startApp } from "../support/app.ts";
import { addWorkflow, FAR_TIME, scheduleFires, states } from "./_setup.ts";

/** Moves every schedule's next time while the daemon is down, in place of waiting for it. */
async function dueIn(app: App, ms: number): Promise<void> {
  await app.killDaemon();
  using database = new DatabaseSync(join(app.dataDir, "yardsort.db"));
  database.prepare("UPDATE automations SET nextAt = ? WHERE nextAt IS NOT NULL").run(Date.now() + ms);
}

Deno.test("a schedule fires at its time, once across a restart, skips an overlap, and keeps to its workspaces", async () => {
  await using app = await startApp();
  await app.addProject();
  const added = await app.json([
    "schedule",
    "add",
    "--prompt",
    "!hold",
    "--project",
    "demo",
    "--weekly",
    "tue-thu",
    FAR_TIME,
    "--keep",
    "1",
    "--name",
    "chores",
  ]);
  assert.equal(added.when, `weekly on tue-thu ${FAR_TIME}`);
  assert.equal((await app.json(["schedule", "show", "chores"])).nextTimes.length, 5);
  await dueIn(app, 1500);
  const [fire] = await app.until("schedules.fires", { schedule: "chores" }, ([fire]) => !!fire?.sessionId);
  await app.agent.received(fire!.sessionId!);
  await dueIn(app, 0);
  await app.until("schedules.fires", { schedule: "chores" }, (fires) => fires.length === 2);
  await app.agent.release();
  assert.deepEqual(states(await scheduleFires(app, "chores", 2)), ["succeeded", "skipped"]);
  assert.equal((await app.agent.runs()).length, 1);

  const refused = await app.run(["schedule", "run", "chores"]);
  assert.deepEqual([refused.code, refused.stdout], [
    1,
    "refused: It keeps at most 1 workspace; archive or delete one.\n",
  ]);
  assert((await app.call("inbox.list", {})).some(({ title }) => title === "chores: schedule refused"));
  await app.call("workspaces.archive", { workspace: fire!.workspaceId! });
  assert.equal((await app.run(["schedule", "run", "chores"])).code, 0);
});

Deno.test("many missed times give one run or none, and a paused schedule gives nothing", async () => {
  await using app = await startApp();
  await app.addProject();
  await addWorkflow(app, "ping", { action: "notify", title: "Ping" });
  const add = (name: string, ifMissed: "run-once" | "skip") =>
    app.call("schedules.save", {
      name,
      project: "demo",
      target: { kind: "workflow", id: "ping" },
      rule: { timing: { kind: "every", text: "10m" }, ifMissed },
    });
  await Promise.all([add("once", "run-once"), add("skip", "skip"), add("paused", "run-once")]);
  await app.json(["schedule", "pause", "paused"]);
  await dueIn(app, -86_400_000);
  assert.deepEqual(states(await scheduleFires(app, "once", 1)), ["succeeded"]);
  assert.deepEqual(states(await scheduleFires(app, "skip", 1)), ["skipped"]);
  const resumed = await app.json(["schedule", "resume", "paused"]);
  assert.equal(resumed.lastFire, null);
  for (const { nextAt } of await app.call("schedules.list", {})) assert(nextAt! > Date.now() + 500_000);

  const wrong = { "--at=2001-01-01 07:15": /is past/, "--every=10s": /Cannot read/, "--name=x": /exactly one of --at/ };
  for (const [flag, why] of Object.entries(wrong)) {
    assert.match((await app.run(["schedule", "add", "--workflow", "ping", "--project", "demo", flag])).stderr, why);
  }
});

Deno.test("an agent's schedule has only that agent's authority", async () => {
  await using app = await startApp({ settings: "[teams]\nmax_depth = 0\n" });
  await app.addProject();
  const { session: { id } } = await app.json(["workspace", "new", "demo", "Hello"]);
  const inside = (...args: string[]) => app.runInside(id, ["schedule", ...args]);
  await inside("add", "--heartbeat", "Check the build", "--every", "5m", "--name", "beat");
  await inside("run", "beat");
  await app.agent.received(id, "Check the build");
  assert.match(
    (await inside("add", "--heartbeat", "Hi", "--every", "5m", "--workspace", "local")).stderr,
    /only on its own workspace/,
  );
  await inside("add", "--prompt", "Spawn", "--every", "5m");
  assert.match((await app.run(["schedule", "run", "Spawn"])).stdout, /refused: .*0 levels deep/);
  await app.json(["schedule", "add", "--prompt", "Mine", "--project", "demo", "--daily", FAR_TIME]);
  assert.match((await inside("run", "Mine")).stderr, /only the schedules it saved/);

  await scheduleFires(app, "beat", 1);
  await app.call("sessions.stop", { session: id });
  assert.equal((await app.call("schedules.run", { schedule: "beat" })).state, "skipped");
});
