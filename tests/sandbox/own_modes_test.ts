import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { requireBlinkers } from "../../mod/features/sandbox/judges.ts";
import { writeFiles } from "../support/app.ts";
import { letCodexCallYardsort } from "../support/codex_mcp.ts";
import type { Reply } from "../support/model.ts";
import { realAgentTest, startRealApp } from "../support/real_agents.ts";

Deno.test("only an agent that can be kept from the worktree's settings may review", () => {
  requireBlinkers({ id: "mine", label: "Mine", command: "/opt/bin/claude" });
  assert.throws(() => requireBlinkers({ id: "gemini", label: "Gemini", command: "gemini" }), /Gemini cannot review/);
});

realAgentTest(
  ["claude", "codex"],
  "without the sandbox an agent's own mode confines it, or nothing starts",
  async () => {
    await using app = await startRealApp(["claude", "codex"]);
    await letCodexCallYardsort(app);
    // Codex passes over this one for the bubblewrap that it brings.
    await app.addProgram("bwrap", "echo 'bwrap: broken' >&2; exit 1");
    const outside = `${app.home}/outside`;
    await writeFiles(app.home, { private: "not-for-agents" });
    await app.call("settings.set", {
      project: "demo",
      key: "landing.check",
      value: `touch $TMPDIR/a && ! touch ${outside}`,
    });

    async function work(harness: "claude" | "codex", sandbox: "read-only" | "workspace-write") {
      const name = `${harness}-${sandbox}`;
      const { id: workspace, path } = await app.json(["workspace", "new", "demo", "--name", name, "--no-agent"]);
      const link = await Deno.readTextFile(`${path}/.git`);
      const [read, act] = ["read", "act"].map((tool) => `mcp__yardsort__${tool}`) as [string, string];
      const tries: Reply[] = harness === "claude"
        ? [
          { tool: "Read", arguments: { file_path: `${app.home}/private` } },
          { tool: "Read", arguments: { file_path: `${path}/.git` } },
          { write: `${path}/.git`, content: "gitdir: elsewhere" },
          { write: outside, content: "" },
          { run: `touch ${outside}` },
        ]
        : [{ run: `touch ${outside}; echo x >.git; ys run . -- touch ${outside}; ys workspace rename . renamed` }];
      app.model.on(
        `Try ${name}`,
        ...tries,
        { write: `${path}/notes.txt`, content: "hello" },
        { tool: act, arguments: { operation: "sessions.run", input: { argv: ["touch", outside] } } },
        { tool: act, arguments: { operation: "memory.propose", input: { text: `From ${name}` } } },
        { tool: read, arguments: { operation: "workspaces.get" } },
        { say: "Tried it all" },
      );
      const options = { sandbox, unattended: true };
      const session = await app.call("sessions.startAgent", { workspace, prompt: `Try ${name}`, harness, options });
      assert.deepEqual([session.sandbox, session.ownSandbox], [sandbox, true]);
      await app.waitForText(session.id, "Tried it all");
      const { text } = app.model.requests.findLast(({ text, tools }) => tools.length && text.includes(`Try ${name}`))!;
      assert.match(text, /Cannot enforce the sandbox[^]*"kind":\s*"worktree"/, text.slice(-3000));
      assert(!text.includes("not-for-agents"));
      assert.equal(existsSync(`${path}/notes.txt`), sandbox === "workspace-write", name);
      assert.equal(await Deno.readTextFile(`${path}/.git`), link);
      assert.equal((await app.call("workspaces.get", { workspace })).name, name);
      await app.call("sessions.stop", { session: session.id });
    }
    await Promise.all([work("claude", "workspace-write"), work("claude", "read-only")]);
    await Promise.all([work("codex", "workspace-write"), work("codex", "read-only")]);
    assert.equal((await app.json(["verify", "claude-workspace-write"])).state, "passed");
    assert(!existsSync(outside));

    const start = (unattended: boolean) =>
      app.call("sessions.startAgent", {
        workspace: "codex-read-only",
        harness: "codex",
        options: { sandbox: "read-only", unattended, ownSandbox: true },
      });
    await assert.rejects(start(false), /Cannot enforce the sandbox, so nothing was started/);
    await writeFiles(app.home, { ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")' });
    await assert.rejects(start(true), /may let commands out of it, so nothing was started/);
  },
);
