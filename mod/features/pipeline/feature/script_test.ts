import assert from "node:assert/strict";
import { featureKind } from "./script.ts";

Deno.test("a feature that version 0.1.0 stored goes on from any of its steps", async () => {
  const text = await Deno.readTextFile(new URL("../../../../fixtures/pipeline/feature-0.1.0.jsonl", import.meta.url));
  const [run, ...stored] = text.trim().split("\n").map((line) => JSON.parse(line));
  const done = new Map();
  for (const step of stored) {
    const next = featureKind.next(run, done);
    assert.equal("start" in next && next.start[0]!.key, step.key);
    done.set(step.key, { ...step, state: "succeeded" });
  }
  assert.deepEqual(featureKind.next(run, done), { end: { state: "succeeded", result: run.result } });
});
