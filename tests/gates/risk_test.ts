import assert from "node:assert/strict";
import { landingProject } from "../landing/_setup.ts";
import { type Files, startApp, writeFiles } from "../support/app.ts";
import { review, RISK, VERIFY } from "./_setup.ts";

const RULES = `profile: light
default: medium
low: handbook :(glob)**/*.txt :(exclude)handbook/legal
high: server/billing
tests: spec
test-fixtures: spec/support
manifests: package.json
medium: verification: groups fast
`;
const OVERRIDES = { ".agents/policy-overrides/risk.conf": "manifests: package.json go.mod\n", "go.mod": "" };
const START = { ...OVERRIDES, [RISK]: RULES, [VERIFY]: "a: true\n", "spec/a.js": "one\n", "package.json": "{}\n" };

Deno.test("risk follows the base's rules, and only ever rises", async () => {
  await using app = await startApp();
  const demo = await landingProject(app, START);
  const work = await demo.workspace("work");
  const risk = () => app.call("risk.get", { workspace: "work" });
  const cases: [Files, string, RegExp][] = [
    [{ "handbook/a.md": "", "deep/ä b.txt": "" }, "low", /class is low/],
    [{ a: "", b: "", c: "", d: "", e: "" }, "medium", /^a, b, c and 2 more: no class applies/],
    [{ "handbook/legal/a.md": "" }, "medium", /the default is medium/],
    [{ "handbook/a.md": "", "server/billing/a.txt": "" }, "high", /^server\/billing\/a.txt: the class is high/],
    [{ "spec/a.js": "one\ntwo\n", [VERIFY]: "a: true\nb: true\n" }, "medium", /default/],
    [{ "spec/a.js": "two\n" }, "high", /existing test/],
    [{ "spec/support/new.txt": "" }, "high", /fixture/],
    [{ "package.json": "{}\n\n" }, "high", /manifest/],
    [{ "go.mod": "module a\n" }, "high", /manifest/],
    [{ [VERIFY]: "a: :\n" }, "high", /check list/],
    [{ [RISK]: "default: low\nlow: .\n" }, "high", /risk rules/],
  ];
  for (const [files, level, why] of cases) {
    await writeFiles(work.path, files);
    const found = await risk();
    assert.equal(found.level, level, Object.keys(files).join());
    assert.match(found.reasons[0]!, why);
    const depth = { low: [null, "none", "light"], medium: [["fast"], "delta", "light"], high: [null, "delta", "full"] };
    assert.deepEqual([found.verifyGroups, found.review, found.triage], depth[found.level]);
    await app.git(work.path, "stash", "--include-untracked");
  }

  await writeFiles(work.path, { "notes.txt": "" });
  const loose = await demo.git("rev-parse", "HEAD");
  await demo.git(
    "update-ref",
    "refs/remotes/origin/main",
    await app.commit(demo.project.path, { [RISK]: "hihg: src\n" }),
  );
  await demo.git("reset", "--hard", loose);
  const { level, reasons } = await app.json(["risk", "work"]);
  assert.equal(level, "high", "the stricter base wins, and rules that cannot be read are the strictest");
  assert.match(reasons[0], /risk.conf, line 1: "hihg: src"/);
  await demo.git("update-ref", "-d", "refs/remotes/origin/main");

  assert.equal((await app.json(["risk", "work", "--raise", "medium"])).level, "medium");
  assert.equal((await app.call("risk.raise", { workspace: "work", level: "low" })).level, "medium");
  await review(app, work, { impact: "major" });
  await review(app, work, { impact: "none", round: 2 });
  assert.equal((await risk()).level, "high");
});
