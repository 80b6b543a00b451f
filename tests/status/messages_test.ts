import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";
import { answered, reaches, report, send, startAgent, startShellAgent, waitsBecause } from "./support.ts";

Deno.test("follow-ups wait their turn in order, and can be edited and cancelled until then", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id, workspace } = await startAgent(app, "!hold");
  await reaches(app, id, { status: "working" });
  const one = await app.json(["send", workspace, "one", "--key", "k"]);
  assert.equal((await app.json(["send", workspace, "one again", "--key", "k"])).id, one.id);
  const [two, three] = [await send(app, id, "two"), await send(app, id, "three")];
  await waitsBecause(app, one, /turn has not ended/);
  const tricky = "- edited 日本語\n\x1b[201~\x03$(rm)\rend";
  await app.json(["queue", "edit", two.id.slice(0, 8), "-"], { stdin: tricky });
  await app.json(["queue", "cancel", three.id]);
  assert.match(
    (await app.run(["queue", "list"])).stdout,
    /one .*turn has not ended.\n.*edited.*earlier message[^\n]*\n$/,
  );
  assert.equal((await app.run(["send", id, " \n"])).code, 2);

  await app.agent.release();
  const last = await app.json(["send", id, "four", "--wait"]);
  assert.deepEqual([last.state, last.turn, last.answered], ["delivered", 4, true]);
  assert.deepEqual((await app.agent.run(id)).messages, ["!hold", "one", "- edited 日本語\n[201~$(rm)\nend", "four"]);
  assert.match((await app.run(["queue", "cancel", one.id])).stderr, /already gone to the agent/);
});

Deno.test("steering goes in mid-turn, but never into a prompt or over a draft", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id } = await startAgent(app, "!ask proceed\n!hold");
  const { promptId } = await reaches(app, id, { status: "needs-you" });
  const steering = await send(app, id, "turn left", "steer");
  await waitsBecause(app, steering, /prompt or dialog/);
  await app.call("status.answer", { session: id, promptId: promptId!, decision: "approve" });
  await app.until("messages.get", { message: steering.id }, ({ state }) => state === "sent");

  await app.type(id, "half");
  await app.waitForText(id, "> half");
  const later = await send(app, id, "later", "steer");
  await waitsBecause(app, later, /unsent text/);
  await app.agent.release();
  assert.equal((await answered(app, steering)).state, "delivered");
  await app.type(id, " typed\r");
  await app.agent.received(id, "later");
  assert.deepEqual((await app.agent.run(id)).messages.slice(1), ["turn left", "half typed", "later"]);
});

Deno.test("each message arrives once when the daemon is killed while it is being typed", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id } = await startAgent(app, "start");
  const texts = ["alpha", "beta", "gamma"];
  for (const text of texts) {
    await reaches(app, id, { settled: true });
    await send(app, id, text);
    if (text !== "alpha") await app.waitForText(id, text);
    await app.killDaemon();
    if (text === "gamma") await app.agent.received(id, text);
  }
  await reaches(app, id, { settled: true });
  assert.deepEqual((await app.agent.run(id)).messages, ["start", ...texts]);
  const all = await app.until("messages.list", { all: true }, (all) => all.every(({ answered }) => answered));
  assert.deepEqual(all.map(({ state }) => state), ["delivered", "delivered", "delivered"]);
});

Deno.test("a stop is not undone by a waiting message, and a new message resumes the conversation", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id } = await startAgent(app, "!hold");
  await app.agent.received(id, "!hold");
  await reaches(app, id, { status: "working" });
  const left = await send(app, id, "left over");
  await app.call("sessions.stop", { session: id });
  await app.until("messages.get", { message: left.id }, ({ state }) => state === "failed");
  await reaches(app, id, { state: "ended", settled: true });

  await app.json(["queue", "edit", left.id]);
  const resumed = await app.json(["wait", id, "--until", "settled"]);
  assert.deepEqual([resumed.state, resumed.turn], ["running", 2]);
  const { history, messages } = await app.agent.run(id);
  assert.deepEqual([history, messages], [["!hold"], ["left over"]]);
});

Deno.test("an agent messages only its family, and changes only what it sent", async () => {
  await using app = await startApp();
  await app.addProject();
  const [parent, stranger] = [await startAgent(app, "!hold"), await startAgent(app, "!hold")];
  const child =
    JSON.parse((await app.runInside(parent.id, ["workspace", "new", "demo", "!hold", "--json"])).stdout).session;
  const tell = (from: string, to: string) => app.runInside(from, ["send", to, "hi", "--json"]);
  assert.equal((await tell(parent.id, child.id)).code, 0);
  const upward = JSON.parse((await tell(child.id, parent.id)).stdout);
  assert.deepEqual([upward.from, upward.fromSessionId], ["agent", child.id]);
  assert.match((await tell(child.id, stranger.id)).stderr, /may message only/);
  assert.match((await app.runInside(parent.id, ["queue", "cancel", upward.id])).stderr, /only the messages it sent/);

  const shell = await app.call("sessions.startShell", { workspace: parent.workspace });
  await assert.rejects(send(app, shell.id, "ls"), /only agents take messages/);
});

Deno.test("a message or a pasted first prompt whose Enter was swallowed is entered once more, and not typed again", async () => {
  await using app = await startApp();
  const script = [
    report("idle"),
    "read text",
    "read more",
    'echo "got $text/$more."',
    report("working"),
    report("done"),
  ];
  const id = await startShellAgent(app, script);
  const message = await send(app, id, "hello");
  await app.until("messages.get", { message: message.id }, ({ state }) => state === "sent");
  // The next daemon takes up the message's check.
  await app.killDaemon();
  await app.call("harnesses.change", { id: "odd", changes: { prompt_transport: "stdin", stdin_ready_ms: 50 } });
  await app.addProgram("odd", `echo ready\n${script.join("\n")}\nexec cat`);
  const first = await app.call("sessions.startAgent", { workspace: "local", harness: "odd", prompt: "begin" });
  assert.equal((await answered(app, message)).state, "delivered");
  await app.waitForText(id, "got hello/.");
  await app.waitForText(first.id, "got begin/.");
});

Deno.test("a pasted first prompt that starts no turn is kept as a failed message, unless the agent was only slow", async () => {
  await using app = await startApp({
    settings: '[[harness]]\nid = "odd"\ncommand = "odd"\nprompt_transport = "stdin"\nstdin_ready_ms = 50',
  });
  const wait = 'if [ "$text" = slow ]; then read go <"$HOME/go"; else read text; fi';
  const script = [
    "stty -echo",
    "echo ready",
    report("idle"),
    "read text",
    wait,
    'echo "got $text."',
    report("working"),
  ];
  await app.addProgram("odd", `mkfifo "$HOME/go" 2>/dev/null\n${script.join("\n")}\nexec cat`);
  await app.addProject();
  const prompts = ["dropped", "slow"];
  const sessions = await Promise.all(
    prompts.map((prompt) => app.call("sessions.startAgent", { workspace: "local", harness: "odd", prompt })),
  );
  // The check outlives the daemon, both before and after its verdict.
  await app.killDaemon();
  const [dropped, slow] = await Promise.all(prompts.map(async (prompt, index) => {
    const session = sessions[index].id;
    const [message] = await app.until("messages.list", { session }, ({ length }) => length);
    assert.deepEqual([message.text, message.state], [prompt, "failed"]);
    return message;
  }));
  await app.killDaemon();
  await app.call("messages.edit", { message: dropped.id });
  await app.waitForText(dropped.sessionId, "got dropped.");
  await Deno.writeTextFile(`${app.home}/go`, "\n");
  await app.until("messages.get", { message: slow.id }, ({ state }) => state === "delivered");
  assert.equal((await app.call("messages.list", { all: true })).length, 2);
});

Deno.test("a dialog that opens between the paste and Enter is not answered, and the text goes in after it", async () => {
  await using app = await startApp();
  const take = (name: string, count: number) => `${name}=$(head -c ${count} | tr '\\r' '|')`;
  const id = await startShellAgent(app, [
    "stty raw -echo",
    report("idle"),
    take("text", 5),
    report("blocked"),
    take("answer", 1),
    report("idle"),
    take("rest", 1),
    'echo "got $text/$answer/$rest."',
    report("working"),
    report("done"),
  ]);
  const message = await send(app, id, "hello");
  await waitsBecause(app, message, /dialog/);
  await app.killDaemon();
  await app.type(id, "n");
  assert.equal((await answered(app, message)).state, "delivered");
  await app.waitForText(id, "got hello/n/|.");
});

Deno.test("when a usage limit resets, the agent is told to continue, once and before waiting messages", async () => {
  await using app = await startApp();
  const turn = (name: string) => [`read ${name}`, report("working"), report("done")];
  const id = await startShellAgent(app, [
    report("working"),
    "read go",
    `echo "You've hit your usage limit. Try again in 1 second."`,
    report("error"),
    ...turn("first"),
    ...turn("second"),
    'echo "got $first/$second."',
  ], "[status]\ncontinue_after_limit = true");
  await reaches(app, id, { status: "working" });
  const later = await send(app, id, "later");
  await app.type(id, "\r");
  await app.waitForText(id, "got Continue./later.");
  await answered(app, later);
  assert.equal((await app.call("messages.list", { all: true })).length, 2);
});

Deno.test("steering left in the input box of an agent known by its title is entered when the turn ends", async () => {
  await using app = await startApp();
  const title = (text: string) => `printf '\\033]0;${text}\\007'`;
  const id = await startShellAgent(app, [
    title("✦ Working…"),
    "read text",
    "until [ -e go ]; do sleep 0.1; done",
    title("◇ Ready"),
    "read more",
    'echo "got $text/$more."',
  ]);
  const { workspaceId } = await reaches(app, id, { status: "working", statusSource: "title" });
  const message = await send(app, id, "turn left", "steer");
  await app.until("messages.get", { message: message.id }, ({ state }) => state === "sent");
  await Deno.writeTextFile(`${(await app.call("workspaces.get", { workspace: workspaceId })).path}/go`, "");
  await app.waitForText(id, "got turn left/.");
});
