import assert from "node:assert/strict";
import { type App, startApp, writeFiles } from "../support/app.ts";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";

/** The scripted agent under Claude Code's id, so that its transcripts are looked for where Claude Code's are. */
async function startWithAgent(settings = "") {
  const app = await startApp();
  await app.writeSettings(`${settings}\n${app.agent.settings("claude", { builtin: false, label: "Claude Code" })}`);
  await app.addProject();
  await app.call("launcher.start", { project: "demo", name: "checkout", agent: null });
  return app;
}

const start = (app: App, prompt: string) =>
  app.call("sessions.startAgent", { workspace: "checkout", harness: "claude", prompt });

async function saveTranscript(app: App, session: string, turns: number) {
  const record = (type: string, content: unknown) =>
    JSON.stringify({ type, timestamp: new Date(), message: { content } });
  const tools = (...files: string[]) =>
    files.map((file_path) => ({ type: "tool_use", name: "Read", input: { file_path } }));
  const lines = Array.from({ length: turns }, (_, index) => [
    record("user", `Question ${index + 1}: why is <b>the total</b> off by a cent?`),
    record("assistant", index % 2 ? tools("src/cart.ts", "src/tax.ts") : tools("a.ts", "b.ts", "c.ts", "d.ts")),
    record("assistant", [{ type: "text", text: "Tax is rounded on each line.\n\nRounding the sum once fixes it." }]),
    ...index === turns - 2 ? ['{"type":"system","subtype":"compact_boundary"}'] : [],
  ]);
  const { conversation } = await app.agent.run(session, ({ messages }) => messages.length > 0);
  await writeFiles(app.home, { [`.claude/projects/demo/${conversation}.jsonl`]: lines.flat().join("\n") });
}

browserTest(
  "interrupted agents resume with one click, and a past conversation is read, forked and resumed",
  async () => {
    await using app = await startWithAgent();
    const past = await start(app, "Fix the rounding of totals");
    await saveTranscript(app, past.id, 25);
    const cut = await start(app, "Add a coupon field");
    await saveTranscript(app, cut.id, 1);
    await app.call("sessions.close", { session: past.id });
    await app.killKeeper();
    const page = await openWindow(app);
    const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
    await page.getByText("checkout", { exact: true }).first().click();
    await page.getByText("1 agent was interrupted").waitFor();
    await page.getByRole("button", { name: "Resume", exact: true }).waitFor();
    await screenshot(page, "conversations-interrupted");
    await click("Resume all");
    await app.agent.run(cut.id, ({ history }) => history.length === 1);

    await click("Conversations");
    await page.getByText("2 conversations").waitFor();
    await screenshot(page, "conversations-list");
    await assertAccessible(page);
    await page.getByRole("button", { name: /^Fix the rounding/ }).click();
    await page.getByText("Question 25: why is <b>the total</b>").waitFor();
    await screenshot(page, "conversations-transcript");
    await assertAccessible(page);
    await click("Show earlier turns (5)");
    await page.getByText("Question 1:").waitFor();
    assert.equal(await page.getByRole("article").count(), 25);

    await click("Fork");
    await page.getByText("Claude Code is already running in checkout").waitFor();
    await screenshot(page, "conversations-sharing");
    await click("Start here anyway");
    const fork = (await app.until("sessions.list", {}, ({ length }) => length === 2))[1]!;
    assert.deepEqual((await app.agent.run(fork.id)).history, ["Fix the rounding of totals"]);

    for (const { id } of [cut, fork]) await app.call("sessions.close", { session: id });
    const tabs = page.getByRole("tablist", { name: "Tabs" }).getByRole("tab");
    await tabs.nth(2).waitFor({ state: "detached" });
    for (const _tab of ["conversations", "transcript"]) await tabs.first().click({ button: "middle" });
    await page.getByText("Past conversations").waitFor();
    await screenshot(page, "conversations-recent");
    await page.getByRole("button", { name: "Resume", exact: true }).last().click();
    await app.until("sessions.get", { session: past.id }, ({ state }) => state === "running");
  },
);

browserTest("a second agent is warned of and queued, and closing the window asks first", async () => {
  await using app = await startWithAgent("[sessions]\nmax_agents = 1");
  await start(app, "Add a coupon field");
  const page = await openWindow(app, {
    prepare: (page) =>
      page.addInitScript(`globalThis.yardsortHost = {
        setTitle() {}, interceptClose(isOn) { globalThis.isIntercepted = isOn }, close() { globalThis.isClosed = true },
      }`),
  });
  const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await page.getByText("checkout", { exact: true }).first().click();
  await click("New tab");
  await page.getByRole("menuitem", { name: "Agent with a task…" }).click();
  await page.getByText("can overwrite each other's changes").waitFor();
  await screenshot(page, "conversations-composer");
  await click("Use a new worktree");
  await page.getByText("can overwrite each other's changes").waitFor({ state: "detached" });

  const queued = await start(app, "Translate the receipt");
  await click("1 queued");
  await page.getByRole("menuitem", { name: /Translate the receipt/ }).click();
  await page.getByText(/the limit of 1 agent is reached/i).first().waitFor();
  await screenshot(page, "conversations-queued");
  await click("Start now");
  await app.agent.received(queued.id, "Translate the receipt");

  assert.equal(await page.evaluate("isIntercepted"), true);
  await page.evaluate(`dispatchEvent(new Event("yardsort-close-request"))`);
  await page.getByText("2 agents are still running").waitFor();
  await screenshot(page, "conversations-closing");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => "isClosed" in globalThis);
  assert.equal((await app.call("sessions.list", {})).length, 2);
});
