import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { artifactPath } from "../support/paths.ts";
import { reaches } from "../status/support.ts";
import { NO_MEMORY_CHECK, startCrowd } from "./crowd.ts";

browserTest("thirty agents", async (test) => {
  await using app = await startApp({ settings: NO_MEMORY_CHECK });
  const ids = await startCrowd(app);
  const page = await openWindow(app);

  await test.step("print in order, with children under their parent", async () => {
    const rows = await app.json(["board", "--filter", "p:infra -s:done"]);
    const parent = rows.findIndex(({ title }: { title: string }) => title === "Split the checkout service");
    assert.deepEqual([rows[0].group, rows[parent + 1].title, rows[parent + 1].depth], [
      "Needs you",
      "Extract the cart module",
      1,
    ]);
    assert.equal((await app.run(["board"])).stdout.trimEnd().split("\n").length, 31);
    for (const args of [["board"], ["usage", "machine"]]) {
      const { code, stdout } = await app.runInside(ids["Fix the login form"]!, [...args, "--json"]);
      assert(code === 0 && !/npm run migrate|Migrate the billing/.test(stdout), "An agent read another's conversation");
    }
  });

  await test.step("keep their columns at 80x24, whatever the script", async () => {
    const terminal = await app.terminal(["ys", "board"], { cols: 80, rows: 24 });
    const screen = await terminal.waitForText("30 agents");
    const { active } = terminal.xterm.buffer;
    const ages = Array.from({ length: 24 }, (_, y) => active.getLine(y)!)
      .filter((line) => /[◆✗●✓]/.test(line.translateToString(true, 2, 3)))
      .map((line) => line.translateToString(false, 75, 80));
    await Deno.writeTextFile(artifactPath("board-80x24.txt"), screen);
    assert(ages.length >= 17 && screen.includes("支払い画面") && screen.includes("重构"), screen);
    for (const age of ages) assert.match(age, /^ +(now|\dm) $/, screen);
    await terminal.type("G");
    await terminal.waitForText(/› ✓ Add a health check/);
    await terminal.resize({ cols: 30, rows: 6 });
    await terminal.type(" ?");
    await terminal.waitForText("Keys");
    await terminal.type("\x03");
    assert.equal(await terminal.exited(), 0);
  });

  await test.step("are steered from the window's board", async () => {
    await page.getByRole("button", { name: "Board" }).click();
    await page.getByText("run npm run migrate -- --force").nth(1).waitFor();
    await page.locator("ys-board-peek .xterm-rows", { hasText: "migrate" }).waitFor();
    await screenshot(page, "board-dark");
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "light" });
    await page.setViewportSize({ width: 1920, height: 1080 });
    await screenshot(page, "board-light-wide");
    await page.setViewportSize({ width: 900, height: 700 });
    await page.keyboard.type("xx");
    await screenshot(page, "board-light-narrow");
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Home");

    const asking = ids["Migrate the billing tables"]!;
    await page.keyboard.press("y");
    await reaches(app, asking, { status: "working" });
    await page.getByText("2 need you").first().waitFor();
    assert.match(await page.getByRole("option").first().innerText(), /Migrate the billing/);

    await page.keyboard.type("/login");
    await page.keyboard.press("Enter");
    await page.getByRole("listbox").press("r");
    await page.getByRole("textbox", { name: "Reply to fix-login-form" }).fill("Add a test too");
    await page.keyboard.press("Enter");
    await app.agent.received(ids["Fix the login form"]!, "Add a test too");

    await page.getByRole("textbox", { name: "Filter" }).fill("s:failed");
    await page.getByRole("listbox").press("a");
    await page.getByRole("button", { name: "Mark done" }).click();
    await page.getByText("Marked done 2 agents.").waitFor();

    await page.getByRole("button", { name: "New task" }).last().click();
    await page.getByRole("textbox", { name: "Task" }).fill("Audit the cookies");
    await screenshot(page, "board-dispatch");
    await page.keyboard.press("Control+Enter");
    await page.getByText(/^Started /).waitFor();
    await page.getByRole("textbox", { name: "Filter" }).fill("cookies");
    await page.getByRole("listbox").press("?");
    await screenshot(page, "board-keys");
    await page.keyboard.press("Escape");
    await page.getByRole("option").dblclick();
    await page.getByRole("tab", { name: /Audit the cookies/ }).waitFor();
    await page.keyboard.press("Control+Shift+A");
    await page.getByRole("option", { name: /Audit the cookies/ }).waitFor();
  });

  await test.step("are drawn by ys board inside a terminal of the window", async () => {
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 1600, height: 900 });
    const { id } = await app.call("sessions.run", { workspace: "storefront/local", argv: ["ys", "board"] });
    await page.getByText("local", { exact: true }).first().click();
    await app.waitForText(id, "31 agents");
    await page.locator("ys-terminal[active]").click();
    await page.keyboard.press("Space");
    await app.waitForText(id, "Needs permission");
    await screenshot(page, "board-terminal");
  });
});
