import assert from "node:assert/strict";
import { join } from "node:path";
import { startApp } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow } from "../support/browser.ts";
import { fileText } from "../support/wait.ts";
import { choose, readyToType, sidebar, tab, taskBox, workspaceRow } from "./page.ts";

browserTest("a first run leads from no agent and no project to a working agent", async () => {
  await using app = await startApp({ agent: false });
  await app.makeRepo();
  const page = await openWindow(app, { colorScheme: "light" });
  await page.getByText("No agent found yet").waitFor();
  await page.getByText("npm install -g @openai/codex").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await assertAccessible(page);

  await app.addProgram("codex", 'for last; do :; done; printf %s "$last" > task.txt; echo on it; exec cat');
  await page.getByRole("button", { name: "Check again" }).click();
  await page.getByText("1 agent found").waitFor();

  await page.getByRole("button", { name: "Open a project" }).click();
  const folder = page.getByRole("combobox", { name: "Folder" });
  await folder.fill("~/nowhere/at-all");
  await folder.press("Enter");
  await page.getByRole("alert").filter({ hasText: "nowhere/at-all" }).waitFor();
  await folder.fill("~/cod");
  await page.getByRole("option", { name: "code", exact: true }).waitFor();
  await folder.press("Tab");
  await page.getByRole("option", { name: "demo Repository" }).waitFor();
  await assertAccessible(page);
  await folder.press("Enter");

  await page.locator("ys-composer textarea:focus").waitFor();
  await page.keyboard.type("Add a <b>greeting</b>");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.insertText("in 日本語");
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  await readyToType(page, "on it");
  const made = (await app.call("workspaces.list", {})).at(-1)!;
  assert.match(await fileText(join(made.path, "task.txt")), /^Add a <b>greeting<\/b>\nin 日本語/);
  await tab(page, "Add a <b>greeting</b>", true).waitFor();
  assert.equal(await workspaceRow(page, made.name).getAttribute("aria-current"), "true");
  await assertAccessible(page);
});

browserTest("the composer keeps its draft through a restart, a failure and a cancel", async () => {
  await using app = await startApp();
  await app.addProgram("claude", 'echo "args: $*"; exec cat');
  const { path } = await app.addProject();
  await app.git(path, "branch", "release");
  // Holds every checkout until the gate exists.
  const gate = join(app.root, "gate");
  await app.git(path, "config", "filter.slow.smudge", `until [ -e '${gate}' ]; do sleep 0.05; done; cat`);
  await Deno.writeTextFile(join(path, ".git/info/attributes"), "* filter=slow\n");
  const first = await openWindow(app);
  await taskBox(first).fill("Ship it");
  await choose(first, "Agent", "Claude Code");
  await choose(first, "Effort", "high");
  await first.getByText("New branch from main").waitFor();
  await choose(first, "Branch", "release");
  await first.getByRole("combobox", { name: "Model", exact: true }).click();
  await first.keyboard.type("my-own-model");
  await first.keyboard.press("Enter");
  await app.until(
    "preferences.all",
    {},
    (all) => ["my-own-model", "release"].every((text) => JSON.stringify(all).includes(text)),
  );
  await first.close();

  const page = await openWindow(app);
  assert.equal(await taskBox(page).inputValue(), "Ship it");
  await app.git(path, "branch", "--move", "release", "elsewhere");
  await taskBox(page).press("Enter");
  await page.getByRole("alert").filter({ hasText: "release" }).waitFor();
  await app.git(path, "branch", "--move", "elsewhere", "release");

  await taskBox(page).press("Enter");
  await page.getByRole("button", { name: "Cancel" }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Cancel" }).waitFor({ state: "detached" });
  assert.equal(await taskBox(page).inputValue(), "Ship it");
  assert.equal((await app.call("workspaces.list", {})).length, 1);

  await Deno.writeTextFile(gate, "");
  await taskBox(page).press("Enter");
  await readyToType(page, "args:");
  const [session] = await app.call("sessions.list", {});
  assert.deepEqual([session!.harness, session!.model, session!.effort], ["claude", "my-own-model", "high"]);
  assert.equal((await app.call("workspaces.get", { workspace: session!.workspaceId })).base, "release");
  await page.keyboard.press("Control+Shift+N");
  assert.equal(await taskBox(page).inputValue(), "");
});

browserTest(
  "an empty repository is offered its first commit, and projects are created, moved and removed",
  async () => {
    await using app = await startApp();
    await app.addProject(null, { name: "empty" });
    const order = (expected: string) =>
      app.until("projects.list", {}, (all) => all.map(({ name }) => name).join() === expected);
    const page = await openWindow(app);
    const row = (name: string) => sidebar(page).getByRole("button", { name, exact: true });
    await taskBox(page).fill("!say first steps");
    await taskBox(page).press("Enter");
    await page.getByRole("button", { name: "Commit and start" }).click();
    await readyToType(page, "first steps");

    await page.getByRole("button", { name: "Add a project" }).click();
    await page.getByRole("menuitem", { name: "Create a project" }).click();
    await page.keyboard.type("fresh");
    await page.keyboard.press("Enter");
    await order("empty,fresh");
    await taskBox(page).waitFor();
    await row("fresh").dragTo(row("empty"));
    await order("fresh,empty");
    await sidebar(page).locator(".project").first().getByText("fresh").click({ button: "right" });
    await assertAccessible(page);
    await page.getByRole("menuitem", { name: "Move down" }).click();
    await order("empty,fresh");

    await sidebar(page).locator(".project").first().getByText("empty").click({ button: "right" });
    await page.getByRole("menuitem", { name: "Remove project" }).click();
    await page.getByRole("button", { name: "Stop and remove" }).click();
    await order("fresh");
    await page.getByRole("button", { name: "Undo" }).click();
    await order("empty,fresh");
  },
);
