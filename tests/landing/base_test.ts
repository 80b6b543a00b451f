import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { numbered } from "../changes/_setup.ts";
import { startApp, writeFiles } from "../support/app.ts";
import { needs, POSIX } from "../support/needs.ts";
import { landingProject, outcomes } from "./_setup.ts";

Deno.test("the person's edited, staged, untracked and ignored files are never overwritten", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { edited: "1\n", staged: "1\n", other: "1\n" });
  const names = ["edited", "staged", "untracked", "ignored", "folder", "file", "clean"];
  for (const name of names) await demo.workspace(name, { [name === "file" ? "file/inside" : name]: "theirs\n" });
  const own = ["edited", "staged", "untracked", "ignored", "folder/kept", "file", "other"];
  await writeFiles(demo.project.path, {
    ...Object.fromEntries(own.map((name) => [name, "mine\n"])),
    ".git/info/exclude": "/ignored\n/folder\n/file\n",
  });
  await demo.git("add", "staged", "other");
  const status = await demo.git("status", "--porcelain");
  const expected = Object.fromEntries(names.map((name) => [name, name === "clean" ? "landed" : "local-changes"]));
  const landing = await demo.land(names);
  assert.deepEqual(outcomes(landing), expected);
  for (const name of own) assert.equal(await demo.read(name), "mine\n");
  assert.equal(await demo.git("status", "--porcelain"), status);

  await writeFiles(demo.project.path, { clean: "edited since\n" });
  assert.match((await demo.undo(landing)).error!, /overwrite your own clean/);
  assert.equal(await demo.read("clean"), "edited since\n");
});

for (const method of ["merge", "squash", "rebase"] as const) {
  Deno.test(`after a ${method} a workspace reads as merged, lands again, and again after a revert`, async () => {
    await using app = await startApp();
    const demo = await landingProject(app, { "a.txt": numbered(30) });
    const work = await demo.workspace("work", { "a.txt": numbered(30, { 1: "first" }) }, { "b.txt": "draft\n" });
    await app.commit(demo.project.path, { "a.txt": numbered(30, { 30: "base" }) }, "Base");
    assert.deepEqual(outcomes(await demo.land(["work"], method)), { work: "landed" });
    const subjects = { merge: "Merge branch 'ys/work'", squash: "Work on work", rebase: "work\nWork on work" };
    assert.equal(await demo.git("log", "--first-parent", "--format=%s"), `${subjects[method]}\nBase\nStart`);
    assert.deepEqual(outcomes(await demo.land(["work"], method)), { work: "empty" });
    assert.deepEqual((await app.call("changes.compare", { workspace: "work", scope: "branch" })).files, []);

    await app.commit(work.path, { "a.txt": numbered(30, { 1: "second" }), "b.txt": "final\n" }, "Rework");
    assert.deepEqual(await app.call("conflicts.list", {}), []);
    const second = await demo.land(["work"], method);
    assert.equal(await demo.read("a.txt"), numbered(30, { 1: "second", 30: "base" }));

    await app.commit(demo.project.path, { "later.txt": "later\n" });
    assert.equal((await demo.undo(second)).how, "revert");
    assert.deepEqual([await demo.read("b.txt"), await demo.read("later.txt")], ["draft\n", "later\n"]);
    assert.deepEqual(outcomes(await demo.land(["work"], method)), { work: "landed" });
    assert.equal(await demo.read("b.txt"), "final\n");

    await app.commit(demo.project.path, { "b.txt": "changed on the base\n" });
    assert.deepEqual(await app.call("conflicts.list", {}), []);
    assert.equal((await app.call("workspaces.archive", { workspace: "work" })).branchFate, "deletable");
  });
}

needs(POSIX).test("commits are signed as configured, and a base that is not checked out moves alone", async () => {
  await using app = await startApp();
  const demo = await landingProject(app);
  await demo.workspace("work", undefined, { "a.txt": "a\n" });
  await demo.git("switch", "--quiet", "--create", "elsewhere");
  await demo.git("config", "commit.gpgSign", "true");
  await demo.git("config", "gpg.program", await app.addProgram("refuse", "exit 1"));
  assert.match((await demo.land(["work"], "squash")).error!, /failed to sign/);
  const signer = `cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo signed-by-test`;
  await demo.git("config", "gpg.program", await app.addProgram("sign", signer));
  await demo.land(["work"], "squash");
  assert.match(await demo.git("cat-file", "commit", "main"), /committer Test .*\ngpgsig signed-by-test/);
  assert(!existsSync(`${demo.project.path}/a.txt`));
});

Deno.test("a workspace is tried in local, taken out again, and lands over its own trial", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { "a.txt": numbered(30), "gone.txt": "gone\n" });
  const work = await demo.workspace("work", { "a.txt": numbered(30, { 1: "work" }) }, { "new.txt": "new\n" });
  await Deno.remove(`${work.path}/gone.txt`);
  await writeFiles(demo.project.path, { "a.txt": numbered(30, { 1: "mine" }) });
  assert.match((await app.run(["apply", "work"])).stderr, /same lines of a.txt/);
  await writeFiles(demo.project.path, { "a.txt": numbered(30, { 30: "mine" }) });
  assert.equal((await app.json(["apply", "work"])).files, 3);
  assert.equal(await demo.read("a.txt"), numbered(30, { 1: "work", 30: "mine" }));
  await app.json(["changes", "undo"], { cwd: demo.project.path });
  assert.equal(await demo.git("status", "--porcelain"), " M a.txt");

  await demo.git("checkout", "a.txt");
  await app.call("landing.apply", { workspace: "work" });
  assert.deepEqual(outcomes(await demo.land(["work"])), { work: "landed" });
  assert.equal(await demo.git("status", "--porcelain"), "");
});
