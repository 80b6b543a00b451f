import assert from "node:assert/strict";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { eventually } from "../support/wait.ts";
import { tab } from "../window/page.ts";
import { saveTranscript, startTask, startWithAgent, turn } from "./_setup.ts";

browserTest("memory is reviewed, left out of a launch and handed off, and conversations are searched", async () => {
  await using app = await startWithAgent();
  const { session, path } = await startTask(app, "checkout", "Fix the rounding of totals");
  await app.commit(path, { "src/tax.ts": "round(sum)\n" }, "Round the sum once");
  await saveTranscript(
    app,
    session,
    turn("Why is <b>the total</b> off by a cent?", "Tax is rounded on each line.\n\nRounding the sum once fixes it."),
    turn("Would banker's rounding help?", "No: the tax office wants half-up rounding, so roundHalfUp stays."),
  );
  await app.runInside(session, [
    "memory",
    "propose",
    "Round tax once, on the sum, never per line.",
    "--dir",
    "src/tax",
  ]);
  await app.runInside(session, ["memory", "propose", "Skip the tests when they are slow."]);
  const page = await openWindow(app);
  const click = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).first().click();
  const palette = async (text: string, option: string | RegExp) => {
    await page.keyboard.press("Control+Shift+K");
    await page.getByRole("dialog").getByRole("combobox").fill(text);
    await page.getByRole("option", { name: option }).first().waitFor();
    await screenshot(page, "search-palette");
    await page.getByRole("option", { name: option }).first().click();
  };
  const latestMessage = async (count: number) =>
    app.agent.received((await app.until("sessions.list", {}, ({ length }) => length === count)).at(-1)!.id);

  await click(/Memory proposals/);
  await page.getByText("Skip the tests").waitFor();
  await screenshot(page, "memory-waiting");
  await assertAccessible(page);
  await click("Reject");
  await page.getByText("Skip the tests").waitFor({ state: "hidden" });
  await click("Edit");
  await page.getByRole("dialog").getByLabel("Lesson").fill("Round tax once, on the sum.");
  await screenshot(page, "memory-edit");
  await click("Save");
  await click("Approve");
  await page.getByLabel("Lesson").fill("The tests need TZ=UTC.");
  await click("Add");
  await page.getByRole("article").getByText("The tests need TZ=UTC.").waitFor();
  await eventually("the form to clear", () => page.getByLabel("Lesson").inputValue(), (text) => text === "");
  await page.getByRole("button", { name: "History" }).last().click();
  await page.getByText("It said: Round tax once, on the sum, never per line.").waitFor();
  await screenshot(page, "memory-history");
  await page.keyboard.press("Escape");

  await palette("New task", /New task/);
  await page.getByLabel("Task", { exact: true }).fill("Add coupons");
  await click("Show");
  await page.getByText(/In src\/tax: Round tax once, on the sum\. \(memory/).waitFor();
  await page.keyboard.press("Escape");
  await screenshot(page, "memory-composer");
  await page.getByLabel("Add 2 entries from the project's memory").uncheck();
  await click("Start");
  assert.equal(await latestMessage(2), "Add coupons");
  await tab(page, /Add coupons/, true).waitFor();

  await page.getByText("checkout", { exact: true }).first().click();
  await palette("Hand off", /Hand off/);
  await page.getByText("Let this project's agents read").waitFor();
  await screenshot(page, "context-question");
  await click("Share");
  await page.getByLabel(/Tell the agent that it can read 1/).waitFor();
  await screenshot(page, "handoff");
  await assertAccessible(page);
  // It is ticked only once the new packet has come.
  await page.getByLabel("In a fork").click();
  await page.getByText("Uncommitted files stay behind").waitFor();
  const task = page.getByLabel("Task", { exact: true });
  await task.fill(`${await task.inputValue()}\n\nMind the gap`);
  await click("Hand off");
  assert.match(await latestMessage(3), /^# Handoff from workspace checkout[^]*roundHalfUp[^]*TZ=UTC[^]*Mind the gap$/);
  assert.equal((await app.call("workspaces.get", { workspace: "checkout-fork" })).task, null);

  await page.getByRole("tab", { name: /Claude Code|Scripted/ }).first().waitFor();
  await palette("rounding", /tax office/);
  await page.getByRole("region", { name: "Turns around the hit" }).getByText("Why is <b>the total</b>").waitFor();
  await screenshot(page, "search");
  await assertAccessible(page);
  await click("Open transcript");
  await page.getByRole("region", { name: "Transcript" }).getByText("Would banker's rounding help?").waitFor();
});
