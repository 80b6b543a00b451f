import assert from "node:assert/strict";
import { ancestorsIn, familyIn } from "./processes.ts";

// Pid, parent and start. The parent of 40 has gone, and 20 has since been given its id.
const ROWS = [[4, 0, 0], [8, 4, 1], [40, 20, 2], [20, 8, 3], [24, 20, 4], [28, 24, 5], [32, 20, 6], [36, 99, 7]];
const table = {
  parents: new Map(ROWS.map(([pid, parent]) => [pid, parent])),
  startedAt: (pid) => ROWS.filter((row) => row[0] === pid).map((row) => BigInt(row[2]))[0],
};

Deno.test("a Windows process is not the parent of one that is older, or an orphan", () => {
  assert.deepEqual(ancestorsIn(table, 28), [28, 24, 20, 8, 4]);
  assert.deepEqual(ancestorsIn(table, 40), [40]);
  assert.deepEqual(ancestorsIn(table, 36), [36]);
  assert.deepEqual(familyIn(table, 20), [20, 24, 32, 28]);
  assert.deepEqual(familyIn(table, 20, [24]), [20, 32]);
});
