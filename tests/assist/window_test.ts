import assert from "node:assert/strict";
import { writeFiles } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { eventually } from "../support/wait.ts";
import { runFromPalette, taskBox, workspaceRow } from "../window/page.ts";
import { ALL_ON, startWithJev, TOKEN } from "./_jev.ts";

browserTest(
  "the window shows Assist's badges, marks and suggestions, outcomes, and a project's MCP servers",
  async () => {
    await using app = await startWithJev({ settings: ALL_ON });
    await app.addProject();
    await app.call("harnesses.change", {
      id: "scripted",
      changes: { efforts: ["low", "high"], effort_args: ["--effort={effort}"] },
    });
    app.jev.answer = (name, { path }) =>
      ({ "off-task": path === "ci.yml" ? 0.9 : 0, repeats: 0.9, difficulty: 3 })[name] ?? 0;
    const tasks = [
      "Fix the login form",
      "Add retries to uploads",
      "Cache the price list",
      "Drop old columns",
      "Trim logs",
    ];
    const made = [];
    for (const [index, prompt] of tasks.entries()) {
      made.push(await app.json(["workspace", "new", "demo", prompt, "--name", `task-${index}`]));
    }
    for (const [index, label] of ["kept", "kept", "partly", "discarded"].entries()) {
      await app.call("outcomes.set", { workspace: `task-${index}`, label });
    }
    await writeFiles(made[0].path, {
      "ci.yml": "on: push\n",
      "config.ts": `// @ts-ignore\nuse("${TOKEN}");\n`,
      "login.ts": "a\n",
    });
    const page = await openWindow(app);
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
    async function look(name) {
      await screenshot(page, name);
      await assertAccessible(page);
    }

    await workspaceRow(page, "task-0").click();
    await page.getByText("secret, …").waitFor();
    await page.getByText("off-task").waitFor();
    await app.call("workspaces.delete", { workspace: "task-4" });
    await page.getByText("What became of the work in task-4?").waitFor();
    await look("assist-badges");
    await press("Kept");
    await runFromPalette(page, "outcomes");
    await page.getByText("3 of 5 kept, 1 partly").waitFor();
    await look("outcomes");
    await page.getByRole("radiogroup", { name: "Outcome of task-3" }).getByRole("radio", { name: "Kept" }).click();

    await runFromPalette(page, "New task");
    await taskBox(page).fill("Rewrite the scheduler without locks");
    await page.getByText("at high effort").waitFor();
    await page.getByText("4 of 5 kept, 1 partly").waitFor();
    const effort = page.getByRole("combobox", { name: "Effort" });
    assert.match(await effort.textContent(), /Default/);
    await look("assist-suggestion");
    await press("Use it");
    await effort.getByText("high").waitFor();

    await app.call("memory.propose", { project: "demo", text: "Run the tests with deno task test" });
    await runFromPalette(page, "Memory");
    await press("Approve");
    await app.call("memory.propose", { project: "demo", text: "The tests run through the test task" });
    await page.getByText("repeats an entry").waitFor();
    await screenshot(page, "assist-memory");

    await runFromPalette(page, "Settings");
    await press("Assist");
    await page.getByText("Ends in 4321").waitFor();
    await page.getByLabel("TypeSafe key").fill("wrong-key-wrong-key");
    await press("Save");
    await page.getByText("refused the key").waitFor();
    await look("assist-settings");
    await press("MCP servers");
    await page.getByLabel("Servers as JSON").fill('{"tickets": {"command": "tickets-mcp", "env": {"TOKEN": "hush"}}}');
    await press("Add");
    await page.getByText("tickets-mcp · TOKEN").waitFor();
    await eventually("the form to clear", () => page.getByLabel("Servers as JSON").inputValue(), (text) => text === "");
    await look("mcp-servers");
  },
);
