import assert from "node:assert/strict";
import { briefOfIssue, criteriaIn } from "./feature/brief.ts";
import { acceptCompletion, acceptReview } from "./rules.ts";

const met = (id: string, more = {}) => ({
  id,
  criterion: "Something easy",
  status: "met",
  evidence: "A test",
  ...more,
});
const asked = { criteria: ["It greets", "It waves"], toFix: [] };

Deno.test("a completion record answers each of the task's criteria, in the task's words", () => {
  const record = (more = {}) => ({ status: "complete", summary: ["Greet"], criteria: [met("A1"), met("A2")], ...more });
  assert.deepEqual(acceptCompletion(record(), asked).criteria.map(({ criterion }) => criterion), asked.criteria);
  const withSecond = (second: object) => ({ criteria: [met("A1"), met("A2", second)] });
  for (
    const [change, why] of [
      [{ criteria: [met("A1")] }, /one entry for A2/],
      [withSecond({ evidence: " " }), /evidence must not be blank/],
      [withSecond({ status: "not_met" }), /must be "partial"/],
      [withSecond({ status: "pending" }), /needs a gate/],
      [withSecond({ status: "pending", gate: "pr_ci" }), /awaiting_evidence/],
      [withSecond({ gate: "owner_approval" }), /only the owner/],
      [{ remaining: ["The wave"] }, /must be "partial"/],
      [{ status: "blocked" }, /needs one/],
      [withSecond({ evidence: "ys verify --only fast passes" }), /only some checks/],
      [{ summary: [] }, /summary/],
    ] as const
  ) assert.throws(() => acceptCompletion(record(change), asked), why);
});

Deno.test("a review's verdict follows from its findings, and its links to earlier ones hold", () => {
  const finding = (severity: string, previous?: object) => (
    { severity, title: "T", evidence: "E", impact: "I", recommendation: "R", previous }
  );
  const review = (verdict: string, findings: object[], level = "none") => (
    { verdict, findings, architecture_impact: { level, rationale: "R" } }
  );
  const first = review("CHANGES_REQUIRED", [finding("minor"), finding("major"), finding("minor")]);
  const { findings } = acceptReview(first, { round: 1, earlier: [] });
  assert.deepEqual(findings.map(({ id }) => id), ["MIN1", "M1", "MIN2"]);

  const earlier = [{ ...findings[0]!, decision: "ACCEPT" as const }, findings[1]!];
  const minor = (id: string, relation: string) =>
    review("PASS_WITH_MINOR_FINDINGS", [finding("minor", { round: 1, id, relation })]);
  for (
    const [value, why] of [
      [review("PASS", [finding("major")]), /must be CHANGES_REQUIRED/],
      [review("PASS", [], "breaking"), /critical finding/],
      [minor("M1", "unresolved"), /stays major/],
      [minor("MIN1", "unresolved"), /is settled/],
      [minor("MIN1", "worsened"), /is settled/],
      [minor("C9", "unresolved"), /no finding C9/],
    ] as const
  ) assert.throws(() => acceptReview(value, { round: 2, earlier }), why);
});

Deno.test("criteria are the list under their heading, or else the checkboxes", () => {
  const text =
    "- [ ] Aside\r\n\r\n**Done when:**\r\n\r\n1. It greets\r\n   politely\r\n2. [x] It waves\r\n\r\nNotes\r\n- No";
  assert.deepEqual(criteriaIn(text), ["It greets politely", "It waves"]);
  assert.deepEqual(criteriaIn("- Context\n- [ ] It greets\n\nMore\n* [x] It waves"), asked.criteria);
  assert.deepEqual(criteriaIn("Just do it"), []);
});

Deno.test("an issue that a feature filed under the owner's name is not trusted", () => {
  const isTrusted = (body: string) =>
    briefOfIssue({ task: { labels: [] }, body, association: "owner", comments: [] } as never).isTrusted;
  assert.deepEqual([isTrusted("Add it"), isTrusted("Add it\n\n<!-- yardsort run/1/MIN1 -->")], [true, false]);
});
