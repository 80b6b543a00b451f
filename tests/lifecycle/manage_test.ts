import assert from "node:assert/strict";
import { existsSync, globSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { needs, POSIX } from "../support/needs.ts";
import { eventually, within } from "../support/wait.ts";
import { assertNoLitter, newWorkspace, sh } from "./_states.ts";

const listed = async (app: App) => (await app.call("workspaces.list", {})).map(({ name }) => name);

Deno.test("rename changes only the label, and workspaces are pinned and moved", async () => {
  await using app = await startApp();
  await app.addProject();
  await newWorkspace(app, "first");
  const second = await newWorkspace(app, "second");
  const renamed = await app.json(["workspace", "rename", "second", "Le café"]);
  assert.deepEqual([renamed.name, renamed.path, renamed.branch], ["Le café", second.path, second.branch]);
  for (const [workspace, name] of [[second.id, "FIRST"], [second.id, "local"], ["local", "mine"]] as const) {
    await assert.rejects(app.call("workspaces.rename", { workspace, name }), /Cannot rename/);
  }
  await assert.rejects(app.call("workspaces.rename", { workspace: second.id, name: "." }), /look like a path/);
  await app.json(["workspace", "pin", "Le café"]);
  assert.deepEqual(await listed(app), ["local", "Le café", "first"]);
  await app.json(["workspace", "pin", second.id, "--off"]);
  assert.deepEqual(await listed(app), ["local", "first", "Le café"]);
  await app.json(["workspace", "move", second.id, "1"]);
  await newWorkspace(app, "third");
  assert.deepEqual(await listed(app), ["local", "Le café", "first", "third"]);
});

Deno.test("worktrees under the root are adopted, others are imported, and forgetting touches nothing", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  const [inside, outside] = [join(app.worktreeRoot, "demo/inside"), join(app.home, "outside")];
  for (const path of [inside, outside]) await app.git(project.path, "worktree", "add", path);
  assert.deepEqual(await listed(app), ["local", "inside"]);
  assert.deepEqual(await app.json(["workspace", "import", "demo"]), [{
    path: outside,
    branch: "outside",
    wasForgotten: false,
  }]);
  assert.match((await app.run(["workspace", "import", "demo", "."])).stderr, /not a worktree of demo/);
  const [imported] = await app.json(["workspace", "import", "demo", "outside"]);
  assert.deepEqual([imported.name, imported.origin, imported.base], ["outside", "imported", "main"]);

  await app.json(["workspace", "forget", "outside"]);
  await app.json(["workspace", "forget", "inside", "--drop-history"]);
  assert.deepEqual(await listed(app), ["local"]);
  for (const path of [inside, outside]) assert.equal(await app.git(path, "status", "-s"), "");
  const again = await app.json<{ id: string }[]>(["workspace", "import", "demo", "--all"]);
  assert(again.length === 2 && again.some(({ id }) => id === imported.id));

  await app.git(project.path, "worktree", "move", outside, `${outside}-moved`);
  assert.equal((await app.call("workspaces.list", {})).find(({ id }) => id === imported.id)!.path, `${outside}-moved`);
});

needs(POSIX).test("a failed start never removes a worktree that the person made in its place", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  const path = join(app.worktreeRoot, "demo/api");
  await app.addProgram(
    "git",
    `case "$*" in *"worktree add"*) /usr/bin/git worktree add -q -b ys/api ${path}; echo mine > ${path}/draft;; esac
     exec /usr/bin/git "$@"`,
  );
  await assert.rejects(newWorkspace(app, "api"), /already exists/);
  assert.equal(
    await sh(app, path, "git status -sb; git rev-parse --verify -q ys/api >/dev/null"),
    "## ys/api\n?? draft\n",
  );
  await assertNoLitter(app, project);
});

needs(POSIX).test("a fork starts at its source's commits, lands where it does, and leaves it alone", async () => {
  await using app = await startApp();
  await app.addProject();
  const source = await newWorkspace(app, "api");
  const commit = await app.commit(source.path, { "a.txt": "a" });
  await writeFiles(source.path, { draft: "x" });
  const printed = await app.json(["workspace", "fork", "api", "Try caching", "--print"]);
  assert.deepEqual([printed.text.split("\n")[0], printed.branch, printed.uncommitted], ["Try caching", "ys/api", 1]);
  assert.deepEqual(await listed(app), ["local", "api"]);

  const fork = await app.json(["workspace", "fork", "api", "Add caching"]);
  assert.deepEqual([fork.forkedFrom, fork.leftUncommitted, fork.base], [source.id, 1, "main"]);
  assert.equal(fork.session.workspaceId, fork.id);
  assert.equal(await sh(app, fork.path, "git rev-parse HEAD; git status -s"), `${commit}\n`);
  await app.git(source.path, "switch", "--detach");
  await assert.rejects(app.call("launcher.fork", { workspace: "api" }), /not on a branch/);
});

needs(POSIX).test(
  "only merged workspaces with nothing more in them are cleared, and only merged branches of ours deleted",
  async () => {
    await using app = await startApp();
    const project = await app.addProject();
    const paths: Record<string, string> = {};
    for (const name of ["squashed", "drafted", "continued", "open"]) {
      paths[name] = (await newWorkspace(app, name)).path;
      await app.commit(paths[name], { [name]: name });
      if (name !== "open") await sh(app, project.path, `git merge -q --squash ys/${name}; git commit -qm Squash`);
    }
    await writeFiles(paths.drafted!, { draft: "x" });
    await app.commit(paths.continued!, { more: "x" });
    await newWorkspace(app, "fresh");
    await app.git(project.path, "branch", "theirs");
    await newWorkspace(app, "theirs", { branch: "theirs" });

    const sizes = await app.call("trash.diskUse", {});
    assert(sizes.every(({ bytes }) => bytes! > 0));
    const merged = Object.fromEntries(
      sizes.filter(({ isMerged }) => isMerged).map(({ name, keptFor }) => [name, keptFor]),
    );
    assert.deepEqual(merged, { squashed: [], drafted: ["1 uncommitted file"] });
    await assert.rejects(app.call("workspaces.delete", { workspace: "drafted" }), { code: "needs-confirmation" });
    assert.equal((await app.run(["workspace", "clear-merged"])).stdout, "deleted squashed\n");
    assert.match((await app.run(["workspace", "delete", "squashed"])).stdout, /delete demo\/squashed --delete-branch/);

    for (const [workspace, fate] of [["squashed", "deleted"], ["continued", "kept"], ["theirs", "kept"]] as const) {
      const { branchFate, branch } = await app.call("workspaces.delete", { workspace, deleteBranch: true });
      assert.equal(branchFate, fate);
      assert.equal(await app.git(project.path, "branch", "--list", branch!) === "", fate === "deleted");
    }
    await app.git(project.path, "gc", "-q", "--prune=now");
    await app.call("workspaces.restore", { workspace: "squashed" });
    assert.equal(await sh(app, paths.squashed!, "git status -sb; cat squashed"), "## ys/squashed\nsquashed");
  },
);

async function holdSpare(app: App) {
  const { promise, resolve } = Promise.withResolvers<{ isReady: boolean }>();
  const stream = (await app.connect()).open("workspaces.spare", { project: "demo" }, resolve);
  stream.done.catch(() => {});
  return { ...await within("a spare checkout", promise), close: () => stream.close() };
}

needs(POSIX).test(
  "a spare checkout is invisible, becomes an ordinary worktree, and leaves nothing if unused",
  async () => {
    await using app = await startApp();
    const project = await app.addProject({ ".gitattributes": "*.bat eol=crlf\n", "run.bat": "a\n" });
    await Deno.writeTextFile(
      join(project.gitDir, "hooks/post-checkout"),
      `#!/bin/sh\necho "$PWD $3" >> ${app.root}/hooks`,
      {
        mode: 0o755,
      },
    );
    const holder = join(app.worktreeRoot, ".yardsort-trash");
    assert((await holdSpare(app)).isReady);
    assert.deepEqual(await listed(app), ["local"]);
    assert.equal(await sh(app, project.path, "git worktree list | wc -l; git status -s"), "1\n");
    const { ino } = statSync(join(holder, readdirSync(holder)[0]!, "files/run.bat"));

    const { path } = await newWorkspace(app, "api");
    assert.equal(statSync(join(path, "run.bat")).ino, ino);
    assert.equal(await sh(app, path, `git status -sb; cat run.bat ${app.root}/hooks`), `## ys/api\na\r\n${path} 1\n`);

    (await holdSpare(app)).close();
    await assertNoLitter(app, project);
    await holdSpare(app);
    await app.commit(project.path, { "newer.txt": "x" });
    assert(existsSync(join((await newWorkspace(app, "newer")).path, "newer.txt")));
    await app.killDaemon();
    await listed(app);
    await assertNoLitter(app, project);

    await app.git(project.path, "config", "filter.where.smudge", "pwd");
    assert(!(await holdSpare(app)).isReady);
  },
);

needs(POSIX).test(
  "a large project keeps a spare checkout, which follows its base and gives way to new rules",
  async () => {
    await using app = await startApp();
    // Long names make an index as large as that of many more files.
    const deep = Array(4).fill("d".repeat(200)).join("/");
    const bulk = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`${deep}/${index}`, ""]));
    const project = await app.addProject({ ...bulk, "same.txt": "a\n", "edited": "old", "dropped": "x" });
    const seen: string[] = [];
    async function spareInode() {
      const indexes = () =>
        globSync(`${app.worktreeRoot}/.yardsort-trash/*/index`).filter((path) => !seen.includes(path));
      const [index] = await eventually("a spare", indexes, ({ length }) => length);
      seen.push(index!);
      return statSync(join(index!, "../files/same.txt")).ino;
    }
    const ino = await spareInode();
    await app.git(project.path, "rm", "-q", "dropped");
    await app.commit(project.path, { edited: "new" });
    const { path } = await newWorkspace(app, "second");
    assert.equal(statSync(join(path, "same.txt")).ino, ino);
    assert.equal(await sh(app, path, "git status -s; cat edited; test ! -e dropped"), "new");

    await spareInode();
    await app.git(project.path, "config", "core.autocrlf", "true");
    assert.equal(await sh(app, (await newWorkspace(app, "configured")).path, "cat same.txt"), "a\r\n");
    await spareInode();
    await app.commit(project.path, { ".gitattributes": "*.txt eol=lf\n" });
    await app.call("settings.set", { key: "workspaces.keep_spare", value: false });
    assert.equal(await sh(app, (await newWorkspace(app, "attributed")).path, "cat same.txt"), "a\n");
    await assertNoLitter(app, project);
  },
);
