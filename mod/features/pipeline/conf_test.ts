import assert from "node:assert/strict";
import { parseAgentsConf } from "./course/agents_conf.ts";
import { parseAttributionConf, withoutCredit } from "./course/attribution.ts";
import { parseBase } from "./course/template_conf.ts";
import { parseQueueConf } from "./queue/queue_conf.ts";

Deno.test("one wrong line refuses agents.conf", () => {
  const parse = (text: string) => parseAgentsConf(text, ["claude", "codex"]);
  assert.deepEqual([...parse("# Roles\r\nimplementer@high: claude opus[1m]\r\nreviewer:\tcodex \r\n")], [
    ["implementer@high", { harness: "claude", model: "opus[1m]" }],
    ["reviewer", { harness: "codex", model: undefined }],
  ]);
  for (
    const line of ["critic: codex", "analyst@low: codex", "triage@top: codex", "triage: other", "triage: codex -x"]
  ) {
    assert.throws(() => parse(`reviewer: codex\n${line}`), /line 2/);
  }
});

Deno.test("queue.conf lists each issue once, and none waits for itself", () => {
  assert.deepEqual(parseQueueConf("# Next\r\n85\r\n88\tafter-merge 85 after-merge #7 agents=a.conf \r\n"), [
    { issue: 85, after: [], agents: null },
    { issue: 88, after: [85, 7], agents: "a.conf" },
  ]);
  for (
    const line of ["1", "3 after-merge", "3 after 1", "3, 4", "0", "3 agents=", "3 after-merge 3", "2 after-merge 1"]
  ) {
    assert.throws(() => parseQueueConf(`1 after-merge 2\n${line}`), /line 2/, line);
  }
});

Deno.test("template.conf names one base, and its other lines are passed over", () => {
  assert.equal(parseBase("# base: old\r\nsource: elsewhere\r\nbase:\trelease/2 \r\nbaseline: x\r\n"), "release/2");
  assert.equal(parseBase("commit: 1234\n"), undefined);
  for (const text of ["base:", "base = a", "Base: a", 'base: "a"', "base: a # ours", "base: a\nbase: b"]) {
    assert.throws(() => parseBase(text), /line \d/, text);
  }
});

Deno.test("attribution.conf takes one line, and only credits of agents are removed", () => {
  assert.equal(parseAttributionConf("# Ours\r\nagent-attribution:  disabled \r\n"), "disabled");
  for (const text of ["agent-attribution: off", "attribution: disabled", "agent-attribution: allowed\n".repeat(2)]) {
    assert.throws(() => parseAttributionConf(text), /line \d/);
  }
  const kept = "Support Claude models\n- Generated with protoc\nCo-authored-by: A Person <a@example.com>\n";
  const credits = "🤖 Generated with [Claude Code](https://example.com)\nCo-authored-by: Codex <c@example.com>\n";
  assert.equal(withoutCredit(kept + credits), kept);
});
