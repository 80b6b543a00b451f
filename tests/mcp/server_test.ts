import assert from "node:assert/strict";
import { PAGE_CHARS } from "../../mod/features/mcp/pages.ts";
import { startApp } from "../support/app.ts";
import { YS } from "../support/paths.ts";
import { connectMcp } from "./_client.ts";

Deno.test("outside an agent's terminal ys mcp only reads, in pages, and never a secret", async () => {
  await using app = await startApp({ settings: '[[harness]]\nid = "own"\ncommand = "own"\nenv = { KEY = "hush" }' });
  const long = "😀 line\n".repeat(6000);
  const project = await app.addProject({ "a.ts": "export function first() {\n}\n", "long.txt": long });
  await Deno.writeTextFile(`${app.home}/outside.ts`, "export const outside = 1;\n");
  await Deno.symlink(`${app.home}/outside.ts`, `${project.path}/link.ts`);
  await Deno.symlink(app.home, `${project.path}/home`);
  await using mcp = await connectMcp([...YS, "mcp"], app.env);
  const read = (operation, input) => mcp.call("read", { operation, input });

  assert.deepEqual((await mcp.tools()).map(({ name }) => name), ["operations", "read", "more"]);
  assert.match((await mcp.call("operations", {})).text, /^workspaces\.list \(read\): /m);
  assert.match((await mcp.call("operations", { names: ["outlines"] })).text, /"required":\["workspace","path"\]/);
  assert.match((await read("launcher.start", { project: "demo" })).text, /cannot call .* outside a Yardsort terminal/);
  assert.match((await read("harnesses.show", { id: "own" })).text, /"KEY":"\(secret\)"/);
  assert.match((await read("constructor", {})).text, /no operation/);

  const { session } = await app.json([
    "workspace",
    "new",
    "demo",
    "A private task",
    "--name",
    "w",
    "--harness",
    "scripted",
  ]);
  await app.waitForText(session.id, "You said");
  for (
    const operation of [
      "sessions.list",
      "workspaces.list",
      "sessions.logs",
      "conversations.list",
      "board.rows",
      "handoff.packet",
    ]
  ) {
    const { text } = await read(operation, { session: session.id, workspace: "w" });
    assert.doesNotMatch(text, /private task|Cannot read prop/, operation);
  }

  const outline = (path) => read("outlines.ofFile", { workspace: "local", path });
  assert.equal(JSON.parse((await outline("a.ts")).text).entries[0].endLine, 2);
  assert.match((await outline("long.txt")).text, /read or search it instead/);
  for (const path of ["link.ts", "home/outside.ts", "../../outside.ts", `${app.home}/outside.ts`]) {
    assert.match((await outline(path)).text, /is outside|no such ordinary file/);
  }

  await app.killDaemon();
  await app.connect();
  const { id } = await app.call("changes.file", { workspace: "local", path: "long.txt" });
  let { text } = await read("diff.blob", { project: "demo", id });
  let whole = "";
  for (let note; (note = /\n\[\d+ more characters: .* cursor (\d+).*$/.exec(text));) {
    assert(note.index <= PAGE_CHARS && text.isWellFormed());
    whole += text.slice(0, note.index);
    ({ text } = await mcp.call("more", { cursor: Number(note[1]) }));
  }
  assert(whole.length > PAGE_CHARS);
  assert.equal(JSON.parse(whole + text).bytes, long);
});

Deno.test("a project's servers are checked, and listed without their secrets", async () => {
  await using app = await startApp();
  const { path: cwd } = await app.addProject();
  const add = (stdin) => app.run(["mcp", "add", "-"], { cwd, stdin });
  for (
    const [json, reason] of [
      ['{"a": {"command": "x", "env": {"T": "hush"},}}', /not JSON/],
      ['{"good": {"command": "x"}, "a": {"args": ["hush"]}}', /in "a", command is missing/],
      ['{"a.b": {"command": "x"}}', /a name must/],
      ['{"yardsort": {"command": "x"}}', /Yardsort's own/],
      ['{"a": {"url": "file:///hush"}}', /http or https/],
    ]
  ) {
    const { code, stderr } = await add(json);
    assert.match(stderr, reason);
    assert(code === 1 && !stderr.includes("hush"));
  }
  assert.match((await app.run(["mcp", "add", "/dev/zero"], { cwd })).stderr, /over 16 MiB/);
  const flooded = await app.run(["mcp"], { stdin: "x".repeat(17 << 20) });
  assert.deepEqual([flooded.code, /over 16 MiB/.test(flooded.stderr)], [1, true]);
  const mcpServers = {
    a: { command: "/bin/tool", args: ["hush"], env: { TOKEN: "hush" } },
    b: { type: "http", url: "http://127.0.0.1:1/mcp?key=hush" },
  };
  assert.match((await add(`\uFEFF${JSON.stringify({ mcpServers })}\r\n`)).stdout, /b: Not given to Codex/);
  await app.json(["mcp", "remove", "b"], { cwd });
  assert.deepEqual(await app.json(["mcp", "list"], { cwd }), [
    { name: "a", kind: "local", target: "tool", secrets: ["TOKEN"], warning: null },
  ]);
});
