import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { eventually } from "../support/wait.ts";
import { reaches, send, startAgent } from "./support.ts";

browserTest("the window says who needs you, answers from the inbox, and queues messages", async () => {
  await using app = await startApp();
  await app.addProject();
  await app.agent.on("Migrate", "!ask run npm run migrate -- --force", "!hold");
  await app.agent.on("Profile", "!exit 1");
  const page = await openWindow(app);
  const [blocked, done] = [
    await startAgent(app, "Migrate the billing tables"),
    await startAgent(app, "Fix the login form"),
  ];
  await reaches(app, (await startAgent(app, "Profile the search index")).id, { status: "failed" });
  await reaches(app, done.id, { unread: true });
  await eventually("the title", () => page.title(), (title) => title.includes("1 needs you"));

  await page.getByRole("button", { name: /^Inbox/ }).click();
  await page.getByText("run npm run migrate -- --force").waitFor();
  await screenshot(page, "status-inbox");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Approve" }).click();
  await reaches(app, blocked.id, { status: "working" });
  await eventually("the window to hear of it", () => page.title(), (title) => !title.includes("needs you"));

  for (const left of [1, 0]) {
    await page.keyboard.press("Control+Shift+J");
    await app.until("inbox.list", { unreadOnly: true }, (entries) => entries.length === left);
  }

  await page.getByText(blocked.workspace).first().click();
  await send(app, blocked.id, "Drop the old columns afterwards");
  await page.getByText("1 queued").waitFor();
  await page.keyboard.press("Control+Shift+M");
  const box = page.getByRole("textbox", { name: "Message" });
  await box.fill("Then run the tests");
  await box.press("Control+Enter");
  await box.waitFor({ state: "hidden" });
  await page.getByText("2 queued").click();
  await page.getByRole("button", { name: "Cancel" }).first().click();
  await page.getByText("1 queued").waitFor();
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  assert.equal(await box.inputValue(), "Then run the tests");
  await box.fill("Then run the <b>slow</b> tests");
  await page.getByRole("tab", { name: "Activity" }).click();
  await page.locator("ys-timeline").getByText("Needs permission").waitFor();
  await screenshot(page, "status-queue");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await box.waitFor({ state: "hidden" });

  await app.agent.release();
  await app.agent.received(blocked.id, "slow");
  assert.deepEqual((await app.agent.run(blocked.id)).messages.slice(1), ["Then run the <b>slow</b> tests"]);
  await reaches(app, blocked.id, { status: "done", settled: true, unread: false });
  await page.locator("ys-timeline").getByText("Done").first().waitFor();
});
