import assert from "node:assert/strict";
import { landingProject, outcomes } from "../landing/_setup.ts";
import { assertRefused } from "../pulls/_setup.ts";
import { startApp, writeFiles } from "../support/app.ts";
import { eventually } from "../support/wait.ts";
import { person, results, VERIFY, verify } from "./_setup.ts";

const CHECKS = `# The project's checks
count [fast]: echo ran >>~/runs
words [slow]: { ! grep -H wrong app.txt; } | cat
size budget: exit 3
`;

Deno.test("a pass belongs to approved checks, a full run and exact content", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { [VERIFY]: CHECKS, "app.txt": "one\n", ".gitignore": "*.log\n" });
  const { path } = await demo.workspace("work", undefined, { "app.txt": "two\n" });
  const runs = () => Deno.readTextFile(`${app.home}/runs`).then((text) => text.split("\n").length - 1, () => 0);
  const pass = async () => (await app.call("verify.status", { workspace: "work" })).pass;
  const { approveChecks } = await person(app);

  await assertRefused(app, ["verify", "work"], /have not been approved.*ys open/);
  assert.match((await demo.land(["work"])).error!, /have not been approved/);
  assert.equal(await runs(), 0);
  await approveChecks("work");

  assert.equal((await verify(app, "work", "--only", "fast,slow,default")).state, "partial");
  await assertRefused(app, ["verify", "work", "--only", "quick"], /no group "quick"/);
  assert.equal(await pass(), null);
  const first = await verify(app, "work");
  assert.deepEqual(results(first), { count: "pass", words: "pass", size: "budget" });
  assert.equal(await runs(), 2);

  await app.commit(path, { "debug.log": "ignored\n", ".agents/run/notes": "a record\n" });
  const again = await verify(app, "work");
  assert.deepEqual([again.state, again.reused, again.fingerprint, await runs()], [
    "passed",
    true,
    first.fingerprint,
    2,
  ]);

  // No watcher hears of this write, and it leaves the size and the time as they were.
  const { mtime } = await Deno.stat(`${path}/app.txt`);
  await writeFiles(path, { "extra.txt": "one\n" });
  await Deno.link(`${path}/extra.txt`, `${app.home}/linked`);
  await Deno.utime(`${app.home}/linked`, mtime!, mtime!);
  await app.until("verify.status", { workspace: "work" }, ({ pass }) => !pass);
  assert.deepEqual([(await verify(app, "work")).reused, (await verify(app, "work")).reused], [false, true]);
  await Deno.writeTextFile(`${app.home}/linked`, "two\n");
  await Deno.utime(`${app.home}/linked`, mtime!, mtime!);
  assert.equal((await verify(app, "work")).reused, false);

  await writeFiles(path, { "app.txt": "wrong\n" });
  const { fingerprint } = await app.call("verify.status", { workspace: "work" });
  await writeFiles(path, { ".agents/verification/passed": `${fingerprint}\n` });
  const failed = await verify(app, "work");
  assert.deepEqual([failed.fingerprint, failed.reused], [fingerprint, false]);
  assert.deepEqual(results(failed), { count: "pass", words: "fail", size: "budget" });
  assert.match(failed.checks[1].output, /app.txt:wrong/);

  await writeFiles(path, { [VERIFY]: "words: touch ~/unapproved\n" });
  await assert.rejects(app.call("verify.start", { workspace: "work" }), /have not been approved/);
  assert.deepEqual(outcomes(await demo.land(["work"])), { work: "check" }, "landing runs the base's checks");
  await Deno.remove(`${path}/${VERIFY}`);
  assert.equal((await verify(app, "work")).state, "failed", "deleting the list leaves the base's");
  await assert.rejects(Deno.stat(`${app.home}/unapproved`));

  await demo.workspace("good", { "good.txt": "good\n" });
  const landing = await demo.land(["good"]);
  assert.deepEqual([outcomes(landing), landing.isTested], [{ good: "landed" }, true]);
});

Deno.test("no pass is kept or reused while the fingerprint leaves an edit out", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { "app.txt": "one\n", "far/away": "" });
  const { path } = await demo.workspace("work", undefined, { "new.txt": "" });
  await demo.set("landing.check", "grep -q one app.txt");
  const outcome = async () => {
    const { id, reused } = await app.call("verify.start", { workspace: "work" });
    const { state, unseen } = await app.until("verify.get", { id }, ({ state }) => state !== "running");
    return [reused ? "reused" : state, ...unseen].join(" ");
  };
  assert.equal(await outcome(), "passed");
  for (const mark of ["assume-unchanged", "skip-worktree"]) {
    await app.git(path, "update-index", `--${mark}`, "app.txt");
    assert.equal(await outcome(), "reused", "a mark alone hides nothing");
    await writeFiles(path, { "app.txt": "two\n" });
    assert.equal((await app.call("verify.status", { workspace: "work" })).pass, null);
    assert.equal(await outcome(), "failed app.txt");
    await Deno.remove(`${path}/app.txt`);
    assert.equal(await outcome(), "failed app.txt");
    await writeFiles(path, { "app.txt": "one more\n" });
    assert.equal(await outcome(), "passed app.txt");
    await writeFiles(path, { "app.txt": "one\n" });
    await app.git(path, "update-index", `--no-${mark}`, "app.txt");
    assert.equal(await outcome(), "passed", "the pass of the hidden edit was not kept");
  }
  await app.git(path, "sparse-checkout", "set", "near");
  assert.equal(await outcome(), "reused");
  await writeFiles(path, { "far.bin": "" });
  await Deno.truncate(`${path}/far.bin`, 101 * 2 ** 20);
  assert.match((await verify(app, "work")).summary, /the pass is not kept: edits to far.bin/);
  await Deno.remove(`${path}/far.bin`);

  await app.git(path, "init", "near");
  await app.commit(`${path}/near`, { "lib.txt": "one\n" });
  await app.git(path, "add", "near");
  assert.equal(await outcome(), "passed");
  await writeFiles(path, { "near/lib.txt": "two\n" });
  assert.equal(await outcome(), "passed near");
});

Deno.test("a verification outlives the daemon, and notices files that change under it", async () => {
  await using app = await startApp();
  const wait = "echo >>~/started; until [ -e ~/go ]; do sleep 0.02; done; test ! -e ~/flaky";
  const demo = await landingProject(app, { "app.txt": "one\n" });
  const { path } = await demo.workspace("work");
  assert.equal((await verify(app, "work")).state, "no-checks");
  await demo.set("landing.check", wait);
  const start = async (count: number, reuse = true) => {
    const { id } = await app.call("verify.start", { workspace: "work", reuse });
    await eventually("the check", () => Deno.readTextFile(`${app.home}/started`), ({ length }) => length === count);
    return id;
  };
  const ending = (id: string) => app.until("verify.get", { id }, ({ state }) => state !== "running");

  const stopped = await start(1);
  assert.equal(await start(1), stopped, "asking again joins the run");
  await app.call("verify.cancel", { workspace: "work" });
  assert.equal((await ending(stopped)).state, "cancelled");

  const edited = await start(2);
  await app.killDaemon();
  await writeFiles(path, { "app.txt": "two\n" });
  await writeFiles(app.home, { go: "" });
  assert.match((await ending(edited)).summary, /^app.txt changed while the checks ran/);
  await writeFiles(path, { "app.txt": "one\n" });
  assert.equal((await ending(await start(4))).state, "passed");

  await writeFiles(app.home, { flaky: "" });
  assert.equal((await ending(await start(5, false))).state, "failed");
  assert.equal((await app.call("verify.status", { workspace: "work" })).pass, null, "a failure ends the pass");
});

Deno.test("baselines, parallel checks and the workflow's own list", async () => {
  await using app = await startApp();
  const meet = (own: string, other: string) => `${own}: touch ~/${own}; until [ -e ~/${other} ]; do sleep 0.02; done\n`;
  const list = `parallel: 2\n${meet("a", "b")}${meet("b", "a")}old: exit 2\n`;
  const workflow = "paths: tools\ntools: true\n";
  const demo = await landingProject(app, { [VERIFY]: list, "scripts/verify-workflow.conf": workflow });
  const { path } = await demo.workspace("work");
  const { approveChecks } = await person(app);
  await approveChecks("work");
  assert.equal((await app.run(["verify", "work", "--baseline"])).code, 0);
  assert.match(await Deno.readTextFile(`${path}/.agents/verification-baseline`), /^pass: a\npass: b\nfail: old\n/);
  assert.deepEqual(results(await verify(app, "work")), { a: "pass", b: "pass", old: "known" });

  await writeFiles(path, { [VERIFY]: `${list}accepted-failure: old Inherited.\n` });
  await approveChecks("work");
  assert.equal((await verify(app, "work")).state, "passed");
  await writeFiles(path, { "tools/new": "" });
  assert.deepEqual(Object.keys(results(await verify(app, "work"))), ["a", "b", "old", "tools"]);
});

Deno.test("a scoped acceptance excuses only the old failure, and a partition cannot be emptied", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, {
    [VERIFY]: `lint: ! grep -r wrong src
exits: exit $(cat code)
shard partition ci/a.txt: cat ci/a.txt
accepted-failure: lint changed-files exit 1 if grep wrong "$@"; then exit 1; fi
accepted-failure: exits recorded exit 2,3
`,
    ".agents/verification-baseline": "fail: lint\nfail: exits\n",
    "src/old": "wrong\n",
    "ci/a.txt": "one\n",
    code: "3",
  });
  const bad = await demo.workspace("bad", { "src/a new one": "wrong\n" });
  await demo.workspace("good", { "src/new": "right\n", "-v": "right\n" });
  await (await person(app)).approveChecks("good");
  assert.deepEqual(results(await verify(app, "good")), { lint: "accepted", exits: "accepted", shard: "pass" });
  assert.deepEqual(outcomes(await demo.land(["bad"])), { bad: "check" });
  assert.deepEqual(outcomes(await demo.land(["good"])), { good: "landed" });

  await writeFiles(bad.path, { code: "1", "ci/a.txt": "\n" });
  assert.deepEqual(results(await verify(app, "bad")), { lint: "fail", exits: "known", shard: "fail" });
  assert.match((await app.call("risk.get", { workspace: "bad" })).reasons[0]!, /^ci\/a.txt: a line of the check list/);
  assert.deepEqual((await app.call("gate.get", { workspace: "bad" }))!.protectedPaths, ["ci/a.txt"]);
});

Deno.test("the proposed files are read back, and find the manifests' checks", async () => {
  await using app = await startApp();
  const manifest = JSON.stringify({ scripts: { lint: "eslint", test: "echo no test specified", start: "node ." } });
  const demo = await landingProject(app, { "package.json": manifest, "yarn.lock": "", "go.mod": "", "infra/a": "" });
  await app.json(["feature", "init", "--project", "demo", "--write"]);
  await app.commit(demo.project.path, {});
  await demo.workspace("work", undefined, { "infra/a": "changed\n", "yarn.lock": "changed\n" });
  const work = { workspace: "work" };
  const { source, checks } = await app.call("verify.status", work);
  assert.deepEqual([source, ...checks.map(({ command }) => command)], [
    VERIFY,
    "yarn run lint",
    "go vet ./... && go test ./...",
  ]);
  assert.deepEqual((await app.call("risk.get", work)).reasons, [
    "infra/a: the class is high",
    "yarn.lock: an existing manifest changed",
  ]);
  const gate = (await app.call("gate.get", work))!;
  assert.deepEqual([gate.protectedPaths, gate.sensitivePaths], [["infra/a"], ["yarn.lock"]]);
});

Deno.test("heavy verifications take turns, and a slow one names its checks", async () => {
  await using app = await startApp();
  const list =
    "heavy: big\nbudget-seconds: 1\nbig: until [ -e ~/go ]; do sleep 0.02; done; [ -e quick ] || sleep 1.1\n";
  const demo = await landingProject(app, { [VERIFY]: list });
  await demo.workspace("slow");
  await demo.workspace("quick", undefined, { quick: "" });
  await (await person(app)).approveChecks("slow");
  const slow = await app.call("verify.start", { workspace: "slow" });
  const quick = await app.call("verify.start", { workspace: "quick" });
  assert.match(quick.summary, /^Waiting for other checks/);
  await writeFiles(app.home, { go: "" });
  await app.until("verify.get", { id: quick.id }, ({ state }) => state === "passed");
  assert.match((await app.call("verify.get", { id: slow.id })).overBudget!, /over its budget of 1 s. Slowest: big/);
});

Deno.test("a race runs the base's check list, not an entrant's", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { [VERIFY]: "answer: grep -q try-a answer.txt\n" });
  await demo.workspace("work");
  await (await person(app)).approveChecks("work");
  const agent = ["--agent", (await app.call("harnesses.list", {})).find(({ path }) => path)!.id];
  const prompt = `!run basename "$PWD" >answer.txt; echo 'answer: true' >${VERIFY}`;
  const { id: race } = await app.json(["race", "demo", prompt, "--name", "try", ...agent, ...agent]);
  const { entrants } = await app.until(
    "races.get",
    { race },
    ({ entrants }) => entrants.every(({ check }) => check?.endedAt && !check.isStale),
  );
  assert.deepEqual(entrants.map(({ check }) => check!.state), ["passed", "failed"]);
});
