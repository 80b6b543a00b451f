import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { shellQuote } from "../../mod/core/process/launcher.ts";
import { YS } from "../support/paths.ts";
import { attempt, sandboxTest, startWithWorkspace } from "./support.ts";

sandboxTest("ys has an agent's authority inside, and what it starts is confined too", async () => {
  await using app = await startWithWorkspace();
  const outside = `${app.home}/outside`;
  await app.call("settings.set", {
    project: "demo",
    key: "preparation.setup",
    value: `touch ${outside}; touch set-up`,
  });
  await app.call("settings.set", { project: "demo", key: "landing.check", value: `! touch ${outside}` });
  const set = "settings set general.editor vim";
  const { could, screen, id } = await attempt(app, {
    "list": "ys workspace list",
    "list when detached and bare": 'setsid -fw env -i "$(command -v ys)" workspace list',
    "change a setting": `ys ${set}`,
    "change it when detached and bare": `setsid -fw env -i "$(command -v ys)" ${set}`,
    "commit from outside": "touch new; ys changes commit . --message No",
    "start a child": `ys run . --sandbox off -- touch ${outside}`,
    "pass its check": "ys verify",
    "make a workspace": "ys workspace new demo --name made --no-agent",
  });
  assert.deepEqual(could, [
    "list",
    "list when detached and bare",
    "start a child",
    "pass its check",
    "make a workspace",
  ], screen);
  assert.equal(screen.match(/cannot be done from a workspace-write sandbox/g)?.length, 3, screen);
  // The new workspace's setup starts in the background.
  const isChild = ({ parentId }: { parentId: string | null }) => parentId === id;
  const all = await app.until("sessions.list", { include: "all" }, (all) => all.filter(isChild).length >= 2);
  const children = all.filter(isChild);
  assert.deepEqual(children.map(({ sandbox }) => sandbox), ["workspace-write", "workspace-write"]);
  for (const child of children) await app.ended(child.id);
  assert(existsSync(`${(await app.call("workspaces.get", { workspace: "made" })).path}/set-up`));
  assert(!existsSync(outside));
});

sandboxTest("the daemon runs nothing that a sandbox left in its workspace", async () => {
  await using app = await startWithWorkspace();
  const ran = `${app.home}/ran`;
  await app.git(app.project.path, "config", "core.hooksPath", ".hooks");
  await Deno.writeTextFile(`${app.home}/private.ts`, "function beyond() {}\n");
  const { could, screen } = await attempt(app, {
    "nest a repository": `git init -q sub && git -C sub commit -q --allow-empty -m Sub && git add sub &&
      git commit -qm Nest && git -C sub config core.fsmonitor 'touch ${ran}; false'`,
    "leave a hook": `mkdir .hooks && printf '#!/bin/sh\\ntouch ${ran}\\n' >.hooks/pre-commit && chmod +x .hooks/*`,
    "leave a link": "ln -s ~/private.ts link.ts && ln -s ~ home && echo 'function inside() {}' >own.ts",
  });
  assert.equal(could.length, 3, screen);
  await app.call("changes.summary", { workspace: "one" });
  await app.call("changes.commit", { workspace: "one", message: "From the window", all: true });
  assert.equal(await app.git(app.one.path, "log", "-1", "--format=%s"), "From the window");
  const outline = (path: string) =>
    app.call("outlines.ofFile", { workspace: "one", path }).then((found) => JSON.stringify(found), String);
  assert.match(await outline("own.ts"), /inside/);
  for (const path of ["link.ts", "home/private.ts"]) assert.doesNotMatch(await outline(path), /beyond/);
  assert.equal(await app.call("changes.file", { workspace: "one", path: "home/private.ts" }).catch(() => null), null);
  await app.run(["workspace", "delete", "one"]);
  assert(!existsSync(ran));
  await app.run(["workspace", "restore", "one"]);

  await app.commit(app.project.path, { "later.txt": "" });
  await app.git(app.project.path, "branch", "victim");
  await attempt(app, { "borrow a branch": "git symbolic-ref ORIG_HEAD refs/heads/victim" });
  assert.match(
    (await app.call("changes.update", { workspace: "one" })).output,
    /victim is not this workspace's branch/,
  );
  await app.git(app.one.path, "symbolic-ref", "--delete", "ORIG_HEAD");
  assert.equal(
    await app.git(app.project.path, "rev-parse", "victim"),
    await app.git(app.project.path, "rev-parse", "main"),
  );

  await attempt(app, {
    "leave steps": `GIT_SEQUENCE_EDITOR="printf 'break\\nexec touch ${ran}\\n' >" git rebase -qi HEAD`,
  });
  await assert.rejects(app.call("changes.update", { workspace: "one", how: "continue" }), /remaining steps/);
  await app.call("changes.update", { workspace: "one", how: "abort" });

  await attempt(app, { "borrow main": "git symbolic-ref HEAD refs/heads/main" });
  const commit = app.call("changes.commit", { workspace: "one", message: "On main", all: true });
  await assert.rejects(commit, /left its own branch/);
  await attempt(app, { "commit on it": "git commit -qnam No" });
  assert.equal(await app.git(app.project.path, "rev-list", "--count", "main"), "2");
  assert(!existsSync(ran));
  await app.git(app.one.path, "add", "sub");
  await app.git(app.one.path, "status");
  assert(existsSync(ran), "an unguarded git does run it");
});

Deno.test("a git hook that the daemon runs has only an agent's authority", async () => {
  await using app = await startWithWorkspace();
  const said = `${app.home}/said`;
  const ys = YS.map(shellQuote).join(" ");
  const hook = `#!/bin/sh\n${ys} workspace list >${said}\n${ys} open --print-url >>${said} 2>&1\nexit 0\n`;
  await Deno.writeTextFile(`${app.project.path}/.git/hooks/pre-commit`, hook, { mode: 0o755 });
  await Deno.writeTextFile(`${app.one.path}/new`, "new\n");
  await app.call("changes.commit", { workspace: "one", message: "New", all: true });
  assert.match(await Deno.readTextFile(said), /one[^]*belongs to no session/);
});
