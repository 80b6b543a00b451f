import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { startApp } from "../support/app.ts";
import { eventually } from "../support/wait.ts";
import { testClock } from "./_clock.ts";

const MINUTE = 60_000;
const YEAR = 365 * 86_400_000;

Deno.test("messages, schedules and exits go on after the clock jumps a year either way", async () => {
  await using app = await startApp();
  const clock = await testClock(app);
  await app.addProject();
  const session = (await app.call("launcher.start", { project: "demo" })).session.id;
  for (const years of [0, 1, -1]) {
    await clock.jump(years * YEAR);
    const { id, createdAt } = await app.call("messages.send", { session, text: `!hold year${years}` });
    assert.equal(Math.round((createdAt - Date.now()) / YEAR) || 0, years);
    const taken = await app.until("messages.get", { message: id }, ({ state }) => state === "delivered");
    assert(!taken.answered);
    await app.agent.release(`year${years}`);
    await app.until("messages.get", { message: id }, ({ answered }) => answered);
  }

  await clock.jump(0);
  await app.runInside(session, ["schedule", "add", "--heartbeat", "beat", "--every", "10m"]);
  // A year of missed times gives one run, and a clock that is put right again does not silence it for that year.
  for (const [offset, beats] of [[YEAR, 1], [0, 1], [11 * MINUTE, 2]]) {
    await clock.jump(offset);
    await clock.elapse(2 * MINUTE);
    const isNext = ({ nextAt }) => Math.abs(nextAt - (Date.now() + offset + 10 * MINUTE)) < 5 * MINUTE;
    await app.until("schedules.list", {}, ([one]) => isNext(one) && one.lastFire?.state === "succeeded");
    await eventually("the beat", async () => (await app.agent.run(session)).messages.length === 3 + beats);
  }

  await app.call("messages.send", { session, text: "!exit 3" });
  assert.equal((await app.ended(session)).exitCode, 3);
  assert.equal((await app.agent.run(session)).messages.length, 6);
});

Deno.test("the database is backed up two minutes after a change, then hourly, whatever the clock says", async () => {
  await using app = await startApp({ agent: false });
  const clock = await testClock(app);
  const backup = `${app.dataDir}/yardsort.db.backup`;
  function holds(count) {
    if (!existsSync(backup)) return false;
    using database = new DatabaseSync(backup, { readOnly: true });
    return database.prepare("SELECT count(*) AS count FROM projects").get().count === count;
  }
  await app.addProject();
  await clock.elapse(2 * MINUTE);
  await eventually("the first backup", () => holds(1));
  assert.equal(Deno.statSync(backup).mode & 0o777, 0o600);

  await app.addProject(undefined, { name: "second" });
  await clock.elapse(2 * MINUTE);
  await app.addProject(undefined, { name: "third" });
  assert(holds(1));
  await clock.elapse(60 * MINUTE);
  await eventually("the hourly backup", () => holds(3));

  await clock.jump(-YEAR);
  await app.addProject(undefined, { name: "fourth" });
  await clock.elapse(2 * MINUTE);
  await eventually("a backup to replace one from the future", () => holds(4));
});
