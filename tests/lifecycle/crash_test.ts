import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { type App, startApp } from "../support/app.ts";
import { eventually, fileText } from "../support/wait.ts";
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

const SEED = Number(Deno.env.get("TEST_SEED") ?? 1);
/** Git never starts; git finishes; or git runs on with nobody waiting for it. */
const MOMENTS = ["before", "after", "during"] as const;

const trials = await fc.sample(
  fc.record({
    work: fc.subarray(ALL_WORK, { minLength: 1 }),
    moment: fc.constantFrom(...MOMENTS),
    meanwhile: fc.constantFrom("nothing", "nothing", "path taken", "branch moved", "branch deleted"),
  }),
  { seed: SEED, numRuns: 100 },
);

/** An app whose `git` can kill the daemon at the nth call from now. */
async function startTrappedApp() {
  const app = await startApp();
  await app.addProgram(
    "git",
    `{ read daemon step moment < ${app.root}/trap/plan; } 2>/dev/null && [ $PPID = $daemon ] || exec /usr/bin/git "$@"
     n=1; while ! mkdir ${app.root}/trap/$n 2>/dev/null; do n=$((n + 1)); [ $n -gt 99 ] && break; done
     [ $n = $step ] || exec /usr/bin/git "$@"
     [ $moment = after ] && /usr/bin/git "$@"
     kill -9 $daemon
     [ $moment = during ] && exec /usr/bin/git "$@"`,
  );
  return app;
}

/** Returns whether the daemon died, which it does not once `step` is past the operation's last. */
async function crash(app: App, step: number, moment: string, operation: () => Promise<unknown>) {
  const trap = join(app.root, "trap");
  const client = await app.connect();
  const { pid } = await client.call("system.status", {});
  await Deno.mkdir(trap);
  await Deno.writeTextFile(join(trap, "plan"), `${pid} ${step} ${moment}\n`);
  await operation().catch((error) => assert.equal(error.code, "disconnected", error.message));
  await Deno.rename(trap, `${trap}-${crypto.randomUUID()}`);
  const sprung = readdirSync(app.root).some((name) =>
    name.startsWith("trap-") && existsSync(join(app.root, name, `${step}`))
  );
  await sh(app, app.root, "rm -rf trap-*");
  if (sprung) await client.closed;
  client.close();
  await eventually("a daemon", () => app.call("system.status", {}));
  return sprung;
}

Deno.test("killed at each step of a create, the daemon leaves a whole workspace or nothing", async () => {
  await using app = await startTrappedApp();
  const project = await richProject(app);
  let step = 1;
  for (let isKilled = true; isKilled; step++) {
    for (const moment of step < 3 ? ["before"] : MOMENTS) {
      const name = `w${step}-${moment}`;
      isKilled = await crash(app, step, moment, () => newWorkspace(app, name));
      const made = (await app.call("workspaces.list", {})).find((workspace) => workspace.name === name);
      if (made) assert.equal(await sh(app, made.path, "git status --porcelain; cat a.txt"), "a\n", name);
      else assert.equal((await newWorkspace(app, name)).branch, `ys/${name}`, "its name, branch and folder are free");
      if (!isKilled) break;
    }
  }
  assert(step > 5);
  await assertNoLitter(app, project);
});

Deno.test("killed at each step of a delete or a restore, the daemon loses nothing of any state", async () => {
  await using app = await startTrappedApp();
  const project = await richProject(app);
  let step = 1;
  for (let isKilled = true; isKilled; step++) {
    const { work, moment, meanwhile } = trials[step]!;
    const about = `seed ${SEED}, step ${step}: ${JSON.stringify(trials[step])}`;
    const { id: workspace, path, branch } = await newWorkspace(app, `w${step}`);
    await doWork(app, path, work);
    const before = await snapshot(app, path);

    const remove = () => app.call("workspaces.delete", { workspace, force: true });
    isKilled = await crash(app, step, moment, remove);
    await remove();
    assert(!existsSync(path), about);
    // This waits for the daemon's look at the entry, whose git must meet neither the gc nor the next trap.
    await app.call("trash.list", {});
    if (meanwhile === "path taken") await sh(app, project.path, `git worktree add -q --detach ${path}`);
    if (meanwhile === "branch moved") await app.git(project.path, "branch", "--force", branch!, "other");
    if (meanwhile === "branch deleted") await app.git(project.path, "branch", "-D", branch!);
    await collectGarbage(app, project.path);

    const restore = () => app.call("workspaces.restore", { workspace });
    isKilled = await crash(app, step, moment, restore) || isKilled;
    assert.deepEqual(await snapshot(app, (await restore()).path), before, about);
  }
  assert(step > 8);
  await sh(app, project.path, "git fsck --no-dangling --no-progress");
  await assertNoLitter(app, project);
});

Deno.test("a checkout that outlives its daemon is stopped before it is undone", async () => {
  await using app = await startApp();
  const project = await app.addProject({ ".gitattributes": "*.txt filter=slow\n", "a.txt": "a\n" });
  await app.git(project.path, "config", "filter.slow.smudge", `echo $$ > ${app.root}/filter; exec sleep 600`);
  const creating = newWorkspace(app, "slow").catch(() => {});
  const filter = (await fileText(join(app.root, "filter"), /\n/)).trim();
  await app.killDaemon();
  await creating;

  await app.git(project.path, "config", "--unset", "filter.slow.smudge");
  await app.until("projects.branches", { project: "demo" }, ({ branches }) => branches.length === 1);
  assert.match(await sh(app, app.root, `ps -o stat= -p ${filter} || true`), /^(Z.*\n)?$/);
  await assertNoLitter(app, project);
});

Deno.test("cancelling during a post-checkout hook stops it and leaves nothing", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  const hook = await app.addProgram("slow-hook", `echo $$ > ${app.root}/hook; exec sleep 600`);
  await Deno.symlink(hook, join(project.gitDir, "hooks/post-checkout"));
  const client = await app.connect();
  const cancel = new AbortController();
  client.call("launcher.start", { project: "demo", name: "slow", agent: null }, { signal: cancel.signal }).catch(
    () => {},
  );
  const pid = (await fileText(join(app.root, "hook"), /\n/)).trim();
  cancel.abort();
  await app.until("projects.branches", { project: "demo" }, ({ branches }) => branches.length === 1);
  assert.match(await sh(app, app.root, `ps -o stat= -p ${pid} || true`), /^(Z.*\n)?$/);
  await assertNoLitter(app, project);
});

Deno.test("a workspace whose daemon died before preparing it is prepared by the next", async () => {
  await using app = await startApp();
  const project = await app.addProject({ ".gitignore": ".env\n" });
  const { id, path } = await newWorkspace(app, "api");
  await sh(app, project.path, "echo KEY > .env; echo .env > .worktreeinclude");
  await editDatabase(app, `UPDATE workspaces SET arrival = 'made' WHERE id = '${id}'`);
  await app.call("system.status", {});
  assert.equal(await fileText(join(path, ".env")), "KEY\n");
});
