import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { startApp, writeFiles } from "../support/app.ts";
import { assertAccessible, browserTest, inBothThemes, openWindow, screenshot } from "../support/browser.ts";
import { CHECK, fiveWorkspaces, landingProject, START } from "./_setup.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();

browserTest("conflicts are seen, and workspaces are landed, handed back and undone from the window", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { ...START, "test": `echo Running the tests\n${CHECK}\n` });
  await demo.set("landing.check", "sh test && until [ -e ~/go ]; do sleep 0.05; done");
  const page = await openWindow(app);
  await press(page, "Landing");
  await page.getByText("Nothing to land yet").waitFor();
  await inBothThemes(page, "landing-empty");

  const names = await fiveWorkspaces(demo);
  await page.locator("ys-landing").getByText("Conflicts with title").waitFor();
  await page.locator("ys-sidebar .badge[data-tip*='with title in title.txt']").click();
  await page.locator("ys-conflicts pre.second", { hasText: "One" }).waitFor();
  await screenshot(page, "conflicts");
  await assertAccessible(page);

  await press(page, "Landing");
  for (const name of names) await page.getByRole("checkbox", { name: `Land ${name}`, exact: true }).check();
  await screenshot(page, "landing-picked");
  await page.getByRole("button", { name: "Land 5 workspaces" }).waitFor();
  await page.keyboard.press("Control+Enter");
  await page.locator("ys-landing-card footer").getByText("Passed").or(page.getByText("Failed")).first().waitFor();
  await page.locator("ys-landing-card footer").getByText("Running the tests").waitFor();
  await screenshot(page, "landing-running");
  await writeFiles(app.home, { go: "" });
  await page.getByRole("heading", { name: "3 landed on main, 2 held back" }).waitFor();
  await page.getByText("greet is not defined").waitFor();
  await page.locator("ys-landing").getByText("Conflicts with main", { exact: true }).waitFor();
  await inBothThemes(page, "landing-full");
  await assertAccessible(page);

  await press(page, "Send to agent");
  await page.getByText("Sent to agent", { exact: true }).waitFor();
  await press(page, "Undo");
  await page.getByRole("heading", { name: "Taken back from main" }).waitFor();
  assert.equal(await demo.read("title.txt"), "Demo\n");
});

browserTest("a race is started from the composer, compared and decided", async () => {
  await using app = await startApp();
  await landingProject(app, undefined, "! grep -q 2 answer.txt");
  const page = await openWindow(app);
  await page.locator("ys-composer textarea").fill(`Name the folder\n!run basename "$PWD" >answer.txt`);
  await press(page, "Race");
  await press(page, "Add an agent");
  await screenshot(page, "race-composer");
  await press(page, "Race 3 agents");
  await page.getByText("Passed").nth(1).waitFor();
  await page.getByText("Failed", { exact: true }).waitFor();
  await page.locator("ys-race .cm-content").getByText("name-folder").first().waitFor();
  await screenshot(page, "race");
  await assertAccessible(page);
  await press(page, "Keep this one");
  await page.getByRole("button", { name: "Restore" }).nth(1).waitFor();
  assert.equal((await app.call("workspaces.list", {})).length, 2);
});
