import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { startApp, writeFiles } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { eventually } from "../support/wait.ts";
import { newWorkspace } from "./_states.ts";

browserTest("a workspace is deleted, brought back, forked, repaired and erased from the window", async () => {
  await using app = await startApp();
  const project = await app.addProject();
  const api = await newWorkspace(app, "api");
  await writeFiles(api.path, { "draft.txt": "unsaved" });
  const shipped = await newWorkspace(app, "shipped");
  await app.commit(shipped.path, { "done.txt": "done" });
  await app.git(project.path, "merge", "ys/shipped");
  await app.git(project.path, "worktree", "add", "../hotfix");
  const page = await openWindow(app);
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).last().click();
  async function choose(row: string, item: string) {
    await page.locator("ys-sidebar").getByText(row, { exact: true }).first().click({ button: "right" });
    if (item === "Pin") await screenshot(page, "lifecycle-menu");
    await page.getByRole("menuitem", { name: item, exact: true }).click();
  }
  async function deleteApi() {
    await choose("api", "Delete");
    await page.getByText("It has 1 uncommitted file.").waitFor();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await page.getByText("Deleted api.").waitFor();
  }

  const row = (name: string) => page.locator("ys-sidebar").getByText(name, { exact: true });
  await row("shipped").dragTo(row("api"));
  await app.until("workspaces.list", {}, (all) => all[1]!.id === shipped.id);
  await choose("api", "Pin");
  await row("api").click();
  await deleteApi();
  await page.locator("ys-composer textarea:focus").waitFor();
  assert(!existsSync(api.path));
  await press("Undo");
  await eventually("the draft to be back", () => existsSync(join(api.path, "draft.txt")));

  await choose("api", "Fork…");
  await page.getByText("without its 1 uncommitted file").waitFor();
  await page.locator("ys-composer textarea").fill("Add caching");
  await eventually("a spare checkout", () => readdirSync(join(app.worktreeRoot, ".yardsort-trash")).length);
  await screenshot(page, "lifecycle-fork");
  await press(/^Fork/);
  await app.until("workspaces.list", {}, (all) => all.some(({ forkedFrom }) => forkedFrom === api.id));

  await choose("demo", "Import worktrees…");
  await page.getByRole("dialog").getByText("hotfix", { exact: true }).waitFor();
  await screenshot(page, "lifecycle-import");
  await press("Import");
  await page.getByRole("button", { name: /hotfix/ }).first().waitFor();
  await Deno.remove(shipped.path, { recursive: true });
  await page.getByRole("button", { name: /shipped/ }).first().click();
  await page.getByText("Folder is missing").waitFor();
  await choose("shipped", "Repair");
  await app.until("workspaces.list", {}, (all) => all.some(({ id, missing }) => id === shipped.id && !missing));

  await deleteApi();
  await press("Trash");
  await page.getByRole("radio", { name: "Disk use" }).click();
  await page.getByText("Merged", { exact: true }).waitFor();
  await screenshot(page, "lifecycle-disk-use");
  await press(/^Clear 1 merged/);
  await page.getByRole("radio", { name: "Deleted" }).click();
  await page.getByText(/erased in 1[34]d/).waitFor();
  await screenshot(page, "lifecycle-trash");
  await assertAccessible(page);
  await press("Empty trash…");
  await page.getByText("api has 1 uncommitted file.").waitFor();
  await press("Erase");
  await page.getByText("The trash is empty").waitFor();
});
