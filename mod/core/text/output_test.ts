import assert from "node:assert/strict";
import { plainOutput } from "./output.ts";

Deno.test("output keeps the last drawing of each line, however the line ends", () => {
  assert.equal(plainOutput("\x1b[31mred\x1b[0m\r\n10%\r100%\n\nend\x07"), "red\n100%\n\nend");
  // A terminal, as under `docker run -t`, adds a carriage return to one that is already there.
  assert.equal(plainOutput("failed\r\r\n40%\r"), "failed\n40%");
});
