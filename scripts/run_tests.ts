// Sets up, builds and tests. Arguments go to `deno test`.
import { globSync } from "node:fs";
import { stdout } from "node:process";
import { stripVTControlCharacters } from "node:util";
import { PORTABLE_TESTS } from "../tests/support/windows.ts";
import { isolation } from "./setup/isolation.ts";
import { setUp } from "./setup/mod.ts";
import { succeeds } from "./setup/run.ts";

const deno = Deno.execPath();

/** Packages are fetched first, because the tests themselves have no network. */
async function build(): Promise<boolean> {
  return await succeeds([deno, "install", "--quiet"]) && await succeeds([deno, "task", "--quiet", "build"]);
}

function skipping(): string[] {
  if (Deno.build.os !== "windows") return [];
  const skipped = globSync(["{mod,ui,scripts,tests}/**/*_test.ts"]).map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !PORTABLE_TESTS.some((portable) => path.startsWith(portable)));
  console.log(`Skipping ${skipped.length} files that need a POSIX system`);
  return [`--ignore=${skipped.join()}`];
}

const [isBuilt] = await Promise.all([build(), setUp()]);
if (!isBuilt) Deno.exit(1);

const [program, ...args] = [
  ...await isolation(),
  deno,
  "test",
  "-A",
  "--no-check",
  "--parallel",
  ...skipping(),
  ...Deno.args,
];
// Tests spend much of their time waiting, so more files run at once than there are cores.
const env = { DENO_JOBS: Deno.env.get("DENO_JOBS") ?? String(navigator.hardwareConcurrency + 2) };
const tests = new Deno.Command(program!, { args, env, stdin: "null", stdout: "piped" }).spawn();
let output = "";
for await (const text of tests.stdout.pipeThrough(new TextDecoderStream())) {
  stdout.write(text);
  output += text;
  // Deno only reports a test that hangs, and would wait for ever.
  if (text.includes("has been running for over (4m0s)")) tests.kill("SIGKILL");
}
const { code } = await tests.status;

const summary = stripVTControlCharacters(output).match(/^(ok|FAILED) \| .*/gm)?.at(-1);
if (!summary) {
  console.error("The tests did not run to their end.");
  Deno.exit(code || 1);
}
const count = (word: string): string => summary.match(`(\\d+) ${word}`)?.[1] ?? "0";
console.log(`${count("passed")} passed, ${count("failed")} failed, ${count("ignored")} skipped`);
Deno.exit(code);
