import assert from "node:assert/strict";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { writeTest } from "../smoke/_setup.ts";
import { BUMP_DEPS, inOrder, startDemo, workflowText } from "./_setup.ts";

browserTest("a workflow is described, corrected, saved, run and approved in the window", async () => {
  await using app = await startDemo();
  await app.agent.on("Keep things fresh", ...BUMP_DEPS.replace("workspace.branch", "workspace.twig").split("\n"));
  await app.agent.on(/^Refresh the lockfile/, "!write BUMP.md Updated **lit** to 3.4\\n\\n- No API changed");
  const page = await openWindow(app);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  await button("Workflows").click();
  await page.getByText("No runs yet").waitFor();
  await button("Software factory").click();
  await button(/^approve-plan/).waitFor();
  await screenshot(page, "workflows-chart");

  await button("Describe it").click();
  await page.getByRole("textbox", { name: "What it should do" }).fill("Keep things fresh");
  await screenshot(page, "workflows-describe");
  await button("Write a draft").click();
  await page.locator(".cm-lintRange-error", { hasText: "{{ workspace.twig }}" }).waitFor();
  assert(await button("Save").isDisabled());
  await screenshot(page, "workflows-problems");
  await assertAccessible(page);

  await page.reload();
  await button(/10:64 Unknown variable/).click();
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText('{{ workspace.branch }}" }');
  await page.getByRole("group", { name: "Problems" }).waitFor({ state: "hidden" });
  await button("Save").click();
  await button("Run…").waitFor();
  assert.equal((await app.call("workflows.get", { workflow: "bump-deps" })).text, BUMP_DEPS);
  await screenshot(page, "workflows-editor");

  await button("Run…").click();
  await page.getByLabel("Where").click();
  await page.getByRole("option", { name: "A new workspace in demo" }).click();
  await screenshot(page, "workflows-run-dialog");
  await button("Run").click();
  await page.getByText("No API changed").waitFor();
  await page.getByText(/^Code [A-Z2-9]{8}$/).waitFor();
  await page.locator("ys-sidebar").getByRole("img", { name: /needs your approval/ }).waitFor();
  await button("Board").click();
  await page.locator("ys-status-bar").getByText("1 needs you").click();
  await page.getByRole("textbox", { name: "Feedback" }).fill("Say more");
  await button("Request changes").click();
  await page.getByText("Round 2").nth(2).waitFor();
  await button("Approve").waitFor();
  await screenshot(page, "workflows-approval");
  await assertAccessible(page);
  await button("Approve").click();
  await page.getByText("Accepted on ys/bump-deps").waitFor();
  await page.locator("ys-status-bar").getByText("needs you").waitFor({ state: "hidden" });
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 900, height: 700 });
  await screenshot(page, "workflows-run-narrow");
  await button("Runs").click();
  await button(/Bump dependencies in bump-deps/).waitFor();
  await screenshot(page, "workflows-history");
});

browserTest(
  "a workflow is duplicated, deleted and brought back, and its test and questions are settled in the window",
  async () => {
    await using app = await startDemo();
    await writeTest(`${app.home}/code/demo`, "ready", {
      name: "It is ready",
      steps: [{ id: "a", action: "run", program: "true" }],
    });
    await app.agent.on("Plan for ready", '!run ys workflow ask --question "Which colour?" --question "How big?"');
    await app.agent.on("Green", '!run ys workflow summary --text "A green shed"');
    const steps = inOrder(
      { id: "study", action: "start_session", harness: "scripted", prompt: "Plan for {{ inputs.suite }}" },
      { id: "agree", action: "wait_session", session: "{{ steps.study.session }}", clarify: true },
      { id: "out", action: "report", body: "Agreed: {{ steps.agree.summary }}" },
    );
    const inputs = [{ id: "suite", kind: "test", label: "Suite", required: true }];
    await app.call("workflows.save", { text: workflowText("shed", steps, { inputs }) });
    const page = await openWindow(app);
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    const choose = async (
      item: string,
    ) => (await button("More").click(), page.getByRole("menuitem", { name: item }).click());
    const hasCopy = (wanted: boolean) =>
      app.until("workflows.list", {}, ({ workflows }) => workflows.some(({ id }) => id === "shed-copy") === wanted);
    await button("Workflows").click();
    await button("shed").click();
    await choose("Duplicate…");
    await button("Duplicate").click();
    await page.locator(".cm-line", { hasText: "id: shed-copy" }).waitFor();
    await screenshot(page, "workflows-duplicate");
    await choose("Delete");
    await hasCopy(false);
    await button("Undo").click();
    await hasCopy(true);

    await button("shed (copy)").click();
    await button("Run…").click();
    await page.getByLabel("Where").click();
    await page.getByRole("option", { name: "local" }).click();
    await page.getByLabel("Suite").click();
    await page.getByRole("option", { name: "It is ready" }).click();
    await button("Run").click();
    await page.getByRole("textbox", { name: "Your answers" }).fill("Green");
    await screenshot(page, "workflows-questions");
    await button("Send answers").click();
    await page.getByText("Agreed: A green shed").waitFor();
  },
);
