import assert from "node:assert/strict";
import { reaches, startAgent, startShellAgent } from "../status/support.ts";
import { startApp } from "../support/app.ts";
import type { TestTerminal } from "../support/terminal.ts";

async function press(terminal: TestTerminal, keys: string, shows: string | RegExp): Promise<string> {
  await terminal.type(keys);
  return await terminal.waitForText(shows);
}

Deno.test("ys board dispatches, answers, replies and attaches, across a daemon restart", async () => {
  await using app = await startApp();
  await app.addProject();
  await app.agent.on("Migrate", "!ask drop table orders", "Dropped it");
  const terminal = await app.terminal(["sh", "-c", "echo before; ys board; echo left $?; cat"], { cols: 80, rows: 24 });
  await terminal.waitForText("No agents yet");

  // Typed in one go: none of it may run as commands while the prompt opens.
  await press(terminal, "cMigrate and push the tables", "New task in demo");
  await press(terminal, "\r", /◆ Migrate.*drop table orders/);
  const { id } = (await app.call("board.rows", {}))[0]!;

  await press(terminal, "r\x1b[200~first line\nsecond line\x1b[201~\r", "after its prompt is answered");
  await press(terminal, "y", /This is what it asks/);
  await terminal.waitForText(/Needs permission[^]*drop table orders[^]*drop table orders/);
  assert.equal((await app.call("sessions.get", { session: id })).status, "needs-you");
  await press(terminal, "y", "Dropped it");
  assert.equal(await app.agent.received(id, "first"), "first line\nsecond line");

  await reaches(app, id, { status: "done", turn: 2 });
  await app.killDaemon();
  await app.call("messages.send", { session: id, text: "!say after the restart" });
  await terminal.waitForText(/─\n[^]*after the restart/);

  await terminal.type("\r");
  await terminal.waitForText(/^(?![^]*Yardsort)[^]*after the restart/);
  await terminal.type("every key arrives\r");
  await app.agent.received(id, "every key arrives");
  await press(terminal, "\x1d", "Yardsort");
  await press(terminal, "e\x15改名した\r", /› . 改名した/);

  await press(terminal, "\r", /^(?![^]*Yardsort)[^]*every key arrives/);
  await press(terminal, "!exit 3\r", "exit code 3");
  await press(terminal, "t", "saved no conversation");
  await press(terminal, "q", "enter attach");
  await press(terminal, "q", "left 0");
  assert.equal(terminal.xterm.buffer.active.type, "normal");
  assert.deepEqual([terminal.xterm.modes.bracketedPasteMode, terminal.xterm.modes.wraparoundMode], [false, true]);
  assert.match(await terminal.stty("-a"), / icanon .* echo /s);
});

Deno.test("ys board acts on a selection, asks before cutting a turn short, and tidies up when terminated", async () => {
  await using app = await startApp();
  await app.addProject();
  await app.agent.on("Slow", "!hold");
  const [slow, first, second] = [
    await startAgent(app, "Slow \x1b]0;title\x07 job"),
    await startAgent(app, "Quick one"),
    await startAgent(app, "Quick two"),
  ];
  await reaches(app, slow.id, { status: "working" });
  for (const { id } of [first, second]) await reaches(app, id, { status: "done" });
  const terminal = await app.terminal(["sh", "-c", `sh -c 'echo $$ >pid; exec ys board'; echo left $?; cat`]);
  await terminal.waitForText("1 working · 2 unread");
  assert(!terminal.raw.includes("\x1b]0;title"));

  await press(terminal, "ad", "Marked done 2 agents. Skipped 1 agent: still at work.");
  await press(terminal, "/two\rp", "Pinned 1 agent.");
  await reaches(app, second.id, { pinned: true, markedDone: true });
  await press(terminal, "/\x15s:work\rs", /Stop Slow/);
  await press(terminal, "\r", /^(?![^]*Stop Slow)/);
  assert.equal((await app.call("sessions.get", { session: slow.id })).status, "working");
  await press(terminal, "sy", "Stopped 1 agent.");
  await press(terminal, "/\x15w:quick-one\rwy", "Closed 1 agent.");
  assert.deepEqual((await app.call("board.rows", {})).map(({ id }) => id), [slow.id, second.id]);

  Deno.kill(Number(await Deno.readTextFile(`${app.home}/pid`)), "SIGTERM");
  await terminal.waitForText("left 0");
  assert.equal(terminal.xterm.buffer.active.type, "normal");
  assert.match(await terminal.stty("-a"), / icanon .* echo /s);
});

Deno.test("the peek keeps an agent's colours, and nothing else that a terminal would act on", async () => {
  await using app = await startApp();
  await startShellAgent(app, [String.raw`printf '\033[35m\033]8;;file:///x\007紫 words\033]8;;\007\033[0m plain\n'`]);
  const terminal = await app.terminal(["ys", "board"]);
  await terminal.waitForText("odd");
  const y = (await press(terminal, " ", " 紫 words plain")).split("\n").findIndex((line) => line.includes("紫"));
  const colorAt = (x: number) => terminal.xterm.buffer.active.getLine(y)!.getCell(x)!.getFgColor();
  assert.deepEqual([colorAt(1), colorAt(4), colorAt(10)], [5, 5, -1]);
  assert(!terminal.raw.includes("file:///x"));
});
