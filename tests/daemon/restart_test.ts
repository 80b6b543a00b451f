import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { startApp } from "../support/app.ts";
import { needs, POSIX } from "../support/needs.ts";
import { builtLater, patchedBuild } from "../support/patched_build.ts";
import { YS } from "../support/paths.ts";
import { gone, isAlive, processesIn } from "../support/processes.ts";
import { eventually } from "../support/wait.ts";

const commandOf = (pid) =>
  new TextDecoder().decode(
    new Deno.Command("ps", { args: ["-ww", "-o", "args=", "-p", `${pid}`] }).outputSync().stdout,
  );
const running = (app, role) => processesIn(app.root).filter((pid) => commandOf(pid).includes(` --${role}`));

Deno.test("kill -9 of the daemon loses no agent, screen or exit code", async () => {
  await using app = await startApp();
  await app.addProject();
  const start = async (prompt) =>
    (await app.json(["workspace", "new", "demo", prompt, "--harness", "scripted"])).session;
  const stays = await start("!say before the crash\n!hold later\n!say after the crash");
  const exits = await start("!hold\n!say last words\n!exit 7");
  await app.waitForText(stays.id, /^.{0,4}before the crash/m);

  await app.killDaemon();
  await app.agent.release();
  await gone(exits.pid);
  const ended = await app.json(["wait", exits.id, "--until", "exited"]);
  assert.deepEqual([ended.state, ended.exitCode], ["ended", 7]);
  assert.match((await app.run(["logs", exits.id.slice(0, 8)])).stdout, /^.{0,4}last words/m);

  const [adopted] = await app.json(["session", "list"]);
  assert.deepEqual([adopted.id, adopted.pid, adopted.state], [stays.id, stays.pid, "running"]);
  await app.agent.release("later");
  await app.waitForText(stays.id, /^.{0,4}before the crash[^]*^.{0,4}after the crash/m);
});

needs(POSIX).test("ys wait outlasts a dead daemon, and times out with 124", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id } = await app.json(["run", "local", "--", "sh", "-c", "read line; exit 5"]);
  assert.equal((await app.run(["wait", id, "--timeout", "50ms"])).code, 124);

  const waiting = app.spawn([...YS, "wait", id, "--json"]);
  await app.run(["session", "list"]);
  await app.killDaemon();
  await app.type(id, "\r");
  assert.equal(JSON.parse((await waiting.result()).stdout).exitCode, 5);
});

needs(POSIX).test("ten clients starting at once give one daemon and one keeper", async () => {
  await using app = await startApp();
  await app.addProject();
  await app.killDaemon();
  const sessions = await Promise.all(Array.from({ length: 10 }, () => app.json(["run", "local", "--", "cat"])));
  assert.equal(sessions.filter(({ pid }) => isAlive(pid)).length, 10);
  assert.deepEqual([running(app, "daemon").length, running(app, "keeper").length], [1, 1]);

  await app.json(["daemon", "stop", "--all"]);
  await eventually("every process to leave", () => processesIn(app.root), (left) => left.length === 0);
  assert.equal((await app.json(["daemon", "status"])).running, false);
  assert.deepEqual(
    new Set((await app.json(["session", "list", "--all"])).map(({ status }) => status)),
    new Set(["stopped"]),
  );
});

needs(POSIX).test("a newer build replaces the daemon at once, and the keeper once it is empty", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id, pid } = await app.json(["run", "local", "--", "cat"]);
  const before = await app.json(["daemon", "status"]);

  const program = [...await patchedBuild(app, builtLater(1000)), "--ys", "--json"];
  const ys = async (...args) => JSON.parse((await app.spawn([...program, ...args]).result()).stdout);

  assert.deepEqual((await ys("session", "list")).map((session) => session.pid), [pid]);
  await gone(before.pid);
  const after = await app.json(["daemon", "status"]);
  assert.deepEqual([after.builtAt, after.keeperPid], [before.builtAt + 1000, before.keeperPid]);
  await app.type(id, "still here\r");
  await app.waitForText(id, "still here\nstill here");

  await app.json(["stop", id]);
  await gone(before.keeperPid);
  assert.equal((await ys("run", "local", "--", "cat")).state, "running");
  assert.equal((await app.json(["daemon", "status"])).pid, after.pid);
});

needs(POSIX).test("stopping everything ends, under a keeper that retires at once or dies meanwhile", async () => {
  await using app = await startApp();
  // As in version 0.1.0, it retires without waiting for a stop under way.
  const older = await patchedBuild(app, builtLater(-1000), [/await Promise\.allSettled\(stops\)/, "break"]);
  const olderYs = async (...args) => JSON.parse(await app.spawn([...older, "--ys", "--json", ...args]).output());
  await olderYs("project", "add", await app.makeRepo());
  const lingers = "(trap '' TERM HUP; echo $BASHPID >~/pid; exec sleep 2) &";
  const { id } = await olderYs("run", "local", "--", "bash", "-c", `${lingers} wait`);
  const lingering = await eventually("its child", () => Deno.readTextFile(join(app.home, "pid")).catch(() => ""));
  await app.json(["daemon", "stop", "--all"]);
  assert.equal(isAlive(Number(lingering)), false);
  assert.equal((await app.ended(id)).state, "ended");

  const killer = await app.json([
    "run",
    "local",
    "--",
    "bash",
    "-c",
    "trap 'kill -9 $PPID' TERM; echo ready; read; read",
  ]);
  await app.waitForText(killer.id, "ready");
  const { pid } = await app.json(["daemon", "status"]);
  await app.json(["daemon", "stop", "--all"]);
  await gone(pid);
});

needs(POSIX).test("agents stay reachable after a hang-up and after temporary folders are cleaned", async () => {
  await using app = await startApp({ under: "long".repeat(25) });
  await app.addProject();
  const { id } = await app.json(["run", "local", "--", "cat"]);
  const { pid, keeperPid } = await app.json(["daemon", "status"]);
  for (const service of [pid, keeperPid]) Deno.kill(service, "SIGHUP");
  await Deno.remove(app.env.TMPDIR, { recursive: true });
  const links = `/tmp/yardsort-${Deno.uid()}`;
  const target = (name) => Deno.readLink(join(links, name)).catch(() => "");
  for (const { name } of Deno.readDirSync(links)) {
    if ((await target(name)).startsWith(app.root)) await Deno.remove(join(links, name));
  }

  assert.equal((await app.json(["daemon", "status"])).pid, pid);
  await app.json(["daemon", "restart"]);
  await app.type(id, "hello\r");
  await app.waitForText(id, "hello\nhello");
});

needs(POSIX).test(
  "the daemon and the keeper leave once nothing runs, and an agent's last screen outlives them",
  async () => {
    await using app = await startApp();
    await app.json(["project", "add", await app.makeRepo()]);
    const { id } = await app.json(["run", "local", "--", "echo", "kept"]);
    await app.json(["wait", id]);
    await eventually("both to leave", () => processesIn(app.root), (left) => left.length === 0);
    assert.equal((await app.run(["logs", id])).stdout, "kept\n");
  },
);

needs(POSIX).test("stored files are private, and a newer or foreign database is refused untouched", async () => {
  await using app = await startApp({ agent: false, env: { YARDSORT_DATA_DIR: undefined } });
  await app.json(["project", "add", await app.makeRepo()]);
  await app.json(["wait", (await app.json(["run", "local", "--", "true"])).id]);
  const { dataDir } = await app.json(["daemon", "status"]);
  assert.equal((await app.spawn(["find", dataDir, "-perm", "/077", "!", "-type", "l"]).result()).stdout, "");
  await app.json(["daemon", "stop", "--all"]);

  const file = join(dataDir, "yardsort.db");
  for (
    const [pragma, reason] of [["user_version = 9999", /a newer Yardsort wrote it/], [
      "application_id = 5",
      /another program/,
    ]]
  ) {
    const database = new DatabaseSync(file, { timeout: 30_000 });
    database.exec(`PRAGMA ${pragma}`);
    database.close();
    const bytes = await Deno.readFile(file);
    const { code, stderr } = await app.run(["project", "list"]);
    assert.equal(code, 1);
    assert.match(stderr, reason);
    assert.deepEqual(await Deno.readFile(file), bytes);
  }
});
