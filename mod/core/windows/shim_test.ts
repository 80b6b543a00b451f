import assert from "node:assert/strict";
import { batchLauncher } from "../process/launcher.ts";
import { shimTarget } from "./shim.ts";

const fixture = (name) => Deno.readTextFileSync(new URL(`../../../fixtures/shims/${name}.cmd`, import.meta.url));

Deno.test("npm's shims and our launchers give up the program they start, and other batch files do not", () => {
  assert.deepEqual(shimTarget(fixture("script"), "C:\\a b"), ["node", "--no-warnings", "C:\\a b\\pkg\\cli.js"]);
  assert.deepEqual(shimTarget(fixture("native"), "C:\\a b"), ["C:\\a b\\pkg\\cli.exe"]);
  assert.equal(shimTarget(fixture("variables"), "C:\\"), undefined);
  assert.equal(shimTarget(`${fixture("native")}echo more\r\n`, "C:\\"), undefined);
  assert.equal(shimTarget('@"%JAVA_HOME%\\java" %*\r\n', "C:\\"), undefined);
  const argv = ["C:\\José & 100%\\deno.exe", "run", "%PATH%"];
  assert.deepEqual(shimTarget(batchLauncher(argv), "C:\\"), argv);
  assert.match(batchLauncher(argv), /^@chcp 65001/);
});
