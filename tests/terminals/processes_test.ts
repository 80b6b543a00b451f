import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { LINUX, needs } from "../support/needs.ts";
import { gone, isAlive } from "../support/processes.ts";
import { eventually } from "../support/wait.ts";
import { startKeeper } from "./keeper.ts";

Deno.test("a program that prints and exits at once gives all its output, then its exit code", async () => {
  await using keeper = await startKeeper();
  const expected = Array.from({ length: 5000 }, (_, n) => n + 1).join("\n");
  // In the second, a grandchild keeps the terminal open.
  for (const prefix of ["", "(trap '' HUP; sleep 60) & "]) {
    for (let round = 0; round < 5; round++) {
      const id = await keeper.run(`${prefix}seq 5000; exit 7`);
      const viewer = keeper.view(id);
      await viewer.done;
      assert.deepEqual([viewer.events.at(-1).exit.code, await keeper.text(id)], [7, expected]);
      assert.equal(viewer.drawn().terminal.buffer.active.length, 5001);
    }
  }
  const { code, signal } = await keeper.exited(await keeper.run("kill -9 $$"));
  assert.deepEqual([code, signal], [137, "SIGKILL"]);
});

Deno.test("spawning is refused clearly for a bad program or folder, and never happens twice for one id", async () => {
  await using keeper = await startKeeper();
  await assert.rejects(keeper.run("", { argv: ["/no/such/program"] }), /Cannot start "\/no\/such\/program"/);
  await assert.rejects(keeper.run("true", { cwd: "/no/such/folder" }), /in "\/no\/such\/folder"/);
  await assert.rejects(keeper.text("unknown"), { code: "not-found" });
  for (let round = 0; round < 2; round++) await keeper.run("cat", { id: "one" });
  assert.equal(new Set(keeper.changes.map(({ pid }) => pid)).size, 1);
  await assert.rejects(keeper.client.call("release", { id: "one" }), /it is running/);
  assert.equal(await keeper.client.call("retire", {}), false);
  await keeper.client.call("stop", { id: "one" });
  await keeper.client.call("release", { id: "one" });
  assert.equal(await keeper.client.call("retire", {}), true);
  await gone(keeper.pid);
});

needs(LINUX).test("a child has only its own terminal, default signals and UTF-8, even with no locale", async () => {
  await using keeper = await startKeeper();
  for (let other = 0; other < 20; other++) await keeper.run("cat");
  const id = await keeper.run(String.raw`ls -1 /proc/$$/fd; grep -E 'Sig(Blk|Ign)' /proc/self/status
    stty -a | grep -o -- '-\?iutf8'; for byte in e6 97 a5 f0 9f 8e 89; do printf "\x$byte"; sleep 0.01; done`);
  await keeper.exited(id);
  // The C library keeps signals 32 and 33 for itself, and ignores them in whatever it spawns.
  assert.match(await keeper.text(id), /^0\n1\n2\nSigBlk: +0+\nSigIgn: +0+[01][08]0{7}\niutf8\n日🎉$/);
});

needs(LINUX).test("descriptors, threads and memory are flat after 500 terminals have come and gone", async () => {
  await using keeper = await startKeeper();
  const count = (name: string) => [...Deno.readDirSync(`/proc/${keeper.pid}/${name}`)].length;
  const megabytes = () =>
    Number(/RssAnon:\s+(\d+)/.exec(Deno.readTextFileSync(`/proc/${keeper.pid}/status`))![1]) / 1024;
  async function churn(terminals: number) {
    await Promise.all(Array.from({ length: 10 }, async () => {
      for (let each = 0; each < terminals / 10; each++) {
        const id = await keeper.run("", { argv: ["/bin/echo", "hello"] });
        await keeper.view(id).done;
        await keeper.client.call("release", { id });
      }
    }));
  }
  await churn(20);
  const before = { descriptors: count("fd"), threads: count("task"), megabytes: megabytes() };
  await churn(500);
  await eventually("descriptors to close", () => count("fd"), (open) => open <= before.descriptors);
  await eventually("threads to end", () => count("task"), (threads) => threads <= before.threads + 2);
  await eventually("memory to be returned", megabytes, (now) => now < before.megabytes + 10);
});

Deno.test("megabytes of input reach a slow reader whole, and input past the limit is refused", async () => {
  await using keeper = await startKeeper();
  const bytes = Uint8Array.from({ length: 3_000_000 }, (_, n) => (n * 31 + (n >> 8)) & 255);
  const id = await keeper.run(
    `stty raw -echo; echo ready; sleep 0.3; head -c ${bytes.length} | shasum -a 256; sleep 60`,
  );
  await keeper.waitForText(id, "ready");
  await keeper.client.call("write", { id, bytes });
  await keeper.waitForText(id, createHash("sha256").update(bytes).digest("hex"));

  const unread = assert.rejects(keeper.client.call("write", { id, bytes: new Uint8Array(20 << 20) }), /has exited/);
  await assert.rejects(keeper.client.call("write", { id, bytes: new Uint8Array(20 << 20) }), /over 32 MiB/);
  await keeper.client.call("stop", { id });
  await unread;
});

needs(LINUX).test("stopping ends the whole tree, asks politely first, and spares the daemon and others", async () => {
  await using keeper = await startKeeper();
  const bystander = await keeper.run("cat");
  const id = await keeper.run(`
    start() { echo "$1=$!"; }
    (trap '' TERM HUP; sleep 60) & start stubborn
    setsid sleep 60 & start detached
    (setsid sleep 60 & start orphan)
    (trap '' HUP; env -i sleep 60 & start unmarked)
    sleep 60 & start suspended; kill -STOP $!
    (setsid bash -c 'sleep 60 & echo "job=$!"; wait' & start daemon)
    trap 'echo cleaned up; exit 3' TERM; echo ready; wait`);
  const text = await keeper.waitForText(id, /^(?=.*ready)(?=.*job=)/s);
  const { daemon, job, ...tree } = Object.fromEntries(
    [...text.matchAll(/(\w+)=(\d+)/g)].map(([, k, v]) => [k, Number(v)]),
  );
  assert.equal(Object.values(tree).filter(isAlive).length, 5);
  await keeper.client.call("hello", { daemonPid: daemon });
  const { exit } = await keeper.client.call("stop", { id, graceMs: 1000 });
  assert.deepEqual(Object.entries(tree).filter(([, pid]) => isAlive(pid)), []);
  assert.deepEqual([daemon, job, keeper.info(bystander).pid].map(isAlive), [true, true, true]);
  assert.equal(exit.code, 3);
  assert.match(await keeper.text(id), /cleaned up/);
});

Deno.test("a keeper that is told to retire first finishes stopping what a program left behind", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run("(trap '' TERM HUP; echo ready; exec sleep 100) & wait");
  await keeper.waitForText(id, "ready");
  const stopped = keeper.client.call("stop", { id, graceMs: 400 });
  await keeper.exited(id);
  await keeper.client.call("release", { id });
  assert(await keeper.client.call("retire", {}));
  assert((await stopped).exit);
});

Deno.test("an interactive shell is hung up on, not killed", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run("PS1=prompt exec bash --norc -i");
  await keeper.waitForText(id, "prompt");
  assert.equal((await keeper.client.call("stop", { id })).exit.signal, "SIGHUP");
});

Deno.test("on TERM the keeper goes without reporting exits", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run("cat");
  Deno.kill(keeper.pid, "SIGTERM");
  await keeper.client.closed;
  await gone(keeper.info(id).pid);
  assert.equal(keeper.info(id).exit, null);
});
