import assert from "node:assert/strict";
import { homeDir, profileFromArgs } from "./mod.ts";

Deno.test("a data folder under ~ is in the home folder, though no shell expanded it", () => {
  assert.equal(profileFromArgs(["--data-dir=~/data"]).profile.dataDir, `${homeDir()}/data`);
});
