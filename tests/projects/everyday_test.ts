import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { startApp } from "../support/app.ts";

Deno.test("a project follows its repository when that is moved, but not a copy", async () => {
  await using app = await startApp({ agent: false });
  const project = await app.addProject({ "src/a.txt": "a\n" });
  const library = await app.makeRepo(undefined, { name: "library" });
  const { id, path } = await app.json(["workspace", "new", "demo", "Fix it", "--no-agent"]);
  await app.git(path, "-c", "protocol.file.allow=always", "submodule", "add", library);
  const status = await app.git(path, "status", "--short");

  assert.match((await app.run(["project", "create", `${project.path}/src`])).stderr, /repository above it/);
  assert(!existsSync(`${project.path}/src/.git`));

  await app.spawn(["cp", "-R", project.path, "copy"]).result();
  assert.notEqual((await app.call("projects.add", { path: `${app.home}/copy` })).id, project.id);

  const moved = `${app.home}/moved`;
  await Deno.rename(project.path, moved);
  await Deno.symlink(`${app.home}/elsewhere`, `${path}/.git.yardsort`);
  const added = await app.call("projects.add", { path: moved });
  assert.deepEqual(added, { ...project, path: moved, gitDir: `${moved}/.git` });
  const [local, ...others] = await app.call("workspaces.list", { project: project.id });
  assert.deepEqual([local.path, local.missing], [moved, false]);
  assert.deepEqual(others.map(({ id, missing }) => [id, missing]), [[id, false]]);
  assert.equal(await app.git(path, "status", "--short"), status);
  assert.equal(await app.git(`${path}/library`, "rev-parse", "--show-toplevel"), `${path}/library`);
  assert(!existsSync(`${app.home}/elsewhere`));

  // Its only workspace is in the trash this time, and the submodule's relative link no longer fits.
  await app.json(["workspace", "delete", id, "--force"]);
  const deeper = `${app.home}/deeper/still/moved`;
  await Deno.mkdir(`${app.home}/deeper/still`, { recursive: true });
  await Deno.rename(moved, deeper);
  assert.equal((await app.call("projects.add", { path: deeper })).id, project.id);
  await app.json(["workspace", "restore", id]);
  assert.equal(await app.git(path, "status", "--short"), status);
  assert.equal(await app.git(`${path}/library`, "rev-parse", "--show-toplevel"), `${path}/library`);
});

Deno.test("a workspace's name resumes its agent after a program ran there, and raw logs keep to --lines", async () => {
  await using app = await startApp();
  await app.addProject();
  const { name, session } = await app.json(["workspace", "new", "demo", "!exit 0", "--harness", "scripted"]);
  await app.ended(session.id);
  const program = await app.call("sessions.run", { workspace: name, argv: ["seq", "500"] });
  await app.ended(program.id);

  const { text } = await app.call("sessions.logs", { session: program.id, raw: true, lines: 2 });
  assert.match(text, /^\s*460\r\n[^]*500\r\n/);
  await assert.rejects(app.call("sessions.logs", { session: program.id, lines: 0 }), /: lines must be at least 1\.$/);
  assert.match((await app.run(["run", name, "ls", "-l"])).stderr, /no flag -l .* goes after --/);

  assert.match((await app.run(["session", "resume", program.id])).stderr, /it is a program/);
  assert.equal(JSON.parse((await app.run(["session", "resume", name, "--json=true"])).stdout).id, session.id);
});
