import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { startApp, writeFiles } from "../support/app.ts";
import { BUMP_DEPS, refused, startDemo } from "./_setup.ts";

Deno.test("validating needs no profile, and gives a place for each problem", async () => {
  await using app = await startApp({ agent: false });
  await writeFiles(app.home, { "bad.yaml": BUMP_DEPS.replace("workspace.branch", "workspace.twig") });
  const { code, stdout } = await app.run(["workflow", "validate", "bad.yaml"]);
  assert.deepEqual([code, stdout.split(" here")[0]], [1, 'bad.yaml:10:64: Unknown variable "workspace.twig";']);
  const valid = { valid: true, id: "bump-deps", problems: [] };
  assert.deepEqual(await app.json(["workflow", "validate", "-"], { stdin: BUMP_DEPS }), valid);
  await refused(app.run(["workflow", "validate", "none.yaml"]), /no such file/);
  assert(!existsSync(app.dataDir));
});

Deno.test("the person's files are saved, copied, followed, and replace built-ins even when broken", async () => {
  await using app = await startDemo();
  const folder = `${app.dataDir}/workflows`;
  await refused(app.run(["workflow", "save", "-"], { stdin: "id: a" }), /<stdin>:1:1: "name" is missing/);
  assert.equal((await app.json(["workflow", "save", "-"], { stdin: BUMP_DEPS })).path, `${folder}/bump-deps.yaml`);
  assert.equal((await app.run(["workflow", "show", "bump-deps"])).stdout, BUMP_DEPS);
  await assert.rejects(app.call("workflows.save", { text: BUMP_DEPS, replacing: "" }), /holds a different/);
  await assert.rejects(app.call("workflows.copy", { workflow: "fix-checks", as: "bump-deps" }), /already has the id/);
  await assert.rejects(app.call("workflows.copy", { workflow: "fix-checks", as: "../up" }), /an id holds/);
  await app.json(["workflow", "copy", "code-review", "--as", "mine"]);
  assert.equal((await app.json(["workflow", "show", "mine"])).steps.length, 5);

  const watching = Promise.withResolvers<void>();
  const clash = app.until("workflows.list", {}, ({ workflows }) => {
    watching.resolve();
    return workflows.some(({ clashesWith }) => clashesWith);
  });
  await watching.promise;
  await writeFiles(folder, { "code-review.yaml": "[", "z.yml": BUMP_DEPS });
  await clash;
  const { stdout } = await app.run(["workflow", "list"]);
  assert.match(stdout, /^code-review .*replaces the built-in .*1 problem$/m);
  assert.match(stdout, /^bump-deps .*clashes with bump-deps.yaml$/m);
  assert(stdout.includes(folder));
  await assert.rejects(
    app.call("workflows.run", { workflow: "code-review", workspace: "local" }),
    /code-review.yaml:1:/,
  );
  await app.json(["workflow", "delete", "code-review"]);
  assert.equal((await app.call("workflows.get", { workflow: "code-review" })).source, "builtin");

  const queue = (inputs = {}) => app.call("workflows.run", { workflow: "bump-deps", project: "demo", inputs });
  await assert.rejects(queue(), /"agent" is required/);
  await assert.rejects(queue({ agent: "scripted", other: "x" }), /no input "other"/);
  await assert.rejects(queue({ agent: "codex" }), /not on the PATH/);
  assert.equal((await app.call("workspaces.list", {})).length, 1);
  assert.deepEqual(await app.json(["workflow", "runs"]), []);
});

Deno.test("a described workflow is sent back once with its problems, and is not saved", async () => {
  await using app = await startDemo();
  const fenced = (file: string) => ["Here it is:", "```yaml", ...file.trimEnd().split("\n"), "```"];
  await app.agent.on("Keep things fresh", ...fenced(BUMP_DEPS.replace("40m", "soon")));
  await app.agent.on('"soon" is not a duration', ...fenced(BUMP_DEPS));
  const draft = await app.json(["workflow", "describe", "Keep things fresh"]);
  assert.deepEqual([draft.valid, draft.text], [true, BUMP_DEPS]);
  assert.equal((await app.agent.runs()).length, 2);
  await assert.rejects(app.call("workflows.get", { workflow: "bump-deps" }), /no workflow/);
});
