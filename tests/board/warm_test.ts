import assert from "node:assert/strict";
import { answered, reaches, send, startAgent } from "../status/support.ts";
import { type App, startApp } from "../support/app.ts";
import { gone } from "../support/processes.ts";
import { realAgentTest, startRealApp } from "../support/real_agents.ts";

async function finished(app: App, prompt: string, harness?: string): Promise<string> {
  const { id } = await startAgent(app, prompt, harness);
  await reaches(app, id, { status: "done" });
  await app.call("sessions.stop", { session: id });
  await app.ended(id);
  return id;
}

/** Returns the run that warming starts. */
async function select(app: App, session: string) {
  const earlier = await app.agent.runs();
  (await app.connect()).open("board.select", { session }, () => {}).done.catch(() => {});
  const isNew = ({ pid }: { pid: number }) => !earlier.some((run) => run.pid === pid);
  return await app.agent.run(session, isNew);
}

Deno.test("a warmed conversation shows as it ended, and is put back when it gives way or the daemon restarts", async () => {
  await using app = await startApp({ settings: "[board]\nwarm_sessions = 1\n[sessions]\nmax_agents = 2\n" });
  await app.addProject();
  const [one, two] = [await finished(app, "One"), await finished(app, "Two")];
  const { workspaceId: workspace } = await app.call("sessions.get", { session: one });
  const news = () =>
    Promise.all([
      app.call("board.rows", {}),
      app.call("inbox.list", {}),
      app.call("sessions.list", {}),
      app.call("sessions.list", { include: "all" }),
      app.call("sessions.get", { session: one }),
      app.call("sessions.writers", { workspace }),
    ]);
  const before = await news();

  const run = await select(app, one);
  await app.waitForText(one, ">");
  assert.deepEqual([run.messages, await news()], [[], before]);

  const second = await select(app, two);
  await gone(run.pid);
  await app.killDaemon();
  assert.deepEqual(await news(), before);
  await gone(second.pid);
  assert.deepEqual(await news(), before);

  const third = await select(app, one);
  for (const prompt of ["Three", "Four"]) await reaches(app, (await startAgent(app, prompt)).id, { status: "done" });
  await gone(third.pid);
  assert.deepEqual(await app.ended(one), before[4]);
});

Deno.test("a warmed conversation can be resumed like any that has ended", async () => {
  await using app = await startApp();
  await app.addProject();
  const id = await finished(app, "One");
  await select(app, id);
  assert.equal((await app.json(["session", "resume", id, "Carry on"])).state, "running");
  await app.agent.received(id, "Carry on");
  await reaches(app, id, { state: "running", status: "done", turn: 2 });
});

Deno.test("a reply or a visit takes over the warmed agent, and it then stays", async () => {
  await using app = await startApp();
  await app.addProject();
  const [one, two] = [await finished(app, "One"), await finished(app, "Two")];
  for (const id of [one, two]) await select(app, id);
  await answered(app, await send(app, one, "Carry on"));
  await app.call("board.enter", { session: two });
  await app.killDaemon();
  await reaches(app, one, { state: "running", status: "done", turn: 2 });
  await answered(app, await send(app, two, "And you"));
  assert.equal((await app.agent.runs()).length, 4);
});

realAgentTest(["claude"], "the board sums up, warms and reads a conversation of Claude Code", async () => {
  await using app = await startRealApp(["claude"]);
  app.model.on("Tidy", { say: "I tidied the imports in six files. Nothing else changed." });
  app.model.on("Thanks", { raw: { content: "Shall I commit it?", usage: { input_tokens: 700, output_tokens: 9 } } });
  const id = await finished(app, "Tidy the imports", "claude");
  const terminal = await app.terminal(["ys", "board"], { cols: 120 });
  await terminal.waitForText(/□ Tidy.*I tidied the imports in six files\./);
  const starts = (all: { kind: string }[]) => all.filter(({ kind }) => kind === "process.started").length;
  await app.until("activity.list", { session: id }, (all) => starts(all) === 2);
  await terminal.type("rThanks\r");
  await terminal.waitForText(/✓ Tidy.*Shall I commit it\?/);
  assert.equal(starts(await app.call("activity.list", { session: id })), 2);
  await terminal.type("t");
  await terminal.waitForText(/▌ Tidy the imports[^]*Nothing else changed[^]*▌ Thanks[^]*Shall I commit it/);
  assert.equal((await app.call("usage.total", { sessions: [id] })).tokens, 709);
});
