import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { needs, POSIX } from "../support/needs.ts";
import { eventually, fileText } from "../support/wait.ts";

async function withWorkspace() {
  const app = await startApp();
  await app.addProject();
  const workspace = await app.call("launcher.start", { project: "demo", name: "api", agent: null });
  return Object.assign(app, { workspace });
}

async function startAgent(app: App, prompt: string, harness = "scripted") {
  const { id } = await app.call("sessions.startAgent", { workspace: "api", prompt, harness });
  await app.agent.received(id, prompt);
  return id;
}

const resumedRun = (app: App, id: string) => app.agent.run(id, ({ argv }) => argv.includes("--resume"));

needs(POSIX).test(
  "after the keeper dies, agents keep a recent screen and all resume; a shell leaves nothing",
  async () => {
    await using app = await withWorkspace();
    const ids = [await startAgent(app, "!say first reply"), await startAgent(app, "!say second reply")];
    const stopped = await startAgent(app, "stopped on purpose");
    await app.call("sessions.stop", { session: stopped });
    const shell = await app.call("sessions.startShell", { workspace: "api" });
    await app.type(shell.id, "echo private-$((6*7))\r");
    await app.waitForText(shell.id, "private-42");
    const onDisk = () =>
      ["yardsort.db", "yardsort.db-wal"].map((name) => Deno.readTextFileSync(`${app.dataDir}/${name}`)).join();
    await eventually(
      "two saved screens",
      onDisk,
      (text) => ["first", "second"].every((word) => new RegExp(`(?<!say )${word} reply`).test(text)),
    );

    await app.killKeeper();
    await app.until("sessions.list", {}, (live) => live.length === 0);
    await app.killDaemon();
    assert.match(await app.screen(ids[0]!), /first reply/);
    assert(!onDisk().includes("private-42"));
    assert.match((await app.run(["session", "resume", shell.id])).stderr, /it is a shell, not an agent/);

    const { resumed, failed } = await app.json(["session", "resume", "--all"]);
    assert.deepEqual([resumed.map(({ id }: { id: string }) => id), failed], [ids, []]);
    assert.deepEqual((await resumedRun(app, ids[0]!)).history, ["!say first reply"]);
    assert.deepEqual((await resumedRun(app, ids[1]!)).history, ["!say second reply"]);
    assert.equal((await app.run(["session", "resume", "--all"])).stdout, "No agent is interrupted.\n");
  },
);

Deno.test("a resume happens once and takes a message; a fork is a new session on a copy", async () => {
  await using app = await withWorkspace();
  const id = await startAgent(app, "the task");
  assert.match((await app.run(["session", "resume", id])).stderr, /still running/);
  await app.call("sessions.stop", { session: id });
  const both = await Promise.allSettled([0, 1].map(() => app.call("sessions.resume", { session: id })));
  assert.deepEqual(both.map(({ status }) => status), ["fulfilled", "rejected"]);
  await app.call("sessions.stop", { session: id });
  await app.json(["session", "resume", id, "and then this"]);
  await app.agent.received(id, "and then this");

  const forked = await app.run(["session", "fork", id, "try another way", "--json"]);
  assert.match(forked.stderr, /shares api with scripted/);
  const fork = JSON.parse(forked.stdout);
  await app.agent.received(fork.id, "try another way");
  const [source, copy] = [await app.agent.run(id), await app.agent.run(fork.id)];
  assert.deepEqual([fork.forkedFrom, copy.history], [id, ["the task", "and then this"]]);
  assert.notEqual(copy.conversation, source.conversation);
  await app.call("sessions.stop", { session: fork.id });
  await app.call("sessions.resume", { session: fork.id });
  assert.equal((await app.agent.run(fork.id, ({ pid }) => pid !== copy.pid)).conversation, copy.conversation);
});

Deno.test("an agent that can only continue its latest conversation is not resumed into another's", async () => {
  await using app = await withWorkspace();
  const latestOnly = { session_id_mode: "latest-in-cwd", resume_args: ["--continue"], fork_args: [] };
  await app.writeSettings(app.agent.settings("latest", latestOnly));
  await app.until("harnesses.list", {}, (all) => all.some(({ id }) => id === "latest"));
  const ids = [];
  for (const prompt of ["older", "newer"]) {
    ids.push(await startAgent(app, prompt, "latest"));
    await app.call("sessions.stop", { session: ids.at(-1)! });
  }
  assert.match((await app.run(["session", "resume", ids[0]!])).stderr, /only resume its latest conversation/);
  const [newer, older] = await app.call("conversations.list", { workspace: "api" });
  assert.deepEqual([newer!.resumeObstacle, older!.id], [null, ids[0]]);
  assert.match(newer!.forkObstacle!, /no way to fork/);
  await app.json(["session", "resume", ids[1]!]);
  await app.agent.run(ids[1]!, ({ argv }) => argv.includes("--continue"));
});

Deno.test("a read-only agent is no reason to warn about a shared checkout", async () => {
  await using app = await withWorkspace();
  await app.call("sessions.startAgent", { workspace: "api", options: { readOnly: true } });
  assert.equal((await app.run(["session", "start", "api"])).stderr, "");
  assert.match((await app.run(["session", "start", "api"])).stderr, /can overwrite each other's changes/);
});

needs(POSIX).test(
  "deleting a workspace stops a server that an ended session left behind, and no other workspace's",
  async () => {
    await using app = await withWorkspace();
    await app.call("launcher.start", { project: "demo", name: "web", agent: null });
    const isAlive = (pid: string) => existsSync(`/proc/${pid}/cwd`);
    const pids = [];
    for (const workspace of ["api", "web"]) {
      const file = `${app.root}/${workspace}.pid`;
      const script =
        `setsid sh -c 'echo $$ > "$0"; exec sleep 600' "$0" >/dev/null 2>&1 & until [ -s "$0" ]; do :; done`;
      await app.ended((await app.call("sessions.run", { workspace, argv: ["sh", "-c", script, file] })).id);
      pids.push((await fileText(file, /\n/)).trim());
    }
    const agent = await app.agent.run(await startAgent(app, "!hold"));
    assert.deepEqual(pids.map(isAlive), [true, true]);
    await app.json(["workspace", "delete", "api"]);
    assert.deepEqual([...pids, String(agent.pid)].map(isAlive), [false, true, false]);
  },
);

needs(POSIX).test(
  "an id that the agent never told is found among its files, unless two sessions could own it",
  async () => {
    await using app = await withWorkspace();
    const quiet = { builtin: false, session_id_mode: "latest-in-cwd", base_args: ["--no-status"] };
    await app.writeSettings(app.agent.settings("omp", quiet));
    await app.until("harnesses.list", {}, (all) => all.some(({ id, builtin }) => id === "omp" && !builtin));
    const prompts = ["first task", "second task", "same task", "same task", "never saved"];
    const ids = await Promise.all(prompts.map((prompt) => startAgent(app, prompt, "omp")));
    for (const [index, id] of ids.slice(0, -1).entries()) {
      const header = { type: "session", timestamp: new Date(), cwd: app.workspace.path };
      const message = { type: "message", message: { role: "user", content: prompts[index] } };
      const name = `.omp/agent/sessions/api/2027-01-01T00-00-00-000Z_${(await app.agent.run(id)).conversation}.jsonl`;
      await writeFiles(app.home, { [name]: `${JSON.stringify(header)}\n${JSON.stringify(message)}\n` });
    }
    await app.killKeeper();
    await app.until("sessions.list", {}, (live) => live.length === 0);

    const { code, stderr } = await app.run(["session", "resume", "--all"]);
    assert.deepEqual([code, stderr.match(/not certain which saved conversation/g)?.length], [1, 2]);
    for (const index of [0, 1]) assert.deepEqual((await resumedRun(app, ids[index]!)).history, [prompts[index]]);
    const { pid } = await app.call("sessions.get", { session: ids[4]! });
    const again = await app.agent.run(ids[4]!, (run) => run.pid === pid && run.messages.length > 0);
    assert.deepEqual([again.history, again.messages], [[], ["never saved"]]);
  },
);
