import assert from "node:assert/strict";
import { completion, finding, fixes, reviews, setProjectSettings, startDemo, submit, TASK, writes } from "./_setup.ts";

const RUN = ["feature", "run", TASK];

Deno.test("each limit stops the run, and running it again goes on from there", async () => {
  await using demo = await startDemo({
    settings: { "features.sessions": 2, "features.retries": 1, "features.repairs": 1, "features.review_rounds": 1 },
  });
  const stops = async (why: RegExp, sessions: number) => {
    const { state, stop } = await demo.ys(1, ...RUN);
    assert.match(stop.reason, why);
    assert.deepEqual([state, stop.kind, (await demo.cast()).length], ["stopped", "limit", sessions]);
  };
  await demo.turns(submit(completion()), submit({ status: "partial", remaining: ["the file"], handoff: "Half way" }));
  await stops(/limit of 2 sessions. Work remains: the file/, 2);
  assert.match(await demo.prompt(2), /No file has changed/);

  await demo.turns("exit 7", "exit 7");
  await stops(/exited with 7 before handing anything in, after 1 retry/, 4);
  assert.match(await demo.prompt(4), /Half way/);

  await demo.turns(writes("wrong"), writes("still wrong"));
  await stops(/limit of 1 repair/, 6);

  await demo.turns(writes(), reviews([finding("major", "It shouts")]), fixes("hello there"));
  await stops(/limit of 1 review round. The last one found: It shouts/, 9);

  await setProjectSettings(demo.app, { "features.time_limit_minutes": 0.02, "features.review_rounds": 5 });
  await demo.turns("sleep 600");
  const { stop } = await demo.ys(1, ...RUN);
  assert.match(stop.reason, /time limit of 0.02 minutes/);
  assert.deepEqual((await demo.app.call("sessions.list", {})).filter(({ state }) => state === "running"), []);

  const { id } = (await demo.ys(0, "feature", "list"))[0];
  const report = await demo.ys(0, "feature", "report", id);
  assert.deepEqual([report.rounds, report.repairs, report.findings.major, report.stops.length], [1, 2, 1, 5]);
  assert.equal(report.usage, null);
  const lines = (await demo.app.run(["feature", "report", id, "--records"])).stdout.trim().split("\n");
  const records = lines.map((line) => JSON.parse(line));
  assert(records.every(({ schema, run, time, epoch }) => schema === "run-record/v1" && run && time && epoch));
  assert.deepEqual(records.filter(({ type }) => type === "run-start").map(({ seq }) => seq), [1, 2, 3, 4, 5]);
  assert.equal(records[0].versions.yardsort, (await demo.app.json(["daemon", "status"])).version);
  assert.doesNotMatch(lines.join(), /Acceptance criteria/);
});

Deno.test("a check that fails only once is flaky: it is not repaired, and it counts against a limit", async () => {
  await using demo = await startDemo({ settings: { "features.flaky_verifications": 0 } });
  const mark = `${demo.app.root}/failed-once`;
  await setProjectSettings(demo.app, { "landing.check": `test -e ${mark} || { touch ${mark}; false; }` });
  await demo.turns(writes(), reviews());
  assert.match((await demo.ys(1, ...RUN)).stop.reason, /limit of 0 flaky verifications/);
  await demo.ys(0, ...RUN);
  assert.deepEqual(await demo.cast(), ["writer", "critic"]);
});

Deno.test("an agent that ends its turn with nothing handed in is reminded once", async () => {
  await using demo = await startDemo({ settings: { "features.sessions": 1 } });
  const { app } = demo;
  await app.agent.install(app.bin);
  const settings = await Deno.readTextFile(app.profile.settingsFile);
  await app.writeSettings(settings, { exact: false });
  await app.until("harnesses.list", {}, (all) => all.some(({ id }) => id === "scripted"));
  const { stop } = await demo.ys(1, ...RUN, "--agent", "scripted");
  assert.match(stop.reason, /implementer handed in nothing valid/);
  const [{ messages }] = await app.agent.runs();
  assert.equal(messages.length, 2);
  assert.match(messages[1], /nothing handed in/);
});

Deno.test("init proposes files and replaces none; low risk can go unreviewed; an analysis cites two features", async () => {
  await using demo = await startDemo({
    files: { ".agents/policies/risk.conf": "low: greeting.txt\nlow: review: none\n" },
  });
  const { app, project } = demo;
  await demo.ys(0, "feature", "init");
  assert.equal(await app.git(project.path, "status", "--porcelain"), "");
  await demo.ys(0, "feature", "init", "--write");
  assert.match(await Deno.readTextFile(`${project.path}/.agents/agents.conf`), /implementer: writer\nreviewer: critic/);
  assert.equal(await app.git(project.path, "diff"), "");

  await demo.turns(writes(), writes());
  const first = await demo.ys(0, ...RUN);
  assert.match(first.approvalReasons.join(), /review/);
  assert.match(await demo.ys(1, "feature", "analyse"), /two features or more/);
  const second = await demo.ys(0, "feature", "run", `${TASK}\nOnce more.`);
  const cites = (...features: { id: string }[]) =>
    submit({
      summary: "Quick",
      conclusions: [{
        title: "No review",
        observation: "0",
        proposal: "Keep",
        features: features.map(({ id }) => id.slice(0, 8)),
      }],
    });
  await demo.turns(cites(first, first) + cites(first, second));
  assert.equal((await demo.ys(0, "feature", "analyse")).result.conclusions[0].title, "No review");
  assert.match(await demo.output(3), /must cite two features/);
  assert.deepEqual(await demo.cast(), ["writer", "writer", "writer"]);
});
