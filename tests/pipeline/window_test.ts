import assert from "node:assert/strict";
import { assertAccessible, browserTest, openWindow, screenshot } from "../support/browser.ts";
import { blocked, decides, finding, fixes, QUESTION, reviews, startDemo, submit, TASK, writes } from "./_setup.ts";

browserTest("a feature is started, answered from the board and followed to its end in the window", async () => {
  await using demo = await startDemo({
    files: { "scripts/verify.conf": "greets: grep -q hello greeting.txt\n" },
    settings: { "landing.check": "" },
  });
  const findings = [finding("major", "It shouts"), finding("minor", "It is only in English")];
  const previous = { round: 1, id: "M1", relation: "unresolved" };
  await demo.turns(blocked(), writes(), reviews(findings), decides({ M1: "FIX_NOW", MIN1: "ACCEPT" }));
  await demo.turns(fixes("hello", "refuted"), reviews([{ ...findings[0]!, previous }]));
  const page = await openWindow(demo.app);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  await button("Features").click();
  await button("Set up").click();
  await page.getByText(".agents/agents.conf", { exact: true }).waitFor();
  await screenshot(page, "features-init");
  await button("Cancel").click();
  await button("Run a feature").click();
  await page.getByRole("textbox", { name: "Issue or task" }).fill(TASK);
  await screenshot(page, "features-start");
  await button("Start").click();
  await page.getByText("Recommended: English").waitFor();

  await button("Board").click();
  await button("Answer").waitFor();
  await screenshot(page, "features-board");
  await button("Answer").click();
  await button("English").click();
  await screenshot(page, "features-question");
  await assertAccessible(page);
  await button("Send answer").click();
  await button("Review").click();
  await button("Approve").click();
  await button("Waive M1…").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("It is a poster");
  await screenshot(page, "features-waiver");
  await button("Waive").click();
  await page.getByText("is ready for the landing queue").waitFor();
  await page.getByText("It does not apply: It is a poster").waitFor();
  await page.getByText("Why merging needs your approval").waitFor();
  assert.match(await demo.prompt(2), /The owner replied:\nEnglish/);
  await screenshot(page, "features-done");
  await assertAccessible(page);
  await button("Back to the list").click();
  await screenshot(page, "features-list");
  await page.getByRole("radio", { name: "Reports" }).click();
  await page.getByText(/2 rounds · 0 repairs · 3 findings/).waitFor();
  await screenshot(page, "features-reports");
});

browserTest("a plan is questioned, reviewed, decided, and approved for exactly its documents", async () => {
  await using demo = await startDemo();
  const { app, project } = demo;
  const drafts = (decisions: Record<string, string> = {}) =>
    submit({
      summary: ["Plan the greeter"],
      decisions: Object.entries(decisions).map(([finding_id, decision]) => ({
        finding_id,
        decision,
        rationale: "Fair",
      })),
    });
  const run = ["plan", "run", "A greeter"];
  await demo.turns(submit({ questions: [QUESTION] }));
  await demo.turns(`mkdir docs; printf '# Requirements\\n\\nIt greets.\\n' >docs/PROJECT_REQUIREMENTS.md\n${drafts()}`);
  const { id: plan } = await demo.ys(3, ...run);
  const waiting = await demo.ys(3, "plan", "answer", plan, "English", "--wait");
  await assert.rejects(app.call("plans.approve", { plan, fingerprint: waiting.stop.subject.fingerprint }), /window/);
  await assert.rejects(app.call("plans.continue", { plan }), /waits for your decision/);

  await demo.turns(
    `echo One file >docs/architecture.md; echo F01 Greet >docs/roadmap.md; touch code.ts\n${drafts()}`,
    `rm code.ts\n${drafts()}`,
    reviews([finding("major", "No tests are planned"), finding("minor", "It is short")]),
    drafts({ M1: "REJECT", MIN1: "REJECT" }) + drafts({ M1: "ADOPT", MIN1: "REJECT" }),
    `echo F02 Test >>docs/roadmap.md\n${drafts({ M1: "ADOPT", MIN1: "REJECT" })}`,
    reviews(),
    reviews(),
  );
  const page = await openWindow(app);
  const approve = page.getByRole("button", { name: "Approve", exact: true });
  await page.getByRole("button", { name: /^Planning/ }).click();
  await page.getByText("No plan has been approved.").waitFor();
  await screenshot(page, "planning-list");
  await page.getByRole("button", { name: /^A greeter/ }).click();
  await page.getByText("It greets.").waitFor();
  await approve.click();
  await page.getByText("F02 Test").waitFor();
  assert.match(await demo.prompt(4), /may not change code\.ts/);
  assert.match(await demo.output(6), /M1 is major, so it can only be ADOPT or ESCALATE/);
  assert.match(await demo.prompt(7), /adopted, but no document changed/);
  await screenshot(page, "planning-approval");
  await assertAccessible(page);

  await Deno.writeTextFile(`${await demo.pathOf(waiting)}/docs/roadmap.md`, "F03 Unseen\n", { append: true });
  await approve.click();
  await page.getByText(/Nothing was approved/).waitFor();
  await page.getByText("F03 Unseen").waitFor();
  assert.equal((await demo.cast()).length, 9);
  assert.equal((await demo.ys(1, "plan", "check")).state, "none");
  await approve.click();
  await page.getByText("is ready for the landing queue").waitFor();

  await app.git(project.path, "merge", (await demo.ys(0, ...run)).delivery.branch);
  assert.equal((await demo.ys(0, "plan", "check")).state, "approved");
  await app.commit(project.path, { "docs/architecture.md": "Two files\n" });
  assert.equal((await demo.ys(0, "plan", "check")).state, "amended");
  await app.commit(project.path, { "docs/roadmap.md": "F01 Something else\n" });
  assert.equal((await demo.ys(1, "plan", "check")).state, "changed");
  assert.match(await demo.ys(1, "feature", "run", "F01 Something else"), /not those you approved/);
});
