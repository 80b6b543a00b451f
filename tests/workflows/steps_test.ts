import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { asWindow } from "../support/window_client.ts";
import { writeFiles } from "../support/app.ts";
import { ended, inOrder, runSteps, startDemo, statesOf, stepOf, waitingAt, workflowText } from "./_setup.ts";

const session = "{{ steps.work.session }}";

Deno.test("a command gets values as whole arguments, and a condition reads what it left", async () => {
  await using app = await startDemo();
  const value = `$(touch a) ; touch b \`touch c\` "' * {{ run.id }}`;
  const only = (exit: number) => ({ needs: ["check"], if: { value: "{{ steps.check.exit }}", equals: exit } });
  const text = workflowText("commands", [
    { id: "args", action: "run_command", program: "printf", args: ["[%s]", "{{ inputs.value }}", "{{ event.note }}"] },
    {
      id: "check",
      action: "run_command",
      program: "sh",
      args: ["-c", 'echo "$V"; exit 3'],
      env: { V: "{{ inputs.value }}" },
      allow_failure: true,
    },
    { id: "broken", action: "report", ...only(3), body: "{{ steps.check.output }}" },
    { id: "fine", action: "report", ...only(0) },
    { id: "after", action: "report", needs: ["fine"] },
    { id: "nobody", action: "send_to_session", session: "origin", prompt: "Hello" },
  ], { inputs: [{ id: "value", kind: "text" }] });
  await app.call("workflows.save", { text });
  const cwd = `${app.home}/code/demo`;
  const run = await app.json(["workflow", "run", "commands", "--input", `value=${value}`, "--wait"], { cwd });
  assert.equal(stepOf(run, "args").outputs.output, `[${value}][]`);
  assert.deepEqual(stepOf(run, "args").notes, ["{{ event.note }} had no value."]);
  assert.equal(run.reports[0].body, value);
  assert.deepEqual(["fine", "after", "nobody"].map((id) => statesOf(run)[id]), ["skipped", "skipped", "skipped"]);
  assert.deepEqual((await app.call("sessions.list", { include: "open" })).map(({ exitCode }) => exitCode), [3]);
  assert.equal(await app.git(cwd, "status", "--porcelain"), "");
});

Deno.test("a file artifact is cleaned and cut, and never leaves the workspace or holds a secret", async () => {
  await using app = await startDemo();
  const root = `${app.home}/code/demo`;
  await writeFiles(root, {
    "long.md": `\uFEFFa\r\n\x1b\u202eb${"x".repeat(40_000)}`,
    ".env": "KEY=1",
    "empty.md": " \n",
  });
  await Deno.symlink(`${app.home}/.gitconfig`, `${root}/out.md`);
  await Deno.symlink(".env", `${root}/linked.md`);
  const names = ["long", "out", "linked", "empty", "none"];
  const steps = names.map((id) => ({ id, action: "report", produces: [{ name: id, from: "file", path: `${id}.md` }] }));
  const run = await ended(app, await runSteps(app, steps));
  assert.deepEqual(run.artifacts.map(({ text }) => [text.slice(0, 4), text.length]), [["a\nbx", 32_000]]);
  assert.match(run.error!, /inside the workspace.*\n.*holds secrets.*\n.*is empty.*\n.*no such file/);
  assert.equal((await app.call("inbox.list", {}))[0]!.tone, "problem");
});

Deno.test("a timeout fails its step and takes back its message, and continuing starts no second agent", async () => {
  await using app = await startDemo();
  const run = await runSteps(app, [
    { id: "work", action: "start_session", harness: "scripted", prompt: "!hold" },
    { id: "idle", action: "wait_session", needs: ["work"], session, timeout: "1s" },
    { id: "tell", action: "send_to_session", needs: ["work"], session, prompt: "Once", timeout: "1s" },
    { id: "out", action: "report", needs: ["idle"] },
  ]);
  const failed = await ended(app, run);
  assert.deepEqual(statesOf(failed), { work: "succeeded", idle: "failed", tell: "failed", out: "skipped" });
  assert.match(failed.error!, /Timed out waiting for the agent to finish its turn/);
  assert.deepEqual((await app.call("messages.list", { all: true })).map(({ state }) => state), ["cancelled"]);
  await app.agent.release();
  const agent = stepOf(failed, "work").session!;
  await app.until("sessions.get", { session: agent }, ({ settled }) => settled);
  {
    // The second try must not race its limit: a checkpoint is taken before the message goes in.
    using database = new DatabaseSync(`${app.dataDir}/yardsort.db`, { timeout: 5000 });
    database.exec(`UPDATE runs SET input = replace(input, '"timeoutMs":1000', '"timeoutMs":600000')`);
  }
  await app.call("workflows.continue", { run });
  await app.agent.received(agent, "Once");
  assert.deepEqual((await app.agent.runs()).map(({ messages }) => messages), [["!hold", "Once"]]);
});

Deno.test("deleting a workspace cancels its runs before its agents stop", async () => {
  await using app = await startDemo();
  const { id: workspace } = await app.json(["workspace", "new", "demo", "Task", "--no-agent"]);
  const run = await runSteps(
    app,
    inOrder(
      { id: "work", action: "start_session", harness: "scripted", prompt: "!hold" },
      { id: "idle", action: "wait_session", session },
      { id: "more", action: "start_session", harness: "scripted" },
    ),
    workspace,
  );
  await waitingAt(app, run, "idle");
  await app.json(["workspace", "delete", workspace, "--force"]);
  assert.deepEqual(statesOf(await ended(app, run)), { work: "succeeded", idle: "cancelled", more: "cancelled" });
});

Deno.test("with the daemon killed during and after each effect, nothing is done twice", async () => {
  await using app = await startDemo();
  await app.agent.on("Second", "!hold second");
  const gate = `${app.root}/gate`;
  const script = 'echo ran >>"$HOME/ran"; until [ -e "$GATE" ]; do sleep 0.02; done';
  const run = await runSteps(
    app,
    inOrder(
      { id: "work", action: "start_session", harness: "scripted", prompt: "!hold" },
      { id: "tell", action: "send_to_session", session, prompt: "Second" },
      { id: "note", action: "notify", title: "Halfway" },
      { id: "idle", action: "wait_session", session },
      { id: "build", action: "run_command", program: "sh", args: ["-c", script], env: { GATE: gate } },
    ),
  );
  function withDatabase(sql: string) {
    using database = new DatabaseSync(`${app.dataDir}/yardsort.db`);
    database.exec(sql);
  }
  /** Leaves the rows as if the daemon had died after a step's effect, before it could record that. */
  async function dieAfter(step: string) {
    await app.killDaemon();
    withDatabase(`UPDATE run_steps SET state = 'running', result = NULL, endedAt = NULL WHERE key = '${step}';
      DELETE FROM run_steps WHERE rowid > (SELECT rowid FROM run_steps WHERE key = '${step}') AND key = 'idle';
      UPDATE runs SET state = 'running', endedAt = NULL`);
  }

  await app.killDaemon();
  const agent = stepOf(await waitingAt(app, run, "tell"), "work").session!;
  await dieAfter("work");
  await app.agent.release();
  await waitingAt(app, run, "idle");
  await dieAfter("tell");
  await waitingAt(app, run, "idle");
  await dieAfter("note");
  await app.agent.release("second");
  await waitingAt(app, run, "build");
  await app.killDaemon();
  await Deno.writeTextFile(gate, "");
  await ended(app, run);
  await dieAfter("build");

  assert.equal((await ended(app, run)).state, "succeeded");
  assert.deepEqual((await app.agent.runs()).map(({ messages }) => messages), [["!hold", "Second"]]);
  assert.equal((await app.call("messages.list", { session: agent, all: true })).length, 1);
  assert.equal((await app.call("inbox.list", {})).filter(({ title }) => title === "Halfway").length, 1);
  assert.equal(await Deno.readTextFile(`${app.home}/ran`), "ran\n");
});

Deno.test("memory reaches a started agent once or not at all, and a handoff packet can be placed", async () => {
  await using app = await startDemo();
  await (await asWindow(app)).call("memory.add", { project: "demo", text: "Tabs are never used" });
  const start = { action: "start_session", harness: "scripted" };
  const run = await ended(
    app,
    await runSteps(app, [
      { id: "placed", ...start, prompt: "{{ memory }}\nGo" },
      { id: "skipped", ...start, prompt: "Go", skip_memory: true },
      { id: "packet", ...start, prompt: "{{ handoff }}" },
    ]),
  );
  const prompts = await Promise.all(run.steps.map(({ session }) => app.agent.received(session!)));
  assert.deepEqual(prompts.map((text) => text.split("Tabs are never used").length - 1), [1, 0, 1]);
  assert.match(prompts[2]!, /^# Handoff from workspace local/);
});
