// The two profiles of the tour, built from the parts that the scenarios use.
import { NO_MEMORY_CHECK } from "../../tests/board/crowd.ts";
import { saveTranscript, turn } from "../../tests/memory/_setup.ts";
import * as pipeline from "../../tests/pipeline/_setup.ts";
import { approve, shell, writeTest } from "../../tests/smoke/_setup.ts";
import { type App, startApp, writeFiles } from "../../tests/support/app.ts";
import { startGitHub } from "../../tests/support/github/mod.ts";
import * as pulls from "../../tests/support/github/pulls.ts";
import { busyMonth } from "../../tests/usage/logs.ts";
import { BUMP_DEPS } from "../../tests/workflows/_setup.ts";

type Demo = Awaited<ReturnType<typeof pipeline.startDemo>>;

const LONG = "Move the subscription renewal reminders out of the nightly batch and into the event-driven notifier";
const DEEP = "packages/billing/src/subscriptions/renewals/reminder_scheduling_policy.ts";
const price = (body: string): string => `export function total(items: Item[]): number {\n  ${body}\n}\n`;
const SUM = "items.reduce((sum, item) => sum + item.price * item.count, 0)";
const FILES = { "README.md": "# Demo\n", "src/price.ts": price(`return ${SUM};`), "src/old.ts": "export {};\n" };

/** One project with a remote, and nothing done in it. */
export async function emptyProfile(): Promise<AsyncDisposable & { app: App }> {
  const app = await startApp();
  const github = await startGitHub(app);
  await github.addProject(await github.addRepo());
  return { app, [Symbol.asyncDispose]: () => app[Symbol.asyncDispose]() };
}

export async function crowdedProfile(): Promise<Demo> {
  const demo = await pipeline.startDemo({ files: FILES, hasForge: true });
  const { app } = demo;
  await app.agent.install(app.bin);
  await app.addProgram("notify-send", "true");
  // Under Claude Code's id, so that its transcripts are read.
  const scripted = app.agent.settings("claude", { builtin: false, label: "Claude Code" });
  const others = await Deno.readTextFile(app.profile.settingsFile);
  await app.writeSettings([NO_MEMORY_CHECK, scripted, app.agent.settings(), others].join("\n"));
  await app.until("harnesses.list", {}, (all) => all.some(({ id }) => id === "scripted"));
  for (const name of ["api", "customer-identity-and-access-management", "infra", "支払い"]) {
    await app.addProject(FILES, { name });
  }
  for (const add of [addAgents, addForge, addJobs, addLanding, addRuns, addRace, addTeam, addRecords]) {
    // What one part lacks shows in its pictures, and the others are still worth taking.
    await add(demo).catch((error) => console.error(`${add.name}: ${error}`));
  }
  return demo;
}

async function start(app: App, project: string, name: string, prompt: string, ...script: string[]) {
  if (script.length > 0) await app.agent.on(prompt, ...script);
  const { session, path } = await app.call("launcher.start", { project, name, prompt, agent: { harness: "claude" } });
  return { session: session!.id, path };
}

async function addAgents({ app }: Demo): Promise<void> {
  const rounded = price(`const exact = ${SUM};\n  return Math.round(exact * 100) / 100;`);
  const write = (path: string, text: string): string => `!write ${path} ${text.trimEnd().replaceAll("\n", "\\n")}`;
  const script = [write("src/price.ts", rounded), write(DEEP, "export const DAYS = 7;"), "!run rm src/old.ts"];
  const { session, path } = await start(app, "demo", "round-totals", "Round totals to whole cents", ...script);
  const tax = await start(
    app,
    "demo",
    "sales-tax",
    "Add sales tax",
    write("src/price.ts", price(`return 1.2 * ${SUM};`)),
  );
  await start(app, "demo", "migrate", "Migrate the billing tables", "!ask run npm run migrate -- --force", "!hold");
  const busy = await start(app, "demo", "move-subscription-renewal-reminders-out-of-the-batch", LONG, "!hold");
  await start(app, "api", "profile", "Profile the search index", "!exit 1");
  await start(app, "支払い", "文字化け", "支払い画面の文字化けを修正する", "!ask edit src/支払い/form.tsx", "!hold");
  const stopped = await start(app, "infra", "sort-imports", "Sort imports");
  await app.until("sessions.get", { session }, ({ status }) => status === "done");
  await app.call("sessions.stop", { session: stopped.session });
  for (const text of ["Then update the docs", LONG]) await app.call("messages.send", { session: busy.session, text });
  await app.json(["goal", "set", busy.session, LONG, "--gate", "false", "--criterion", "No reminder is sent twice"]);
  await app.call("sessions.startShell", { workspace: "round-totals" });
  await writeFiles(path, Object.fromEntries(Array.from({ length: 24 }, (_, n) => [`docs/page-${n}.md`, "# Page\n"])));
  await app.until("sessions.get", { session: tax.session }, ({ status }) => status === "done");
  for (const cwd of [path, tax.path]) {
    await app.json(["review", "comment", "src/price.ts:2", "Round half up, as the tax office does."], { cwd });
  }
  await saveTranscript(
    app,
    session,
    turn("Why is the total off by a cent?", "Tax is rounded on each line.\n\nRounding the **sum** once fixes it."),
    turn("Would banker's rounding help?", "No: the tax office wants half-up rounding, so `roundHalfUp` stays."),
  );
  for (const lesson of ["Round tax once, on the sum, never per line.", `${LONG}. ${LONG}.`]) {
    await app.runInside(session, ["memory", "propose", lesson, "--dir", "src"]);
  }
}

async function addForge({ app, github, repo }: Demo): Promise<void> {
  const kinds = [{ author: "updater[bot]", labels: ["dependencies"] }, { title: LONG, labels: ["bug", "billing"] }, {}];
  for (let n = 0; n < 30; n++) {
    const fields = { title: `Update the parser, part ${n}`, ...kinds[n % 3] };
    const states = [{ isDraft: true }, { author: "contributor", reviewers: ["me"] }, { mergeable: "CONFLICTING" }];
    const row = pulls.addPullRow(github, repo, { ...fields, ...states[n % 5], additions: n * 41, deletions: n * 7 });
    pulls.setCheck(github, row, "test", ["SUCCESS", "FAILURE", null, "SUCCESS"][n % 4]!);
    if (n % 6 === 5) pulls.addReview(github, row, { author: "reviewer", state: "APPROVED" });
    github.addIssue(repo, { ...fields, assignees: n % 4 ? [] : ["me"] });
  }
  const body = "Retries back off, up to **five** times.\n\n## Changes\n- [x] Add `retry()`\n- [ ] Document it";
  const about = { author: "contributor", body, labels: ["bug"] };
  const files = { "src/price.ts": price("return 0;"), [DEEP]: "export {};\n" };
  const pull = await pulls.addPull(github, repo, files, { ...about, title: "Retry failed uploads" });
  pulls.setCheck(github, pull, "lint", "SUCCESS");
  pulls.setCheck(github, pull, "test", "FAILURE");
  const thread = pulls.addThread(github, pull, { path: "src/price.ts", line: 2, author: "reviewer", body: "Why *0*?" });
  pulls.addReply(github, thread, { author: "contributor", body: "It was there before." });
  pulls.addReview(github, pull, { author: "reviewer", state: "CHANGES_REQUESTED", body: "Nearly there." });
  const issue = github.addIssue(repo, { ...about, title: "Crash on start" });
  github.addComment(issue, { author: "triage[bot]", body: "Thanks for the report." });
  const { path } = await app.call("launcher.start", { project: "demo", name: "committed", agent: null });
  await app.commit(path, { "retry.ts": "export {};\n" }, "Retry failed uploads");
  await app.json(["pr", "checkout", String(pull.number), "--project", "demo"]);
}

async function addJobs(demo: Demo): Promise<void> {
  const { blocked, decides, finding, fixes, reviews, submit, writes } = pipeline;
  const run = (...args: string[]) =>
    demo.app.run([...args, "--agent", "writer", "--reviewer", "critic"], { cwd: demo.project.path });
  const findings = [finding("major", "It shouts"), finding("minor", "It is only in English")];
  await demo.turns(writes(), reviews(findings), decides({ M1: "FIX_NOW", MIN1: "ACCEPT" }));
  await demo.turns(fixes("hello there"), reviews([], "major"), reviews([], "major"));
  await run("feature", "run", pipeline.TASK);
  const next = async (script: string, ...args: string[]): Promise<void> => {
    await writeFiles(`${demo.app.root}/turns`, { [`${(await demo.cast()).length + 1}.sh`]: script });
    await run(...args);
  };
  await next(blocked(), "feature", "run", LONG);
  const requirements = "printf '# Requirements\\n\\nIt greets.\\n' >docs/PROJECT_REQUIREMENTS.md";
  await next(
    `mkdir docs; ${requirements}\n${submit({ summary: ["Plan"], decisions: [] })}`,
    "plan",
    "run",
    "A greeter",
  );
}

async function addLanding({ app }: Demo): Promise<void> {
  await app.call("settings.set", { project: "api", key: "landing.check", value: "! ls broken.txt" });
  const changes = { title: "README.md", retitle: "README.md", broken: "broken.txt", notes: "notes.txt" };
  for (const [name, file] of Object.entries(changes)) {
    const { path } = await app.call("launcher.start", { project: "api", name, agent: null });
    await app.commit(path, { [file]: `${name}\n` }, `Work on ${name}`);
  }
  await app.run(["land", ...Object.keys(changes), "--wait"]);
  await app.run(["verify", "round-totals"]);
}

async function addRuns({ app, project: { path: cwd } }: Demo): Promise<void> {
  await app.call("workflows.save", { text: BUMP_DEPS });
  await app.agent.on(/^Refresh the lockfile/, "!write BUMP.md Updated **lit** to 3.4\\n\\n- No API changed");
  const input = ["--input", "agent=scripted"];
  await app.json(["workflow", "run", "bump-deps", "--project", "infra", ...input]);
  const steps = [shell("builds", "echo built"), shell("starts", "echo The port is taken; false"), shell("end", "true")];
  await writeTest(cwd, "starts", { name: "The app starts and serves its first page", steps });
  await writeTest(cwd, "looks", { steps: [{ id: "list", action: "manual", prompt: "Does the list look right?" }] });
  for (const test of ["starts", "looks"]) await approve(app, (await app.json(["test", "run", test], { cwd })).id);
  await writeTest(cwd, "unread", { steps });
  await app.json(["test", "run", "unread"], { cwd });
  const here = ["--workspace", "round-totals"];
  await app.json(["schedule", "add", "--prompt", LONG, "--project", "demo", "--daily", "07:15"]);
  await app.json(["schedule", "add", "--test", "starts", "--name", "nightly", "--daily", "02:00"], { cwd });
  await app.json(["schedule", "run", "nightly"]);
  await app.json(["trigger", "add", "--preset", "fix-checks", ...here]);
}

async function addRace({ app }: Demo): Promise<void> {
  await app.call("settings.set", { project: "infra", key: "landing.check", value: "! grep -q 2 answer.txt" });
  await app.agent.on("Name the folder", `!run basename "$PWD" >answer.txt`);
  const agents = [{ harness: "claude" }, { harness: "scripted", model: "small" }, { harness: "scripted" }];
  await app.call("races.start", { project: "infra", prompt: "Name the folder", agents });
}

async function addTeam({ app }: Demo): Promise<void> {
  const { session } = await start(app, "api", "split-checkout", "Split the checkout service", "!hold");
  for (const part of ["Extract the cart module", "Check the contract tests"]) {
    await app.runInside(session, ["team", "start", part]);
  }
  const coordinator = (await app.json(["coordinator", "open", "--level", "ask", "--harness", "scripted"])).session;
  // It waits for the person's answer, which never comes.
  app.runInside(coordinator.id, ["send", session, "Please add tests"]).catch(() => {});
}

async function addRecords({ app, project }: Demo): Promise<void> {
  await writeFiles(app.home, busyMonth((await app.call("workspaces.list", {})).slice(0, 6).map(({ path }) => path)));
  for (const [name, verb] of [["old-spike", "delete"], ["paused-redesign", "archive"]] as const) {
    const { path } = await app.call("launcher.start", { project: "demo", name, agent: null });
    await app.commit(path, { "notes.txt": name });
    await app.json(["workspace", verb, name, "--force"]);
  }
  const servers = { docs: { url: "https://example.test/mcp" }, database: { command: "db-mcp", args: ["--read-only"] } };
  await app.json(["mcp", "add", "-"], { cwd: project.path, stdin: JSON.stringify(servers) });
}
