// Each real agent is driven through every state it can reach, in one launch. RECORD_ACTIVITY=1 rewrites
// fixtures/activity from what the user's own hooks heard.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/app.ts";
import { ROOT } from "../support/paths.ts";
import { type RealAgent, realAgentTest, type RealApp, startRealApp, trustFolder } from "../support/real_agents.ts";
import { fileText } from "../support/wait.ts";
import { answered, reaches, send, startAgent, waitsBecause } from "./support.ts";

const MARKER = "private7q";

/** Gives the user a hook of their own, which appends what it hears to `log`. Returns their files. */
async function addOwnHook(app: RealApp, agent: RealAgent, log: string): Promise<Record<string, string>> {
  const read = (name: string) => Deno.readTextFile(join(app.home, name));
  const append = `import { appendFileSync } from "node:fs";
const log = (event) => appendFileSync(${JSON.stringify(log)}, JSON.stringify(event) + "\\n");\n`;
  const files: Record<string, string> = {};
  if (agent === "claude") {
    const entry = [{ hooks: [{ type: "command", command: `(cat; echo) >>'${log}'` }] }];
    const names = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "Stop"];
    const hooks = Object.fromEntries([...names, "StopFailure"].map((name) => [name, entry]));
    files[".claude/settings.json"] = JSON.stringify({ ...JSON.parse(await read(".claude/settings.json")), hooks });
  } else if (agent === "codex") {
    const program = await app.addProgram("own-notify", `printf '%s\\n' "$1" >>'${log}'`);
    files[".codex/config.toml"] = `notify = ["${program}"]\n${await read(".codex/config.toml")}`;
  } else if (agent === "opencode") {
    files[".config/opencode/plugin/own.js"] = `${append}export const Own = async () => ({ event: async ({ event }) => {
  if (/^(session\\.(created|status|error)|permission|file\\.edited|message\\.(part\\.)?updated)/.test(event.type)) log(event);
} });`;
  } else {
    files[".pi/agent/extensions/own.js"] = `${append}export default (pi) => {
  for (const type of ["session_start", "input", "agent_start", "tool_execution_start", "tool_execution_end"])
    pi.on(type, (event) => void log(event));
  pi.on("turn_end", ({ type, message }) => void log({ type, message }));
  pi.on("agent_end", (event) => void log({ ...event, messages: event.messages.slice(-1) }));
  pi.on("tool_call", async (event, { ui }) => {
    if (event.input.command?.includes("touch") && !await ui.confirm("Run it?", "A command")) return { block: true };
  });
};`;
  }
  await writeFiles(app.home, files);
  return files;
}

async function record(app: RealApp, name: string, text: string, path: string) {
  if (!Deno.env.get("RECORD_ACTIVITY")) return;
  const plain = text.replaceAll(path, "/work/demo").replaceAll(app.root, "/sandbox").replace(/ys-test-\w+/g, "sandbox");
  const shorten = (_key: string, value: unknown) => typeof value === "string" ? value.slice(0, 200) : value;
  const lines = plain.split("\n").filter(Boolean).map((line) => `${JSON.stringify(JSON.parse(line), shorten)}\n`);
  await Deno.writeTextFile(join(ROOT, `fixtures/activity/${name}.jsonl`), lines.join(""));
}

const turnsWith = (app: RealApp, text: string) =>
  app.model.requests.findLast(({ tools }) => tools.length > 0)!.messages
    .filter((message) => message.role === "user").map((message) => message.text).join().split(text).length - 1;

async function driveEveryState(agent: RealAgent) {
  const hasTrustDialog = agent === "claude" || agent === "codex";
  await using app = await startRealApp([agent], {
    trusted: !hasTrustDialog,
    unattended: false,
    env: { CLAUDE_CODE_MAX_RETRIES: "0" },
  });
  const log = join(app.root, "own-hook.jsonl");
  const ownFiles = await addOwnHook(app, agent, log);
  const [first, stuck] = [app.model.hold(), app.model.hold()];
  app.model.on("first task", first.before({ run: `touch approved # ${MARKER}`, escalate: true }), { say: MARKER });
  app.model.on("risky task", { run: `touch rejected # ${MARKER}`, escalate: true });
  app.model.on("writing task", { write: "notes.txt", content: MARKER });
  app.model.on("doomed task", {
    raw: { error: { message: "Bad request", type: "invalid_request_error" }, status: 400 },
  });
  app.model.on("costly task", {
    raw: { error: { message: "Over the limit", type: "usage_limit_reached" }, status: 429 },
  });
  app.model.on("endless task", stuck.before({ say: "Too late" }));
  const { id, path } = await startAgent(app, `The first task ${MARKER}`, agent);
  const answer = async (decision: "approve" | "reject") => {
    const { promptId, need } = await reaches(app, id, { status: "needs-you", isGuess: false });
    // pi has no prompts of its own; this one is the user's extension's.
    if (agent === "pi") return app.type(id, decision === "approve" ? "\r" : "\x1b");
    assert.equal(need, "permission");
    await app.call("status.answer", { session: id, promptId: promptId!, decision });
  };

  if (hasTrustDialog) {
    const blocked = await reaches(app, id, { status: "needs-you", settled: false });
    assert.deepEqual([blocked.need, blocked.promptId], ["dialog", null]);
    await trustFolder(app, id);
  }
  // OpenCode takes so long to start on a busy machine that this is a wait of its own.
  await app.waitForText(id, /\S/);
  await first.reached();
  await reaches(app, id, { status: "working", isGuess: false, turn: 1 });
  first.release();

  await reaches(app, id, { status: "needs-you" });
  const held = await send(app, id, `Held back ${MARKER}`, "steer");
  await waitsBecause(app, held, /prompt or dialog/);
  assert(!existsSync(`${path}/approved`));
  await answer("approve");
  await app.model.request("Held back");
  await reaches(app, id, { status: "done", settled: true });
  assert(existsSync(`${path}/approved`));

  const risky = await send(app, id, "A risky task");
  await reaches(app, id, { status: "needs-you" });
  const after = await send(app, id, "After the prompt");
  await waitsBecause(app, after, /prompt or dialog/);
  await answer("reject");
  assert.deepEqual([(await answered(app, risky)).state, (await answered(app, after)).state], [
    "delivered",
    "delivered",
  ]);
  assert(!existsSync(`${path}/rejected`));
  assert.deepEqual([turnsWith(app, "Held back"), turnsWith(app, "After the prompt")], [1, 1]);

  const writing = await send(app, id, "A writing task");
  if (agent !== "pi" && agent !== "codex") await answer("approve");
  await answered(app, writing);

  await answered(app, await send(app, id, "A doomed task"));
  await reaches(app, id, { status: "failed", state: "running" });

  // pi and OpenCode go on retrying by themselves.
  if (agent === "claude" || agent === "codex") {
    await send(app, id, "A costly task");
    await reaches(app, id, { status: "limited" });
  }

  await send(app, id, "An endless task");
  await stuck.reached();
  await reaches(app, id, { status: "working" });
  await app.type(id, "\x1b");
  if (agent === "opencode") {
    await app.waitForText(id, /again to interrupt/);
    await app.type(id, "\x1b");
  }
  await reaches(app, id, { status: "idle", isGuess: false, settled: true });
  stuck.release();

  const events = await app.until(
    "activity.list",
    { limit: 1000 },
    (all) =>
      all.some(({ kind, payload }) => kind === "tool.completed" && payload.tool === "shell") &&
      (agent === "codex" ||
        all.some(({ kind, payload }) => kind === "file.reported_write" && payload.path === "notes.txt")),
  );
  assert(events.some(({ producer }) => producer === agent));
  assert(!(await app.run(["activity", "export"])).stdout.includes(MARKER));
  assert(!JSON.stringify(await app.call("inbox.list", {})).includes("touch"));

  await record(app, agent, await fileText(log, MARKER), path);
  // Codex itself records the trust that was just given.
  if (agent !== "codex") {
    for (const [name, text] of Object.entries(ownFiles)) {
      assert.equal(await Deno.readTextFile(join(app.home, name)), text);
    }
  } else {
    assert((await Deno.readTextFile(join(app.home, ".codex/config.toml"))).startsWith(ownFiles[".codex/config.toml"]!));
    const { stdout } = await app.spawn([
      "sh",
      "-c",
      `grep -hE '"(event_msg|token_usage_record)"' .codex/sessions/*/*/*/*`,
    ]).result();
    await record(app, "codex_session", stdout, path);
  }

  await app.call("sessions.stop", { session: id });
  await reaches(app, id, { status: "stopped", settled: true });
  if (agent === "opencode") return;
  const resumed = await answered(app, await send(app, id, "Back again"));
  assert.equal(resumed.state, "delivered");
  assert.match((await app.model.request("Back again")).text, /After the prompt/);
}

for (const agent of ["claude", "codex", "pi", "opencode"] as const) {
  realAgentTest(
    [agent],
    `${agent} is read in every state, and a message never answers its prompt`,
    () => driveEveryState(agent),
  );
}
