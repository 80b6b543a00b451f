import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { DESKTOP, Desktop } from "../support/desktop.ts";
import { LINUX, needs } from "../support/needs.ts";
import { YARDSORT } from "../support/paths.ts";
import { isAlive } from "../support/processes.ts";
import { eventually, fileText } from "../support/wait.ts";

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/#ticket=[\w-]+/;

/** A command that paints a bar, which proves that output reached the real screen. */
function paint(color: string): string {
  const channels = color.match(/\w\w/g)!.map((hex) => parseInt(hex, 16));
  return `printf '\\e[48;2;${channels.join(";")}m%20s\\e[m\\n'\n`;
}

/** Presses until it works, because the page may still be loading. */
async function selectWorkspace(desktop: Desktop, window: string) {
  await eventually("a workspace to be selected", async () => {
    await desktop.press("ctrl+shift+Down");
    return desktop.xdotool("getwindowname", window);
  }, (title) => title.includes("demo"));
}

async function openShell(app: App) {
  const project = await app.addProject({ "notes.txt": "first line\n日本語 and wide text\n" });
  const desktop = await Desktop.start(app);
  const window = await desktop.openWindow();
  await selectWorkspace(desktop, window.id);
  await desktop.press("ctrl+shift+t");
  const [shell] = await app.until("sessions.list", {}, ([shell]) => shell?.state === "running");
  await takesKeys(app, desktop, shell!.id);
  return { project, desktop, window, shell: shell!.id };
}

/** Presses a key until it shows at the prompt, and rubs it out: a slow page delivers many at once. */
async function takesKeys(app: App, desktop: Desktop, shell: string) {
  await app.waitForText(shell, /\$ ?$/);
  await eventually("the terminal to take keys", async () => {
    await desktop.press("x");
    return (await app.screen(shell)).endsWith("x");
  });
  await desktop.press("ctrl+u");
  await app.waitForText(shell, /\$ ?$/);
}

function daemonOtherThan(app: App, pid: number) {
  return eventually(
    "the window to start a daemon",
    () => app.json(["daemon", "status"]),
    (now) => now.running && now.pid !== pid,
  );
}

needs(DESKTOP, "vim", "htop").test("the native window runs a shell, vim and htop from real keystrokes", async () => {
  await using app = await startApp();
  const { project, desktop, window, shell } = await openShell(app);
  // GTK's inspector, which this key would open, takes the keyboard.
  await desktop.press("ctrl+shift+i");
  await desktop.type(paint("#ff00fe"));
  await desktop.waitForColor("#ff00fe");
  assert.equal(await desktop.xdotool("search", "--onlyvisible", "--pid", String(window.process.pid)), window.id);

  await desktop.setClipboard("echo pasted-$((6 * 7))-線");
  await desktop.press("ctrl+shift+v");
  await app.waitForText(shell, "pasted-$((");
  await desktop.type("\n");
  await app.waitForText(shell, "pasted-42-線");
  await desktop.screenshot("native/shell");
  await desktop.type(`printf '\\e]52;c;${btoa("copied out")}\\a'\n`);
  await eventually("the copied text", () => desktop.clipboard(), (text) => text === "copied out");

  await desktop.type("vim -c 'set number' -c 'hi LineNr guibg=#fe00ff' -c 'set tgc' notes.txt\n");
  await app.waitForText(shell, "1 first line");
  await desktop.press("Down");
  await desktop.type("otyped in vim");
  await app.waitForText(shell, "3 typed in vim");
  await desktop.waitForColor("#fe00ff");
  await desktop.screenshot("native/vim");
  await desktop.press("Escape");
  await desktop.type(":wq\n");
  assert.equal(await fileText(`${project.path}/notes.txt`, "vim"), "first line\n日本語 and wide text\ntyped in vim\n");

  await app.waitForText(shell, "pasted-42");
  await desktop.type("htop\n");
  await app.waitForText(shell, /F10 ?Quit/);
  await desktop.press("F6");
  await app.waitForText(shell, "Sort by");
  await desktop.screenshot("native/htop");
  await desktop.press("ctrl+c");
  await app.waitForText(shell, "pasted-42");
});

needs(DESKTOP).test("killing the daemon or the native window loses no terminal", async () => {
  await using app = await startApp();
  const { desktop, window, shell } = await openShell(app);
  await desktop.type(`kept=7; ${paint("#ff00fd")}`);
  await desktop.waitForColor("#ff00fd");

  await daemonOtherThan(app, await app.killDaemon());
  await takesKeys(app, desktop, shell);

  // With its port taken the daemon comes back on another, and the window has to follow.
  const { webPort } = await app.call("system.status", {});
  Deno.kill(window.process.pid, "SIGSTOP");
  const killed = await app.killDaemon();
  using _squatter = Deno.listen({ hostname: "127.0.0.1", port: webPort! });
  Deno.kill(window.process.pid, "SIGCONT");
  await daemonOtherThan(app, killed);
  await takesKeys(app, desktop, shell);

  await desktop.xdotool("windowsize", window.id, "1100", "700");
  await fileText(`${app.dataDir}/window.json`, "1100");
  await window.process.kill();
  const reopened = await desktop.openWindow();
  await desktop.waitForColor("#ff00fd");
  assert.match(await desktop.xdotool("getwindowgeometry", reopened.id), /1100x700/);
  await takesKeys(app, desktop, shell);
  await desktop.type("exit $kept\n");
  assert.equal((await app.ended(shell)).exitCode, 7);

  await desktop.press("alt+F4");
  assert.equal((await reopened.process.result()).code, 0);
});

needs(DESKTOP).test("closing the native window asks first while an agent runs, and leaves it running", async () => {
  await using app = await startApp();
  await app.addProject();
  const { session } = await app.json(["workspace", "new", "demo", "!hold"]);
  await app.agent.received(session.id);
  const desktop = await Desktop.start(app);
  const window = await desktop.openWindow();
  await selectWorkspace(desktop, window.id);
  await desktop.press("alt+F4");
  await desktop.screenshot("native/closing");
  assert(isAlive(window.process.pid));
  await eventually("the window to close", () => desktop.press("Return").then(() => !isAlive(window.process.pid)));
  assert.equal((await app.call("sessions.get", { session: session.id })).state, "running");
});

needs(LINUX).test("without a display it prints the address and keeps the daemon running", async () => {
  await using app = await startApp();
  const window = app.spawn(YARDSORT);
  const [url] = await eventually("the address", () => ADDRESS.exec(window.stdout));
  assert.match(await (await fetch(url)).text(), /<title>Yardsort/);
  await eventually("the reason", () => window.stderr, (text) => /no display/.test(text));
  await daemonOtherThan(app, await app.killDaemon());
});

/** An environment in which the webview library cannot load. */
async function withoutWebview(app: App) {
  await writeFiles(app.root, { "lib/libwebkitgtk-6.0.so.4": "" });
  return { DISPLAY: ":nowhere", LD_LIBRARY_PATH: `${app.root}/lib` };
}

async function openedPage(app: App): Promise<string> {
  const opened = (await fileText(`${app.home}/opened`, "\n")).trim();
  assert.doesNotMatch(opened, /ticket/);
  const path = opened.startsWith("file:") ? fileURLToPath(opened) : opened;
  assert.equal((await Deno.stat(path)).mode! & 0o777, 0o600);
  return Deno.readTextFile(path);
}

needs(LINUX).test("without the webview library it says what to install and opens the browser", async () => {
  await using app = await startApp();
  const terminal = await app.terminal(YARDSORT, { env: await withoutWebview(app), cols: 300 });
  assert.match(await openedPage(app), ADDRESS);
  await terminal.waitForText("libwebkitgtk-6.0-4");
  await daemonOtherThan(app, await app.killDaemon());
  const { pid } = await app.call("system.status", {});
  await terminal.type("\x03");
  await terminal.exited();
  assert(isAlive(pid));
});

needs(LINUX).test("with no terminal to print in, the browser shows the advice and no process stays", async () => {
  await using app = await startApp();
  const env = await withoutWebview(app);
  assert.equal((await app.spawn(YARDSORT, { env }).result()).code, 0);
  assert.match(await openedPage(app), /libwebkitgtk-6\.0-4/);

  await Deno.remove(`${app.home}/opened`);
  assert.equal((await app.spawn([...YARDSORT, "--browser"], { env }).result()).code, 0);
  assert.match(await openedPage(app), /content="0;url=http:/);
});
