import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible, inBothThemes, openWindow, screenshot } from "../support/browser.ts";
import {
  addPull,
  addPullRow,
  addReply,
  addReview,
  addThread,
  pushCommit,
  setCheck,
  syncPull,
} from "../support/github/pulls.ts";
import { press, test } from "../support/github/window.ts";
import { eventually, fileText } from "../support/wait.ts";
import { runFromPalette } from "../window/page.ts";
import { startDemo } from "./_setup.ts";

const BODY = `Retries back off, up to **five** times &amp; no more.

## Changes
- [x] Add \`retry()\`, as in [the guide](https://example.test/guide)
- [ ] [Run this](javascript:alert(1))

![diagram](https://example.test/tracker.png) <img src="https://example.test/pixel.png" onerror="alert(1)">

| Case | Wait |
| --- | --- |
| 502 | 2 s |`;

test("pull requests are listed, searched, read, commented on and merged in the window", async () => {
  await using demo = await startDemo({ settings: "[pulls]\nmax_open = 50\n" });
  const { app, github, repo } = demo;
  await github.logOut();
  const fetched: string[] = [];
  const page = await openWindow(app, {
    prepare: (page) => page.on("request", (request) => fetched.push(request.url())),
  });
  await press(page, "Pull requests");
  await page.getByText("gh auth login").waitFor();
  await inBothThemes(page, "pulls/logged-out");
  await github.logIn();
  await press(page, "Try again");
  await page.getByText("No open pull requests").waitFor();
  await inBothThemes(page, "pulls/empty");

  addPullRow(github, repo, { title: "An old needle" });
  for (let count = 0; count < 60; count++) {
    const fields = [{ author: "updater[bot]", labels: ["dependencies"] }, { author: null }, { isDraft: true }, {
      author: "contributor",
      reviewers: ["me"],
    }, { mergeable: "CONFLICTING" }];
    const row = addPullRow(github, repo, { title: `Update the parser, part ${count}`, ...fields[count % 7] });
    setCheck(github, row, "test", ["SUCCESS", "FAILURE", null, "SUCCESS"][count % 4]!);
    if (count % 6 === 5) addReview(github, row, { author: "reviewer", state: "APPROVED" });
  }
  const from = await github.addRepo("contributor/demo", { parent: repo });
  const pull = await addPull(github, repo, { "app.ts": "one\nTWO\nthree\n", "retry.ts": "export {};\n" }, {
    ...{ from, author: "contributor", title: "Retry <b>failed</b> uploads", body: BODY, labels: ["bug"] },
  });
  setCheck(github, pull, "lint", "SUCCESS");
  setCheck(github, pull, "test", "FAILURE");
  const thread = addThread(github, pull, {
    path: "app.ts",
    line: 2,
    author: "reviewer",
    body: "Why *capitals*?",
    diffHunk: " one\n-two\n+TWO",
  });
  addReply(github, thread, { author: null, body: "They were there before." });
  addReview(github, pull, { author: "reviewer", state: "CHANGES_REQUESTED", body: "Nearly there." });
  await press(page, "Refresh");
  await page.getByText("50 most recently updated of 62").waitFor();
  await inBothThemes(page, "pulls/list");
  const search = page.getByLabel("Search pull requests");
  await search.fill("needle");
  await page.getByText("An old needle").waitFor();
  await search.fill("");

  await press(page, /^Retry <b>failed<\/b> uploads/);
  await page.getByText("five times & no more").waitFor();
  assert.equal(await page.locator("ys-markdown img").count(), 0);
  assert.deepEqual(await page.locator("ys-markdown a").allInnerTexts(), ["the guide", "diagram"]);
  await page.getByRole("link", { name: "the guide" }).click();
  await fileText(join(app.home, "opened"), "https://example.test/guide");
  assert.deepEqual(fetched.filter((url) => url.includes("example.test")), []);
  await page.getByRole("heading", { name: "Changes" }).hover();
  await inBothThemes(page, "pulls/summary");
  await assertAccessible(page);
  await page.setViewportSize({ width: 900, height: 860 });
  await screenshot(page, "pulls/narrow");
  await page.setViewportSize({ width: 1360, height: 860 });

  await page.getByRole("tab", { name: "Code" }).click();
  await page.locator("ys-file-diff").getByText("Why capitals?").waitFor();
  await page.getByRole("textbox", { name: "Reply" }).pressSequentially("just noise");
  await press(page, "Reply");
  // Each answer moves what is clicked next.
  await page.locator("ys-pull-thread ys-markdown").getByText("just noise").waitFor();
  await press(page, "Resolve");
  await page.locator("ys-pull-thread").getByText("Resolved").waitFor();
  assert.deepEqual([thread.comments[2].body, thread.isResolved], ["just noise", true]);
  await page.locator(".cm-line", { hasText: "three" }).click();
  await page.keyboard.press("c");
  await page.getByRole("textbox", { name: "Note" }).fill("And this?");
  await inBothThemes(page, "pulls/code");
  await press(page, "Only post");
  await page.locator("ys-pull-thread").getByText("And this?").waitFor();
  assert.deepEqual([pull.reviewThreads[1].line, pull.reviewThreads[1].diffSide], [3, "RIGHT"]);
  await page.getByRole("checkbox", { name: "Viewed" }).click();
  await app.until("pulls.viewed", { project: "demo", number: pull.number }, ([first]) => first?.[0] === "app.ts");

  await press(page, "Review");
  await page.getByRole("radio", { name: "Approve" }).click();
  await press(page, "Submit review");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(pull.reviews.at(-1).state, "APPROVED");

  const sent = github.writes.length;
  async function decline() {
    await press(page, "Cancel");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  await press(page, "More actions");
  await page.getByRole("menuitem", { name: "Close pull request" }).click();
  await decline();
  await press(page, "Merge");
  await inBothThemes(page, "pulls/merge");
  await decline();
  await press(page, "Merge");
  await pushCommit(github, from, pull.headRefName, { "late.ts": "late\n" });
  await syncPull(github, pull);
  await page.getByRole("dialog").getByRole("button", { name: "Merge" }).click();
  await page.getByText("its head is now").waitFor();
  await decline();
  assert.equal(github.writes.length, sent);

  await app.call("settings.set", { project: "demo", key: "preparation.setup", value: "true" });
  await press(page, "Start workspace");
  await press(page, "Continue");
  await press(page, "Start");
  const [, workspace] = await app.until("workspaces.list", {}, ({ length }) => length === 2);
  assert.equal(workspace!.branch, `pr/${pull.number}`);
  await page.getByRole("button", { name: "Run setup" }).waitFor();
  await screenshot(page, "pulls/untrusted");
  await press(page, `#${pull.number}`);
  await page.getByRole("menuitem", { name: "Retry" }).click();
  await press(page, "Merge");
  await page.getByRole("dialog").getByRole("button", { name: "Merge" }).click();
  await page.getByText(`Merged #${pull.number}`).waitFor();
  assert.equal(pull.state, "MERGED");
});

test("a workspace opens its pull request, shows its checks and hands a failure to its agent", async () => {
  await using demo = await startDemo({ settings: "[forge]\npoll_seconds = 1\n" });
  const { app, github, repo } = demo;
  await app.agent.on("Write a pull request", "Count in capitals", "Small letters were easy to miss.");
  const { path, session } = await app.json(["workspace", "new", "demo", "Shout", "--name", "capitals"]);
  await app.commit(path, { "app.ts": "ONE\n" }, "Shout");
  const page = await openWindow(app);
  await page.getByText("capitals", { exact: true }).click();
  await press(page, "Open PR");
  await press(page, "Have the agent write it");
  await eventually("the draft", () => page.getByLabel("Title").inputValue(), (title) => title === "Count in capitals");
  await inBothThemes(page, "pulls/create");
  await press(page, "Push and open");
  await page.getByText("Opened #1").waitFor();
  setCheck(github, repo.pullRequests[0]!, "test", "FAILURE", "expected one\n");
  addReview(github, repo.pullRequests[0]!, { author: "reviewer", state: "APPROVED" });
  await page.getByRole("img", { name: "1 check failed" }).waitFor();
  await press(page, "Fix checks");
  await app.agent.received(session.id, "expected one");
  await inBothThemes(page, "pulls/workspace");

  const fix = addPullRow(github, await github.addRepo("other/library"), { title: "Fix it upstream" });
  await runFromPalette(page, "Track a pull request");
  const address = page.getByRole("textbox", { name: "Address" });
  await address.fill("https://github.com/other/library/issues");
  await press(page, "Track");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await address.fill(fix.url);
  await press(page, "Track");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press(page, "#1");
  await page.getByRole("menuitem", { name: "other/library#1 Fix it upstream" }).click();
  await fileText(join(app.home, "opened"), fix.url);
  await press(page, "#1");
  await page.getByRole("menuitem", { name: "Stop tracking other/library#1" }).click();
  await app.until("pulls.tracked", { workspace: "capitals" }, ({ length }) => length === 0);

  const pull = repo.pullRequests[0]!;
  github.change(pull, { state: "CLOSED", closed: true, closedAt: github.now(), isDraft: true });
  await press(page, "#1");
  await page.getByRole("menuitem", { name: "Count in capitals" }).click();
  for (const action of ["Reopen", "Mark as ready"]) {
    await press(page, action);
    await page.getByRole("dialog").getByRole("button", { name: action }).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  assert.deepEqual([pull.state, pull.isDraft], ["OPEN", false]);
  github.change(pull, { state: "MERGED", closedAt: github.now() });
  await app.until("outcomes.list", {}, ([attempt]) => attempt?.evidence === "pull-merged");
});
