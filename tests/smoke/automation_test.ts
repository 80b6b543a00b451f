import assert from "node:assert/strict";
import { asWindow } from "../support/window_client.ts";
import { FAR_TIME, scheduleFires } from "../schedules/_setup.ts";
import { shell, startDemo, writeTest } from "./_setup.ts";

Deno.test("a schedule runs a smoke test once it is approved, and its failure sets off a trigger", async () => {
  await using app = await startDemo();
  const [here, daily] = [{ cwd: app.path }, ["--daily", FAR_TIME]];
  await writeTest(app.path, "eyes", { steps: [{ id: "a", action: "manual", prompt: "Good?" }] });
  await writeTest(app.path, "nightly", {
    inputs: [{ id: "code", kind: "text" }],
    steps: [shell("a", "exit $YS_INPUT_CODE")],
  });
  await writeTest(app.path, "after", { steps: [shell("a", "true")] });
  for (const what of [["--test", "eyes"], ["--workflow", "smoke-then-tell", "--input", "suite=eyes"]]) {
    assert.match((await app.run(["schedule", "add", ...what, ...daily], here)).stderr, /has a manual step/);
  }
  const schedule = await app.json(["schedule", "add", "--test", "nightly", "--input", "code=3", ...daily], here);
  const listen = (verdict: string) =>
    app.json([
      "trigger",
      "add",
      "--on",
      "test.finished",
      "--of-test",
      "nightly",
      "--verdict",
      verdict,
      "--test",
      "after",
    ], here);
  const [onFailure, onPass] = [await listen("failed"), await listen("passed")];

  await app.json(["schedule", "run", schedule.id]);
  await app.until("tests.runs", {}, ([run]) => run?.state === "awaiting_approval");
  const window = await asWindow(app);
  for (const { id } of await app.call("approvals.list", { state: "pending" })) {
    await window.call("approvals.approve", { id });
  }
  await app.until("triggers.fires", { trigger: onFailure.id }, ([fire]) => fire?.state === "succeeded");
  assert.deepEqual((await app.call("tests.runs", {})).map(({ test, state, startedBy }) => [test, state, startedBy]), [
    ["after", "passed", 'trigger "after"'],
    ["nightly", "failed", 'schedule "nightly"'],
  ]);
  assert.deepEqual(await app.call("triggers.fires", { trigger: onPass.id }), []);
  assert.match((await app.json(["schedule", "runs", schedule.id]))[0].reason, /exited with 3/);

  await writeTest(app.path, "later", { steps: [shell("a", "true")] });
  const later = await app.json(
    ["schedule", "add", "--workflow", "smoke-then-tell", "--input", "suite=later", ...daily],
    here,
  );
  await writeTest(app.path, "later", { steps: [{ id: "a", action: "manual", prompt: "Good?" }] });
  await app.call("schedules.run", { schedule: later.id });
  assert.match((await scheduleFires(app, later.id, 1))[0]!.reason!, /has a manual step/);
});
