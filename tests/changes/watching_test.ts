import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import * as fc from "fast-check";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { LINUX, needs } from "../support/needs.ts";
import { eventually } from "../support/wait.ts";
import { makeWorkspace, numbered } from "./_setup.ts";

const linuxTest = needs(LINUX).test;

/** Keeps a workspace watched, as an open window does. */
async function keepWatching(app: App, workspace: string) {
  const first = Promise.withResolvers<unknown>();
  (await app.connect()).watch("changes.summary", { workspace }, first.resolve).done.catch(() => {});
  await first.promise;
}

const shows = (app: App, workspace: string, path: string) =>
  app.until("changes.compare", { workspace }, ({ files }) => files.some((file) => file.path === path));

async function watchedInodes(app: App) {
  const { pid } = await app.call("system.status", {});
  const infos = await Array.fromAsync(
    Deno.readDir(`/proc/${pid}/fdinfo`),
    ({ name }) => Deno.readTextFile(`/proc/${pid}/fdinfo/${name}`).catch(() => ""),
  );
  return Array.from(infos.join("").matchAll(/^inotify wd:\w+ ino:(\w+)/gm), ([, inode]) => parseInt(inode!, 16));
}

linuxTest("ignored folders are never watched, and neither they nor idleness start git", async () => {
  await using app = await startApp();
  await app.addProgram("git", `echo "$PWD $*" >> ${app.root}/git.log; exec /usr/bin/git "$@"`);
  const { path, workspace } = await makeWorkspace(app, { ".gitignore": "node_modules/\n*.log\ndist/\n", "src/a": "a" });
  const ran = () => Deno.readTextFile(`${app.root}/git.log`);
  await writeFiles(path, { "dist/kept.js": "1" });
  await app.git(path, "add", "--force", "dist/kept.js");
  await keepWatching(app, workspace);
  await writeFiles(path, { "pkg/node_modules/x/i.js": "", "node_modules/y/i.js": "", "app.log": "", "pkg/new": "" });
  await shows(app, workspace, "pkg/new");
  const watched = await watchedInodes(app);
  const folders = ["src", "pkg", "dist", "node_modules", "node_modules/y", "pkg/node_modules"];
  assert.deepEqual(folders.filter((name) => watched.includes(statSync(`${path}/${name}`).ino)), ["src", "pkg", "dist"]);

  await app.call("changes.summary", { workspace });
  const before = await ran();
  for (let round = 0; round < 30; round++) {
    await writeFiles(path, { "app.log": `${round}`, [`node_modules/y/${round}`]: "" });
    await app.call("changes.summary", { workspace });
  }
  assert.equal(await ran(), before);

  await writeFiles(path, { "dist/kept.js": "2" });
  await app.until(
    "changes.compare",
    { workspace, scope: "unstaged" },
    ({ files }) => files[0]?.path === "dist/kept.js",
  );
  const renamed = app.until("workspaces.get", { workspace }, ({ branch }) => branch === "other/name");
  await app.call("changes.summary", { workspace });
  await app.git(path, "switch", "--quiet", "--create", "other/name");
  await renamed;

  const { pid } = await app.call("system.status", {});
  await app.json(["daemon", "stop"]);
  await eventually("the watching daemon to exit", () => !existsSync(`/proc/${pid}/fd/0`));
});

linuxTest("past the watch limit, changes still show", async () => {
  await using app = await startApp({ settings: "[changes]\nmax_watched_folders = 1" });
  const { path, workspace } = await makeWorkspace(app, { "a/b/c": "c" });
  await keepWatching(app, workspace);
  assert((await app.call("changes.summary", { workspace })).isPolling);
  await writeFiles(path, { "a/b/c": "changed" });
  await shows(app, workspace, "a/b/c");
});

Deno.test("an edit that keeps size and time is seen, and the index is never locked or written", async () => {
  await using app = await startApp();
  const { path, workspace } = await makeWorkspace(app, { "a.txt": "000\n" });
  const index = await app.git(path, "rev-parse", "--git-path", "index");
  const [bytes, trees] = [await Deno.readFile(index), new Set()];
  await Deno.writeTextFile(`${index}.lock`, "held by the agent");
  for (const text of ["111\n", "222\n", "watch", "333\n", "444\n", "555\n"]) {
    if (text === "watch") await keepWatching(app, workspace);
    else {
      await Deno.writeTextFile(`${path}/a.txt`, text);
      await Deno.utime(`${path}/a.txt`, 1e9, 1e9);
      trees.add((await app.call("changes.compare", { workspace })).to);
    }
  }
  assert.equal(trees.size, 5);
  assert.deepEqual([await Deno.readFile(index), await Deno.readTextFile(`${index}.lock`)], [
    bytes,
    "held by the agent",
  ]);
});

Deno.test("a rebase runs undisturbed while its workspace is watched", async () => {
  await using app = await startApp();
  const { project, path, workspace } = await makeWorkspace(app, { "a.txt": numbered(3) });
  const shell = (script: string) => app.spawn(["sh", "-ec", script], { cwd: path }).result();
  await shell("for n in $(seq 25); do echo $n > $n.txt; git add .; git commit -qm $n; done");
  await keepWatching(app, workspace);
  await app.commit(project.path, { "base.txt": "b" });
  await app.until("changes.summary", { workspace }, ({ base }) => base?.behind === 1);
  assert.equal((await shell("git rebase --quiet main")).code, 0);
  await app.until("changes.summary", { workspace }, (now) => now.base?.behind === 0 && now.onBranch.files === 25);
});

Deno.test("after any edits, the watched tree is the one git would commit", async () => {
  await using app = await startApp();
  const { path, workspace } = await makeWorkspace(app, { "a/b": "b", c: "c", ".gitignore": "" });
  await keepWatching(app, workspace);
  const name = fc.constantFrom("a", "a/b", "a/b/c", "c", "c/a", "d", "d/e");
  const step = fc.tuple(name, name, fc.nat(9)).chain(([one, two, n]) =>
    fc.constantFrom(
      `mkdir -p $(dirname ${one}); echo ${n} > ${one}`,
      `mkdir -p $(dirname ${one}); echo ${n} >> ${one}`,
      `rm -rf ${one}`,
      `mv ${one} ${two}`,
      `ln -s ${two} ${one}`,
      `chmod +x ${one}`,
      `echo ${one}${n % 2 ? "/" : ""} > .gitignore`,
      `git add ${one}`,
    )
  );
  const oracle =
    "cp -p $(git rev-parse --git-path index) ../i; export GIT_INDEX_FILE=$PWD/../i; git add -A; git write-tree";
  for (const steps of await fc.sample(fc.array(step, { minLength: 1, maxLength: 3 }), { seed: 5, numRuns: 80 })) {
    const { stdout } = await app.spawn(["sh", "-c", [...steps, oracle].join("\n")], { cwd: path }).result();
    const read = async () => (await app.call("changes.compare", { workspace })).to;
    assert.equal(await read(), stdout.trim(), steps.join("; "));
  }
});
