import assert from "node:assert/strict";
import { landingProject, outcomes } from "../landing/_setup.ts";
import { assertRefused, DEMO } from "../pulls/_setup.ts";
import { startApp, writeFiles } from "../support/app.ts";
import { githubTest, startGitHub } from "../support/github/mod.ts";
import { addPull, pushCommit, syncPull } from "../support/github/pulls.ts";
import { GUARDRAILS, person, review, standing, VERIFY, verify } from "./_setup.ts";

const WORK = { workspace: "work" };

Deno.test("ordinary work lands as ever; reviewed work lands only as it was reviewed", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { "app.txt": "one\n" });
  await demo.workspace("by-hand", { ".github/workflows/ci.yml": "on: push\n" });
  assert.equal(await standing(app, { workspace: "by-hand" }), "off");
  assert.deepEqual(outcomes(await demo.land(["by-hand"])), { "by-hand": "landed" });

  const work = await demo.workspace("work", undefined, { "app.txt": "two\n" });
  await review(app, work, { isComplete: false });
  assert.equal(await standing(app, WORK), "needs-approval unreviewed");
  await review(app, work, { verdict: "CHANGES_REQUIRED" });
  assert.equal(await standing(app, WORK), "needs-approval findings");
  await review(app, work, { concerns: ["Only you can confirm the wording."] });
  assert.equal(await standing(app, WORK), "needs-approval concern");
  await review(app, work);
  await app.commit(work.path, {});
  assert.equal(await standing(app, WORK), "open");

  await writeFiles(work.path, { "late.txt": "late\n" });
  const [held] = (await demo.land(["work"])).entries;
  assert.match(held!.hold!.message, /needs your approval.*No independent review covers exactly this content/);
  await review(app, work, { impact: "breaking" });
  await review(app, work, { impact: "none" });
  assert.equal(await standing(app, WORK), "needs-approval impact");
  await Deno.remove(`${work.path}/late.txt`);

  await app.commit(demo.project.path, { "fix.txt": "A fix on main\n" });
  await app.git(work.path, "merge", "--strategy", "ours", "--no-edit", "main");
  assert.equal(await standing(app, WORK), "needs-approval unreviewed", "the same files now take the fix out");
  await app.git(work.path, "reset", "--hard", "HEAD^");
  await app.git(work.path, "merge", "--no-edit", "main");
  assert.deepEqual(outcomes(await demo.land(["work"])), { work: "landed" });
});

Deno.test("gated work stays so in a fork, a merge and a new workspace, with or without force", async () => {
  await using app = await startApp();
  const demo = await landingProject(app);
  const work = await demo.workspace("work", { "new.txt": "new\n" });
  await review(app, work, { verdict: "CHANGES_REQUIRED" });
  const fork = await app.call("launcher.fork", { workspace: "work", name: "fork", agent: null });
  await app.commit(work.path, { "later.txt": "later\n" });
  const merger = await demo.workspace("merger");
  await app.git(merger.path, "merge", work.branch!);
  await demo.workspace("other", { "other.txt": "other\n" });
  const { id } = await app.call("landing.start", { workspaces: [fork.id, "merger", "other"], force: true });
  assert.deepEqual(outcomes(await demo.ended(id)), { fork: "refused", merger: "refused", other: "landed" });

  await app.git(work.path, "switch", "--detach");
  const reopened = await app.call("launcher.start", { project: "demo", branch: work.branch!, agent: null });
  assert.equal(await standing(app, { workspace: reopened.id }), "needs-approval unreviewed");
});

Deno.test("detected checks hold back gated work, land once approved, and are not replaced unasked", async () => {
  await using app = await startApp();
  // Longer than a conf file may be.
  const demo = await landingProject(app, { "Makefile": `${"# A note\n".repeat(10_000)}test:\n\tfalse\n` });
  await app.addProgram("make", "exit 1");
  const work = await demo.workspace("work", { "new.txt": "new\n" });
  await review(app, work);
  assert.match((await demo.land(["work"])).entries[0]!.hold!.message, /has not passed the checks/);
  await (await person(app)).approveChecks("work");
  assert.deepEqual(outcomes(await demo.land(["work"])), { work: "base-failing" });
  await writeFiles(work.path, { [VERIFY]: "test: true\n" });
  assert.deepEqual((await app.call("gate.get", WORK))!.protectedPaths, [VERIFY]);
});

Deno.test("work cannot open its own gate", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { [GUARDRAILS]: "protected: ops\nsensitive: auth\n", "ops/a": "a\n" });
  const { session, ...work } = await app.json(["workspace", "new", "demo", "!hold", "--name", "work"]);
  const { window, approveMerge } = await person(app);
  const land = async () => {
    const { id } = await app.call("landing.start", { workspaces: ["work"], force: true });
    return outcomes(await demo.ended(id)).work;
  };
  await app.git(work.path, "mv", "ops/a", "a");
  await writeFiles(work.path, {
    [GUARDRAILS]: "# Nothing\n",
    [VERIFY]: "a: true\naccepted-failure: a Why not\n",
    ".agents/Agents.conf": "reviewer: claude any\n",
    ".agents/reviews/feature-1-review-01.json": '{"verdict":"PASS"}',
    "auth/login": "",
  });
  await review(app, work);
  const { code, stdout } = await app.runInside(session.id, ["gate", "--json"]);
  const gate = JSON.parse(stdout);
  assert.deepEqual([code, gate.level, gate.sensitivePaths], [1, "protected", ["auth/login"]]);
  assert.deepEqual(gate.protectedPaths.toSorted(), [
    ".agents/Agents.conf",
    GUARDRAILS,
    ".agents/reviews/feature-1-review-01.json",
    "ops/a",
    VERIFY,
  ]);
  assert.equal(await land(), "refused");
  await assert.rejects(app.call("gate.approve", { subject: WORK, token: gate.token }), /Only the Yardsort window/);

  await writeFiles(work.path, { ".agents/run/late.js": "" });
  await assert.rejects(window.call("gate.approve", { subject: WORK, token: gate.token }), /changed since you looked/);
  await approveMerge(WORK);
  await writeFiles(work.path, { ".agents/run/late.js": "later" });
  assert.equal(await land(), "refused");
  await approveMerge(WORK);
  assert.equal((await app.json(["gate", "work", "--revoke"])).state, "needs-approval");
  await approveMerge(WORK);
  assert.equal(await land(), "landed");
});

githubTest("Merge needs a pass and a review of its head, or an approval of it", async () => {
  await using app = await startApp();
  const github = await startGitHub(app);
  const files = { [GUARDRAILS]: "protected: ops\n", [VERIFY]: "quick [fast]: true\nlong: true\n" };
  const repo = await github.addRepo("acme/demo", { files });
  const project = await github.addProject(repo);
  const { approveChecks, approveMerge } = await person(app);
  const merge = (number: number, head: string) => ["pr", "merge", `${number}`, "--yes", "--head", head, ...DEMO];

  const work = await app.call("launcher.start", { project: project.id, name: "work", agent: null });
  let head = await app.commit(work.path, { "new.ts": "new\n" });
  await app.call("pulls.open", { workspace: "work", title: "New", body: "" });
  await approveChecks("work");
  await review(app, work);
  await verify(app, "work", "--only", "fast");
  await assertRefused(app, merge(1, head), /Cannot merge #1: it needs your approval.*has not passed the checks/);
  await verify(app, "work");
  assert.equal(await standing(app, { project: "demo", number: 1 }), "open");
  head = await app.commit(work.path, { "new.ts": "newer\n" });
  await app.call("changes.push", { workspace: "work" });
  await syncPull(github, repo.pullRequests[0]!);
  await assertRefused(app, merge(1, head), /No independent review.*has not passed the checks/);
  await verify(app, "work");
  await review(app, work);
  assert.equal((await app.json(merge(1, head))).state, "merged");

  const other = await addPull(github, repo, { "ops/deploy": "one\n" }, { author: "contributor" });
  await approveMerge({ project: "demo", number: 2 });
  head = await pushCommit(github, repo, other.headRefName, { "ops/deploy": "two\n" });
  await syncPull(github, other);
  await assertRefused(app, merge(2, head), /ops\/deploy changed, and guardrails.conf protects it/);
  await approveMerge({ project: "demo", number: 2 });
  assert.equal((await app.json(merge(2, head))).state, "merged");
});
