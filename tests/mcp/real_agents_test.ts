import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { letCodexCallYardsort } from "../support/codex_mcp.ts";
import { realAgentTest, startRealApp } from "../support/real_agents.ts";
import { eventually, fileText } from "../support/wait.ts";

const CALLS = {
  // Claude Code keeps a server's tools out of sight until they are searched for.
  claude: (input) => [
    { tool: "ToolSearch", arguments: { query: "select:mcp__yardsort__read" } },
    { tool: "mcp__yardsort__read", arguments: input },
  ],
  codex: (input) => [{ tool: "mcp__yardsort__read", arguments: input }],
  opencode: (input) => [{ tool: "yardsort_read", arguments: input }],
  pi: (input) => [{ tool: "mcp__yardsort__read", arguments: input }],
};

const PREPARE = {
  claude: (app) =>
    app.call("harnesses.change", { id: "claude", changes: { base_args: ["--allowedTools=mcp__yardsort"] } }),
  async codex(app) {
    // Otherwise it may begin its turn before the server has started.
    const base_args = ["required=true", "startup_timeout_sec=60"].flatMap((
      key,
    ) => ["-c", `mcp_servers.yardsort.${key}`]);
    const { definition } = await app.call("harnesses.show", { id: "codex" });
    await app.call("harnesses.change", {
      id: "codex",
      changes: { base_args: [...definition.base_args, ...base_args] },
    });
    await letCodexCallYardsort(app);
  },
};

for (const agent of Object.keys(CALLS)) {
  realAgentTest([agent], `${agent} calls a tool of ys mcp, and starts the project's own servers`, async () => {
    const files = { "cart.ts": "export function totalWithTax(): number {\n  return 1;\n}\n" };
    await using app = await startRealApp([agent], { files, settings: "[mcp]\ngive_to_agents = true" });
    const tokens = [];
    const remote = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      tokens.push(request.headers.get("x-token"));
      return new Response(null, { status: 404 });
    });
    app.deferLast(() => remote.shutdown());
    const command = await app.addProgram("own-server", `echo "$TOKEN $1" >${app.home}/given`);
    const json = JSON.stringify({
      own: { command, args: ["hush-argument"], env: { TOKEN: "hush-variable" } },
      far: { url: `http://127.0.0.1:${remote.addr.port}/mcp`, headers: { "X-Token": "hush-header" } },
    });
    await app.call("mcp.addServers", { project: "demo", json });

    await PREPARE[agent]?.(app);
    const input = { operation: "outlines.ofFile", input: { path: "cart.ts" } };
    app.model.on("Outline the cart", ...CALLS[agent](input));
    const { session } = await app.json(["workspace", "new", "demo", "Outline the cart", "--harness", agent]);
    // OpenCode takes so long to start on a busy machine that this is a wait of its own.
    await app.waitForText(session.id, /\S/);
    await app.model.request(({ messages }) =>
      messages.some(({ role, text }) => role === "tool" && text.includes("function totalWithTax"))
    );
    assert.equal(await fileText(`${app.home}/given`, "\n"), "hush-variable hush-argument\n");
    await eventually("the remote server's header", () => tokens, () => tokens.includes("hush-header"));

    const { pid } = await app.call("sessions.get", { session: session.id });
    assert.doesNotMatch(await Deno.readTextFile(`/proc/${pid}/cmdline`), /hush/);
    await app.until(
      "activity.list",
      { workspace: session.workspaceId },
      (events) => events.some(({ kind, producer }) => kind === "turn.completed" && producer !== "yardsort"),
    );
    await app.call("sessions.stop", { session: session.id });
    const folder = `${app.dataDir}/mcp`;
    await eventually(
      "the files to go",
      () => existsSync(folder) ? [...Deno.readDirSync(folder)] : [],
      (left) => !left.length,
    );
  });
}
