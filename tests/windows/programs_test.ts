import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { gitBashCandidates } from "../../mod/core/environment/windows.ts";
import { writeLauncher } from "../../mod/core/process/launcher.ts";
import { landingProject, outcomes } from "../landing/_setup.ts";
import { startApp, writeFiles } from "../support/app.ts";
import { findProgram, needs, WINDOWS } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";
import { gone, isAlive } from "../support/processes.ts";
import { fileText } from "../support/wait.ts";

const GIT_BASH = {
  what: "Git Bash",
  met: gitBashCandidates(findProgram("git") ?? "").some((path) => existsSync(path)),
};
const { test } = needs(WINDOWS);

test("a prompt reaches an agent behind a batch file whole, and the agent stays an agent", async () => {
  await using app = await startApp({ under: "José & co" });
  await app.addProject();
  const prompt = `"a" & echo %PATH% ^| !x! 日本語 C:\\dir\\\nsecond line ${"long ".repeat(3000)}end`;
  const { session } = await app.json(["workspace", "new", "demo", "-", "--harness", "scripted"], { stdin: prompt });
  assert.equal(await app.agent.received(session.id), prompt);

  const env = { YARDSORT_SESSION_RECORD_ID: undefined };
  const { stdout, stderr } = await app.runInside(session.id, ["daemon", "stop"], { env });
  assert.match(stderr, /agent's terminal/, stdout);
});

test("a terminal takes keys and reports the exit, and stopping it ends what it started", async () => {
  await using app = await startApp();
  const { path } = await app.addProject();
  const shell = await app.json(["run", "local", "--", "cmd"]);
  await app.type(shell.id, "exit 7\r");
  assert.equal((await app.ended(shell.id)).exitCode, 7);

  const child = `Deno.writeTextFileSync("pid", Deno.pid + "\\n"); setInterval(() => {}, 1000)`;
  const parent = `await new Deno.Command(Deno.execPath(), { args: ["eval", Deno.args[0]], detached: true }).output()`;
  const { id } = await app.json(["run", "local", "--", Deno.execPath(), "eval", parent, child]);
  const pid = Number(await fileText(join(path, "pid"), "\n"));
  assert(isAlive(pid));
  await app.json(["stop", id]);
  await gone(pid);
});

test("a repository's own git.exe is never run, and any spelling of the data folder finds the daemon", async () => {
  await using app = await startApp();
  const path = await app.makeRepo();
  await Deno.copyFile(app.env.ComSpec, join(path, "git.exe"));
  assert.equal((await app.json(["project", "add", path])).path, path);
  const { pid } = await app.json(["daemon", "status"]);
  assert.equal((await app.json(["daemon", "status", "--data-dir", app.dataDir.replaceAll("\\", "/")])).pid, pid);
});

test("the daemon serves many clients at once", async () => {
  await using app = await startApp();
  const { pid } = await app.call("system.status", {});
  for (const client of await Promise.all(Array.from({ length: 30 }, () => app.connect()))) {
    assert.equal((await client.call("system.status", {})).pid, pid);
  }
});

test("a release installs, keeps one to roll back to, and removes itself while it runs", async () => {
  await using app = await startApp({ agent: false });
  const [release, prefix] = [join(app.root, "release"), join(app.home, "my apps")];
  await cp(join(ROOT, "dist", "app"), join(release, "app"), { recursive: true });
  await Deno.copyFile(Deno.execPath(), join(release, "deno.exe"));
  const ys = async (folder, ...args) => {
    const program = [join(folder, "deno.exe"), "run", "-A", "--no-config", join(folder, "app", "main.js")];
    const { code, stderr } = await app.spawn([...program, ...args]).result();
    assert.equal(code, 0, stderr);
  };
  for (const builtAt of [1, 2, 3]) {
    await writeFiles(release, { "release.json": JSON.stringify({ version: "1", builtAt, form: "portable" }) });
    await ys(release, "install", "--prefix", prefix);
  }
  const installed = (name) => join(prefix, "lib", "yardsort", "releases", name);
  assert.deepEqual(["1-1", "2-1", "3-1"].map((name) => existsSync(installed(name))), [false, true, true]);

  await ys(installed("3-1"), "uninstall");
  assert.deepEqual([[...Deno.readDirSync(join(prefix, "bin"))], existsSync(installed(""))], [[], false]);
});

test("a launcher passes arguments and the exit code through cmd.exe", async () => {
  await using app = await startApp({ under: "José" });
  const launcher = join(app.home, "José");
  await writeLauncher(launcher, [Deno.execPath(), "eval", "console.log(Deno.args.join()); Deno.exit(4)", "é 100%"]);
  const { code, stdout } = await app.spawn([`${launcher}.cmd`, "a & b"]).result();
  assert.deepEqual([code, stdout], [4, "é 100%,a & b\n"]);
});

test("deleting a workspace stops the agent that holds its folder, and restoring brings its files back", async () => {
  await using app = await startApp();
  await app.addProject();
  const { id, path, session } = await app.json([
    "workspace",
    "new",
    "demo",
    "!write a/b.txt kept",
    "--harness",
    "scripted",
  ]);
  await fileText(join(path, "a", "b.txt"), "kept");
  await app.json(["workspace", "delete", id, "--force"]);
  assert(!existsSync(path) && !isAlive(session.pid));
  await app.json(["workspace", "restore", id]);
  assert.equal(await Deno.readTextFile(join(path, "a", "b.txt")), "kept\n");
});

test("a workspace lands", async () => {
  await using app = await startApp();
  const demo = await landingProject(app);
  await demo.workspace("notes", { "src/notes.txt": "committed\n" }, { "draft.txt": "uncommitted\n" });
  assert.deepEqual(outcomes(await demo.land(["notes"])), { notes: "landed" });
  assert.equal(await demo.read("draft.txt"), "uncommitted\n");
});

needs(WINDOWS, GIT_BASH).test("a check runs in Git's bash", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, undefined, `[[ "$(cat verdict)" == "it passes" ]]`);
  await demo.workspace("bad", { verdict: "it fails\n" });
  await demo.workspace("good", { verdict: "it passes\n" });
  assert.deepEqual(outcomes(await demo.land(["bad"])), { bad: "check" });
  assert.deepEqual(outcomes(await demo.land(["good"])), { good: "landed" });
});
