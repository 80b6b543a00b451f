import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type App, startApp } from "../support/app.ts";
import { isAlive } from "../support/processes.ts";
import { realAgentTest, startRealApp } from "../support/real_agents.ts";
import { fileText } from "../support/wait.ts";

async function startAgent(app: App, prompt = "Hello") {
  await app.addProject();
  const { session, path } = await app.json(["workspace", "new", "demo", prompt]);
  return { id: session.id as string, path: path as string };
}

const ended = (app: App, goal: string) =>
  app.until("goals.get", { goal }, ({ state }) => state !== "working" && state !== "checking");

Deno.test("a goal loops until its gate passes, and a restart at each stage repeats nothing", async () => {
  await using app = await startApp();
  const { id, path } = await startAgent(app);
  await app.agent.on("Your goal", "!hold first");
  await app.agent.on("not met yet", "!hold second", "!write fixed yes");
  const [runs, go] = [join(app.root, "gate-runs"), join(app.root, "go")];
  const gate =
    `echo run >> ${runs}; until [ -e ${go} ]; do sleep 0.05; done; echo "fixed is missing"; test -e ${path}/fixed`;
  const goal = await app.json(["goal", "set", id, "Fix it", "--criterion", "It is fixed", "--gate", gate]);
  await app.killDaemon();
  await app.call("goals.list", {});
  assert.match(await app.agent.received(id, "Your goal"), /Fix it[^]*- It is fixed/);
  await app.killDaemon();
  await app.agent.release("first");
  await app.until("goals.get", { goal: goal.id }, ({ state }) => state === "checking");
  await fileText(runs);
  await app.killDaemon();
  await Deno.writeTextFile(go, "");
  await app.call("goals.list", {});
  assert.match(await app.agent.received(id, "not met yet"), /exited with 1[^]*^ {4}fixed is missing$/m);
  await app.killDaemon();
  await app.agent.release("second");

  await app.json(["goal", "wait", goal.id]);
  await app.killDaemon();
  {
    // As if the daemon had died after each effect, before it could record that.
    using database = new DatabaseSync(join(app.dataDir, "yardsort.db"));
    database.exec(`UPDATE run_steps SET state = 'running', result = NULL, endedAt = NULL WHERE key != 'account 1';
      UPDATE runs SET state = 'running', result = NULL, endedAt = NULL`);
  }
  const met = await app.json(["goal", "wait", goal.id]);
  assert.deepEqual([met.state, met.used.turns], ["met", 2]);
  assert.equal(await Deno.readTextFile(runs), "run\nrun\n");
  assert.equal((await app.agent.run(id)).messages.length, 3);
  assert.equal((await app.call("sessions.list", { include: "open" })).length, 1);
});

Deno.test("a goal stops at its budget of turns or time, and a gate leaves nothing running", async () => {
  await using app = await startApp();
  const { id } = await startAgent(app);
  const never = ["Never", "--gate", "sleep 600", "--gate-timeout", "200ms", "--turns", "2"];
  const { code, stdout } = await app.run(["goal", "set", id, ...never, "--wait"]);
  assert.equal(code, 1);
  assert.match(stdout, /budget of 2 turns is spent/);
  assert.match(await app.agent.received(id, "not met yet"), /did not finish within 200ms/);
  const running = (await app.call("sessions.list", { include: "all" })).filter(({ state }) => state === "running");
  assert.deepEqual(running.map((session) => session.id), [id]);
  await assert.rejects(app.call("goals.resume", { goal: id }), /larger one/);

  // Cut short by hand, since a time limit could pass before the stray has started.
  const pidFile = join(app.root, "pid");
  const gate = `setsid nohup sh -c 'echo $$ >${pidFile}; exec sleep 600' >/dev/null 2>&1 & sleep 600`;
  await app.call("goals.set", { session: id, objective: "Sprawl", gate });
  const stray = Number(await fileText(pidFile, "\n"));
  await app.call("goals.stop", { goal: id });
  assert(!isAlive(stray));

  await app.agent.on("Your goal", "!hold");
  await app.call("goals.set", { session: id, objective: "Slow", gate: "true", budget: { ms: 300 } });
  assert.match((await ended(app, id)).reason!, /budget of 300ms is spent/);
});

Deno.test("an agent notes its work and asks, but cannot change its goal; a fresh conversation carries on", async () => {
  await using app = await startApp();
  const { id, path } = await startAgent(app);
  await app.agent.on("Your goal", "!hold");
  const gate = "! env -u YARDSORT_SESSION_RECORD_ID ys open --print-url";
  const goal = await app.call("goals.set", { session: id, objective: "Port it", gate });
  await app.agent.received(id, "Your goal");
  for (const args of [["stop"], ["resume", "--turns", "99"], ["set", id, "Easy", "--gate", "true"]]) {
    assert.match((await app.runInside(id, ["goal", ...args])).stderr, /cannot set or change its own goal/);
  }
  const note = [
    "goal",
    "note",
    "--revision",
    "0",
    "--done",
    "Parser",
    "--failed",
    "Regexes",
    "--next",
    "Lexer",
    "--evidence",
    "It builds",
  ];
  assert.match((await app.runInside(id, note)).stdout, /revision is now 1/);
  assert.match((await app.runInside(id, note)).stderr, /at revision 1, not 0/);
  assert.match((await app.run(["goal", "show", id])).stdout, /It builds \(holds for the files as they are\)/);
  await app.runInside(id, ["goal", "blocked", "Which dialect?"]);
  await app.agent.release();
  const blocked = await ended(app, goal.id);
  assert.deepEqual([blocked.state, blocked.reason, blocked.lastGate], ["blocked", "Which dialect?", null]);
  assert(
    (await app.call("inbox.list", {})).some(({ tone, body }) => tone === "needs-you" && body === "Which dialect?"),
  );

  await Deno.writeTextFile(join(path, "new.txt"), "x");
  const met = await app.json(["goal", "resume", goal.id, "--fresh", "--answer", "ANSI", "--wait"]);
  assert.notEqual(met.sessionId, id);
  assert.match(
    await app.agent.received(met.sessionId),
    /Parser[^]*Regexes[^]*Lexer[^]*changed since[^]*ANSI[^]*--revision 1/,
  );
  assert.match(met.lastGate.output, /agent's terminal/, "the gate has only the agent's authority");
  assert.match(
    (await app.runInside(id, ["goal", "note", goal.id, "--revision", "1", "--done", "Late"])).stderr,
    /Only the goal's agent/,
  );
});

Deno.test("stopping the agent pauses its goal and does not bring it back", async () => {
  await using app = await startApp();
  const { id } = await startAgent(app);
  await app.agent.on("Your goal", "!hold");
  await app.call("goals.set", { session: id, objective: "Go", gate: "false" });
  await app.agent.received(id, "Your goal");
  await app.call("sessions.stop", { session: id });
  assert.equal((await ended(app, id)).state, "paused");
  assert.equal((await app.agent.runs()).length, 1);
});

realAgentTest(["claude"], "Claude Code works until the gate passes, and then stops at a budget of tokens", async () => {
  await using app = await startRealApp(["claude"]);
  const usage = { input_tokens: 700, output_tokens: 50 };
  app.model.on("Your goal", { raw: { content: "I think it is done", usage } });
  app.model.on("not met yet", { write: "notes.txt", content: "hello\n" }, { say: "Written" });
  const { session } = await app.json(["workspace", "new", "demo", "", "--harness", "claude"]);
  const met = await app.json(["goal", "set", session.id, "Add notes", "--gate", "cat notes.txt", "--wait"]);
  assert.deepEqual([met.state, met.used.turns, met.lastGate.output], ["met", 2, "hello"]);
  await app.call("goals.set", { session: session.id, objective: "More", gate: "false", budget: { tokens: 500 } });
  const { reason, used } = await ended(app, session.id);
  assert.deepEqual([reason, used.turns, used.tokens], ["Its budget of 500 tokens is spent.", 1, 750]);
});
