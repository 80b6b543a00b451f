// The manual's file formats, against the code that reads them.
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { SettingsFile } from "../../mod/core/settings/mod.ts";
import { parseToml } from "../../mod/core/settings/toml.ts";
import { parseGuardrails } from "../../mod/features/gate/guardrails.ts";
import { definitionSchema } from "../../mod/features/harnesses/definition.ts";
import { parseAgentsConf } from "../../mod/features/pipeline/course/agents_conf.ts";
import { parseAttributionConf } from "../../mod/features/pipeline/course/attribution.ts";
import { parseQueueConf, QUEUE_KEYS } from "../../mod/features/pipeline/queue/queue_conf.ts";
import { readRepositoryScripts } from "../../mod/features/preparation/repository_scripts.ts";
import { parseRiskConf, RISK_CONF } from "../../mod/features/risk/risk_conf.ts";
import { readTest } from "../../mod/features/smoke/format/read.ts";
import * as smoke from "../../mod/features/smoke/format/vocabulary.ts";
import { parseVerifyConf, VERIFY_CONF, VERIFY_KEYS } from "../../mod/features/verify/verify_conf.ts";
import { BUILTINS } from "../../mod/features/workflows/builtins/mod.ts";
import { SOURCES } from "../../mod/features/workflows/format/production.ts";
import { readWorkflow } from "../../mod/features/workflows/format/read.ts";
import * as workflows from "../../mod/features/workflows/format/vocabulary.ts";
import { FEATURES } from "../../mod/roles/daemon/features.ts";
import { ROOT } from "../support/paths.ts";

const read = (path) => Deno.readTextFileSync(join(ROOT, path));
const INDEX = read("docs/file-formats.md");
const codeIn = (text) => [...text.matchAll(/`([^`\n]+)`/g)].map(([, code]) => code);
const examplesIn = (text, language = "") =>
  [...text.matchAll(/^```(\w*)\n([^]*?)^```/gm)].filter(([, its]) => its === language).map(([, , code]) => code);

/** A page, or with `#anchor` one of its sections. */
function at(link) {
  const [page, anchor] = link.split("#");
  const text = read(`docs/${page}`);
  const isWanted = (section) => section.split("\n")[0].toLowerCase().replaceAll(" ", "-") === anchor;
  return anchor ? text.split(/^## /m).find(isWanted) : text;
}

/** The code in each cell of each row of a table. */
const rowsAt = (link) =>
  at(link).split("\n").filter((line) => line.startsWith("| `")).map((line) => line.split("|").slice(1).map(codeIn));
const namesAt = (link) => rowsAt(link).flatMap(([names]) => names);

/** The text that the index sends a reader of this file to. */
function described(file) {
  const row = INDEX.split("\n").find((line) => line.startsWith("| `") && line.includes(`${file}\``));
  return at(/\]\((.*?)\)/.exec(row)[1]);
}

function assertNamed(keys, text) {
  assert(keys.length > 0);
  const words = [...codeIn(text), ...examplesIn(text), ...examplesIn(text, "yaml")].join(" ").match(/[\w-]+/g);
  assert.deepEqual(keys.filter((key) => !words.includes(key)), [], "the manual leaves these out");
}

/** A reader lists what it takes when it refuses something else. */
function offered(refuse, list) {
  let message;
  assert.throws(refuse, (error) => Boolean(message = error.message));
  return list.exec(message)[1].match(/[\w-]+/g);
}

Deno.test("the index of file formats has every .conf file that the code reads", () => {
  const sources = globSync("mod/features/**/*.ts", { cwd: ROOT }).filter((path) => !path.endsWith("_test.ts"));
  const files = sources.flatMap((path) => [...read(path).matchAll(/ = "([^" ]+\.conf)";/g)].map(([, file]) => file));
  assert.deepEqual(
    namesAt("file-formats.md").filter((name) => name.endsWith(".conf")).sort(),
    [...new Set(files)].sort(),
  );
});

Deno.test("each .conf file's example can be read, and its keys are described", () => {
  const risk = (text) => parseRiskConf(RISK_CONF, text);
  const agents = (text) => parseAgentsConf(text, ["claude", "codex"]);
  const formats = [
    ["verify.conf", (text) => parseVerifyConf(VERIFY_CONF, text), VERIFY_KEYS],
    ["risk.conf", risk, offered(() => risk("odd: x"), /one of (.*)/)],
    ["guardrails.conf", parseGuardrails, offered(() => parseGuardrails("odd: x"), /one of (.*)/)],
    ["agents.conf", agents, offered(() => agents("odd: claude"), /one of: (.*)/)],
    ["queue.conf", parseQueueConf, Object.values(QUEUE_KEYS)],
  ];
  for (const [file, parse, keys] of formats) {
    const examples = examplesIn(described(file));
    assert(examples.length > 0, `${file} has no example`);
    for (const example of examples) assert.deepEqual(parse(example).problems ?? [], [], file);
    assertNamed(keys, described(file));
  }
  const attribution = codeIn(described("attribution.conf")).find((code) => code.startsWith("agent-attribution"));
  assert.equal(parseAttributionConf(attribution), "disabled");
});

Deno.test("the examples of settings.toml can be read, and every key of a harness is described", () => {
  const sections = FEATURES.flatMap(({ settings = [] }) => settings);
  const examples = globSync("docs/*.md", { cwd: ROOT }).flatMap((path) => examplesIn(read(path), "toml"));
  assert(examples.length > 0);
  for (const example of examples) {
    const text = example.replace("<44 characters of base64>", `${"A".repeat(43)}=`);
    const values = new SettingsFile("settings.toml", sections).parse(text);
    for (const [key, table] of Object.entries(parseToml(text, "settings.toml").values)) {
      // The reader drops a key that it does not know.
      assert.partialDeepStrictEqual(values.get(key), structuredClone(table));
    }
  }
  assertNamed(Object.keys(definitionSchema.shape), at("harnesses.md"));
});

Deno.test("the examples for Conductor and Superset give all three scripts", async () => {
  for (const [index, file] of ["conductor.json", ".superset/config.json"].entries()) {
    const folder = await Deno.makeTempDir();
    await Deno.mkdir(dirname(join(folder, file)), { recursive: true });
    await Deno.writeTextFile(join(folder, file), examplesIn(INDEX, "json")[index]);
    const { scripts } = readRepositoryScripts({ workspace: folder, main: folder });
    await Deno.remove(folder, { recursive: true });
    assert.deepEqual(Object.keys(scripts).filter((name) => scripts[name]), ["setup", "run", "teardown"]);
  }
});

Deno.test("the keys at the top of a workflow and a smoke test, and of their inputs, are described", () => {
  const text = "id: a\nname: A\nversion: 1\nodd: 1\ninputs: [{ odd: 1 }]\ntrigger: { odd: 1 }\nsteps: []\n";
  for (const [readFile, page] of [[readWorkflow, "workflows.md"], [readTest, "smoke-tests.md"]]) {
    const lists = readFile(text).problems.flatMap(({ message }) =>
      /^Unknown key .* takes (.*)\./.exec(message)?.[1] ?? []
    );
    assertNamed(
      lists.flatMap((list) => list.split(/, | or /)),
      at("file-formats.md#workflows-and-smoke-tests") + at(page),
    );
  }
  assertNamed(workflows.STEP_KEYS, at("workflows.md"));
});

function assertActions(page, actions) {
  assert.deepEqual(
    rowsAt(`${page}#actions`).map(([[name], keys, leaves]) => [name, keys, leaves]),
    Object.entries(actions).map(([name, { keys, leaves }]) => [name, keys, leaves]),
  );
}

Deno.test("the manual lists exactly the actions, variables, artifacts and built-ins of workflows", () => {
  assertActions("workflows.md", workflows.ACTIONS);
  assert.deepEqual(
    namesAt("workflows.md#variables").sort(),
    [...workflows.VARIABLES, "inputs.<id>", "steps.<id>.<field>", "artifacts.<name>"].sort(),
  );
  assert.deepEqual(rowsAt("workflows.md#artifacts").map(([[from], keys]) => [from, keys]), Object.entries(SOURCES));
  assert.deepEqual(namesAt("workflows.md#built-ins"), BUILTINS.map((file) => readWorkflow(file).id));
});

Deno.test("the manual lists exactly the actions, expectations and variables of smoke tests", () => {
  assertActions("smoke-tests.md", smoke.ACTIONS);
  assert.deepEqual(namesAt("smoke-tests.md#expectations"), [
    ...smoke.EXIT_EXPECTATIONS,
    ...smoke.RESPONSE_EXPECTATIONS,
  ]);
  assert.deepEqual(namesAt("smoke-tests.md#in-a-browser"), Object.keys(smoke.BROWSER_VERBS));
  assert.deepEqual(namesAt("smoke-tests.md#variables"), [...smoke.VARIABLES, ...smoke.OPEN_VARIABLES]);
});
