import assert from "node:assert/strict";
import { writeFiles } from "../support/app.ts";
import { ended, workflowText } from "../workflows/_setup.ts";
import { saveTranscript, shareContext, startTask, startWithAgent, turn } from "./_setup.ts";

Deno.test("an agent gets nothing of another conversation until its own project shares context", async () => {
  await using app = await startWithAgent();
  await app.addProject(undefined, { name: "other" });
  const { session: first } = await startTask(app, "api", "Okapi task\n!ask Okapi question");
  await saveTranscript(app, first, turn("Okapi task", "Okapi reply"));
  await app.until("sessions.get", { session: first }, ({ statusText }) => statusText?.includes("Okapi"));
  const message = await app.call("messages.send", { session: first, text: "Okapi message" });
  const { id: second } = await app.call("sessions.startAgent", { workspace: "api", harness: "claude" });
  await app.call("races.start", { project: "demo", prompt: "Okapi race", agents: [{}, {}] });
  const { session: pursuing } = await startTask(app, "aim", "!hold");
  await app.call("goals.set", { session: pursuing, objective: "Okapi goal", gate: "true" });
  await app.call("goals.note", {
    goal: pursuing,
    revision: (await app.call("goals.get", { goal: pursuing })).revision,
    done: ["Okapi note"],
  });
  await app.call("schedules.save", {
    session: first,
    target: { kind: "heartbeat", text: "Okapi beat" },
    rule: { timing: { kind: "every", text: "1h" } },
  });
  const steps = [{ id: "tell", action: "report", title: "Found", body: "{{ inputs.what }}" }];
  await app.call("workflows.save", { text: workflowText("tell", steps, { inputs: [{ id: "what", kind: "text" }] }) });
  const { id: run } = await app.call("workflows.run", {
    workflow: "tell",
    workspace: "api",
    inputs: { what: "Okapi" },
  });
  await ended(app, run);
  const { session: stranger } = await startTask(app, "far", "Elsewhere", "other");
  assert.doesNotMatch((await app.agent.run(second)).argv.join(), /ys workspace context/);

  const routes = [
    "workspace context api",
    "workspace handoff api",
    "workspace fork api Go --print",
    "workspace list",
    "session list",
    `session transcript ${first}`,
    `logs ${first}`,
    "queue list --all",
    "inbox",
    "board",
    "race list",
    "goal list",
    "goal show aim",
    "schedule list",
    `workflow runs --run ${run}`,
    "search okapi",
  ];
  async function revealing(session: string) {
    const answers = await Promise.all(routes.map((route) => app.runInside(session, [...route.split(" "), "--json"])));
    return routes.filter((_, index) => /Okapi/.test(answers[index]!.stdout + answers[index]!.stderr));
  }
  assert.deepEqual(await revealing(second), []);
  assert.match((await app.runInside(second, ["workspace", "context"])).stderr, /not shared/);
  assert.equal((await app.runInside(second, ["project", "set", "demo", "context.share", "on"])).code, 1);
  assert.match((await app.runInside(first, ["search", "okapi"])).stdout, /Okapi reply/);
  assert.equal((await app.call("messages.get", { message: message.id })).text, "Okapi message");

  await shareContext(app, "on");
  assert.deepEqual(await revealing(second), routes);
  assert.deepEqual(await revealing(stranger), []);
  const told = await app.call("sessions.startAgent", { workspace: "api", harness: "claude" });
  const { argv } = await app.agent.run(told.id);
  assert(argv.join().includes("ys workspace context") && !argv.includes("--"));
});

Deno.test("a digest keeps to its budget, and gives one turn whole", async () => {
  await using app = await startWithAgent();
  const { session } = await startTask(app, "api", "Start");
  const turns = Array.from(
    { length: 230 },
    (_, at) => turn(`Question ${at + 1}`, "Thinking aloud", `Answer ${at + 1} `.repeat(30)),
  );
  await saveTranscript(app, session, ...turns, turn("Token?", "It is ghp_" + "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"));
  const read = async (...flags: string[]) =>
    (await app.json(["workspace", "context", "api", ...flags])).conversations[0];
  const digest = await read("--budget", "3000");
  assert.deepEqual([digest.turnCount, digest.turns[0].user, digest.turns.at(-1).reply], [
    231,
    "Question 1",
    "It is [redacted]",
  ]);
  assert(digest.omitted > 150 && digest.omitted + digest.turns.length === 231);
  assert.deepEqual((await read("--turn", "7")).turns[0].said.map((text: string) => text.slice(0, 8)), [
    "Thinking",
    "Answer 7",
  ]);
  const since = new Date(digest.turns.at(-1).at).toISOString().slice(0, 16);
  assert.deepEqual((await read("--since", since)).turns.map(({ n }: { n: number }) => n), [231]);
  assert.equal((await app.run(["workspace", "context", "api", "--since", "yesterday"])).code, 2);
  assert.match((await app.run(["workspace", "context", "api", "--turn", "999"])).stderr, /no turn 999; it has 231/);
});

Deno.test("a packet says what is known and what is not, and is never the next task", async () => {
  await using app = await startWithAgent();
  const { session, path } = await startTask(app, "api", "Add paging\n## Not a heading");
  await app.until("sessions.get", { session }, ({ settled }) => settled);
  await saveTranscript(app, session, turn("Add paging", "I chose cursors"));
  await app.commit(path, { "paging.ts": "one\ntwo\n" }, "Add cursors");
  await writeFiles(path, { "draft.txt": "unsaved\n" });
  const packet = async () => (await app.json(["workspace", "handoff", "api"])).text;
  const unshared = await packet();
  assert.match(unshared, /> Add paging\n> ## Not a heading[^]*1 commit ahead of main[^]*- \w+ Add cursors/);
  assert.match(unshared, /- draft.txt: added, \+1 -0, uncommitted\n- paging.ts: added, \+2 -0\n/);
  assert.match(unshared, /1 conversation: the project does not share them[^]*no check result/);
  assert.doesNotMatch(unshared, /chose cursors/);
  await shareContext(app, "on");
  const shared = await packet();
  assert.match(shared, /## What was said[^]*> I chose cursors/);
  assert.equal(await packet(), shared);

  const edited = `${shared}\n\nMind the gap`;
  const next = await app.json(["workspace", "handoff", "api", "--to", "scripted", "--packet", "-"], { stdin: edited });
  assert.equal(await app.agent.received(next.id), edited);
  assert.doesNotMatch(await packet(), /Mind the gap/);

  const fork = await app.json(["workspace", "fork", "api", "Try offsets", "--harness", "claude"]);
  const message = await app.agent.received(fork.session.id);
  assert.match(message, /^Try offsets\n\n# Handoff from workspace api[^]*chose cursors[^]*1 uncommitted file stayed/);
  assert.deepEqual([fork.task, message.includes("draft.txt")], ["Try offsets", false]);
});
