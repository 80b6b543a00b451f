import assert from "node:assert/strict";
import { assertAccessible, browserTest, CHROMIUM, openWindow, screenshot } from "../support/browser.ts";
import { needs } from "../support/needs.ts";
import { realAgents, startRealApp } from "../support/real_agents.ts";
import { choose } from "../window/page.ts";
import { fixture, shell, startDemo, writeTest } from "./_setup.ts";

needs(CHROMIUM, realAgents("claude")).test(
  "Claude Code writes a smoke test, the person approves and judges it, and the agent learns why it failed",
  async () => {
    await using app = await startRealApp(["claude"], { files: { "server.js": fixture("server.js") } });
    await Deno.symlink(Deno.execPath(), `${app.bin}/deno`);
    await app.addProgram("notify-send", "true");
    const page = await openWindow(app);
    const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
    app.model.on(
      "Prove that notes work",
      { write: ".yardsort/tests/notes.yaml", content: fixture("notes.yaml") },
      { run: "ys test validate .yardsort/tests/notes.yaml && ys test run notes --wait" },
      { say: "I will fix the list" },
    );
    await app.json([
      "workspace",
      "new",
      "demo",
      "Prove that notes work",
      "--harness",
      "claude",
      "--name",
      "list-notes",
    ]);

    await page.getByText("list-notes").first().click();
    await press("Open the run");
    await page.getByText("Nothing runs until").waitFor();
    await screenshot(page, "smoke-approval");
    await press("Review the file");
    await press("Approve");
    const [run] = await app.until(
      "tests.runs",
      {},
      ([run]) => run!.endedAt || (run!.state === "running" && run!.needsPerson),
    );
    assert.equal(run!.error, null);
    await page.getByAltText("Screenshot: saved").waitFor();
    await page.getByRole("textbox", { name: "Note", exact: true }).fill("The rows overlap");
    await screenshot(page, "smoke-manual");
    await assertAccessible(page, { exclude: ["ys-terminal"] });
    await press("Fail");

    const { text } = await app.model.request("The rows overlap");
    assert.match(
      text,
      /failed {2}notes {2}\(5 of 6 steps passed[^]*failed {2}looks {2}\(manual\)\s+The person failed it: The rows/,
    );
    assert.deepEqual(await app.call("messages.list", { all: true }), []);
    await press("Send to agent");
    await app.model.request("A smoke test has ended");
    await screenshot(page, "smoke-failed");

    await press("Tests");
    await page.getByText("looks: The person failed it").and(page.locator(".truncate")).waitFor();
    await screenshot(page, "smoke-runs");
    await page.getByRole("navigation", { name: "Tests" }).getByText("A note can be saved").click();
    await page.getByText("Approved", { exact: true }).waitFor();
    await screenshot(page, "smoke-test");
    await assertAccessible(page);
    await press("Run…");
    await page.getByRole("dialog").getByText("Starts the app").waitFor();
    await screenshot(page, "smoke-dialog");
    await press("Run");
    await press("Cancel run");
    await app.until("tests.runs", {}, (runs) => runs.length === 2 && runs[0]!.state === "cancelled");
  },
);

browserTest("a smoke test is scheduled in the window, and its fire opens the run", async () => {
  await using app = await startDemo();
  const page = await openWindow(app);
  await page.getByRole("button", { name: "Automations", exact: true }).click();
  await page.getByRole("button", { name: /Add a schedule/ }).first().click();
  await page.getByRole("radio", { name: "A smoke test" }).click();
  await choose(page, "Where", "demo / local");
  await page.getByRole("combobox", { name: "Smoke test", exact: true }).click();
  // A list that is open takes in what arrives late.
  await page.getByText("Nothing matches").waitFor();
  await writeTest(app.path, "nightly", { steps: [shell("a", "true")] });
  await page.getByRole("option", { name: "nightly" }).click();
  await screenshot(page, "smoke-schedule");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "To approve" }).waitFor();
  await app.json(["schedule", "run", "nightly"]);
  await app.until("schedules.fires", { schedule: "nightly" }, ([fire]) => fire?.runId);
  await page.getByRole("region", { name: "History" }).getByRole("button", { name: /local/ }).click();
  await page.getByText("Nothing runs until").waitFor();
});
