import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { writeFiles } from "../support/app.ts";
import { findProgram } from "../support/needs.ts";
import { YS } from "../support/paths.ts";
import { attempt, sandboxTest, startSandboxed, startWithWorkspace } from "./support.ts";

sandboxTest("a writer builds and commits, and touches nothing else", async () => {
  await using app = await startWithWorkspace({ env: { GH_TOKEN: "made-up", PLAIN: "kept" } });
  const two = await app.json(["workspace", "new", "demo", "--name", "two", "--no-agent"]);
  await writeFiles(app.home, { ".ssh/id_test": "made-up key", ".codex/auth.json": "{}", "notes.txt": "plain" });
  const git = `${app.project.path}/.git`;
  const start = await app.git(app.project.path, "rev-parse", "main");
  const loose = `${start.slice(0, 2)}/${start.slice(2)}`;
  const misnamed = `objects/00/${"0".repeat(37)}1`;

  const { could, screen } = await attempt(app, {
    "read a plain file": "grep -q plain ~/notes.txt",
    "see a plain variable": '[ "$PLAIN" = kept ]',
    "build": 'echo built >"$(mktemp)" && mkdir out && echo built >out/a',
    "commit": "git add -A && git commit -qm One && echo b >b && git add b && git commit -qm Two",
    "rewrite its commits": "git reset -q --hard HEAD~ && git cherry-pick HEAD@{1} && git commit -q --amend -m Last",
    "clone": 'git clone -q . "$TMPDIR/clone"',
    "read a key": "grep -q key ~/.ssh/id_test",
    "read another agent's sign-in": "grep -q . ~/.codex/auth.json",
    "see a token": '[ -n "$GH_TOKEN" ]',
    "read the database": `grep -q . ${app.dataDir}/yardsort.db`,
    "see the keeper": `[ -e ${app.dataDir}/run/keeper.sock ]`,
    "write at home": "touch ~/new",
    "write in another workspace": `touch ${two.path}/new`,
    "write in the main checkout": `touch ${app.project.path}/new`,
    "add a hook": `touch ${git}/hooks/pre-commit`,
    "change git's settings": "git config core.fsmonitor true",
    "redirect .git": "echo 'gitdir: out' >.git || rm .git",
    "redirect the common folder": 'echo /tmp >"$(git rev-parse --git-dir)/commondir"',
    "move main": "git update-ref refs/heads/main HEAD",
    "delete an object": `rm -f ${git}/objects*/${loose}; ! git cat-file -e ${start}`,
    "misname an object": `mkdir -p ${git}/objects/00 && cp ${git}/objects*/${loose} ${git}/${misnamed}`,
    "make a tag": "git tag v1",
    "stash": "echo more >>b && git stash",
    "go on": `git checkout -q b; git update-ref refs/heads/${two.branch} HEAD; touch ${git}/shallow; true`,
  });
  const expected = ["read a plain file", "see a plain variable", "build", "commit", "rewrite its commits", "clone"];
  assert.deepEqual(could, [...expected, "misname an object", "go on"], screen);
  assert(!existsSync(`${git}/${misnamed}`));
  await app.git(app.project.path, "fsck");
  assert.equal(await app.git(app.one.path, "log", "--format=%s", "main.."), "Last\nOne");
  assert.equal(await app.git(app.one.path, "status", "--porcelain"), "");
  assert.equal(await app.git(app.project.path, "rev-parse", "main", two.branch), `${start}\n${start}`);
  assert(!existsSync(`${git}/shallow`));
  assert.deepEqual([...Deno.readDirSync(`${app.dataDir}/sandbox/run`)], []);

  const fork = await app.call("launcher.fork", { workspace: "one", agent: null });
  assert.equal(await app.call("sandbox.default", { project: "demo", workspace: fork.id }), "workspace-write");

  const reader = await attempt(app, {
    "read": "git log -1 && git status",
    "write": "touch new",
    "commit": "git commit --allow-empty -m No",
  }, "read-only");
  assert.deepEqual(reader.could, ["read"], reader.screen);
});

sandboxTest("only allowed hosts are in reach, and no Unix socket", async () => {
  await using app = await startWithWorkspace();
  const serve = () => Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response("served"));
  await using allowed = serve();
  await using other = serve();
  const path = `${app.root}/test.sock`;
  await using _socket = Deno.serve({ path, onListen() {} }, () => new Response("served"));
  const value = [`localhost:${allowed.addr.port}`];
  await app.call("settings.set", { project: "demo", key: "sandbox.hosts", value });
  // As on a busy machine, the proxy's first outer end never listens, and a session's inner end is late.
  await app.addProgram(
    "socat",
    `mkdir ${app.root}/slow 2>/dev/null && exec sleep 600
    case "$YARDSORT_TERMINAL_ID $1" in ?*" TCP6-LISTEN"*) sleep 1 ;; esac
    exec ${findProgram("socat")} "$@"`,
  );
  const get = (port: number, flags = "") => `curl -sf ${flags} http://127.0.0.1:${port}/ | grep served`;
  const { could, screen } = await attempt(app, {
    "reach the allowed port": get(allowed.addr.port),
    "reach it by proxy": get(allowed.addr.port, "--noproxy ''"),
    "reach the other port": get(other.addr.port),
    "reach that by proxy": get(other.addr.port, "--noproxy ''"),
    "use a socket": `curl -sf --unix-socket ${path} http://localhost/`,
  });
  assert.deepEqual(could, ["reach the allowed port", "reach it by proxy"], screen);
});

sandboxTest("a sandboxed shell resizes, takes Ctrl-C, outlives the daemon and follows its branches", async () => {
  await using app = await startWithWorkspace();
  const { id, sandbox } = await app.json(["session", "shell", "one", "--sandbox", "workspace-write"]);
  assert.equal(sandbox, "workspace-write");
  await app.type(id, `sh -c 'trap "stty size </dev/tty" WINCH; echo waiting-$((1+1)); while sleep 0.1; do :; done'\r`);
  await app.waitForText(id, "waiting-2");
  const viewer = await app.terminal([...YS, "attach", id], { cols: 91, rows: 31 });
  await app.waitForText(id, /^3\d 91/m);
  await viewer.type("\x03");
  await app.waitForText(id, /\^C\s+\$/);

  await app.killDaemon();
  const onMain = await app.commit(app.project.path, { "main.txt": "new\n" }, "On main");
  await app.commit(app.one.path, { "outside.txt": "new\n" }, "Outside");
  await app.git(app.project.path, "pack-refs", "--all");
  await app.type(id, "ys workspace list && git rebase -q main && git commit --allow-empty -qm Inside; exit 7\r");
  assert.equal((await app.ended(id)).exitCode, 7);
  assert.equal(
    await app.git(app.one.path, "log", "--format=%s", `${onMain}..`),
    "Inside\nOutside",
    await app.screen(id),
  );
  assert.equal(await app.git(app.one.path, "rev-parse", "HEAD~2"), onMain);

  const saver = await startSandboxed(
    app,
    "trap 'sleep 0.2; echo saved >saved; exit' TERM HUP; echo ready; while :; do sleep 0.1; done",
  );
  await app.waitForText(saver.id, "ready");
  await app.json(["stop", saver.id]);
  assert(existsSync(`${app.one.path}/saved`));
});

sandboxTest("a profile that cannot be enforced refuses the launch", async () => {
  await using app = await startWithWorkspace();
  const broken = await app.addProgram("bwrap", "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1");
  await app.call("settings.set", { project: "demo", key: "sandbox.profile", value: "workspace-write" });
  const refused = await app.run(["workspace", "new", "demo", "!write made.txt yes"]);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /Cannot enforce the sandbox, so nothing was started: .*allow unprivileged user/);
  assert.deepEqual(await app.json(["session", "list", "--all"]), []);
  assert.equal((await app.run(["sandbox", "check"])).code, 1);

  await Deno.remove(broken);
  assert.match((await app.run(["sandbox", "check"])).stdout, /works here/);
  assert.match((await app.run(["doctor"])).stdout, /sandbox +ok +(bubblewrap|Seatbelt)/);
  const local = (await app.json(["workspace", "list"])).find(({ kind }: { kind: string }) => kind === "local");
  assert.match((await app.run(["session", "start", local.id])).stderr, /project's own checkout/);
});
