import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { YS } from "../support/paths.ts";
import { asWindow } from "../support/window_client.ts";
import { gone, isAlive, processesIn } from "../support/processes.ts";
import { eventually, fileText } from "../support/wait.ts";
import { approve, type Demo, ended, shell, startDemo, startTest, statesOf, writeTest } from "./_setup.ts";

Deno.test("only approved content runs, and only the window approves", async () => {
  await using app = await startDemo();
  const write = (word: string) => writeTest(app.path, "mark", { steps: [shell("a", `echo ${word} >>marks`)] });
  const queue = () => app.call("tests.run", { workspace: "local", test: "mark" });
  const listed = app.until("tests.list", { workspace: "local" }, (tests) => tests[0]?.runnable);
  assert.deepEqual(await app.json(["test", "list"], { cwd: app.path }), []);
  await write("one");
  await listed;

  const first = await app.json(["test", "run", "mark"], { cwd: app.path });
  assert.equal(first.state, "awaiting_approval");
  await assert.rejects(queue(), /already has a run/);
  await assert.rejects(app.call("approvals.approve", { id: first.approval.id }), /Only the Yardsort window/);
  assert.equal((await app.run(["test", "wait", first.id, "--timeout", "0s"])).code, 2);
  await write("two");
  await app.killDaemon();
  await approve(app, first.id);
  assert.equal((await ended(app, first.id)).state, "passed");

  const changed = await queue();
  assert.equal(changed.steps[0]!.change, "changed");
  await app.call("approvals.decline", { id: changed.approval!.id });
  assert.equal((await ended(app, changed.id)).state, "refused");
  const again = await queue();
  assert.equal(again.state, "awaiting_approval");
  assert.equal((await app.json(["test", "cancel", again.id])).state, "cancelled");
  await app.until("approvals.list", { state: "pending" }, ({ length }) => length === 0);

  await write("one");
  const file = `${app.path}/.yardsort/tests/mark.yaml`;
  await Deno.writeTextFile(file, `\uFEFF${(await Deno.readTextFile(file)).replaceAll("\n", "\r\n")}`);
  assert.equal((await app.run(["test", "run", "mark", "--wait"], { cwd: app.path })).code, 0);
  await app.call("settings.set", { project: "demo", key: "tests.ask_every_time", value: true });
  assert.equal((await queue()).state, "awaiting_approval");
  assert.equal(await Deno.readTextFile(`${app.path}/marks`), "one\none\n");
});

/** A server with a child, a background job with no environment, one in a session of its own, and a step that hangs. */
async function startSprawl(app: Demo, more = {}) {
  const stay = (name: string) => `/bin/sh -c 'echo $$ >${name}.pid; exec sleep 600'`;
  const run = await startTest(app, {
    setup: [
      {
        id: "server",
        action: "start",
        program: "sh",
        args: ["-c", `trap 'echo >asked; exit' TERM; ${stay("child")} & wait`],
      },
      shell(
        "spread",
        `env -i ${stay("bare")} >/dev/null 2>&1 & perl -MPOSIX -e 'setsid; exec @ARGV' ${
          stay("away")
        } >/dev/null 2>&1 &`,
      ),
    ],
    steps: [shell("hang", `echo >>entered; ${stay("hang")}`, more), shell("never", "true")],
    teardown: [shell("tidy", "echo >>tidied")],
  });
  const pidOf = async (name: string) => Number(await fileText(`${app.path}/${name}.pid`, "\n"));
  const [away, ...pids] = await Promise.all(["away", "child", "bare", "hang"].map(pidOf));
  return { run, away: away!, pids };
}

Deno.test("cancel and a timeout end every process the run started, after teardown", async () => {
  for (const how of ["cancel", "timeout"]) {
    await using app = await startDemo();
    const { run, away, pids } = await startSprawl(app, how === "timeout" ? { timeout: "3s" } : {});
    if (how === "cancel") await app.json(["test", "cancel", run]);
    const result = await ended(app, run);
    assert.equal(statesOf(result), `passed passed ${how === "cancel" ? "cancelled" : "failed"} skipped passed`);
    assert.equal(result.error, how === "cancel" ? null : "hang: It did not finish within 3s.");
    await Promise.all([away, ...pids].map(gone));
    // Each step's watcher leaves by itself once its pipe closes.
    await eventually("the watchers to leave", () => processesIn(app.path), ({ length }) => length === 0);
    assert(existsSync(`${app.path}/asked`), "The server was asked to leave first");
  }
});

Deno.test("a killed daemon takes the run's processes with it, and the next one tears down and says so", async () => {
  await using app = await startDemo();
  const { run, away, pids } = await startSprawl(app);
  await app.killDaemon();
  await Promise.all(pids.map(gone));
  const { code, stdout } = await app.run(["test", "wait", run]);
  assert.equal(code, 2);
  assert.match(stdout, /^errored[^]*failed {2}hang .*\n.*Yardsort stopped during the run/);
  assert(!isAlive(away));
  for (const name of ["entered", "tidied"]) assert.equal(await Deno.readTextFile(`${app.path}/${name}`), "\n");
});

Deno.test("a daemon killed in teardown keeps the verdict and repeats no step", async () => {
  await using app = await startDemo();
  const teardown = [shell("slow", "echo slow >>log; sleep 600"), shell("last", "echo last >>log")];
  const run = await startTest(app, { steps: [shell("a", "echo a >>log")], teardown });
  await fileText(`${app.path}/log`, "slow");
  await app.killDaemon();
  const result = await ended(app, run);
  assert.equal(`${result.state}: ${statesOf(result)}`, "passed: passed failed passed");
  assert.equal(await Deno.readTextFile(`${app.path}/log`), "a\nslow\nlast\n");
});

Deno.test("an agent that does not wait is sent the result once, and is kept to its own workspace", async () => {
  await using app = await startDemo();
  const { path, session } = await app.json(["workspace", "new", "demo", "!say ready"]);
  await writeTest(path, "look", { steps: [{ id: "eyes", action: "manual", prompt: "Is it blue?" }] });
  const run = JSON.parse((await app.runInside(session.id, ["test", "run", "look", "--json"])).stdout).id;
  await approve(app, run);
  await app.until("tests.getRun", { run }, ({ steps }) => steps[0]!.state === "waiting");
  const judgement = { run, step: "eyes", passes: false, note: "It is green" };
  await assert.rejects(app.call("tests.judge", judgement), /Only the Yardsort window/);
  await (await asWindow(app)).call("tests.judge", judgement);
  await app.waitForText(session.id, "The person failed it: It is green");
  await ended(app, run);
  await app.killDaemon();
  {
    // As if the daemon had died after clearing away and telling, before it could record either.
    using database = new DatabaseSync(`${app.dataDir}/yardsort.db`);
    database.exec(`UPDATE run_steps SET state = 'running', endedAt = NULL WHERE effect IN ('clear-away', 'tell');
      UPDATE runs SET state = 'running', result = NULL, endedAt = NULL`);
  }
  assert.equal((await ended(app, run)).state, "failed");
  assert.equal((await app.call("messages.list", { session: session.id, all: true })).length, 1);

  const ys = (id: string, exit: number, ...args: string[]) => ({
    id,
    action: "run",
    program: YS[0],
    args: [...YS.slice(1), ...args],
    expect: { exit },
  });
  const other = await startTest(app, {
    steps: [ys("reads", 0, "workspace", "list"), ys("acts", 1, "workspace", "new", "demo", "Work")],
  });
  const { state, report } = await ended(app, other);
  assert.equal(state, "passed", report);
  assert.match((await app.runInside(session.id, ["test", "log", other])).stderr, /only the test runs of its own/);
  const listed = await app.runInside(session.id, ["test", "runs", "--limit", "1", "--json"]);
  assert.deepEqual(JSON.parse(listed.stdout).map(({ id }) => id), [run], "a newer run elsewhere hid its own");
  assert.match(
    (await app.runInside(session.id, ["test", "run", "x", "--workspace", "local"])).stderr,
    /its own workspace/,
  );
});
