import assert from "node:assert/strict";
import { writeFiles } from "../support/app.ts";
import { asWindow } from "../support/window_client.ts";
import { finding, fixes, reviews, startDemo, submit, TASK, writes } from "./_setup.ts";

const RUN = ["feature", "run", TASK];
const shouts = (round?: number) =>
  finding("major", "It shouts", { previous: round && { round, id: "M1", relation: "unresolved" } });

Deno.test("a waiver is given in the window, for one review and its content, and forces the merge approval", async () => {
  await using demo = await startDemo();
  const { app } = demo;
  await demo.turns(writes(), reviews([shouts()]), fixes("hello", "refuted"), reviews([shouts(1)]));
  const asked = await demo.ys(3, ...RUN);
  const path = await demo.pathOf(asked);
  const window = await asWindow(app);
  const waiver = {
    feature: asked.id,
    round: 2,
    finding: "M1",
    ground: "risk-accepted",
    reason: "Loud is fine",
  } as const;
  await assert.rejects(app.call("features.waive", waiver), /window/);
  await assert.rejects(window.call("features.waive", { ...waiver, round: 1 }), /latest review/);
  await assert.rejects(window.call("features.waive", { ...waiver, reason: " " }), /must not be empty/);
  const skip = { project: "demo", task: asked.id, noReview: "Enough" };
  await assert.rejects(app.call("features.run", skip), /Cannot skip the review/);
  await writeFiles(path, { "greeting.txt": "hello again\n" });
  await assert.rejects(window.call("features.waive", waiver), /files have changed since that review/);
  await writeFiles(path, { "greeting.txt": "hello\n" });

  // The check changes a file once, after the waiver.
  const once = `${app.root}/changed`;
  const check = `test -e ${once} || { touch ${once}; echo hello again >greeting.txt; }`;
  await app.call("settings.set", { project: "demo", key: "landing.check", value: check });
  await demo.turns(reviews([shouts(2)]));
  await window.call("features.waive", waiver);
  const again = await demo.rest(asked);
  assert.match(again.waitingFor!, /Who is right/);
  assert.deepEqual([again.findings[1]!.decision, again.waivable], ["FIX_NOW", [{ round: 3, id: "M1" }]]);

  // That review read only the changes, so a complete one follows, and cannot raise the finding anew.
  await demo.turns(reviews([shouts(3)]) + reviews());
  await window.call("features.waive", { ...waiver, round: 3 });
  const done = await demo.rest(asked);
  assert.match(await demo.output(6), /M1 of round 3 is settled/);
  assert.deepEqual(done.approvalReasons, ["You waived a major finding: It shouts"]);
  assert.match(await app.git(path, "log", "-1"), /Waiver lapsed[^]*Waived: The risk is accepted: Loud is fine/);
  assert.equal((await app.call("gate.get", { workspace: path }))!.state, "needs-approval");
});

Deno.test("rounds in between run the level's groups, and the commit still needs every check", async () => {
  await using demo = await startDemo({
    files: {
      "scripts/verify.conf": "greets [fast]: grep -q hello greeting.txt\npolite [slow]: grep -qv you greeting.txt\n",
      ".agents/policies/risk.conf": "medium: verification: groups fast\nmedium: review: full\n",
    },
    settings: { "landing.check": "" },
  });
  const { app } = demo;
  await demo.turns(writes(), reviews([shouts()]), fixes("hello you"), reviews(), writes("hello all"), reviews());
  const feature = await demo.ys(3, ...RUN);
  const [pending] = await app.call("approvals.list", { state: "pending" });
  await (await asWindow(app)).call("approvals.approve", { id: pending!.id });
  const done = await app.until("features.get", { feature: feature.id }, ({ delivery }) => delivery);
  assert.match(await demo.prompt(5), /^Repair[^]*polite/);
  const records = await app.call("features.records", { feature: done.id });
  assert.deepEqual(
    records.filter(({ type }) => type === "verification").map(({ groups, status }) => `${groups} ${status}`),
    ["all 0", "fast 0", "all 1", "all 1", "all 0"],
  );
  assert.equal((await app.call("gate.get", { workspace: done.workspaceId! }))!.state, "open");
});

Deno.test("only low risk skips the review, and work done outside is reviewed by another provider", async () => {
  await using demo = await startDemo({ files: { ".agents/policies/risk.conf": "low: greeting.txt\n" } });
  const { app } = demo;
  const run = (task: string, more: object) => app.call("features.run", { project: "demo", task, ...more });
  await assert.rejects(run(TASK, { noReview: "Tiny", risk: "high" }), /risk is high, not low/);
  await demo.turns(writes(), `touch code.ts\n${writes()}`, reviews());
  const spared = await demo.ys(0, ...RUN, "--no-review", "One word");
  assert.match(spared.approvalReasons.join(), /No independent review/);
  assert.match(await app.git(await demo.pathOf(spared), "log", "-1"), /The owner's reason: One word/);
  await demo.rest(await run(`${TASK}\nWith code.`, { noReview: "Tiny" }));
  assert.deepEqual(await demo.cast(), ["writer", "writer", "critic"]);

  const { id: workspace } = await app.json(["workspace", "new", "demo", "--name", "mine", "--no-agent"]);
  const implemented = { implemented: true, workspace };
  const task = `${TASK}\nBy hand.`;
  await assert.rejects(run(task, { implemented: true }), /--workspace/);
  await assert.rejects(run(task, implemented), /no file has changed/);
  await demo.turns("echo hello >greeting.txt", reviews());
  await app.ended((await app.call("sessions.startAgent", { workspace, harness: "critic" })).id);
  await assert.rejects(run(task, { ...implemented, reviewer: { harness: "critic" } }), /its own provider/);
  const done = await demo.ys(0, "feature", "run", task, "--implemented", "--workspace", "mine");
  assert.deepEqual([done.workspace, (await demo.cast()).slice(3)], ["mine", ["critic", "writer"]]);
  assert.equal((await run(task, implemented)).id, done.id);
});

Deno.test("partial work becomes a draft that closes nothing, and no commit credits an agent where that is forbidden", async () => {
  await using demo = await startDemo({
    hasForge: true,
    files: { ".agents/attribution.conf": "agent-attribution: disabled\n" },
    settings: { "features.sessions": 2 },
  });
  const { app, github, repo } = demo;
  const { number } = github.addIssue(repo, { title: "Add a greeting", body: TASK });
  const run = ["feature", "run", `${number}`];
  await assert.rejects(app.call("features.run", { project: "demo", task: `${number}`, partial: true }), /no feature/);
  const credit = "Co-Authored-By: Claude <noreply@anthropic.com>";
  await demo.turns(
    `echo hello >greeting.txt; git add .; git commit -qm Greet -m '${credit}'\n${writes()}`,
    `ys ${run.join(" ")} --partial\n` +
      submit({ status: "partial", remaining: ["The wave"], summary: ["Greet", "Generated with Claude Code"] }),
  );
  const stopped = await demo.ys(1, ...run);
  assert.match(await demo.prompt(2), /attribution\.conf forbids/);
  assert.match(await demo.output(2), /agent/);
  assert.match((await demo.ys(1, ...run, "--partial")).stop.reason, /attribution\.conf forbids/);

  await app.git(await demo.pathOf(stopped), "reset", "--soft", "HEAD^");
  const done = await demo.ys(0, ...run);
  const [pull] = repo.pullRequests;
  assert.deepEqual([pull.isDraft, done.stage, (await demo.cast()).length], [true, "Partial", 2]);
  assert.match(
    pull.body,
    new RegExp(`- Greet\n[^]*Remaining:\n- The wave[^]*No independent review[^]*Refs #${number}$`),
  );
  assert.doesNotMatch(pull.body + await app.git(repo.dir, "log", done.delivery.commit), /Claude/);

  pull.body = `My own note\n\n${pull.body}`.replaceAll("\n", "\r\n");
  await demo.turns(reviews());
  const finished = await demo.ys(0, ...run, "--implemented");
  assert.deepEqual([finished.stage, finished.approvalReasons, repo.pullRequests.length], ["Ready", [], 1]);
  assert.match(pull.body, new RegExp(`^My own note\n\n- Add a greeting[^]*PASS in round 1[^]*Closes #${number}$`));
  assert.equal(pull.isDraft, false);

  // It is taken up once more, after the description was rewritten, and left unfinished.
  pull.body = "All my own";
  await writeFiles(await demo.pathOf(stopped), { "greeting.txt": "hello again\n" });
  assert.match((await app.call("features.run", { project: "demo", task: `${number}` })).warnings[0]!, /have changed/);
  await demo.turns(submit("no") + submit("no"));
  await demo.ys(1, ...run, "--implemented");
  await demo.ys(0, ...run, "--partial");
  assert.deepEqual([pull.body, pull.isDraft, pull.comments.length], ["All my own", true, 1]);
  assert.match(pull.comments[0].body, /^This work is not finished/);
});
