import assert from "node:assert/strict";
import { problemLines } from "../../../core/documents/mod.ts";
import { BUILTINS } from "../builtins/mod.ts";
import { objectionToPath } from "./production.ts";
import { readWorkflow } from "./read.ts";
import { asCopy } from "./rename.ts";

const url = (path: string) => new URL(`../../../../${path}`, import.meta.url);
const text = (path: string) => Deno.readTextFileSync(url(path));
const asOnWindows = (file: string) => `\uFEFF${file.replaceAll("\n", "\r\n")}`;

Deno.test("each invalid workflow has exactly the problems listed beside it, however it was saved", () => {
  const names = [...Deno.readDirSync(url("fixtures/workflows/invalid"))].map(({ name }) => name);
  const files = names.filter((name) => name.endsWith(".yaml"));
  assert(files.length > 10);
  for (const name of files) {
    const file = text(`fixtures/workflows/invalid/${name}`);
    const expected = text(`fixtures/workflows/invalid/${name.replace(".yaml", ".problems")}`).trimEnd();
    for (const saved of [file, asOnWindows(file)]) {
      assert.equal(problemLines(name, readWorkflow(saved).problems), expected);
    }
  }
});

Deno.test("a workflow has 200 steps at most", () => {
  const withSteps = (length: number) =>
    "id: a\nname: A\nversion: 1\ntrigger: { kind: manual }\nsteps:\n" +
    Array.from({ length }, (_, n) => `  - { id: s${n}, action: report, needs: [${n ? `s${n - 1}` : ""}] }\n`).join("");
  assert.deepEqual(readWorkflow(withSteps(200)).problems, []);
  assert.match(problemLines("f", readWorkflow(withSteps(201)).problems), /^f:206:5: A workflow has 200 steps/);
});

Deno.test("no file that holds credentials can be an artifact", () => {
  const secret = ".pgpass app/.dev.vars keys/AuthKey.p8 service-account.json kubeconfig .vault-token prod.env " +
    ".env.local .npmrc .git/config secrets/notes.md id_rsa.old a.tfvars.json tls.KEY";
  for (const path of secret.split(" ")) assert.match(objectionToPath(path) ?? path, /holds secrets/);
  for (const path of ["PLAN.md", "docs/keys.md", "environment.json"]) assert.equal(objectionToPath(path), undefined);
});

Deno.test("the built-ins and the manual's examples are valid, with CRLF, a byte-order mark and comments too", () => {
  const examples = [...text("docs/workflows.md").matchAll(/```yaml\n(id: [^]*?)```/g)].map(([, file]) => file!);
  assert(examples.length > 0);
  for (const file of [...BUILTINS, ...examples, text("fixtures/workflows/bump-deps.yaml")]) {
    const reading = readWorkflow(file);
    assert.deepEqual(reading.problems, []);
    const saved = asOnWindows(`# {{ note }}\n${file.replace("\nsteps:", "\n# Steps\nsteps: # in order")}`);
    assert.deepEqual(readWorkflow(saved), reading);
    assert.equal(
      asCopy(saved, "other"),
      saved.replace(`id: ${reading.id}`, "id: other").replace(/^name: (.*)/m, 'name: "$1 (copy)"'),
    );
  }
});
