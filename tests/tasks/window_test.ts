import assert from "node:assert/strict";
import { startDemo } from "../pulls/_setup.ts";
import { assertAccessible, inBothThemes, openWindow } from "../support/browser.ts";
import { eventually } from "../support/wait.ts";
import { press, test } from "../support/github/window.ts";

test("tasks are filed, filtered, answered, closed and delegated in the window", async () => {
  await using demo = await startDemo({ settings: "[tasks]\nmax_open = 50\n" });
  const { app, github, repo } = demo;
  github.label(repo, "bug", "d73a4a");
  const fetched: string[] = [];
  const page = await openWindow(app, { prepare: (page) => page.on("request", (each) => fetched.push(each.url())) });
  const option = (name: string) => page.getByRole("option", { name, exact: true }).click();
  await press(page, "Tasks");
  await page.getByText("No open tasks").waitFor();
  await inBothThemes(page, "tasks/empty");

  await press(page, "File a task");
  await page.getByLabel("Title").fill("An old needle");
  await press(page, "Labels");
  await option("bug");
  await inBothThemes(page, "tasks/create");
  await press(page, "File task");
  await page.getByRole("heading", { name: "An old needle #1" }).waitFor();
  assert.equal(repo.issues[0]!.labels[0].name, "bug");
  await press(page, "Back to the list");

  for (let n = 0; n < 55; n++) {
    const fields = [{ author: "updater[bot]", labels: ["dependencies"] }, { author: null }, { assignees: ["me"] }];
    github.addIssue(repo, { title: `Update the parser, part ${n}`, ...fields[n % 5] });
  }
  const body = 'It stops **at once**.\n\n![log](https://example.test/a.png) <img src="https://example.test/b.png">';
  const issue = github.addIssue(repo, { title: "<b>Crash</b> on start", author: "reporter", body, labels: ["bug"] });
  github.addComment(issue, { author: "triage[bot]", body: "Thanks for the report." });
  await press(page, "Refresh");
  await page.getByText("the 50 most recently updated of 57").waitFor();
  await page.getByRole("button", { name: /^Tasks\s*1$/ }).waitFor();
  await inBothThemes(page, "tasks/list");
  await assertAccessible(page);
  await page.getByLabel("Search tasks").fill("needle");
  await page.getByText("An old needle").waitFor();
  await page.getByLabel("Search tasks").fill("");
  await page.getByRole("checkbox", { name: "Needs an answer" }).check();
  await page.getByText("part 54").waitFor({ state: "hidden" });
  await page.getByText("<b>Crash</b> on start").click();
  await page.getByText("Thanks for the report.").waitFor();
  await press(page, "Assignees");
  await option("me");
  await page.getByText("assigned to me").waitFor();
  await inBothThemes(page, "tasks/detail");
  await assertAccessible(page);

  const writes = github.writes.length;
  await press(page, "Close task…");
  await press(page, "Cancel");
  await page.getByLabel("Comment", { exact: true }).fill("Looking into it.");
  await press(page, "Comment");
  await page.getByText("No task matches").waitFor();
  assert.equal(github.writes.length, writes + 1);
  await press(page, "Close task…");
  await page.getByRole("radio", { name: "Not planned" }).click();
  await press(page, "Close task");
  await press(page, "Reopen…");
  assert.equal(issue.stateReason, "NOT_PLANNED");
  await press(page, "Reopen task");

  await press(page, "Delegate");
  await page.getByText("Delegate #57").waitFor();
  await inBothThemes(page, "tasks/delegate");
  await press(page, /^Start/);
  await press(page, "#57");
  await press(page, "57-b-crash-b-on-start");
  const [, workspace] = await eventually("the workspace", () => app.json(["workspace", "list"]), (all) => all[1]);
  assert.match(workspace.task, /BEGIN UNTRUSTED/);

  await press(page, "#57");
  await press(page, /^Delegate/);
  await press(page, "Race");
  await press(page, /^Race 2 agents/);
  await app.until("tasks.ofWorkspaces", {}, (links) => Object.keys(links).length === 3);

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await eventually("nothing to be polled", async () => {
    const before = github.requests.length;
    await app.call("forge.refresh", {});
    return github.requests.length === before;
  });
  assert.deepEqual(fetched.filter((url) => url.includes("example.test")), []);
});
