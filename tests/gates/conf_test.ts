import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Failure } from "../../mod/core/errors/mod.ts";
import { parseGuardrails } from "../../mod/features/gate/guardrails.ts";
import { depthOf, parseRiskConf } from "../../mod/features/risk/risk_conf.ts";
import { parseVerifyConf } from "../../mod/features/verify/verify_conf.ts";
import { RISK, VERIFY } from "./_setup.ts";

const READERS: [(text: string) => unknown, string][] = [
  [
    (text) => parseVerifyConf(VERIFY, text),
    `types [fast]: npx tsc --noEmit
shard-a [slow] partition ci/a.txt: node --test $(cat ci/a.txt) # a: b
dist-size budget: ./size.sh 900k
budget-seconds: 420
heavy: shard-a
accepted-failure: types Inherited errors.
accepted-failure: shard-a changed-files exit 1, 2 node --test
accepted-failure: dist-size recorded exit 3`,
  ],
  [
    (text) => parseRiskConf(RISK, text),
    "profile: light\nlow: docs :(exclude)docs/legal\nmedium: verification: groups a",
  ],
  [parseGuardrails, "protected: ops/terraform :(glob)**/*.pem\nsensitive: auth\nprotected: billing"],
];

Deno.test("a check line's parts are told apart", () => {
  assert.deepEqual(parseVerifyConf(VERIFY, READERS[0]![1]), {
    checks: [
      { name: "types", group: "fast", command: "npx tsc --noEmit", isBudget: false },
      {
        name: "shard-a",
        group: "slow",
        command: "node --test $(cat ci/a.txt) # a: b",
        isBudget: false,
        partition: "ci/a.txt",
      },
      { name: "dist-size", group: "default", command: "./size.sh 900k", isBudget: true },
    ],
    accepted: [{ name: "types", codes: null }, { name: "shard-a", codes: [1, 2], onChanged: "node --test" }, {
      name: "dist-size",
      codes: [3],
    }],
    budgetSeconds: 420,
    heavy: ["shard-a"],
  });
});

Deno.test("what would check or protect nothing is refused, with its line", () => {
  const scopes = ["changed-files lint", "changed-files exit 1", "recorded exit", "recorded exit 1-3"];
  const lines = ["a: false", "B: true", "b:", "b: # later", "b true", "parallel: 0", "heavy: c", "paths: x"];
  for (const line of [...lines, "b partition ../b: true", ...scopes.map((scope) => `accepted-failure: a ${scope}`)]) {
    assert.throws(() => parseVerifyConf(VERIFY, `a: true\n${line}`), /verify.conf, line 2/, line);
  }
  assert.throws(() => parseVerifyConf(VERIFY, "# a: true\n"), /names no check/);
  for (
    const line of [
      "protect: a",
      "protected:",
      "protected: a, b",
      'protected: "a b"',
      "protected: a\\b",
      "protected: a\u200b",
    ]
  ) {
    assert.throws(() => parseGuardrails(line), /guardrails.conf, line 1/, line);
  }
});

Deno.test("a value that is not allowed becomes the strictest", () => {
  const conf = parseRiskConf(RISK, "profile: lite\ndefault: none\nhigh: review: none\nhigh: triage: light");
  assert.deepEqual([conf.profile, conf.default, conf.problems.length], ["standard", "high", 4]);
  assert.deepEqual(depthOf(conf, "high"), { verifyGroups: null, review: "full", triage: "full" });
});

Deno.test("line endings, indentation and comments change nothing", async () => {
  const space = fc.constantFrom("", " ", "\t", "\u00a0");
  const ending = fc.constantFrom("\n", "\r\n", "\r", "\n\n", "\r\n# a: note\r\n");
  await fc.assert(
    fc.property(fc.constantFrom(...READERS), space, space, ending, ([read, text], before, after, end) => {
      assert.deepEqual(read(text.split("\n").map((line) => before + line + after + end).join("")), read(text));
    }),
    { seed: 1 },
  );
});

Deno.test("a damaged file is read or refused, never a crash", async () => {
  const piece = fc.oneof(fc.string({ unit: "binary", maxLength: 4 }), fc.constantFrom(":", "\n", "[", "constructor: "));
  await fc.assert(
    fc.property(fc.constantFrom(...READERS), fc.array(fc.tuple(fc.nat(), fc.nat(9), piece)), ([read, text], edits) => {
      for (const [at, cut, added] of edits) text = [...text].toSpliced(at % (text.length + 1), cut, added).join("");
      try {
        read(text);
      } catch (error) {
        assert(error instanceof Failure && /^Cannot read \S+\.conf/.test(error.message), error as Error);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
