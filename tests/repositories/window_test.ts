import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startApp } from "../support/app.ts";
import { assertAccessible, inBothThemes, openWindow } from "../support/browser.ts";
import { startGitHub } from "../support/github/mod.ts";
import { fileText } from "../support/wait.ts";
import { press, test } from "../support/github/window.ts";
import { serveSsh } from "./_ssh.ts";

test("a repository is picked, cloned with a way to cancel, and reached from a link", async () => {
  await using app = await startApp();
  const github = await startGitHub(app);
  const gate = await serveSsh(app);
  const parent = await github.addRepo("acme/parser", { description: "Reads configuration files" });
  await github.addRepo("me/parser", { parent });
  const notes = await github.addRepo("me/notes", { isPrivate: true, description: "Plans and drafts" });
  const issue = github.addIssue(await github.addRepo("acme/site"), { title: "The footer overlaps" });
  await github.logOut();
  const page = await openWindow(app);
  const typed = page.getByRole("combobox", { name: "Repository" });
  const option = (name: RegExp) => page.getByRole("option", { name });

  await press(page, "Clone a repository");
  await page.getByText("gh auth login").waitFor();
  await inBothThemes(page, "repositories/logged-out");
  await Deno.writeTextFile(gate, "");
  await typed.fill(`git@gitlab.example.test:${notes.dir}`);
  await typed.press("Enter");
  await fileText(gate, "waiting");
  await inBothThemes(page, "repositories/cloning");
  await press(page, "Cancel");
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
  await Deno.remove(gate);

  await press(page, "Clone a repository");
  await typed.fill("git@gitlab.example.test:/missing/repository");
  await typed.press("Enter");
  await page.getByText("does not appear to be a git repository").waitFor();
  await github.logIn();
  await typed.fill("");
  await press(page, "Try again");
  await option(/me\/notes/).click();
  await page.getByRole("button", { name: /^Start/ }).waitFor();

  await press(page, /^Add (a )?project/);
  await page.getByRole("menuitem", { name: "Clone a repository…" }).click();
  await option(/me\/notes.*Already added/s).waitFor();
  await inBothThemes(page, "repositories/list");
  await assertAccessible(page);
  await typed.fill("parser");
  await option(/Search GitHub/).click();
  await option(/acme\/parser\s*Reads/).waitFor();
  await inBothThemes(page, "repositories/search");
  await typed.press("Escape");

  await press(page, "Tasks");
  await press(page, "From a link…");
  await page.getByLabel("Address").fill(issue.url);
  await press(page, "Open");
  await press(page, "Clone");
  await press(page, "Delegate");
  await page.getByText("Delegate #1").waitFor();
  assert.deepEqual(readdirSync(join(app.home, "code")).sort(), [".seeds", "notes", "site"]);
});
