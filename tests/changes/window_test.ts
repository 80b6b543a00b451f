import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { startApp, writeFiles } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { realAgentTest, startRealApp } from "../support/real_agents.ts";
import { eventually } from "../support/wait.ts";
import { makeWorkspace } from "./_setup.ts";

const fileRow = (page: Page, name: string) => page.locator("ys-changes .open", { hasText: name });
const line = (page: Page, text: string) => page.locator(".cm-line", { hasText: text }).last();

async function compare(page: Page, what: string) {
  await page.getByRole("combobox", { name: "What to compare" }).click();
  await page.getByRole("option", { name: what }).click();
}

const source = (isChanged: (n: number) => boolean) =>
  Array.from({ length: 300 }, (_, n) => `export const limit${n} = ${isChanged(n) ? `retry(${n}, "later")` : n};\n`)
    .join("");

realAgentTest(["claude"], "a real agent's edits show live, and a line comment becomes its next turn", async () => {
  await using app = await startRealApp(["claude"], { files: { "limits.ts": source(() => false) } });
  const hold = app.model.hold();
  app.model.on(
    "Add retries",
    { write: "retry.ts", content: "export function retry() {}\n" },
    { run: `sed -i -E 's/(limit[0-9]*0) = ([0-9]+)/\\1 = retry(\\2, "later")/' limits.ts` },
    hold.before({
      run: `sed -i -e '1i // One\\n// Two' -e 's/limit155 = 155/limit155 = 0/' limits.ts; echo x > late.txt`,
    }),
    { say: "Added" },
  );
  app.model.on("Explain the delay", { write: "notes.md", content: "It backs off.\n" }, { say: "Explained" });
  const page = await openWindow(app);
  const { id } = await app.json([
    "workspace",
    "new",
    "demo",
    "Add retries",
    "--name",
    "retries",
    "--harness",
    "claude",
  ]);
  await page.getByRole("button", { name: "retries" }).first().click();
  await fileRow(page, "limits.ts").click();
  await line(page, "limit10 ").waitFor();
  await page.locator("ys-file-diff .code").evaluate((code) => code.scrollTop = 2400);
  const watched = line(page, "limit140 ");
  await watched.scrollIntoViewIfNeeded();
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  const { y } = (await watched.boundingBox())!;

  hold.release();
  await fileRow(page, "late.txt").waitFor();
  await line(page, "limit155 = 0").waitFor({ state: "attached" });
  await eventually(`the line to be back at ${y}`, () => watched.boundingBox(), (box) => Math.abs(box!.y - y) < 4);
  await fileRow(page, "retry.ts").getByRole("img", { name: "Claude Code reported writing" }).waitFor();
  await fileRow(page, "late.txt").getByRole("img", { name: "was running a command" }).waitFor();

  await page.locator(".cm-lineNumbers").getByText("143", { exact: true }).click();
  await page.getByRole("textbox", { name: "Comment", exact: true }).fill("Explain the delay");
  await page.keyboard.press("Control+Enter");
  await page.getByText("Not sent yet").waitFor();
  await screenshot(page, "changes-review");
  await page.getByRole("button", { name: "Send to agent" }).click();
  const { text } = await app.model.request("Explain the delay");
  assert.match(text, /limits\.ts, line 143:.{1,12}export const limit140 = retry/s);

  await app.until("checkpoints.list", { workspace: id }, (turns) => turns[1]?.endedAt);
  await compare(page, "Last turn");
  const names = () => page.locator("ys-changes .open .truncate").allInnerTexts();
  await eventually("only the last turn's file", names, (all) => all.join() === "notes.md");
});

browserTest("hunks are staged and discarded, files viewed and committed, and every kind of file shows", async () => {
  await using app = await startApp();
  const pixel = Uint8Array.fromBase64("R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==");
  const markup = "<img src=x onerror=alert(1)>";
  const { path, read, changed } = await makeWorkspace(app, {
    "src/limits.ts": source(() => false),
    "dos.txt": "a\nb\n",
  });
  const edited = (...lines: number[]) => source((n) => lines.includes(n));
  await writeFiles(path, {
    "src/limits.ts": edited(5, 6, 40, 90),
    "dos.txt": "a\r\nb\r\n",
    "logo.gif": pixel,
    "data.bin": Uint8Array.of(0, 1),
    [`${markup}.html`]: markup,
  });
  const page = await openWindow(app, { viewport: { width: 1500, height: 860 } });
  await page.getByRole("button", { name: /^work\b/ }).click();

  await fileRow(page, markup).click();
  await line(page, markup).waitFor();
  await page.keyboard.press("v");
  await page.getByText("This is a binary file").waitFor();
  await page.keyboard.press("j");
  await page.getByText("Line endings changed from LF to CRLF").waitFor();
  await page.keyboard.press("j");
  await page.locator("ys-file-diff img").waitFor();
  const viewed = fileRow(page, markup).getByRole("img", { name: "viewed" });
  await viewed.waitFor();
  await writeFiles(path, { [`${markup}.html`]: "changed" });
  await viewed.waitFor({ state: "detached" });

  await compare(page, "Uncommitted");
  await page.getByText("Unstaged · 5").waitFor();
  await fileRow(page, "limits.ts").click();
  await line(page, "limit40 = retry").hover();
  await page.getByRole("button", { name: "Stage", exact: true }).click();
  await page.getByText("Staged · 1", { exact: true }).waitFor();
  assert.equal(`${await app.git(path, "show", ":src/limits.ts")}\n`, edited(40));
  await line(page, "limit40 = retry").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Side by side" }).click();
  await page.locator(".cm-merge-a").waitFor();
  await line(page, "limit90 = retry").click();
  await assertAccessible(page);
  await screenshot(page, "changes-side-by-side");
  await page.keyboard.press("x");
  await page.getByText("Discarded changes in 1 file").waitFor();
  assert.equal(await read("src/limits.ts"), edited(5, 6, 40));
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await page.getByText(/^Undid /).waitFor();
  await line(page, "limit90 = retry").waitFor();

  await page.getByRole("textbox", { name: "Commit message" }).fill("Retry one limit");
  await page.keyboard.press("Control+Enter");
  await page.getByText("Committed", { exact: true }).waitFor();
  assert.deepEqual([await app.git(path, "log", "-1", "--format=%s"), await changed("staged")], ["Retry one limit", []]);

  await page.keyboard.press("Control+Shift+P");
  await page.getByRole("combobox", { name: "Go to file" }).fill("slim");
  await page.getByRole("option", { name: "limits.ts" }).click();
  await page.locator("ys-file-tab .cm-line", { hasText: "limit20 " }).waitFor();
  await page.getByRole("button", { name: "Outline" }).click();
  await page.locator("ys-file-outline").getByRole("button", { name: "limit25" }).click();
  await eventually("a jump", () => page.locator("ys-file-diff .code").evaluate((code) => code.scrollTop));
  await page.getByRole("tab", { name: "Files" }).click();
  await page.locator("ys-files").getByRole("button", { name: "src", exact: true }).click();
  await page.locator("ys-files").getByRole("button", { name: "limits.ts" }).waitFor();
  await page.emulateMedia({ colorScheme: "light" });
  await screenshot(page, "changes-files");
});

browserTest("a removed line takes a comment, a review empties the list, and a turn is rewound", async () => {
  await using app = await startApp();
  const { project, path, workspace, read } = await makeWorkspace(app, {
    "a.txt": "keep\nold one\nold two\nkeep too\n",
  });
  await app.call("sessions.startAgent", { workspace, prompt: "!write a.txt keep\\nkeep too\n!write b.txt new" });
  await app.until("checkpoints.list", { workspace }, ([turn]) => turn?.endedAt);
  const page = await openWindow(app, { viewport: { width: 1000, height: 640 }, colorScheme: "light" });
  await page.getByRole("button", { name: /\bwork\b/ }).first().click();
  await fileRow(page, "a.txt").click();
  // Its number is drawn to its left.
  await page.locator(".cm-deletedLine[data-number='3']", { hasText: "old two" }).click({ position: { x: -12, y: 10 } });
  const box = page.getByRole("textbox", { name: "Comment", exact: true });
  await box.pressSequentially("Just keep it");
  await fileRow(page, "b.txt").click();
  await line(page, "new").waitFor();
  await fileRow(page, "a.txt").click();
  assert.equal(await box.inputValue(), "Just keep it");
  await screenshot(page, "changes-comment");
  await page.getByRole("button", { name: "Add comment" }).click();
  const [comment] = await app.until("review.comments", { workspace }, (all) => all.length);
  assert.deepEqual([comment!.side, comment!.startLine, comment!.code], ["old", 3, "old two"]);

  await page.getByRole("button", { name: "Mark reviewed" }).click();
  await page.getByText("Nothing new").waitFor();
  // The comment is on line 3, and the deleted file had two.
  await Deno.remove(`${path}/a.txt`);
  await fileRow(page, "a.txt").click();
  await page.locator(".all-removed").getByText("Just keep it").waitFor();
  await Deno.writeTextFile(`${path}/a.txt`, "keep\nkeep too\n");
  await page.getByText("Nothing new").waitFor();
  await compare(page, "Turn 1");
  await page.getByRole("button", { name: "Rewind" }).click();
  await page.getByRole("menuitem", { name: "before this turn" }).click();
  await page.getByText("Rewound 2 files").waitFor();
  assert.match(await read("a.txt"), /old one/);
  await page.getByRole("button", { name: "Dismiss" }).click();

  await app.commit(path, { "a.txt": "ours\n" });
  await app.commit(project.path, { "a.txt": "theirs\n" });
  await compare(page, "Uncommitted");
  await page.getByRole("button", { name: "Update", exact: true }).click();
  await page.getByText("1 conflict", { exact: true }).waitFor();
  await fileRow(page, "a.txt").click();
  await line(page, "theirs").waitFor();
  await screenshot(page, "changes-conflict");
  await page.getByRole("button", { name: "Abort" }).click();
  await page.getByText("Aborted").waitFor();
  assert.equal(await read("a.txt"), "ours\n");
});
