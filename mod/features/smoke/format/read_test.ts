import assert from "node:assert/strict";
import { problemLines } from "../../../core/documents/mod.ts";
import { EXAMPLE } from "./guide.ts";
import { readTest } from "./read.ts";

const url = (path: string) => new URL(`../../../../${path}`, import.meta.url);
const text = (path: string) => Deno.readTextFileSync(url(path));
const asOnWindows = (file: string) => `\uFEFF${file.replaceAll("\n", "\r\n")}`;
const MANUAL = text("docs/smoke-tests.md");

Deno.test("each invalid smoke test has exactly the problems listed beside it, however it was saved", () => {
  const files = [...Deno.readDirSync(url("fixtures/smoke/invalid"))].filter(({ name }) => name.endsWith(".yaml"));
  assert(files.length > 5);
  for (const { name } of files) {
    const file = text(`fixtures/smoke/invalid/${name}`);
    const expected = text(`fixtures/smoke/invalid/${name.replace(".yaml", ".problems")}`).trimEnd();
    for (const saved of [file, asOnWindows(file)]) assert.equal(problemLines(name, readTest(saved).problems), expected);
  }
});

Deno.test("a smoke test past a limit is refused", () => {
  const problems = (rest: string) =>
    problemLines("f", readTest(`id: a\nname: A\nversion: 1\nsteps:\n${rest}`).problems);
  const steps = (length: number) =>
    Array.from({ length }, (_, n) => `  - { id: s${n}, action: run, program: x }\n`).join("");
  assert.equal(problems(steps(200)), "");
  assert.match(problems(steps(201)), /^f:205:5: A smoke test has 200 steps/);
  assert.match(problems(steps(10_000)), /over 256 KiB/);
  assert.match(problems(`  - ${"[".repeat(5000)}`), /nested more than/);
  assert.match(problems(`  - &a x\n${"  - *a\n".repeat(101)}`), /Aliases may expand/);
});

Deno.test("the examples are valid, and CRLF, a byte-order mark and comments change nothing", () => {
  for (const file of [/```yaml\n([^]*?)```/.exec(MANUAL)![1]!, EXAMPLE, text("fixtures/smoke/notes.yaml")]) {
    const reading = readTest(file);
    assert.deepEqual(reading.problems, []);
    assert.deepEqual(
      readTest(asOnWindows(`# {{ note }}\n${file.replace("\nsteps:", "\n# Steps\nsteps: # in order")}`)),
      reading,
    );
  }
});
