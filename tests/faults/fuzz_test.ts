// Frames, terminal output, transcripts and the conf files of the gate are fuzzed beside their own tests.
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import * as fc from "fast-check";
import { placeholdersIn, render, unknownVariable } from "../../mod/core/documents/template.ts";
import { Failure } from "../../mod/core/errors/mod.ts";
import { hunksOf } from "../../mod/core/git/hunks.ts";
import { splitRecords } from "../../mod/core/git/plumbing.ts";
import { filesIn } from "../../mod/core/git/raw_diff.ts";
import { gitReason } from "../../mod/core/git/run.ts";
import { changedIn } from "../../mod/core/git/status.ts";
import { worktreesIn } from "../../mod/core/git/worktrees.ts";
import { editToml } from "../../mod/core/settings/edit.ts";
import { parseToml } from "../../mod/core/settings/toml.ts";
import { KeyReader } from "../../mod/core/terminal/keys.ts";
import { parseDuration } from "../../mod/core/text/mod.ts";
import { shimTarget } from "../../mod/core/windows/shim.ts";
import { factsOf } from "../../mod/features/activity/adapters/_fields.ts";
import { readCodexRecord } from "../../mod/features/activity/adapters/codex.ts";
import { copilotReader } from "../../mod/features/activity/adapters/copilot.ts";
import { readGrokRecord } from "../../mod/features/activity/adapters/grok.ts";
import { HOOK_READERS } from "../../mod/features/activity/hook_contract.ts";
import { parseFilter } from "../../mod/features/board/filter_contract.ts";
import { summarize } from "../../mod/features/board/summary.ts";
import { hunksIn } from "../../mod/features/conflicts/detail.ts";
import { parseRemoteUrl } from "../../mod/features/forge/addresses.ts";
import { parseLink } from "../../mod/features/forge/link_contract.ts";
import { outlineMarkdown } from "../../mod/features/outlines/markdown.ts";
import { outline } from "../../mod/features/outlines/outline.ts";
import { parseAgentsConf } from "../../mod/features/pipeline/course/agents_conf.ts";
import { parseAttributionConf, withoutCredit } from "../../mod/features/pipeline/course/attribution.ts";
import { parseBase } from "../../mod/features/pipeline/course/template_conf.ts";
import { criteriaIn } from "../../mod/features/pipeline/feature/brief.ts";
import { parseQueueConf } from "../../mod/features/pipeline/queue/queue_conf.ts";
import { indexedForm, matcherFor, matchExpression } from "../../mod/features/search/terms_contract.ts";
import { jsonPath } from "../../mod/features/smoke/format/patterns.ts";
import { readTest } from "../../mod/features/smoke/format/read.ts";
import { dialogOnScreen, limitOnScreen } from "../../mod/features/status/screen.ts";
import { parseBaseline } from "../../mod/features/verify/verify_conf.ts";
import { withoutFence } from "../../mod/features/workflows/draft.ts";
import { readWorkflow } from "../../mod/features/workflows/format/read.ts";
import { ROOT } from "../support/paths.ts";

const RUNS = { seed: 1, numRuns: 300 };
const ROW = {
  title: "Fix login",
  summary: null,
  workspace: "fix",
  project: "demo",
  status: "idle",
  need: null,
  harness: null,
  model: null,
};

const keysIn = (text) => [...new KeyReader().read(new TextEncoder().encode(text))];
const gistOf = (text) => summarize({ status: "done" }, { type: "assistant", text });

/** Each parser, with the pieces of its syntax. */
const PARSERS = {
  "a diff": [(text) => hunksOf(new TextEncoder().encode(text)), "\n@@ -", "1", ",0", " +", " @@", "\n"],
  "git's records": [splitRecords, "\0", "\n", "\t", "a"],
  "git's worktrees": [worktreesIn, "worktree ", "\0", "\0\0", "/a", "branch ", "refs/heads/", "bare", "prunable", " "],
  "git's status": [(text) => changedIn(new TextEncoder().encode(text)), " M ", "?? ", "A  ", "\0", "a", "/", "\n"],
  "git's changed files": [
    (text) => [filesIn(text, { plain: true }), filesIn(text, { plain: false })],
    ":100644 100644 a b ",
    ":",
    "M\0",
    "R90\0",
    "A",
    "\0",
    "a\0",
    "1\t2\t",
    "-\t-\t",
    " ",
  ],
  "git's complaint": [(stderr) => gitReason({ code: 1, stdout: "", stderr }), "fatal: ", "hint:", "\r", "\n", " ", "."],
  "a remote": [parseRemoteUrl, "https://", "ssh://", "git@", "a.b", ":", "/", ".git", "[", "%", "22"],
  "a link": [parseLink, "https://", "github.com", "/", "a", "/pull/", "/issues/", "1", "#", "%", "?"],
  "a template": [(text) => [placeholdersIn(text), render(text, () => "{{ a }}")], "{{", "}}", "\\", " ", "a", ".", "-"],
  "a variable": [(text) => unknownVariable(text, Array(200).fill("a.a.b")), "a.", "b", "."],
  "a board filter": [(text) => parseFilter(text)(ROW), "-", '"', "s:", "is:", "p:", "m:", " ", "a", "constructor:"],
  "a search": [
    (text) => [matchExpression(text, "prefix"), matcherFor(text.slice(0, 4))(text), indexedForm(text)],
    '"',
    "aB",
    "A",
    "a",
    " ",
    "日",
    "*",
    "\u0301",
  ],
  "a JSON path": [jsonPath, "$", ".", "[", "]", "0", "/", "~"],
  "a duration": [parseDuration, "1", ".", "ms", "h", " ", "-"],
  "agents.conf": [(text) => parseAgentsConf(text, ["codex"]), "reviewer", "@high", ": ", "codex", " ", "\n", "#"],
  "attribution.conf": [parseAttributionConf, "agent-attribution", ":", " ", "disabled", "\n"],
  "queue.conf": [parseQueueConf, "1", "2", " after ", " agents=", "#", " ", "\n"],
  "template.conf": [parseBase, "base", ":", " ", "main", "\n"],
  "a baseline": [parseBaseline, "fail:", " ", "a", "\n"],
  "a TOML file": [(text) => parseToml(text, "a.toml"), "a=", "[", "]", "{a=", "a.", '"', "1", "\n"],
  "an issue's criteria": [criteriaIn, "## Done when", "\n", "- ", "[ ] ", "a", " ", "*", "#"],
  "a commit message": [withoutCredit, "Co-authored-by:", "Generated with ", "Claude", " ", "\n", "["],
  "a merged file": [hunksIn, "<<<<<<< a\n", "=======\n", ">>>>>>> b\n", "<", "a", "\r\n"],
  "a Markdown file": [outlineMarkdown, "---\n", "# ", "a", "\n", "```", "=", " "],
  "typed input": [keysIn, "\x1b[", "1", ";", ":", "u", "200~", "M", "\x1b", "\r"],
  "a screen": [
    (text) => [dialogOnScreen(text), limitOnScreen(text, 0)],
    "You've hit your usage limit, resets ",
    "in ",
    "Feb ",
    "31",
    "pm",
    "h",
    " (A/b)",
    " ",
    "\n",
    "> 1. ",
  ],
  "an agent's answer": [(text) => [gistOf(text), withoutFence(text)], "```", "\n", "- ", "#", " ", "a. ", "?"],
  "a batch file": [(text) => shimTarget(text, "C:"), '"%dp0%', "%", '"', " ", " %*", "\n", "a"],
};

/** A refusal in a person's words is an answer too. */
function survives(parse, input) {
  try {
    parse(input);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}

for (const [name, [parse, ...pieces]] of Object.entries(PARSERS)) {
  Deno.test(`${name} made of anything is read or refused`, async () => {
    const piece = fc.oneof(
      { arbitrary: fc.constantFrom(...pieces), weight: 4 },
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    await fc.assert(fc.property(fc.array(piece, { size: "medium" }), (parts) => survives(parse, parts.join(""))), RUNS);
    // A pattern that backtracks would never finish these.
    for (const first of pieces) survives(parse, `${pieces[0]}${first.repeat(20_000)}!`);
  });
}

Deno.test("a run of a million is read without trying each place in it again", async () => {
  const run = (piece) => piece.repeat(1_000_000);
  assert.match(gistOf(`It is all done now.${run("\n")}Bye`), /^It is all done now\.$/);
  assert.deepEqual(keysIn(`\x1b[${run("1")}x`), [["other", 1]]);
  assert.equal(parseRemoteUrl(`https://a.b/${run("/")}c`), undefined);
  assert.equal(withoutFence(`Here:\n\`\`\`\`yaml\na: 1\n\`\`\`\n\`\`\`\` \nBye`), "a: 1\n```");
  assert.equal(withoutFence(run("```a\n")), run("```a\n"));
  const above = `a = 1${run(" ")}${run("\n")}b = 2\n`;
  assert(editToml(`${above}c = 3\n`, ["c"], undefined) === above);
  const { entries } = await outline({ name: "a.js", text: `function f(a,${run(" ")}b) {}` });
  assert.equal(entries[0].label, "function f(a, b)");
});

Deno.test("a TOML value too long for the parser is refused by name", () => {
  const withText = (length) => parseToml(`a = "${"x".repeat(length)}"`, "a.toml").values.a;
  assert.equal(withText(100_000).length, 100_000);
  assert.throws(() => withText(900_000), /a\.toml: a value is over 100,000 characters/);
});

Deno.test("any name comes out of git's listings as it went in", async () => {
  const odd = fc.constantFrom(" ", "\n", "\t", ":", "-", "branch ", "bare", " M ");
  const name = fc.array(fc.oneof(odd, fc.string({ unit: "grapheme", minLength: 1, maxLength: 3 })), { minLength: 1 })
    .map((parts) => `${parts.join("").replaceAll("/", "")}x`);
  await fc.assert(
    fc.property(fc.array(name), (names) => {
      const worktrees = names.map((name) => `worktree /${name}\0HEAD a\0branch refs/heads/${name}\0locked ${name}\0\0`);
      assert.deepEqual(
        worktreesIn(worktrees.join("")),
        names.map((name) => ({ path: `/${name}`, branch: name, isBare: false, isPrunable: false })),
      );
      const status = new TextEncoder().encode(names.map((name) => `A  ${name}\0?? ${name}\0`).join(""));
      assert.deepEqual(changedIn(status).map(({ name }) => `${name}`), names);
      const raw = names.map((name) => `:100644 100644 a b R90\0old${name}\0${name}\0`);
      const counts = names.map((name) => `1\t2\t\0old${name}\0${name}\0`);
      assert.deepEqual(
        filesIn([...raw, ...counts].join(""), { plain: false }).map((
          { before, path, removed },
        ) => [before.path, path, removed]),
        names.map((name) => [`old${name}`, name, 2]),
      );
    }),
    RUNS,
  );
});

const read = (pattern) => globSync(`${ROOT}/${pattern}`).sort().map((path) => Deno.readTextFileSync(path));

Deno.test("a workflow or smoke test with any part cut out or replaced is read or refused", async () => {
  const files = read("{mod/features/workflows/builtins,fixtures/smoke}/**/*.{yaml,yml}");
  const patch = fc.constantFrom("", "{{", "[", "{}", "null", "- ", ": ", "\n", "*a", "&a ", "1e999", "__proto__", "'");
  await fc.assert(
    fc.property(fc.constantFrom(...files), fc.nat(), fc.nat(30), patch, (file, at, length, patch) => {
      const text = file.slice(0, at % file.length) + patch + file.slice(at % file.length + length);
      for (const parse of [readWorkflow, readTest]) parse(text);
    }),
    { ...RUNS, numRuns: 40 },
  );
});

function* fieldsOf(value) {
  for (const key of value && typeof value === "object" ? Object.keys(value) : []) {
    yield [value, key];
    yield* fieldsOf(value[key]);
  }
}

Deno.test("an agent's event with any field of the wrong shape gives only facts that can be kept", async () => {
  const events = read("fixtures/activity/*.jsonl").flatMap((text) => text.trim().split("\n"));
  const readers = [
    ...Object.values(HOOK_READERS).map(({ read }) => read),
    readCodexRecord,
    copilotReader(),
    readGrokRecord,
  ];
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(null, [null], "constructor", "x".repeat(5000)));
  await fc.assert(
    fc.property(fc.constantFrom(...events), fc.nat(), odd, (line, at, value) => {
      const event = JSON.parse(line);
      const fields = [...fieldsOf(event)];
      const [holder, key] = fields[at % fields.length];
      holder[key] = value;
      for (const { kind, payload } of readers.flatMap((read) => factsOf(read, event, "/work/demo"))) {
        assert.match(kind, /^[a-z]+\.[a-z_]+$/);
        for (const value of Object.values(payload)) {
          assert(value !== Object(value) && String(value).length <= 4096, `${kind} holds ${Deno.inspect(value)}`);
        }
      }
    }),
    { ...RUNS, numRuns: 5000 },
  );
});
