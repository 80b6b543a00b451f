import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { startApp } from "../support/app.ts";
import { needs, POSIX } from "../support/needs.ts";
import { patchedBuild } from "../support/patched_build.ts";

/** Faults in the screens' thread, each set off by a word that a program prints. */
const FAULTS = `{
  let isFatal = false;
  addEventListener("error", (event) => isFatal && event.stopImmediatePropagation());
  const parse = Emulator.prototype.parse;
  Emulator.prototype.parse = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    if (text.includes("parser-fault")) throw new Error("The parser failed");
    if (/(timer|thread)-fault/.test(text)) {
      isFatal = text.includes("thread");
      setTimeout(() => { throw new Error("A timer failed"); });
    }
    parse.call(this, data);
  };
}`;

/** Shows each line it is given, with any brackets of a paste, and its size whenever that changes. */
const PROGRAM = String.raw`stty -echo; trap resized=1 WINCH; printf '\e[?2004hready\n'
  while :; do
    # Not in the trap, during which bash can miss the next signal.
    [ "$resized" ] && resized= && echo "redrawn at $(stty size)"
    read -t 0 || { sleep 0.05; continue; }
    read -r line; [ "$line" = exit ] && exit 7; printf '%q\n' "$line"
  done`;

needs(POSIX).test("a screen that fails is rebuilt alone, and so are all when their thread dies", async () => {
  await using app = await startApp();
  const build = await patchedBuild(app, [/surviveStrayErrors\(openLog\(/, `${FAULTS}$&`]);
  const worker = join(dirname(build.at(-1)!), "screen_worker.js");
  await app.spawn([...build, "--ys", "project", "add", await app.makeRepo()]).output();
  const start = async () => (await app.json(["run", "local", "--", "bash", "-c", PROGRAM])).id;
  const [failing, bystander] = [await start(), await start()];
  for (const id of [failing, bystander]) await app.waitForText(id, "ready");
  const logs = async (id) => (await app.run(["logs", id])).stdout;

  await app.type(failing, "timer-fault\r");
  await app.waitForText(failing, "timer-fault");
  await app.type(failing, "parser-fault\r");
  await app.waitForText(failing, /ready\ntimer-fault\n.*redrawn at 40 120/s);
  assert.equal(await logs(bystander), "ready\n");

  assert.match(await Deno.readTextFile(join(app.dataDir, "keeper.log")), /A timer failed/);

  await app.type(failing, "thread-fault\r");
  await app.waitForText(failing, /^(?!.*ready)/s);
  await app.waitForText(bystander, "redrawn at 40 120");
  assert.match((await app.run(["logs", bystander, "--raw"])).stdout, /\[\?2004h/);
  await app.type(bystander, "still here\r");
  await app.waitForText(bystander, "here");

  // With no thread to be had, an exit is still recorded.
  await Deno.remove(worker);
  await app.type(failing, "thread-fault\rexit\r");
  assert.equal((await app.ended(failing)).exitCode, 7);
  await app.type(bystander, "exit\r");
  assert.equal((await app.ended(bystander)).exitCode, 7);
});
