import assert from "node:assert/strict";
import { cpSync, globSync, rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { needs } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";
import { eventually } from "../support/wait.ts";
import { busyMonth, claudeReply, codexLog } from "./logs.ts";

const figures = (rows: { label: string; tokens: number }[]) =>
  Object.fromEntries(rows.map(({ label, tokens }) => [label, tokens]));
const by = async (app: App, grouping: string, env = {}) =>
  figures(
    (await app.json(["usage", "--by", grouping, "--days", "3660"], { env })).rows.filter((row: { tokens: number }) =>
      row.tokens
    ),
  );

async function ccusage(app: App, agent: string) {
  const { code, stdout, stderr } = await app.spawn(["ccusage", agent, "daily", "--json", "--offline"]).result();
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

needs("ccusage").test(
  "each day's tokens and cost agree with ccusage, with forks, torn lines and strange records",
  async () => {
    await using app = await startApp({ programs: ["ccusage", "node"], env: { TZ: "Asia/Kathmandu" } });
    const logs = Object.fromEntries(
      Object.entries(busyMonth(["/a", "/b", "/c"])).filter(([path]) => path.includes("claude")),
    );
    const first = logs[".claude/projects/p/c0.jsonl"]!;
    const growing = [1, 40].map((output) => claudeReply("fork", { id: "grows", input: 5, output })).join("");
    logs[".claude/projects/p/fork.jsonl"] =
      `${first.replaceAll('"c0"', '"fork"')}{"type":"novel","usage":7}\n${growing}` +
      claudeReply("fork", { id: "torn", input: 1e6 }).slice(0, -9);
    await writeFiles(app.home, logs);

    const { daily, totals } = await ccusage(app, "claude");
    const ours = await app.json(["usage"]);
    assert(daily.length >= 20);
    const kinds = {
      input: "inputTokens",
      output: "outputTokens",
      cacheRead: "cacheReadTokens",
      cacheWrite: "cacheCreationTokens",
    };
    for (const day of daily) {
      const row = ours.rows.find(({ key }: { key: string }) => key === day.date);
      for (const [kind, theirs] of Object.entries(kinds)) {
        assert.equal(
          row[kind],
          day[theirs],
          `${kind} on ${day.date}`,
        );
      }
    }
    assert.equal(ours.totals.tokens, totals.totalTokens);
    assert.equal(ours.totals.cost.toFixed(4), totals.totalCost.toFixed(4));
  },
);

needs("ccusage").test(
  "the recorded agents' totals agree with ccusage, but for the compactions it leaves out",
  async () => {
    await using app = await startApp({ programs: ["ccusage", "node"] });
    cpSync(`${ROOT}/fixtures/transcripts`, app.home, { recursive: true });
    // ccusage counts a fork's copied replies again when they have no request id.
    for (const fork of globSync(`${app.home}/.{claude,pi}/**/*11111111.jsonl`)) rmSync(fork);
    await Deno.mkdir(`${app.home}/.local/share/opencode`, { recursive: true });
    using database = new DatabaseSync(`${app.home}/.local/share/opencode/opencode.db`, {
      enableForeignKeyConstraints: false,
    });
    database.exec(await Deno.readTextFile(`${app.home}/opencode.sql`));

    const ours = await by(app, "agent");
    // Each request to the scripted model was 150 tokens. To compact, Codex made one and pi two.
    const compaction = 150;
    for (
      const [agent, more] of Object.entries({
        claude: 0,
        gemini: 0,
        grok: 0,
        opencode: 0,
        codex: compaction,
        pi: 2 * compaction,
      })
    ) {
      assert.equal(ours[agent], (await ccusage(app, agent)).totals.totalTokens + more, agent);
    }
  },
);

Deno.test("usage belongs to its session and workspace, on local days, and survives crashes and deletions", async () => {
  await using app = await startApp({ agent: true });
  await app.addProgram("claude", `exec scripted-agent "$@"`);
  await app.writeSettings(app.agent.settings("stand-in", { command: "claude" }));
  const project = await app.addProject();
  const made = await app.json(["workspace", "new", "demo", "Fix login", "--harness", "stand-in"]);
  const { argv } = await app.agent.run(made.session.id);
  const conversation = argv[argv.indexOf("--session-id") + 1]!;
  const at = Date.parse("2026-06-01T23:30:00Z");
  const [parent, child] = [crypto.randomUUID(), crypto.randomUUID()];
  const own = `.claude/projects/p/${conversation}.jsonl`;
  await writeFiles(app.home, {
    [own]: claudeReply(conversation, { id: "1", at, cwd: "/tmp", input: 1 }),
    [`.claude/projects/p/${conversation}/subagents/agent-1.jsonl`]: claudeReply(conversation, {
      id: "2",
      at,
      input: 10,
    }),
    ".claude/projects/p/other.jsonl": claudeReply("other", { id: "3", at, cwd: `${made.path}/src`, input: 100 }) +
      claudeReply("other", { id: "4", at, cwd: project.path, model: "claude-opus-4-5-next", input: 1000 }),
    ...codexLog(parent, [{ id: "5", at, input: 10_000 }]),
    ...codexLog(child, [{ id: "6", at, input: 100_000 }], {
      source: { subagent: { thread_spawn: { parent_thread_id: parent } } },
    }),
  });

  assert.deepEqual(await by(app, "workspace"), { [made.name]: 111, "local": 1000, "/elsewhere": 110_000 });
  assert.deepEqual(await by(app, "project"), { "demo": 1111, "Outside your projects": 110_000 });
  assert.deepEqual(await by(app, "session"), {
    "Fix login": 11,
    "claude other": 1100,
    [`codex ${parent.slice(0, 8)}`]: 110_000,
  });
  assert.deepEqual(await by(app, "day", { TZ: "Asia/Tokyo" }), { "2026-06-02": 111_111 });
  assert.deepEqual(await by(app, "day", { TZ: "America/Lima" }), { "2026-06-01": 111_111 });
  const { stdout } = await app.run(["usage", "--by", "model", "--days", "3660"]);
  assert.match(stdout, /^claude-opus-4-5-next .* unpriced$/m);
  assert.match(stdout, /^codex, 5-hour limit: 62% used/m);

  await Deno.writeTextFile(`${app.home}/${own}`, claudeReply(conversation, { id: "7", output: 5 }), { append: true });
  await app.killDaemon();
  const spent = async () => (await app.call("usage.total", { sessions: [made.session.id] })).tokens;
  assert.equal(await spent(), 16);
  await Deno.writeTextFile(`${app.dataDir}/usage.db`, "damaged".repeat(1000));
  assert.equal(await spent(), 16);
  await Deno.remove(`${app.home}/.claude`, { recursive: true });
  assert.equal((await app.call("usage.total", { workspace: made.name })).tokens, 116);
  assert.equal((await app.run(["usage", "--days", "0"])).code, 2);
});

Deno.test("a terminal's CPU and memory are those of its whole process tree", async () => {
  await using app = await startApp();
  await app.addProject();
  const run = (script: string) => app.call("sessions.run", { workspace: "local", argv: ["sh", "-c", script] });
  const [busy, quiet] = [await run("sleep 600 & (while :; do :; done) & wait"), await run("exec sleep 600")];
  const treesOf = async () => {
    const { trees } = await app.json(["usage", "machine"]);
    return [busy, quiet].map(({ id }) => trees.find(({ sessionId }: { sessionId: string }) => sessionId === id));
  };
  const [spinning, sleeping] = await eventually(
    "CPU use",
    treesOf,
    // Starting up may cost the quiet one a tick.
    ([busy, quiet]) => busy.cpuPercent > 0 && busy.processes === 3 && quiet.cpuPercent === 0,
  );
  assert.equal(sleeping.processes, 1);
  assert(spinning.memoryBytes > sleeping.memoryBytes && sleeping.memoryBytes > 0);
});
