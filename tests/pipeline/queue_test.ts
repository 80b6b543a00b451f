import assert from "node:assert/strict";
import { writeFiles } from "../support/app.ts";
import { eventually } from "../support/wait.ts";
import { blocked, reviews, setProjectSettings, startDemo, TASK, writes } from "./_setup.ts";

Deno.test("the queue keeps to its limits, survives the daemon, and starts dependent work from the merge", async () => {
  await using demo = await startDemo({
    hasForge: true,
    settings: { "features.at_once": 1, "features.min_free_gb": 1e9 },
  });
  const { app, github, repo, project } = demo;
  for (const title of ["Greet", "Wave", "Bow"]) github.addIssue(repo, { title, body: TASK });
  const queue = { project: "demo" };
  await writeFiles(project.path, { ".agents/queue.conf": "1\n2 after-merge 1 agents=../swapped.conf\n3\n99\n" });
  await assert.rejects(app.call("features.startQueue", queue), /outside the repository/);
  await writeFiles(project.path, {
    ".agents/queue.conf": "1\n2 after-merge 1 agents=swapped.conf\n3\n99\n",
    "swapped.conf": "implementer: critic\n",
  });
  await app.call("features.startQueue", queue);
  await app.until("features.queue", queue, ({ entries }) => /disk has under/.test(entries[2]!.note ?? ""));
  await setProjectSettings(app, { "features.min_free_gb": 0 });
  const go = `${app.root}/go`;
  await demo.turns(`echo held; until test -e ${go}; do sleep 0.05; done\n${writes()}`, reviews(), blocked(), blocked());
  await demo.ys(0, "feature", "queue", "--start");
  await eventually("the first agent", () => demo.output(1), (text) => text.includes("held"));
  await app.killDaemon();
  const states = ({ entries }: { entries: { state: string }[] }) => entries.map(({ state }) => state).join();
  assert.equal(states(await app.call("features.queue", queue)), "running,waiting,waiting,waiting");

  await Deno.writeTextFile(go, "");
  const waiting = await app.until("features.queue", queue, (now) => states(now) === "done,waiting,needs-you,failed");
  assert.match(waiting.entries[1]!.note!, /after the merge of #1/);

  const { delivery } = await app.call("features.get", { feature: "1" });
  const { number } = repo.pullRequests[0];
  await app.commit(project.path, { "local.txt": "Not pushed\n" });
  await app.call("pulls.merge", { ...queue, number, head: delivery!.commit, method: "squash" });
  await app.until("features.queue", queue, ({ isRunning }) => !isRunning);
  assert.match((await app.call("features.queue", queue)).entries[1]!.note!, /main has diverged/);

  await app.git(project.path, "reset", "HEAD^");
  await app.call("features.startQueue", queue);
  await app.until("features.queue", queue, ({ isRunning }) => !isRunning);
  const dependent = await app.call("features.get", { feature: "2" });
  assert.equal(await app.git(await demo.pathOf(dependent), "show", "HEAD:greeting.txt"), "hello");
  assert.deepEqual(await demo.cast(), ["writer", "critic", "writer", "critic"]);
  assert.match((await app.call("inbox.list", {})).map(({ title }) => title).join(), /Not every queued feature/);
});
