import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { type RealAgent, realAgentTest, type RealApp, startRealApp, trustFolder } from "../support/real_agents.ts";
import { eventually } from "../support/wait.ts";

const start = async (app: RealApp, harness: RealAgent, prompt: string) =>
  (await app.call("sessions.startAgent", { workspace: "local", harness, prompt })).id;

async function interruptAndResume(app: RealApp) {
  await app.killKeeper();
  await app.until("sessions.list", {}, (live) => live.length === 0);
  assert.deepEqual((await app.json(["session", "resume", "--all"])).failed, []);
}

const explained = (app: RealApp, session: string) => async (cause: unknown) => {
  const messages = Deno.inspect(await app.call("messages.list", { session }));
  throw new Error(`Its messages: ${messages}\nIts screen:\n${await app.screen(session)}`, { cause });
};

/** Sends a message, and returns everything the model is given with it. */
async function ask(app: RealApp, session: string, text: string) {
  await app.call("messages.send", { session, text });
  return (await app.model.request(text).catch(explained(app, session))).text;
}

const userTurns = async (app: RealApp, session: string) =>
  (await app.call("conversations.turns", { session })).turns.map(({ user }) => user);

for (const agent of ["claude", "codex", "pi"] as const) {
  realAgentTest(
    [agent],
    `${agent}: two conversations cut off mid-task resume, and a fork leaves its source`,
    async () => {
      await using app = await startRealApp([agent]);
      const hold = app.model.hold();
      app.model.on("Count the", { run: "true" }, hold.before({ say: "Too late" }));
      const [older, newer] = await Promise.all([
        start(app, agent, "Count the apples"),
        start(app, agent, "Count the pears"),
      ]);
      await hold.reached(2);
      for (const id of [older, newer]) {
        await eventually("a saved turn", () => userTurns(app, id), ({ length }) => length);
      }
      await interruptAndResume(app);
      app.model.on(/Go on|Another way/, { say: "Carried on" });

      const [toOlder, toNewer] = await Promise.all([ask(app, older, "Go on, older"), ask(app, newer, "Go on, newer")]);
      assert(toOlder.includes("Count the apples") && !toOlder.includes("Count the pears"));
      assert(toNewer.includes("Count the pears") && !toNewer.includes("Count the apples"));

      const transcript = async () => (await app.run(["session", "transcript", older])).stdout;
      await eventually("the reply to be saved", transcript, (text) => text.includes("Carried on"));
      await Promise.all([older, newer].map((session) => app.call("sessions.stop", { session })));
      const files = globSync(`${app.home}/.${agent}/{projects,sessions,agent/sessions}/**/*.jsonl`);
      const contents = () => files.map((file) => Deno.readTextFileSync(file));
      const before = contents();
      assert.equal(files.length, 2);
      const fork = await app.json(["session", "fork", older, "Another way"]);
      assert.match((await app.model.request("Another way")).text, /Count the apples[^]*Go on, older/);
      await eventually("the fork's own turn", () => userTurns(app, fork.id), ({ length }) => length === 3);
      assert.deepEqual(await userTurns(app, fork.id), ["Count the apples", "Go on, older", "Another way"]);
      assert.deepEqual(contents(), before);
      assert.match(await transcript(), /> Go on, older\nCarried on/);

      for (const file of files) await Deno.remove(file);
      assert.match((await app.run(["session", "resume", newer])).stderr, /has since deleted its conversation/);
    },
  );
}

realAgentTest(["codex"], "two Codex agents given one prompt each get their own conversation back", async () => {
  await using app = await startRealApp(["codex"]);
  const hold = app.model.hold();
  app.model.on("Same task", { run: "echo mark-$YARDSORT_SESSION_RECORD_ID" }, hold.before({ say: "Too late" }));
  const ids = await Promise.all([0, 1].map(() => start(app, "codex", "Same task")));
  await hold.reached(2);
  for (const id of ids) await eventually("a saved turn", () => userTurns(app, id), ({ length }) => length);
  await interruptAndResume(app);
  app.model.on("Go on", { say: "Carried on" });
  await Promise.all(ids.map(async (id) => assert((await ask(app, id, `Go on, ${id}`)).includes(`mark-${id}`))));
});

realAgentTest(["claude"], "a conversation that never began starts again from its prompt", async () => {
  await using app = await startRealApp(["claude"], { trusted: false });
  const id = await start(app, "claude", "Count the plums");
  await app.until("sessions.get", { session: id }, ({ status }) => status === "needs-you");
  await app.call("sessions.stop", { session: id });
  await app.json(["session", "resume", id, "And the figs"]);
  await app.until("sessions.get", { session: id }, ({ status }) => status === "needs-you");
  await app.waitForText(id, "Yes, I trust");
  await app.until("messages.list", { session: id }, ([message]) => message?.state === "queued");
  await trustFolder(app, id);
  assert.match((await app.model.request("And the figs").catch(explained(app, id))).text, /Count the plums/);
});

realAgentTest(["opencode"], "OpenCode cut off in its first turn resumes that conversation, and forks it", async () => {
  await using app = await startRealApp(["opencode"]);
  const hold = app.model.hold();
  app.model.on("Count the", hold.before({ say: "Too late" }));
  const id = await start(app, "opencode", "Count the apples");
  // It takes so long to start on a busy machine that each start is a wait of its own.
  await app.waitForText(id, /\S/);
  await hold.reached();
  await interruptAndResume(app);
  app.model.on("Go on", { say: "Carried on" });
  await app.waitForText(id, /\S/);
  assert.match(await ask(app, id, "Go on"), /Count the apples/);
  assert.deepEqual(await userTurns(app, id), ["Count the apples", "Go on"]);

  await app.waitForText(id, "Carried on");
  app.model.on("Another way", { say: "Forked" });
  const fork = await app.json(["session", "fork", id, "Another way"]);
  await app.waitForText(fork.id, "Carried on");
  assert.match(
    (await app.model.request("Another way").catch(explained(app, fork.id))).text,
    /Count the apples[^]*Go on/,
  );
  await eventually("the fork's own turn", () => userTurns(app, fork.id), ({ length }) => length === 3);
  assert.deepEqual(await userTurns(app, id), ["Count the apples", "Go on"]);
});

realAgentTest(["claude"], "a message sent during a turn is in Claude Code's transcript, once", async () => {
  await using app = await startRealApp(["claude"]);
  const hold = app.model.hold();
  app.model.on("Count the", hold.before({ run: "true" }));
  const session = await start(app, "claude", "Count the apples");
  await hold.reached();
  await app.call("messages.send", { session, text: "Only the red ones", mode: "steer" });
  await app.until("messages.list", { session }, ([message]) => !message || message.sentAt);
  await app.waitForText(session, "Only the red ones");
  hold.release();
  await app.waitForText(session, "Done.");
  const turns = await eventually("two turns", () => userTurns(app, session), ({ length }) => length > 1);
  assert.deepEqual(turns, ["Count the apples", "Only the red ones"]);
});
