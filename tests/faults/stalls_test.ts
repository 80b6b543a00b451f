import assert from "node:assert/strict";
import { join } from "node:path";
import { socketAddress } from "../../mod/core/profile/mod.ts";
import { encodeFrame } from "../../mod/core/rpc/message.ts";
import { startApp } from "../support/app.ts";
import { findProgram } from "../support/needs.ts";
import { gone } from "../support/processes.ts";
import { fileText } from "../support/wait.ts";
import { testClock } from "./_clock.ts";

Deno.test("a git that hangs in one project holds up no other, nor a restart, and its work is finished later", async () => {
  await using app = await startApp();
  const hang =
    'case "$PWD $*" in *stuck*) if [ -e ~/hang ]; then echo $$ >~/hung; while [ -e ~/hang ]; do sleep 0.2; done; fi; esac';
  await app.addProgram("git", `${hang}\nexec ${findProgram("git")} "$@"`);
  await app.addProject();
  await app.addProject(undefined, { name: "stuck" });
  await Deno.writeTextFile(join(app.home, "hang"), "");
  const create = (project, name) => app.call("launcher.start", { project, name, agent: null });
  const cutShort = assert.rejects(create("stuck", "first"), { code: "disconnected" });
  await fileText(join(app.home, "hung"));
  await create("demo", "before");
  await app.killDaemon();
  await cutShort;
  await create("demo", "after");
  await Deno.remove(join(app.home, "hang"));
  assert.equal((await create("stuck", "second")).missing, false);
});

Deno.test("a local read that hangs is ended within two minutes, while a slow hook may go on", async () => {
  await using app = await startApp({ agent: false });
  const clock = await testClock(app);
  const hang = 'case " $* " in *" status "*) if [ -e ~/hang ]; then echo $$ >~/hung; exec sleep 1000; fi; esac';
  await app.addProgram("git", `${hang}\nexec ${findProgram("git")} "$@"`);
  const { path } = await app.addProject();
  const hook = "#!/bin/sh\necho $$ >~/hooked; while [ ! -e ~/go ]; do sleep 0.05; done";
  await Deno.writeTextFile(join(path, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  await Deno.writeTextFile(join(path, "new.txt"), "new\n");
  await app.call("changes.stage", { workspace: path });
  const committed = app.call("changes.commit", { workspace: path, message: "Add it" });
  await fileText(join(app.home, "hooked"));

  await Deno.writeTextFile(join(app.home, "hang"), "");
  const listed = app.run(["changes", "list", "local"]);
  const pid = Number(await fileText(join(app.home, "hung")));
  await Deno.remove(join(app.home, "hang"));
  await clock.elapse(2 * 60_000);
  assert.match(
    (await listed).stderr,
    /^[^\n]*Stopped git status in ".*": it did not answer within 120 s; run [^\n]*\n$/,
  );
  await gone(pid);
  await Deno.writeTextFile(join(app.home, "go"), "");
  assert((await committed).ok);
  assert.deepEqual(await app.json(["changes", "list", "local"]), []);
});

Deno.test("a gh that hangs is ended, with a message", async () => {
  await using app = await startApp({ settings: "[forge]\ntimeout_seconds = 1" });
  await app.addProgram("gh", "echo $$ >~/hung; exec sleep 1000");
  const { path } = await app.addProject();
  await app.git(path, "remote", "add", "origin", "https://github.com/example/demo.git");
  const { stdout, stderr } = await app.run(["pr", "list", "--project", "demo"]);
  assert.match(stdout + stderr, /GitHub did not answer within 1 s/);
  await gone(Number(await fileText(join(app.home, "hung"))));
});

Deno.test("a client that stops reading is dropped, and holds up no other", async () => {
  await using app = await startApp();
  await app.addProject();
  const { session } = await app.call("launcher.start", { project: "demo", prompt: "!hold" });
  const { id } = await app.call("messages.send", { session: session.id, text: "x".repeat(500_000) });
  using deaf = await Deno.connect({ transport: "unix", path: socketAddress(app.profile, "daemon") });
  const ask = (id, name, value) => deaf.write(encodeFrame({ type: "call", id, name, value }));
  await ask(0, "hello", { builtAt: 0, pid: Deno.pid });
  await assert.rejects(async () => {
    for (let count = 1; count < 1000; count++) {
      await ask(count, "messages.get", { message: id });
      await app.call("system.status", {});
    }
  }, /Broken pipe|reset/);
  assert.equal((await app.call("sessions.get", { session: session.id })).state, "running");
});
