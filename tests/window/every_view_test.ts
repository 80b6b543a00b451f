import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { startApp } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow } from "../support/browser.ts";
import { eventually } from "../support/wait.ts";
import { loaded, sidebar, workspaceRow } from "./page.ts";

interface Registered {
  views: { id: string; title: string; needsParams: boolean }[];
  shortcuts: { id: string; shortcut: string }[];
}

/** Reads the slots from the bundle that the page has loaded, so that a new view is tested without being listed here. */
const REGISTERED = `(async () => {
  const scripts = performance.getEntriesByType("resource").map(({ name }) => name).filter((name) => name.endsWith(".js"));
  const modules = await Promise.all(scripts.map((name) => import(name)));
  const slots = modules.flatMap(Object.values).find((value) => value?.settingsPages);
  return {
    views: slots.views.all.map(({ id, title, when }) => ({ id, title, needsParams: !!when })),
    shortcuts: [...slots.commands.all, ...slots.views.all].flatMap(({ id, shortcut }) => shortcut ? { id, shortcut } : []),
  };
})()`;

async function assertSound(page: Page, what: string) {
  await loaded(page, what);
  await assertAccessible(page).catch((cause) => assert.fail(`${what}: ${cause.message}`));
}

browserTest("every view, panel and settings page is accessible and logs no error, and no shortcuts clash", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  await app.json(["workspace", "new", "demo", "!write notes.txt hello", "--name", "notes"]);
  const page = await openWindow(app, { viewport: { width: 900, height: 720 } });
  await workspaceRow(page, "notes").click();

  const { views, shortcuts } = await page.evaluate<Registered>(REGISTERED);
  assert.ok(views.length > 10 && shortcuts.length > 10);
  const keys = [...shortcuts.map(({ shortcut }) => shortcut), "Mod+C", "Mod+V", "Mod+S"];
  assert.deepEqual(shortcuts.filter(({ shortcut }) => keys.indexOf(shortcut) !== keys.lastIndexOf(shortcut)), []);

  const panelTabs = page.locator("ys-panel").getByRole("tablist").first().getByRole("tab");
  await panelTabs.first().waitFor();
  for (const tab of await panelTabs.all()) {
    await tab.click();
    await assertSound(page, await tab.innerText());
  }

  for (const { id, title } of views.filter(({ needsParams }) => !needsParams)) {
    const entry = sidebar(page).locator(".group > .nav-row").filter({ hasText: title });
    if (await entry.count()) await entry.click();
    else {
      await page.goto("about:blank");
      await app.call("preferences.set", { key: "route", value: { view: id, params: { project: project.id } } });
      await page.goBack();
    }
    await eventually(title, () => page.title(), (shown) => shown.endsWith(`${title} · Yardsort`));
    await assertSound(page, title);
    // Saved any later, it would replace the route that is set for the next view.
    await app.until("preferences.all", {}, ({ route }) => (route as { view?: string }).view === id);
  }

  await sidebar(page).getByRole("button", { name: "Settings" }).click();
  const pages = page.getByRole("navigation", { name: "Settings" }).locator(".nav-row");
  await pages.first().waitFor();
  for (const entry of await pages.all()) {
    await entry.click();
    await assertSound(page, await entry.innerText());
  }
});
