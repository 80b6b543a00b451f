import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { startApp } from "../support/app.ts";
import { LINUX, needs } from "../support/needs.ts";
import { eventually } from "../support/wait.ts";

needs(LINUX).test("the service's daemon takes over, and restarting it leaves agents running", async () => {
  await using app = await startApp({ under: "a b%c" });
  await app.addProgram("systemctl", 'echo "$*" >> "$HOME/systemctl"; test ! -e "$HOME/broken"');
  await app.addProject();
  const { pid } = await app.json(["run", "local", "--", "cat"]);

  const { name, file } = await app.json(["service", "install"]);
  assert.match(await Deno.readTextFile(`${app.home}/systemctl`), new RegExp(`--user enable ${name}`));
  const unit = await Deno.readTextFile(file);
  assert.match(unit, /^KillMode=process$/m);
  const argv = /^ExecStart=(.*)/m.exec(unit)[1].match(/"[^"]*"/g).map((word) => JSON.parse(word).replaceAll("%%", "%"));
  for (const _restart of [1, 2]) {
    await app.json(["session", "list"]);
    const service = app.spawn(argv);
    await app.json(["daemon", "stop"]);
    await eventually(
      "the service's daemon",
      () => app.json(["daemon", "status"]),
      (status) => status.pid === service.pid,
    );
    assert.deepEqual((await app.json(["session", "list"])).map((session) => session.pid), [pid]);
    await service.kill("SIGTERM");
  }

  await app.json(["service", "uninstall"]);
  await Deno.writeTextFile(`${app.home}/broken`, "");
  assert.equal((await app.run(["service", "install"])).code, 1);
  assert(!existsSync(file));
});

needs("bash", "fish", "zsh").test("shells complete commands, flags and names", async () => {
  await using app = await startApp();
  await app.addProject();
  await app.json(["workspace", "new", "demo", "--name", "my $(api)", "--no-agent"]);
  const shell = async (...argv) => (await app.spawn(argv).result()).stdout.trim();
  const bash = (...words) =>
    shell(
      "bash",
      "-c",
      'eval "$(ys completions bash)"; COMP_WORDS=(ys "$@"); COMP_CWORD=$#; _ys; echo "${COMPREPLY[@]}"',
      "-",
      ...words,
    );

  assert.equal(await bash("works"), "workspace");
  assert.equal(await bash("workspace", "new", ""), "demo");
  assert.equal(await bash("workspace", "new", "--no-a"), "--no-agent");
  assert.equal(await bash("run", "m"), "my\\ \\$\\(api\\)");
  assert.equal(await bash("wait", "x", "--until", "ex"), "exited");
  assert.equal(
    await shell("fish", "--no-config", "-c", "ys completions fish | source; complete -C 'ys daemon rest'"),
    "restart",
  );
  const zsh =
    'compdef() {}; compadd() { print -l ${(P)2} }; eval "$(ys completions zsh)"; words=(ys project li); CURRENT=3; _ys';
  assert.equal(await shell("zsh", "-fc", zsh), "list");
});
