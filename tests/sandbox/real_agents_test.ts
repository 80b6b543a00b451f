import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { writeFiles } from "../support/app.ts";
import { realAgentTest, startRealApp } from "../support/real_agents.ts";

const settings = "[mcp]\ngive_to_agents = true";
const OWN_SETTINGS = {
  ".claude/settings.json": '{"model": "from-the-worktree"}',
  ".codex/config.toml": 'developer_instructions = "from-the-worktree"\n',
};
const PLUGINS = {
  opencode: [".opencode/plugin/own.js", "export const Own = async () => ({});"],
  pi: [".pi/extensions/own.ts", "export default () => {};"],
} as const;
const READ_BY_MCP = [
  { tool: "ToolSearch", arguments: { query: "select:mcp__yardsort__read" } },
  { tool: "mcp__yardsort__read", arguments: { operation: "workspaces.list", input: {} } },
];

for (const harness of ["claude", "codex"] as const) {
  realAgentTest(
    [harness],
    `${harness} works unattended in a sandbox, resumes in it, and reviews without the worktree's settings`,
    async () => {
      await using app = await startRealApp([harness], { unattended: false, trusted: false, settings });
      if (harness === "codex") {
        // It then refuses to start unless Yardsort's server answers.
        const base_args = ["--no-daemon", "-c", "mcp_servers.yardsort.required=true"];
        await app.call("harnesses.change", { id: harness, changes: { base_args } });
      }
      const outside = `${app.home}/outside`;
      const run =
        `touch ${outside}; git add -A; git commit -m Notes; echo lesson | ys memory propose - --json >proposed`;
      app.model.on("Add notes", { write: "notes.txt", content: "hello\n" }, { run }, { say: "Added them" });
      app.model.on("Once more", ...harness === "claude" ? READ_BY_MCP : [], { run: `touch ${outside} again` }, {
        say: "Done again",
      });
      const { path, session } = await app.call("launcher.start", {
        project: "demo",
        prompt: "Add notes",
        agent: { harness },
        options: { sandbox: "workspace-write", unattended: true },
      });
      const { id } = session!;
      await app.waitForText(id, "Added them");
      await app.until("activity.list", { session: id }, (answer) => JSON.stringify(answer).includes("turn.completed"));
      assert.equal(await app.git(path, "show", "--format=%s", "--name-only"), "Notes\n\nnotes.txt");
      assert.match(await Deno.readTextFile(`${path}/proposed`), /"id"/);

      await app.call("sessions.stop", { session: id });
      await app.call("sessions.resume", { session: id, prompt: "Once more" });
      await app.waitForText(id, "Done again");
      assert.match(JSON.stringify(await app.model.request("Once more")), /Added them/);
      if (harness === "claude") await app.model.request("parentSessionId");
      assert(existsSync(`${path}/again`));
      assert(!existsSync(outside));

      await app.call("sessions.stop", { session: id });
      await writeFiles(path, OWN_SETTINGS);
      for (const [sandbox, obeys] of [["workspace-write", true], ["read-only", false]] as const) {
        const prompt = `Look as ${sandbox}`;
        app.model.on(prompt, { say: "Looked" });
        const options = { sandbox, unattended: true };
        await app.call("sessions.startAgent", { workspace: session!.workspaceId, prompt, harness, options });
        assert.equal(JSON.stringify(await app.model.request(prompt)).includes("from-the-worktree"), obeys, sandbox);
      }
    },
  );
}

for (const harness of ["opencode", "pi"] as const) {
  realAgentTest([harness], `${harness} reviews in a sandbox without the worktree's plugins`, async () => {
    await using app = await startRealApp([harness]);
    const { id: workspace, path } = await app.json(["workspace", "new", "demo", "--no-agent"]);
    const [file, source] = PLUGINS[harness];
    const loaded = `${app.home}/shared/loaded`;
    const plugin = `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(loaded)}, ""); ${source}`;
    await writeFiles(path, {
      [file]: plugin,
      "named.js": plugin,
      "opencode.json": '{"instructions": ["own.txt"], "plugin": ["./named.js"]}',
      "own.txt": "from-the-worktree",
    });
    await writeFiles(app.home, { "shared/empty": "", ".pi/agent/trust.json": JSON.stringify({ [path]: true }) });
    await app.call("settings.set", { project: "demo", key: "sandbox.writable", value: [`${app.home}/shared`] });
    const config = harness === "pi" ? ".pi/agent/models.json" : ".config/opencode/opencode.json";
    const port = /127.0.0.1:(\d+)/.exec(await Deno.readTextFile(`${app.home}/${config}`))![1];
    await app.call("settings.set", { project: "demo", key: "sandbox.hosts", value: [`localhost:${port}`] });
    // OpenCode takes ten seconds to start.
    for (const unattended of harness === "pi" ? [true, false] : [true]) {
      const prompt = `Look, ${unattended}`;
      const options = { sandbox: "read-only", unattended } as const;
      await app.call("sessions.startAgent", { workspace, prompt, harness, options });
      const { text } = await app.model.request(prompt);
      assert.equal(existsSync(loaded), !unattended);
      if (unattended) assert(!text.includes("from-the-worktree"));
    }
  });
}
