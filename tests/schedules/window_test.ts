import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { FAR_TIME } from "./_setup.ts";

browserTest("a goal, a schedule and a trigger are set up and followed in the window", async () => {
  await using app = await startApp();
  await app.addProject();
  const { session } = await app.json(["workspace", "new", "demo", "Tidy the parser"]);
  const page = await openWindow(app);
  const click = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
  const fill = (name: string, text: string) => page.getByRole("dialog").getByLabel(name, { exact: true }).fill(text);
  const menu = (name: string) => page.getByRole("menuitem", { name }).click();
  async function look(name: string) {
    await screenshot(page, name);
    await assertAccessible(page);
  }

  await page.getByRole("button", { name: /tidy/ }).first().click();
  await page.getByRole("tab", { name: /Tidy/ }).click({ button: "right" });
  await menu("Set a goal…");
  await fill("Objective", "Make the parser tests pass");
  await fill("Acceptance criteria", "Nested lists parse");
  await fill("Gate", "echo 2 tests failed; false");
  await fill("Turns", "1");
  await screenshot(page, "goal-set");
  await click("Start");
  await page.getByRole("group", { name: "Goal" }).getByText("Out of budget").waitFor();
  await app.call("goals.note", {
    goal: session.id,
    revision: 0,
    done: ["Split the lexer out"],
    evidence: ["It builds"],
  });
  await click("Details");
  await page.getByText("Current", { exact: true }).waitFor();
  await screenshot(page, "goal-details");
  await click("Close");
  await click("Resume…");
  await fill("Turns", "2");
  await click("Resume");
  await page.getByText("2 of 2 turns").waitFor();

  await click("Automations");
  await click("Add a schedule");
  await fill("Text", "Update the dependencies");
  await fill("When", "25:00");
  await page.getByText(/write a time/).waitFor();
  await fill("When", FAR_TIME);
  await page.getByText(new RegExp(`Next: .* ${FAR_TIME}`)).waitFor();
  await look("schedule-form");
  await click("Save");
  await click("Actions for Update the dependencies");
  await menu("Run now");
  await page.getByRole("region", { name: "History" }).getByText("Succeeded").waitFor();
  await look("schedules");
  await page.getByRole("switch").click();
  await app.until("schedules.list", {}, ([schedule]) => schedule!.paused);

  await page.getByRole("radio", { name: "Triggers" }).click();
  await click("Add a trigger");
  await page.getByRole("combobox", { name: "Event" }).click();
  await page.getByRole("option", { name: "Review when done" }).click();
  await page.getByRole("combobox", { name: "Listen in" }).click();
  await page.getByRole("option", { name: "demo / local" }).click();
  await page.getByRole("combobox", { name: /review/i }).waitFor();
  await look("trigger-form");
  await click("Save");
  const [trigger] = await app.until("triggers.list", {}, ({ length }) => length === 1);
  assert.deepEqual([trigger!.rule.on, trigger!.target.kind], [["workspace.done"], "workflow"]);
  await click("Actions for Review when done");
  await menu("Edit…");
  await fill("Most runs before a reset", "7");
  await click("Save");
  await app.until("triggers.list", {}, (all) => all.length === 1 && all[0]!.rule.cap === 7);
});
