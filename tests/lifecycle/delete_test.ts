import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { fileText } from "../support/wait.ts";
import {
  ALL_WORK,
  assertNoLitter,
  collectGarbage,
  doWork,
  editDatabase,
  newWorkspace,
  richProject,
  sh,
  snapshot,
} from "./_states.ts";

const names = (all: { name: string }[]) => all.map(({ name }) => name).sort();
const remove = (app: App, workspace: string, force = false) => app.call("workspaces.delete", { workspace, force });
const restore = (app: App, workspace: string) => app.call("workspaces.restore", { workspace });

Deno.test("every kind of work comes back from the trash, also after git gc", async () => {
  await using app = await startApp({ under: "odd 'name' 日本" });
  const project = await richProject(app);
  const { path, branch } = await newWorkspace(app, "api");
  await doWork(app, path, ALL_WORK.filter((kind) => kind !== "detached"));
  const before = await snapshot(app, path);

  const refused = await app.run(["workspace", "delete", "api"]);
  assert.equal(refused.code, 1);
  assert.match(
    refused.stderr,
    /\d+ uncommitted files, .*commits only in a submodule and a rebase in progress; use --force/,
  );
  const deleted = await app.run(["workspace", "delete", ".", "--force"], { cwd: path });
  assert.match(deleted.stdout, /^deleted api\n +branch +ys\/api \(kept\)\n/);
  assert(!existsSync(path));
  assert.doesNotMatch(await app.git(project.path, "worktree", "list"), /api/);
  const [entry] = await app.json(["trash", "list"]);
  assert(entry.bytes > 0 && entry.expiresAt === null);
  assert.match(entry.unsaved.join(), /uncommitted files,.*commits only in a submodule,1 nested repository,.*,a rebase/);
  assert.match((await app.run(["run", "api", "--", "true"])).stderr, /"api" is deleted; bring it back/);

  await collectGarbage(app, project.path);
  assert.equal((await app.json(["workspace", "restore", "api"])).path, path);
  assert.deepEqual(await snapshot(app, path), before);
  await sh(app, path, "git gc -q --prune=now; git fsck --no-dangling; git rebase --abort");
  assert.equal(await app.git(path, "branch", "--show-current"), branch);
  await assertNoLitter(app, project);
});

Deno.test("work that git's settings would hide still counts as unsaved", async () => {
  await using app = await startApp();
  const project = await richProject(app);
  await sh(app, project.path, "git config status.showUntrackedFiles no; git config submodule.vendor/lib.ignore all");
  const refusals = {
    "echo x > new.txt": /1 uncommitted file/,
    "mkdir new; touch new/a new/b new/c": /3 uncommitted files/,
    "git switch -q --detach; git commit -q --allow-empty -m Lost": /1 commit on no branch/,
    "git submodule -q update --init; echo x > vendor/lib/lib.txt": /1 uncommitted file/,
    "git worktree lock .": /a lock/,
    "git worktree add -q --detach ignored/inner": /holds another checkout/,
  };
  for (const [index, [script, refusal]] of Object.entries(refusals).entries()) {
    const { id, path } = await newWorkspace(app, `w${index}`);
    await sh(app, path, script);
    await assert.rejects(remove(app, id), refusal);
    await assert.rejects(app.call("workspaces.archive", { workspace: id }), refusal);
    assert(existsSync(path));
  }
  await assert.rejects(remove(app, "local", true), /project's own checkout/);
});

Deno.test("after 14 days only entries with no unsaved work are erased", async () => {
  await using app = await startApp();
  const project = await richProject(app);
  const scripts = {
    clean:
      "mkdir -p ignored/.cache; echo x > ignored/.cache/x; chmod 555 ignored/.cache; git submodule -q update --init",
    recent: "true",
    dirty: "echo x > a.txt",
    nested: "git init -q ignored/repo",
    unwatched: "git update-index --assume-unchanged a.txt; echo x > a.txt",
    late: "true",
    secret: "echo KEY=mine > .env",
  };
  for (const [name, script] of Object.entries(scripts)) {
    await sh(app, (await newWorkspace(app, name)).path, script);
    await remove(app, name, name === "dirty");
  }
  const archived = await newWorkspace(app, "archived");
  await app.commit(archived.path, { "kept.txt": "kept\n" });
  await app.call("workspaces.archive", { workspace: "archived" });
  const { id } = (await app.call("trash.list", {})).find(({ name }) => name === "late")!;
  await writeFiles(join(app.worktreeRoot, ".yardsort-trash", `late-${id}`), { "written-later": "x" });

  const aged = "removedAt = removedAt - 15 * 86400000";
  await editDatabase(
    app,
    `UPDATE workspaces SET ${aged} WHERE name != 'recent';
     UPDATE trash_appraisals SET ${aged} WHERE workspaceId IN (SELECT id FROM workspaces WHERE name != 'recent')`,
  );
  const held = await app.until("trash.list", {}, (all) => !names(all).includes("clean"));
  assert.deepEqual(names(held.filter(({ hasFiles }) => hasFiles)), [
    "dirty",
    "late",
    "nested",
    "recent",
    "secret",
    "unwatched",
  ]);

  assert.match((await app.run(["trash", "empty", "dirty"])).stderr, /1 uncommitted file; use --force/);
  const emptied = await app.json(["trash", "empty"]);
  assert.deepEqual([names(emptied.erased), emptied.kept.length], [["recent"], 5]);
  await app.json(["trash", "empty", "--force"]);
  assert.deepEqual(names(await app.json(["workspace", "list", "--all"])), ["archived", "local"]);
  await assertNoLitter(app, project);
  assert.equal((await restore(app, "archived")).path, archived.path);
  assert.equal(await sh(app, archived.path, "cat kept.txt; git status -sb"), "kept\n## ys/archived\n");
  await assertNoLitter(app, project);
});

Deno.test("ignored files are unsaved work, unless a tool or the main checkout can supply them", async () => {
  await using app = await startApp();
  const project = await richProject(app);
  await writeFiles(project.gitDir, { "info/exclude": "node_modules\ndist/\n*.pyc\n*.db\n" });
  await writeFiles(project.path, { ".env": "KEY=main", "ignored/seed": "seed" });
  const cases: Record<string, [files: Record<string, string>, unsaved?: string]> = {
    copied: [{ ".env": "KEY=main", "ignored/seed": "seed" }],
    built: [{ "docs/node_modules/x/.env": "x", "dist/app.js": "x", "a.pyc": "x" }],
    python: [{ "py/.gitignore": "*", "py/pyvenv.cfg": "x", "py/bin/pip": "x" }],
    edited: [{ ".env": "KEY=mine", "ignored/seed": "seed" }, ".env"],
    data: [{ "ignored/dist/results.csv": "1", "build/日本 語.db": "rows" }, "build/日本 語.db, ignored/"],
  };
  for (const [name, [files]] of Object.entries(cases)) {
    await writeFiles((await newWorkspace(app, name)).path, files);
    await remove(app, name);
  }
  const inner = "git submodule -q update --init; cd vendor/lib; echo .env > $(git rev-parse --git-path info/exclude)";
  await sh(app, (await newWorkspace(app, "inner")).path, `${inner}; echo x > .env`);
  await remove(app, "inner");
  cases.inner = [{}, "vendor/lib/.env"];
  for (const { name, unsaved, expiresAt } of await app.call("trash.list", {})) {
    const expected = cases[name]![1];
    assert.deepEqual(
      [unsaved, expiresAt === null],
      [expected ? [`ignored files (${expected})`] : [], !!expected],
      name,
    );
  }

  await Deno.remove(join(project.path, ".env"));
  assert.deepEqual(names((await app.call("trash.empty", {})).erased), ["built", "python"]);
});

Deno.test("an entry is judged by the commit it left, whatever becomes of its branch", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  for (const name of ["squashed", "dropped", "moved", "staged"]) {
    const { path } = await newWorkspace(app, name);
    await app.commit(path, { [name]: name });
    if (name === "staged") await sh(app, path, "echo more >> staged; git add staged");
    await remove(app, name, true);
  }
  await sh(
    app,
    project.path,
    `git merge -q --squash ys/squashed; git commit -qm Squashed; git branch -D ys/squashed ys/dropped
     git switch -q ys/moved; echo later > moved; git commit -qam Later; git switch -q main`,
  );
  const entries = await app.call("trash.list", {});
  assert.deepEqual(Object.fromEntries(entries.map(({ name, unsaved }) => [name, unsaved])), {
    squashed: [],
    dropped: ["1 commit on no branch"],
    moved: [],
    staged: ["1 uncommitted file"],
  });
});

Deno.test("a restore whose folder and branch were taken gets new ones, and disturbs neither", async () => {
  await using app = await startApp();
  const project = await richProject(app);
  const { path } = await newWorkspace(app, "api");
  await doWork(app, path, ["commit", "submodule", "staged"]);
  const before = await snapshot(app, path);
  await remove(app, "api", true);
  await app.git(project.path, "worktree", "add", path, "ys/api");
  const theirs = await app.commit(path, { "theirs.txt": "x" });

  const restored = await restore(app, "api");
  assert.deepEqual([restored.path, restored.branch, restored.warnings.length], [`${path}-2`, "ys/api-restored", 2]);
  assert.deepEqual(await snapshot(app, restored.path), before);
  assert.equal(await sh(app, path, "git rev-parse HEAD; git status -sb"), `${theirs}\n## ys/api\n`);
});

Deno.test("delete, restore and repair finish whichever of the folder, record and branch is missing", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  for (const lost of ["folder", "record", "folder record", "record branch", "link"]) {
    for (const way of ["delete", "repair"]) {
      const { id, path, name, branch } = await newWorkspace(app, `${lost} ${way}`.replaceAll(" ", "-"));
      await sh(app, path, "echo staged > s; git add s; echo loose > l");
      if (lost.includes("folder")) await Deno.remove(path, { recursive: true });
      if (lost.includes("record")) await Deno.remove(join(project.gitDir, "worktrees", name), { recursive: true });
      if (lost.includes("branch")) await app.git(project.path, "branch", "-D", branch!);
      if (lost === "link") await Deno.remove(join(path, ".git"));
      if (way === "delete") {
        for (const _ of [1, 2]) assert.equal((await remove(app, name, true)).state, "deleted");
        assert(!existsSync(path));
        await collectGarbage(app, project.path);
      }
      await (way === "delete" ? restore(app, id) : app.call("workspaces.repair", { workspace: id }));
      const expected = { folder: "A  s\n", "folder record": "", link: "A  s\n?? l\n" }[lost] ?? "?? l\n?? s\n";
      assert.equal(await sh(app, path, "git status -sb"), `## ${branch}\n${expected}`, name);
    }
  }

  const gone = await newWorkspace(app, "gone");
  await sh(app, project.path, `git worktree remove ${gone.path}; git branch -D ys/gone`);
  await assert.rejects(app.call("workspaces.repair", { workspace: "gone" }), { reason: "gone" });
  await app.git(project.path, "clone", "-q", ".", gone.path);
  assert.match((await remove(app, "gone")).warnings[0]!, /left alone/);
  assert(existsSync(join(gone.path, "README.md")));
});

Deno.test("a daemon that died between the two moves finishes them", async () => {
  await using app = await startApp();
  const project = await richProject(app);
  const { id, path } = await newWorkspace(app, "api");
  await doWork(app, path, ["staged", "ignored"]);
  const before = await snapshot(app, path);
  await remove(app, id, true);
  const trashed = join(app.worktreeRoot, ".yardsort-trash", `api-${id}`);
  for (const change of ["state = 'removing'", `state = 'restoring', nextPath = '${path}'`]) {
    await editDatabase(app, `UPDATE workspaces SET ${change} WHERE name = 'api'`);
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.rename(trashed, path);
    const isBack = change.includes("restoring");
    await app.until("workspaces.list", {}, (all) => all.length === (isBack ? 2 : 1) && existsSync(trashed) !== isBack);
  }
  assert.deepEqual(await snapshot(app, path), before);
  await assertNoLitter(app, project);
});

Deno.test("delete stops a server that is still writing, and an agent can delete the workspace it is in", async () => {
  await using app = await startApp();
  await app.addProject({ ".gitignore": "out/\n" });
  const { id, path, session } = await app.json(["workspace", "new", "demo", "Serve", "--name", "api"]);
  const writer = `trap '' HUP; while :; do mkdir -p ${path}/out; echo $$ > ${path}/out/pid; sleep 0.05; done`;
  await app.call("sessions.run", { workspace: id, argv: ["sh", "-c", `sh -c "$0" & wait`, writer] });
  const pid = (await fileText(join(path, "out/pid"), /\n/)).trim();
  await newWorkspace(app, "other");
  assert.match((await app.runInside(session.id, ["workspace", "delete", "other"])).stderr, /only on its own/);

  app.runInside(session.id, ["workspace", "delete", "."]).catch(() => {});
  await app.until("trash.list", {}, (entries) => entries.length === 1);
  assert.match(await sh(app, app.root, `ps -o stat= -p ${pid} || true`), /^(Z.*\n)?$/);
  assert(!existsSync(path));
  await restore(app, "api");
  assert.equal((await app.call("sessions.get", { session: session.id })).state, "ended");
});

Deno.test({
  name: "worktrees on another file system than the repository and the data go to a trash on their own",
  ignore: !existsSync("/dev/shm"),
  async fn() {
    const root = await Deno.makeTempDir({ dir: "/dev/shm", prefix: "ys-test-" });
    await using _root = { [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }) };
    await using app = await startApp({ env: { YARDSORT_WORKTREE_ROOT: root } });
    const project = await app.addProject();
    await app.git(project.path, "worktree", "add", "../mine");
    const [mine] = await app.call("workspaces.import", { project: "demo", paths: [join(project.path, "../mine")] });
    for (const { id, path } of [await newWorkspace(app, "api"), mine!]) {
      await writeFiles(path, { draft: "x" });
      await remove(app, id, true);
      await restore(app, id);
      assert.equal(await app.git(path, "status", "-s"), "?? draft");
    }
    assert.deepEqual([readdirSync(root), readdirSync(dirname(project.path)).sort()], [["demo"], ["demo", "mine"]]);
  },
});
