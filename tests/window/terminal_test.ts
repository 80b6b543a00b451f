import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { type App, startApp } from "../support/app.ts";
import { assertAccessible, browserTest, DAEMON_DOWN, openWindow } from "../support/browser.ts";
import { eventually, fileText } from "../support/wait.ts";
import { loaded, readyToType, shows, tab, terminal, workspaceRow } from "./page.ts";

async function openShell(page: Page) {
  await workspaceRow(page, "local").click();
  await page.keyboard.press("Control+Shift+T");
  await readyToType(page, "$");
}

async function enter(page: Page, line: string) {
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
}

const clipboard = (page: Page) => page.evaluate<string>("navigator.clipboard.readText()");
const setClipboard = (page: Page, text: string) =>
  page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
const onlySession = async (app: App) => (await app.call("sessions.list", {}))[0]!;

browserTest("an agent gets exactly the bytes of keys, pastes, composed text and clicks", async () => {
  await using app = await startApp();
  const record = join(app.root, "bytes");
  await app.addProgram(
    "claude",
    `stty raw -echo; printf '\\033[?2004h\\033[?1000h\\033[?1006hready'; exec cat > '${record}'`,
  );
  const project = await app.addProject();
  await app.call("launcher.start", { project: project.id, name: "keys", agent: { harness: "claude" } });
  const page = await openWindow(app);
  await workspaceRow(page, "keys").click();
  await readyToType(page, "ready");

  for (const key of ["a", "Control+k", "Control+c", "Shift+Enter", "Enter", "Escape", "ArrowUp"]) {
    await page.keyboard.press(key);
  }
  await setClipboard(page, "one\r\ntwo\x1b[201~ 🙂");
  await page.keyboard.press("Control+Shift+V");
  let expected = "a\x0b\x03\x1b\r\r\x1b\x1b[A\x1b[200~one\rtwo[201~ 🙂\x1b[201~";
  const received = () =>
    eventually(JSON.stringify(expected), () => Deno.readTextFile(record), (text) => text === expected);
  await received();

  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await browser.send("Input.insertText", { text: "日本" });
  expected += "日本";
  await received();

  await terminal(page).locator(".xterm-screen").click({ position: { x: 2, y: 2 } });
  expected += "\x1b[<0;1;1M\x1b[<0;1;1m";
  await received();

  await page.keyboard.press("Control+Shift+W");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal((await onlySession(app)).state, "running");
  await page.keyboard.press("Control+Shift+W");
  await page.getByRole("button", { name: "Stop and close" }).click();
  await page.getByText("Nothing is running here").waitFor();
  assert.deepEqual(await app.call("sessions.list", {}), []);
});

browserTest(
  "a shell can be searched, copied from and resized, and outlives a flood and a lost WebGL context",
  async () => {
    await using app = await startApp();
    await app.addProject();
    const page = await openWindow(app);
    await openShell(page);
    await enter(page, "seq 400000; printf 'nee%s\\n' dle dle dle");
    await shows(page, /400000\n(needle\n){3}\$/);
    await enter(page, "printf '\\033]52;c;%s\\007' $(printf set-by-program | base64)");
    await eventually("the program's text on the clipboard", () => clipboard(page), (text) => text === "set-by-program");
    await shows(page, /base64\)\n\$/);

    await page.keyboard.press("Control+Shift+F");
    await page.getByRole("textbox", { name: "Find" }).fill("needle");
    await page.getByText("3 of 3").waitFor();
    await page.keyboard.press("Enter");
    await page.getByText("2 of 3").waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+Shift+C");
    await eventually("the match on the clipboard", () => clipboard(page), (text) => text === "needle");

    await terminal(page).locator(".xterm-screen > canvas:not([class])")
      .evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await enter(page, "clear; echo wide=$(tput cols)");
    const wide = Number(/wide=(\d+)/.exec(await shows(page, /wide=\d/))![1]);
    await terminal(page).locator(".xterm-rows").getByText(`wide=${wide}`).waitFor();
    await enter(page, `until [ $(tput cols) -lt ${wide - 30} ]; do sleep 0.05; done; echo narrower; exit 3`);
    await page.setViewportSize({ width: 900, height: 600 });
    await page.getByText("Exited with code 3").waitFor();
    await shows(page, /^narrower/m);
  },
);

browserTest("a terminal comes back after a reload and after the daemon is killed", async () => {
  await using app = await startApp({ env: { YARDSORT_RENDERER: "dom" } });
  const { path } = await app.addProject();
  const page = await openWindow(app, { expectedErrors: [DAEMON_DOWN] });
  await openShell(page);
  await enter(page, "kept=still-here; echo 日本語-$((6*7))");
  await terminal(page).locator(".xterm-rows").getByText("-42").waitFor();
  await page.reload();
  await readyToType(page, "日本語-42");

  await enter(page, "echo http://localhost:$((40+3))/page");
  await shows(page, ":43/page\n$");
  // A row that is drawn again is a new element, and the old one has no box.
  const link = await eventually(
    "the link",
    () => terminal(page).locator(".xterm-rows").getByText(":43/page").boundingBox(),
  );
  await page.mouse.move(link.x + 20, link.y + 5);
  await terminal(page).locator(".xterm[data-tip]").waitFor();
  await page.keyboard.down("Control");
  await page.mouse.click(link.x + 20, link.y + 5);
  await page.keyboard.up("Control");
  assert.equal(await fileText(join(app.home, "opened"), "\n"), "http://localhost:43/page\n");

  await enter(page, "echo waiting; until [ -e go ]; do sleep 0.05; done; echo mean''while; echo done > finished");
  await shows(page, /^waiting/m);
  await loaded(page);
  await app.killDaemon();
  await page.getByRole("contentinfo").getByText("Reconnecting…").waitFor();
  await Deno.writeTextFile(join(path, "go"), "");
  await fileText(join(path, "finished"));
  // Its code cannot be fetched until the daemon is back.
  await page.getByRole("tab", { name: "Activity" }).click();
  await page.keyboard.press("Control+Shift+E");
  await app.connect();
  await page.locator("ys-timeline").waitFor();
  await shows(page, "meanwhile");
  await enter(page, "echo $kept");
  assert.equal((await shows(page, /^still-here/m)).split("日本語-42").length, 2);

  const other = await openWindow(app, { viewport: { width: 900, height: 600 } });
  await readyToType(other, "still-here");
  await other.getByText("Sized for another viewer").waitFor();
  await enter(other, "true");
  await page.getByText("Sized for another viewer").waitFor();
  // Below the smaller screen.
  await terminal(page).click({ position: { x: 100, y: 650 } });
  await readyToType(page, "still-here");
  await other.close();
  await page.getByText("Sized for another viewer").waitFor({ state: "detached" });

  await page.getByRole("button", { name: "New tab" }).click();
  await page.getByRole("menuitem", { name: "Scripted" }).click();
  await tab(page, "Scripted", true).waitFor();
  await page.keyboard.press("Control+Shift+ArrowRight");
  await tab(page, "bash", true).waitFor();
  await readyToType(page, "still-here");
});

browserTest("a reused terminal has all of its new session's scrollback, and nothing of the last one", async () => {
  await using app = await startApp({ env: { YARDSORT_RENDERER: "dom" } });
  const { path } = await app.addProject();
  const sessions: string[] = [];
  for (let index = 0; index < 9; index++) {
    const red = index === 0 ? String.raw`printf '\033]10;#ff0000\007\033[?1000h';` : "";
    const script = `seq -f 'old-${index}-%g' 300; read line; ${red} echo "got $line"; cat`;
    const { id } = await app.json(["run", "local", "--", "sh", "-c", script], { cwd: path });
    await app.call("sessions.rename", { session: id, title: `job-${index}` });
    sessions.push(id);
  }
  const page = await openWindow(app);
  await workspaceRow(page, "local").click();
  const textColor = () =>
    terminal(page).locator(".xterm-rows").evaluate((rows) =>
      rows.ownerDocument.defaultView.getComputedStyle(rows).color
    );
  await readyToType(page, "old-0-300");
  const usualColor = await textColor();
  await enter(page, "first");
  await shows(page, "got first");
  await page.keyboard.press("Control+Shift+F");
  await page.getByRole("textbox", { name: "Find" }).fill("old-0-2");

  for (let index = 1; index < 9; index++) {
    await tab(page, `job-${index}`).click();
    await readyToType(page, `old-${index}-300`);
  }
  assert.equal(await page.locator("ys-terminal").count(), 8);
  assert.doesNotMatch(await shows(page, "old-8-1\n"), /old-0|first/);
  assert.equal(await textColor(), usualColor);
  assert.equal(await terminal(page).locator(".find, .enable-mouse-events, .unpainted").count(), 0);
  await page.keyboard.type("last\n");
  await app.waitForText(sessions[8]!, "got last");
  assert.doesNotMatch(await app.screen(sessions[0]!), /last/);
  await page.keyboard.press("Control+Shift+F");
  await page.getByRole("textbox", { name: "Find" }).fill("old-8-1");
  await page.getByText("111 of 111").waitFor();

  // The first has been let go, and now comes from its saved screen.
  await app.call("sessions.stop", { session: sessions[0]! });
  await tab(page, "job-0").click();
  assert.match(await shows(page, "old-0-1\n"), /^old-0-1\n[^]*old-0-300\nfirst\ngot first/);
  await terminal(page).locator(".screen.foreign").waitFor();
});
