import assert from "node:assert/strict";
import { startApp, writeFiles } from "../support/app.ts";
import { gone, isAlive } from "../support/processes.ts";
import { eventually, fileText } from "../support/wait.ts";
import { CHECK, FIVE_OUTCOMES, fiveWorkspaces, landingProject, outcomes, START } from "./_setup.ts";

Deno.test("of five workspaces exactly the right ones land, and the culprit's agent gets the evidence", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, START, CHECK);
  const start = await demo.git("rev-parse", "main");
  const names = await fiveWorkspaces(demo);
  const notes = await app.call("workspaces.get", { workspace: "notes" });
  const index = await Deno.readFile(`${demo.project.gitDir}/worktrees/notes/index`);

  const { code, stdout, stderr } = await app.run(["land", ...names, "--wait"]);
  assert.equal(code, 1);
  assert.match(stdout, /3 landed on main, 2 held back/);
  assert.match(stdout, /retitle .*conflicts with title in title.txt/);
  assert.match(stdout, /notes .*Includes 1 uncommitted file/);
  assert.match(stderr, /greet is not defined/);
  assert.deepEqual(outcomes((await app.json(["land", "list"]))[0]), FIVE_OUTCOMES);
  assert.equal(await demo.read("draft.txt"), "uncommitted\n");
  assert.equal(await demo.git("status", "--porcelain"), "");
  assert.deepEqual(await Deno.readFile(`${demo.project.gitDir}/worktrees/notes/index`), index);
  assert.equal(await app.git(notes.path, "status", "--porcelain"), "?? draft.txt");
  assert.equal(await demo.git("log", "--format=%an %cn", "--author=Yardsort"), "");

  const { sessionId } = await app.json(["land", "send", "caller"]);
  await app.waitForText(sessionId, "greet is not defined");
  assert.equal((await app.json(["land", "undo"])).undo.how, "reset");
  assert.equal(await demo.git("rev-parse", "main"), start);
  assert.equal(await demo.git("status", "--porcelain"), "");
});

Deno.test("the same ones land with the daemon killed in every step, and the base moves once", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, START, CHECK);
  const names = await fiveWorkspaces(demo);
  // Kills the daemon the first time it runs each of these git commands: before it, and for the base also after it.
  await app.addProgram(
    "git",
    `die() { mkdir "$HOME/kills/$(echo "$*" | cksum | tr ' ' -)" 2>/dev/null && echo "$1" >>"$HOME/killed" && kill -9 $PPID && exit 1; }
    if [ -d "$HOME/kills" ]; then case "$*" in
      *@{upstream}) die plan ;;
      *merge-tree*) [ -e "$HOME/killed" ] && die combine ;;
      "worktree add"*) /usr/bin/git "$@"; die check "$(/usr/bin/git rev-parse "$(echo "$*" | awk '{print $NF}')^{tree}")"; exit 0 ;;
      "worktree remove"*) die clear ;;
      "commit-tree -p"*) die write ;;
      *read-tree*) die checkout ;;
      "update-ref -m"*) die between; /usr/bin/git "$@"; die moved; exit 0 ;;
    esac; fi
    exec /usr/bin/git "$@"`,
  );
  await Deno.mkdir(`${app.home}/kills`);
  await app.run(["land", ...names, "--method", "squash"]);
  const landing = await eventually("the landing to end", async () => {
    const { stdout } = await app.run(["land", "show", "--wait", "--json"]);
    return JSON.parse(stdout);
  }, ({ endedAt }) => endedAt);
  assert.deepEqual(outcomes(landing), FIVE_OUTCOMES);
  const killed = new Set((await Deno.readTextFile(`${app.home}/killed`)).trim().split("\n"));
  assert.deepEqual(killed, new Set(["plan", "combine", "check", "clear", "write", "checkout", "between", "moved"]));
  assert.equal(await demo.git("reflog", "--format=%gs", "main"), "yardsort: land\ncommit (initial): Start");
  assert.equal(await demo.git("rev-list", "--count", "main"), "4");
  assert.equal(await demo.git("status", "--porcelain"), "");
  assert.equal((await app.spawn(["sh", "-c", CHECK], { cwd: demo.project.path }).result()).code, 0);
  assert.doesNotMatch(await demo.git("worktree", "list"), /check-/);
});

Deno.test("a base that already fails is not blamed on a workspace, and one that mends it goes first", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { ...START, "calls/old": "gone\n" }, CHECK);
  await demo.workspace("notes", { "notes.txt": "notes\n" });
  await demo.workspace("breaks", { "calls/new": "missing\n" });
  await demo.workspace("mends", { "calls/old": "greet\n" });
  assert.deepEqual(outcomes(await demo.land(["notes"])), { notes: "base-failing" });
  const landing = await demo.land(["notes", "breaks", "mends"]);
  assert.deepEqual(Object.entries(outcomes(landing)), [["mends", "landed"], ["notes", "landed"], ["breaks", "check"]]);
});

Deno.test("a workspace that needs a later one is not blamed, and one that shuts out several goes last", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, START, CHECK);
  await demo.workspace("greedy", { "calls/a": "greet\n", "defined.txt": "greet\nother\n" });
  await demo.workspace("needs", { "calls/a": "wave\n" });
  await demo.workspace("breaks", { "calls/b": "missing\n" });
  await demo.workspace("gives", { "defined.txt": "greet\nwave\n" });
  const landing = await demo.land(["greedy", "needs", "breaks", "gives"]);
  assert.deepEqual(outcomes(landing), { gives: "landed", needs: "landed", breaks: "check", greedy: "conflict" });
});

Deno.test("a base that moves during the check is combined and checked again", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, { ...START, ".gitignore": ".env\nbuilt\n" });
  await writeFiles(demo.project.path, { ".env": "secret\n" });
  await demo.workspace("caller", { "calls/page": "greet\n" });
  await demo.set("preparation.copy", [".env"]);
  await demo.set("preparation.setup", "cp .env built");
  const meddle = `mkdir ~/once && (cd "$YARDSORT_PROJECT"; echo welcome >defined.txt; git commit -qam Rename)`;
  await demo.set("landing.check", `grep secret built || exit 2; ${meddle}; ${CHECK}`);
  const landing = await demo.land(["caller"]);
  assert.deepEqual(landing.checks.map(({ state }) => state), ["passed", "failed", "passed"]);
  assert.deepEqual(outcomes(landing), { caller: "check" });
  assert.equal(await demo.git("log", "-1", "--format=%s"), "Rename");
});

Deno.test("a check's processes end with a cancel, a timeout and the daemon", async () => {
  await using app = await startApp();
  const check = `[ -e a ] || exit 0; echo started; sleep 600 & A=$!; setsid sleep 600 & echo $A $! >~/pids; wait`;
  const demo = await landingProject(app, undefined, check);
  await demo.workspace("a", { a: "a\n" });
  const pids = async () => {
    const found = (await fileText(`${app.home}/pids`, "\n")).split(" ").map(Number);
    await Deno.remove(`${app.home}/pids`);
    return found;
  };
  const { id } = await app.call("landing.start", { workspaces: ["a"] });
  const first = await pids();
  const { checks } = await app.call("landing.get", { landing: id });
  await app.until("landing.output", checks[0]!.id, (text) => text.includes("\nstarted"));
  await app.killDaemon();
  await gone(first[0]!);
  await app.call("landing.list", {});
  const second = await pids();
  assert.equal((await app.json(["land", "cancel"])).state, "cancelled");
  assert.deepEqual([...first, ...second].filter(isAlive), []);

  await demo.set("landing.timeout_minutes", 0.02);
  assert.match((await demo.land(["a"])).entries[0]!.hold!.message, /did not finish within/);
  assert.deepEqual((await pids()).filter(isAlive), []);
  assert.equal(await demo.git("rev-list", "--count", "main"), "1");
});

Deno.test("a workspace whose agent is mid-turn lands only when forced, and never at an agent's word", async () => {
  await using app = await startApp();
  const demo = await landingProject(app);
  const { session, path } = await app.json(["workspace", "new", "demo", "!write a.txt half\n!hold", "--name", "busy"]);
  await fileText(`${path}/a.txt`, "\n");
  assert.match((await app.run(["land", "busy"])).stderr, /middle of a turn; use --force/);
  assert.equal((await app.runInside(session.id, ["land", "busy", "--force"])).code, 1);
  assert.deepEqual(await app.call("landing.list", {}), []);
  assert.match((await app.run(["land", "busy", "--force", "--wait"])).stdout, /Nothing was tested/);
  assert.equal(await demo.read("a.txt"), "half\n");
});
