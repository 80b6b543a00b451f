import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { GROUPS } from "../../mod/roles/cli/groups.ts";
import { buildRoutes } from "../../mod/roles/cli/parser.ts";
import { loadCommands } from "../../mod/roles/cli/routes.ts";
import { startApp } from "../support/app.ts";

Deno.test("help needs no daemon, and every command takes --json and is described", async () => {
  await using app = await startApp({ agent: false });
  assert.match((await app.run(["--help"])).stdout, /workspace +Make[^]*logs +Print a session/);
  const { stdout: land } = await app.run(["land", "--help"]);
  assert.match(land, /^USAGE\n {2}ys land \[--method.*\n {2}ys land <command>[^]*--force\] +\w[^]*\n {2}undo +Take/);
  assert.doesNotMatch(land, /\(default\)/);
  assert.match((await app.run(["help", "workspace", "new"])).stdout, /--no-agent[^]*--json/);
  assert.match((await app.run(["--version"])).stdout, /^\d+\.\d+\.\d+/);
  assert(!existsSync(app.dataDir));

  const commands = await loadCommands(Object.keys(GROUPS));
  assert.equal(buildRoutes(commands, () => {}).getAllEntries().length, Object.keys(GROUPS).length);
  for (const [name, { summary }] of Object.entries(commands)) assert.match(summary, /^[A-Z].{8,}[^.]$/, name);
});

Deno.test("a mistake gets one clear sentence and changes nothing", async () => {
  await using app = await startApp();
  const { path } = await app.addProject();
  const create = ["workspace", "new", "demo", "Fix it"];
  async function refused(args, code, message) {
    const result = await app.run(args);
    assert.deepEqual([result.code, result.stdout, result.stderr.split("\n").length], [code, "", 2], result.stderr);
    assert.match(result.stderr, message);
  }

  await refused(["workspce"], 2, /did you mean `workspace`/);
  await refused([...create, "--harnes", "x"], 2, /did you mean --harness/);
  await refused(["run", "local"], 2, /Expected argument/);
  await refused(["wait", "x", "--timeout", "soon"], 2, /30s, 5m or 2h/);
  await refused(["project", "list", "--data-dir"], 2, /needs a folder/);
  await refused(["project", "list", "--data-dir", `${path}/README.md`], 1, /Cannot make the data folder/);
  await refused(["project", "add", "nowhere"], 1, /no such folder/);
  await refused(["project", "add", `${path}/README.md`], 1, /it is a file/);
  await refused(["project", "add", "."], 1, /not in a git repository/);
  await refused(["workspace", "new", "dmeo", "x"], 1, /No project matches "dmeo"/);
  await refused([...create, "--harness", "nope"], 1, /no harness "nope"; use one of: claude/);
  await refused([...create, "--harness", "grok"], 1, /"grok" is not on the PATH; install it/);
  await refused([...create, "--harness", "scripted", "--effort", "max"], 1, /use one of: low, high/);
  await refused([...create, "--base", "gone"], 1, /no branch "gone"/);
  await refused(["run", "local", "--", "no-such-program"], 1, /not on the PATH/);
  await refused(["attach", "ffff"], 1, /No session matches/);

  await app.writeSettings('[workspaces]\nbranch_prefix = "ys\n');
  await refused(create, 1, /settings\.toml:2:\d+: /);
  await app.writeSettings('[[harness]]\nid = "x"\ncommand = "x"\nbase_args = ["a",  3]\n');
  await refused(create, 1, /settings\.toml:4:20: each item of harness\.base_args must be text/);
  assert.equal((await app.run(["doctor"])).code, 1);

  assert.equal((await app.json(["workspace", "list"])).length, 1);
  assert.deepEqual(await app.json(["session", "list", "--all"]), []);
  assert.equal(await app.git(path, "for-each-ref", "--format=%(refname)", "refs/heads"), "refs/heads/main");
});

Deno.test("an agent that cannot be started leaves no workspace", async () => {
  await using app = await startApp();
  const { path } = await app.addProject();
  await Deno.mkdir(`${app.dataDir}/run/keeper-start.lock`);
  const { code, stderr } = await app.run(["workspace", "new", "demo", "Fix it", "--harness", "scripted"]);
  assert.deepEqual([code, /keeper-start/.test(stderr)], [1, true]);
  assert.equal((await app.json(["workspace", "list"])).length, 1);
  assert.equal(await app.git(path, "branch", "--format=%(refname:short)"), "main");
});

Deno.test("other people's text cannot drive the terminal, and a closed pipe is silent", async () => {
  await using app = await startApp();
  await app.addProject(undefined, { name: "a\x1b]0;owned\x07b" });
  const { id } = await app.json(["run", "local", "--", "sh", "-c", "seq 100000 # \x1b[2J"]);
  await app.ended(id);
  for (const args of [["project", "list"], ["workspace", "list"], ["session", "list", "--all"]]) {
    assert(!(await app.run(args)).stdout.includes("\x1b"), args.join(" "));
  }
  assert.equal((await app.run(["logs", id, "--lines", "2"])).stdout, "99999\n100000\n");
  const piped = await app.spawn(["sh", "-c", `ys logs ${id} --json | true`]).result();
  assert.deepEqual([piped.code, piped.stderr], [0, ""]);
});
