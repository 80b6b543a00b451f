import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { CHROMIUM, openWindow, screenshot } from "../support/browser.ts";
import { needs } from "../support/needs.ts";
import { type RealAgent, realAgents, realAgentTest, type RealApp, startRealApp } from "../support/real_agents.ts";
import { eventually } from "../support/wait.ts";

const AGENTS: RealAgent[] = ["claude", "codex", "pi"];

function scriptTasks(app: RealApp, agents: RealAgent[]) {
  const hold = app.model.hold();
  for (const agent of agents) {
    app.model.on(
      `Greet from ${agent}`,
      hold.before({ write: `${agent}.txt`, content: `hello from ${agent}\n` }),
      { run: `git add --all && git commit -qm "Work of ${agent}"` },
      { say: `Finished the ${agent} task` },
    );
  }
  return hold;
}

async function assertEachWorkedAlone(app: RealApp, agents: RealAgent[]) {
  const sessions = await app.call("sessions.list", {});
  assert.deepEqual(sessions.map(({ harness }) => harness).sort(), agents);
  for (const { id, harness, workspaceId } of sessions) {
    await app.waitForText(id, `Finished the ${harness} task`);
    const { path, branch } = await app.call("workspaces.get", { workspace: workspaceId });
    assert.equal(await Deno.readTextFile(`${path}/${harness}.txt`), `hello from ${harness}\n`);
    assert.equal(await app.git(app.project.path, "diff", "--name-only", "main", branch!), `${harness}.txt`);
    assert(!existsSync(`${app.project.path}/${harness}.txt`));
  }
}

realAgentTest(AGENTS, "Claude Code, Codex and pi work at once in three workspaces, started by ys", async () => {
  await using app = await startRealApp(AGENTS);
  const hold = scriptTasks(app, AGENTS);
  await Promise.all(
    AGENTS.map((agent) => app.json(["workspace", "new", "demo", `Greet from ${agent}`, "--harness", agent])),
  );
  await hold.reached(AGENTS.length);
  await app.killDaemon();
  hold.release();
  await assertEachWorkedAlone(app, AGENTS);
});

needs(realAgents(...AGENTS), CHROMIUM).test("the same three work at once when started from the composer", async () => {
  await using app = await startRealApp(AGENTS);
  const hold = scriptTasks(app, AGENTS);
  const page = await openWindow(app);
  const task = page.getByRole("textbox", { name: "Task" });
  for (const [agent, label] of [["claude", "Claude Code"], ["codex", "Codex"], ["pi", "pi"]]) {
    if (agent !== "claude") await page.keyboard.press("Control+Shift+N");
    await page.getByRole("combobox", { name: "Agent" }).click();
    await page.getByRole("option", { name: new RegExp(`^${label}\\b`) }).click();
    await task.fill(`Greet from ${agent}`);
    await task.press("Enter");
    await task.waitFor({ state: "hidden" });
  }
  await hold.reached(AGENTS.length);
  hold.release();
  await assertEachWorkedAlone(app, AGENTS);
  const shown = () => page.locator("ys-terminal[active]").evaluate((terminal: { text: string }) => terminal.text);
  await eventually("pi's answer in the window", shown, (text) => text.includes("Finished the pi task"));
  await screenshot(page, "agents/three-at-once");
});

realAgentTest(["opencode"], "OpenCode takes a prompt and works in its workspace", async () => {
  await using app = await startRealApp(["opencode"]);
  scriptTasks(app, ["opencode"]).release();
  const { session } = await app.json(["workspace", "new", "demo", "Greet from opencode", "--harness", "opencode"]);
  // It takes so long to start on a busy machine that this is a wait of its own.
  await app.waitForText(session.id, /\S/);
  await assertEachWorkedAlone(app, ["opencode"]);
});
