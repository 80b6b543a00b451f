import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parentsFirst } from "./tree.ts";

Deno.test("a process is signalled before its children, whatever the order of the listing", async () => {
  const listings = fc.array(fc.nat(), { maxLength: 30 })
    .map((picks) => picks.map((pick, index) => ({ pid: index + 2, parent: pick % (index + 2) })))
    .chain((entries) => fc.shuffledSubarray(entries));
  await fc.assert(
    fc.property(listings, (listing) => {
      const ordered = parentsFirst(listing);
      assert.deepEqual(new Set(ordered), new Set(listing));
      ordered.forEach(({ parent }, index) => assert(ordered.findIndex(({ pid }) => pid === parent) < index));
    }),
    { seed: 1 },
  );
});

Deno.test("processes listed as each other's parent are still signalled", () => {
  const loop = [{ pid: 2, parent: 3 }, { pid: 3, parent: 2 }];
  assert.deepEqual(parentsFirst(loop), loop);
});
