import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { Witness } from "../../mod/core/terminal/screen/_testing.ts";
import { MAX_UNDRAWN_BYTES } from "../../mod/core/terminal/viewers.ts";
import { startApp } from "../support/app.ts";
import { eventually } from "../support/wait.ts";
import { startKeeper } from "./keeper.ts";

Deno.test("a viewer that stops reading holds up nobody, is sent a bounded amount, and catches up", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run("read; seq 1000000; echo finished; read");
  const [stalled, healthy] = [keeper.view(id, {}, { isStalled: true }), keeper.view(id)];
  healthy.type("\r");
  await keeper.waitForText(id, "finished");
  const received = stalled.events.reduce((sum, event) => sum + (event.bytes?.length ?? 0), 0);
  assert(received < MAX_UNDRAWN_BYTES + 64 * 1024, `${received} bytes`);

  stalled.send({ type: "ack", offset: stalled.events.at(-1).offset });
  await eventually(
    "the scrollback",
    () => stalled.events.findLast(({ type }) => type === "snapshot").bytes.length > 70_000,
  );
  healthy.type("\r");
  await Promise.all([stalled.done, healthy.done]);
  const { bytes, ...size } = await keeper.client.call("snapshot", { id });
  for (const viewer of [stalled, healthy]) assert.deepEqual(viewer.drawn().state(), new Witness(size, bytes).state());
});

Deno.test("a viewer that asks for the screen first gets the scrollback once it has drawn that, if there is any", async () => {
  await using keeper = await startKeeper();
  for (const [lines, expected] of [[100, [false, true]], [10, [true]]]) {
    const id = await keeper.run(`echo first; seq ${lines}; echo ready; read; echo finished`);
    await keeper.waitForText(id, "ready");
    const viewer = keeper.view(id, { screenFirst: true });
    const snapshots = () => viewer.events.filter(({ type }) => type === "snapshot");
    const holdFirstLine = () => snapshots().map(({ bytes }) => new TextDecoder().decode(bytes).includes("first"));
    await eventually("the first line", () => holdFirstLine().at(-1));
    viewer.type("\r");
    await viewer.done;
    assert.deepEqual(holdFirstLine(), expected);
    const { bytes, ...size } = await keeper.client.call("snapshot", { id });
    assert.deepEqual(viewer.drawn().state(), new Witness(size, bytes).state());
  }
});

Deno.test("the viewer that last typed keeps the size", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run("stty -echo; n=0; while read; do echo $((++n)): $(stty size); done");
  let asked = 0;
  async function size() {
    await keeper.client.call("write", { id, bytes: Uint8Array.of(13) });
    return (await keeper.waitForText(id, `${++asked}: `)).split(": ").at(-1);
  }
  const empty = keeper.view(id, { size: { cols: 0, rows: 0 } });
  assert.equal(await size(), "40 120");
  const first = keeper.view(id, { size: { cols: 100, rows: 30 } });
  const tiny = keeper.view(id, { size: { cols: 20, rows: 5 } });
  const third = keeper.view(id, { size: { cols: 80, rows: 24 } });
  empty.type("x");
  tiny.type("\x1b[I\x1b[<35;3;4M");
  tiny.send({ type: "resize", cols: 21, rows: 6 });
  first.send({ type: "resize", cols: 0, rows: 0 });
  assert.equal(await size(), "30 100");
  third.type("x");
  tiny.type("x");
  assert.equal(await size(), "6 21");
  const told = ({ events }) => events.findLast(({ type }) => type === "size");
  await eventually("the others to be told", () => told(third).cols === 21 && told(first).cols === 21);
  tiny.close();
  await eventually("the one before to take over", () => told(third).isController);
  assert.equal(await size(), "24 80");
  await eventually("the first to be told", () => told(first).cols === 80);
  assert.deepEqual(told(first), { type: "size", isController: false, cols: 80, rows: 24 });
});

Deno.test("queries get one answer each, in order, with no viewer or with two", async () => {
  await using keeper = await startKeeper();
  const ask = String.raw`printf '\e[H\e]11;?\a\e[3;5H\e[6n\e[c'; read -rd c reply; printf '\e[9H%q.\n' "$reply"`;
  const id = await keeper.run(`stty raw -echo; ${ask}; read -n1; ${ask}; cat -v`);
  await keeper.waitForText(id, String.raw`$'\E]11;rgb:0000/0000/0000\E\\\E[3;5R\E[?1;2'.`);
  const viewers = [keeper.view(id), keeper.view(id)];
  viewers[0].send({ type: "colors", foreground: "#111111", background: "#fafbfd" });
  viewers[0].type("x");
  await keeper.waitForText(id, String.raw`$'\E]11;rgb:fafa/fbfb/fdfd\E\\\E[3;5R\E[?1;2'.`);
  viewers[1].type("end");
  await keeper.waitForText(id, /\.\s+end$/);
  for (const viewer of viewers) assert.equal(viewer.drawn().answers, "");
});

const FULL_SCREEN = String.raw`stty raw -echo
  printf '\e[?1049h\e[>7u\e[?1003;1006;1004;2004;1h\e=\e[?25l\e[5 q\e[2;9r\e[4h\e[31mdrawn\e(0'; cat`;

Deno.test("ys attach leaves the person's terminal sane after a detach, and after the program is killed", async () => {
  await using app = await startApp();
  const { path } = await app.addProject();
  const { id } = await app.json(["run", "local", "--", "bash", "-c", FULL_SCREEN], { cwd: path });
  await app.waitForText(id, "drawn");
  const { pid } = await app.call("sessions.get", { session: id });
  const modesOf = (raw: string) => {
    const { modes, margins, pen, charset, alternate, cursor } = new Witness({ cols: 100, rows: 30 }, raw).state();
    return { modes, margins, pen, charset, alternate, isCursorHidden: cursor[2] };
  };
  for (const leave of [(terminal) => terminal.type("\x1d"), () => Deno.kill(pid, "SIGKILL")]) {
    const terminal = await app.terminal(["ys", "attach", id]);
    await terminal.waitForText("drawn");
    await eventually("mouse reports", () => terminal.xterm.modes.mouseTrackingMode === "any");
    await leave(terminal);
    await terminal.exited();
    assert.deepEqual(JSON.stringify(modesOf(terminal.raw)), JSON.stringify(modesOf("")));
    // Kitty keys are turned off before the alternate screen, which holds them, is left.
    const afterPush = terminal.raw.split("\x1b[>7u").at(-1)!;
    assert(afterPush.split("\x1b[?1049l")[0].includes("\x1b[<99u"));
  }
});

Deno.test("ys attach lends its terminal to the keeper, or relays when it cannot, and gets it back", async () => {
  await using app = await startApp();
  const { path } = await app.addProject();
  const echoer = "stty raw -echo; echo ready; cat";
  const { id } = await app.json(["run", "local", "--", "bash", "-c", echoer], { cwd: path });
  const { keeperPid } = await app.call("system.status", {});
  const keeperHolds = (device) =>
    [...Deno.readDirSync(`/proc/${keeperPid}/fd`)].some(({ name }) => {
      try {
        return Deno.readLinkSync(`/proc/${keeperPid}/fd/${name}`) === device;
      } catch {
        return false;
      }
    });

  for (const [redirect, isLent, rows] of [["", Deno.build.os === "linux", 21], ["</dev/tty", false, 22]]) {
    const script = `ys attach ${id} ${redirect}; echo back on $(tty); read line; echo "got $line"`;
    const terminal = await app.terminal(["sh", "-c", `tty >tty; ${script}`]);
    await terminal.waitForText("ready");
    const device = (await Deno.readTextFile(`${app.home}/tty`)).trim();
    if (Deno.build.os === "linux") assert.equal(keeperHolds(device), isLent);
    const events = [];
    (await app.connect()).open("sessions.attach", { session: id }, (event) => events.push(event)).done.catch(() => {});
    await terminal.resize({ cols: 77, rows });
    await eventually("the new size", () => events.some((event) => event.cols === 77 && event.rows === rows));
    const drawn = terminal.raw.length;
    await app.killDaemon();
    await eventually("a redraw", () => terminal.raw.slice(drawn).includes("ready"));
    await terminal.type(`typed${rows}\x1d`);
    await terminal.waitForText("back on");
    await app.waitForText(id, `typed${rows}`);
    if (Deno.build.os === "linux") assert(!keeperHolds(device));
    await terminal.type("mine\r");
    await terminal.waitForText("got mine");
  }
});

Deno.test("1 MB typed into ys attach reaches a slow reader whole", async () => {
  await using app = await startApp();
  const { path } = await app.addProject();
  const input = Array.from({ length: 80_000 }, (_, n) => `${n} 日本 `).join("");
  const length = new TextEncoder().encode(input).length;
  const reader = `stty raw -echo; echo ready; sleep 0.5; head -c ${length} | shasum -a 256; cat`;
  const { id } = await app.json(["run", "local", "--", "bash", "-c", reader], { cwd: path });
  const terminal = await app.terminal(["ys", "attach", id]);
  await terminal.waitForText("ready");
  await terminal.type(input);
  await terminal.waitForText(createHash("sha256").update(input).digest("hex"));
  assert(length > 1_000_000);
  await terminal.type("\x1d");
  await terminal.exited();
});
