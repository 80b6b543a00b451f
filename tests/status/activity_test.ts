import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { ROOT } from "../support/paths.ts";
import { eventually, fileText } from "../support/wait.ts";
import { reaches, startAgent } from "./support.ts";

/** The scripted agent under a built-in harness's name, so that it is armed as that one would be. */
async function startAs(app: App, harness: string, overrides: object = {}) {
  await app.writeSettings(app.agent.settings(harness, { builtin: true, base_args: ["--no-status"], ...overrides }));
  if ((await app.call("projects.list", {})).length === 0) await app.addProject();
  const started = await startAgent(app, "", harness);
  return { ...started, ...await app.agent.run(started.id) };
}

const after = (argv: string[], flag: string) => argv[argv.indexOf(flag) + 1]!;

Deno.test("the hook spools metadata while the daemon is down, and each report counts once", async () => {
  await using app = await startApp();
  const { id, path, argv } = await startAs(app, "claude");
  const { command, args } = JSON.parse(await Deno.readTextFile(after(argv, "--settings"))).hooks.Stop[0].hooks[0];
  const hook = async (stdin: string) =>
    assert.deepEqual({ ...await app.agent.exec(id, [command, ...args], { stdin }) }, {
      code: 0,
      stdout: "",
      stderr: "",
    });
  const recorded = (await Deno.readTextFile(join(ROOT, "fixtures/activity/claude.jsonl"))).replaceAll(
    "/work/demo",
    path,
  );
  const line = (pattern: RegExp) => recorded.split("\n").find((line) => pattern.test(line))!;

  await app.killDaemon();
  for (const input of ["", "{torn", "null", '{"hook_event_name":"Unknown"}']) await hook(input);
  for (const pattern of [/"UserPromptSubmit"/, /"PostToolUse".*"Write"/, /"PermissionRequest"/]) {
    await hook(line(pattern));
  }
  const spool = join(app.dataDir, "spool");
  const files = Object.fromEntries(
    [...Deno.readDirSync(spool)].map(({ name }) => [name, Deno.readTextFileSync(join(spool, name))]),
  );
  assert.equal(Object.keys(files).length, 3, "and no daemon was started to take them");
  assert.doesNotMatch(JSON.stringify(files), /private7q|touch/);

  await reaches(app, id, { status: "needs-you", statusSource: "hook", turn: 1 });
  const kept = await app.call("activity.list", {});
  assert.equal(kept.find(({ kind }) => kind === "file.reported_write")?.payload.path, "notes.txt");
  await writeFiles(spool, { ...files, "broken.json": "{" });
  await eventually("the spool to empty", () => [...Deno.readDirSync(spool)].length === 0);
  const exported = (await app.run(["activity", "export"])).stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(exported.reverse(), kept);

  // No hook tells of a rejection.
  await app.type(id, "\x1b");
  await reaches(app, id, { status: "idle", isGuess: true, settled: true });
  const guesses = (await app.call("activity.list", {})).filter(({ fidelity }) => fidelity === "inferred");
  assert.deepEqual(guesses.slice(0, 2).map(({ payload }) => payload.status), ["idle", "working"]);
});

Deno.test("an agent starts unarmed when arming would override the user, or is turned off", async () => {
  await using app = await startApp();
  const own = await startAs(app, "claude", { base_args: ["--settings", "mine.json"] });
  assert.deepEqual(own.argv.filter((word) => word === "--settings").length, 1);
  await writeFiles(app.home, { ".codex/config.toml": "notify = [unreadable" });
  assert(!(await startAs(app, "codex")).argv.join().includes("notify"));
  await app.writeSettings(`[activity]\ncapture_pi = false\n${app.agent.settings("pi", { builtin: true })}`);
  assert(!(await app.agent.run((await startAgent(app, "", "pi")).id)).argv.includes("-e"));
});

Deno.test("Codex's own notify program still runs, from a relocated folder", async () => {
  await using app = await startApp();
  const [log, folder] = [join(app.root, "heard"), join(app.root, "elsewhere")];
  const program = await app.addProgram("mine", `printf '%s|' "$@" >'${log}'`);
  await writeFiles(folder, { "config.toml": `\ufeffnotify = ["${program}", "a b"]\r\n` });
  app.env.CODEX_HOME = folder;
  const { id, argv } = await startAs(app, "codex");
  await app.agent.exec(id, [
    ...JSON.parse(after(argv, "-c").slice("notify=".length)),
    '{"type":"agent-turn-complete"}',
  ]);
  assert.equal(await fileText(log), 'a b|{"type":"agent-turn-complete"}|');
  assert(!existsSync(join(app.home, ".codex")));
});

Deno.test("an OpenCode run from an agent's shell inherits the plugin and reports nothing", async () => {
  await using app = await startApp();
  const { id, env } = await startAs(app, "opencode");
  const play = (sessionID: string) => `
    const hooks = await (await import("${JSON.parse(env.OPENCODE_CONFIG_CONTENT!).plugin[0]}")).Yardsort();
    await hooks.event?.({ event: { type: "session.status", properties: { sessionID: "${sessionID}", status: { type: "busy" } } } });`;
  const outer = `${play("ses_outer")}
    const inner = await new Deno.Command(Deno.execPath(), { args: ["eval", ${
    JSON.stringify(play("ses_inner"))
  }] }).output();
    if (!inner.success) Deno.exitCode = 1;`;
  assert.equal((await app.agent.exec(id, [Deno.execPath(), "eval", outer])).code, 0);
  await reaches(app, id, { status: "working", statusSource: "hook" });
  const started = (await app.call("activity.list", {})).filter(({ kind }) => kind === "session.started");
  assert.deepEqual(started.map(({ payload }) => payload.sessionId), ["ses_outer"]);
});

Deno.test("Grok's log is followed as it grows, past torn lines and prompts that nobody saw", async () => {
  await using app = await startApp();
  const { id, conversation } = await startAs(app, "grok");
  const folder = join(app.home, ".grok/sessions/demo", conversation);
  await writeFiles(folder, { "events.jsonl": "{torn\n", "updates.jsonl": "" });
  const log = (...types: string[]) => {
    const lines = types.map((type) => `${JSON.stringify({ ts: new Date().toISOString(), type })}\n`);
    return Deno.writeTextFile(join(folder, "events.jsonl"), lines.join(""), { append: true });
  };
  await log("turn_started", "permission_requested", "permission_resolved");
  await app.type(id, "x\x7f");
  await reaches(app, id, { status: "working", statusSource: "hook" });
  await log("permission_requested");
  await reaches(app, id, { status: "needs-you" });
  await app.killDaemon();
  {
    // As if pruned: the log is read again, and that line must not be news.
    using database = new DatabaseSync(join(app.dataDir, "yardsort.db"));
    assert.equal(database.prepare("DELETE FROM activity WHERE id LIKE '%/1/0'").run().changes, 1);
  }
  await log("permission_resolved", "turn_ended");
  await reaches(app, id, { status: "done", turn: 1 });
  const kept = await app.call("activity.list", {});
  assert.equal(kept.filter(({ kind }) => kind === "approval.requested").length, 1);
  assert(!kept.some(({ id }) => id.endsWith("/1/0")));
});

Deno.test("old events go, except a quiet workspace's and the last write of each file", async () => {
  await using app = await startApp();
  await app.addProject();
  const [busy, quiet] = [await startAgent(app, ""), await startAgent(app, "")];
  await app.killDaemon();
  const report = ({ id: sessionId }, length: number, kind: string, { at = Date.now(), payload = {} } = {}) => {
    const facts = Array.from({ length }, () => ({ kind, payload, at }));
    return JSON.stringify({ sessionId, runId: "earlier", producer: "claude", method: "hook", facts });
  };
  await writeFiles(join(app.dataDir, "spool"), {
    "1.json": report(quiet, 300, "turn.failed"),
    "2.json": report(busy, 3, "file.reported_write", { payload: { path: "notes.txt" } }),
    "3.json": report(busy, 500, "tool.started"),
    "4.json": report(busy, 10_000, "tool.completed"),
    "5.json": report(quiet, 1, "tool.failed", { at: Date.now() - 91 * 86_400_000 }),
    "6.json": report(busy, 10_500, "tool.completed"),
  });
  const lines = (await app.run(["activity", "export"])).stdout.trim().split("\n");
  const count = (kind: string) => lines.filter((line) => line.includes(`"${kind}"`)).length;
  assert.deepEqual(["turn.failed", "file.reported_write", "tool.started", "tool.failed"].map(count), [300, 1, 0, 0]);
  assert(count("tool.completed") >= 19_999 && count("tool.completed") <= 20_101);
  assert.equal(new Set(lines).size, lines.length);
});
