import assert from "node:assert/strict";
import { startApp } from "../support/app.ts";
import { assertAccessible, browserTest, DAEMON_DOWN, openWindow } from "../support/browser.ts";
import { loaded, runFromPalette, sidebar, workspaceRow } from "./page.ts";

browserTest("the keyboard reaches everything, and selection, layout and theme survive a restart", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  for (const name of ["alpha", "beta"]) await app.call("launcher.start", { project: project.id, name, agent: null });
  const page = await openWindow(app);
  const heading = (name: string) => page.getByRole("heading", { name, level: 1 }).waitFor();
  await workspaceRow(page, "beta").waitFor();

  await runFromPalette(page, "beta");
  await heading("beta");
  await page.keyboard.press("Control+Shift+ArrowDown");
  await heading("local");
  await page.keyboard.press("Control+Shift+L");
  await workspaceRow(page, "local").and(page.locator(":focus")).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await heading("alpha");
  assert.match(await page.title(), /alpha · demo · Yardsort$/);

  await page.keyboard.press("Control+Shift+Slash");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).getByText("New shell").waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+Shift+K");
  await page.getByRole("option", { name: "New task" }).first().waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");

  await app.call("preferences.set", { key: "shortcuts", value: { "workspace.new": "Mod+Y" } });
  await sidebar(page).locator("kbd", { hasText: "Y" }).waitFor({ state: "attached" });
  await page.keyboard.press("Control+Shift+Y");
  await page.locator("ys-composer textarea:focus").waitFor();
  await page.keyboard.press("Escape");
  await heading("alpha");

  await runFromPalette(page, "light theme");
  const handle = (await page.getByRole("separator", { name: "Resize the sidebar" }).boundingBox())!;
  await page.mouse.move(handle.x, 400);
  await page.mouse.down();
  await page.mouse.move(333, 400);
  await page.mouse.up();
  const { id } = await app.call("workspaces.get", { workspace: "alpha" });
  await app.until(
    "preferences.all",
    {},
    (all) => all["split.sidebar"] === 333 && JSON.stringify(all.route).includes(id),
  );
  await page.close();

  await app.killDaemon();
  const again = await openWindow(app, { expectedErrors: [DAEMON_DOWN] });
  await again.getByRole("heading", { name: "alpha", level: 1 }).waitFor();
  assert.equal((await sidebar(again).boundingBox())!.width, 333);
  assert.equal(await again.locator("html").getAttribute("data-theme"), "light");
  await loaded(again);
  await assertAccessible(again);

  // A dialog first asked for while the daemon is down still opens once it is back.
  await app.killDaemon();
  const reconnecting = again.getByRole("contentinfo").getByText("Reconnecting…");
  await reconnecting.waitFor();
  await runFromPalette(again, "Clone a repository");
  await again.getByText("Cannot reach the daemon").waitFor();
  await app.connect();
  await reconnecting.waitFor({ state: "detached" });
  await runFromPalette(again, "Clone a repository");
  await again.getByRole("dialog", { name: /Clone/ }).waitFor();
});

browserTest("a broken settings file is reported, and a page without a ticket says how to get in", async () => {
  await using app = await startApp();
  const page = await openWindow(app);
  await page.getByText("1 agent found").waitFor();
  await app.writeSettings("[workspaces\n", { exact: true });
  const problem = page.getByRole("alert").filter({ hasText: "settings.toml" });
  await problem.waitFor();
  await app.writeSettings("");
  await problem.waitFor({ state: "detached" });

  const stranger = await page.context().newPage();
  await stranger.goto(`${page.url()}#ticket=not-a-ticket`);
  await stranger.getByText("This page is not signed in").waitFor();
  await stranger.getByText("ys open").waitFor();
});
