import assert from "node:assert/strict";
import { createHash } from "node:crypto";

const MIGRATIONS = new URL("../../../migrations/", import.meta.url);

/** For each release, its last migration and a digest of all up to it. */
const RELEASES = [{ version: "0.1.0", schema: 18, digest: "29a55775681ac6c6239655c7c8187942" }];

Deno.test("released migrations never change, and new ones take the next number", () => {
  const names = Array.from(Deno.readDirSync(MIGRATIONS), ({ name }) => name).sort();
  assert.deepEqual(names.map((name) => parseInt(name)), names.map((_, index) => index + 1));
  for (const { version, schema, digest } of RELEASES) {
    const sql = names.slice(0, schema).map((name) => Deno.readTextFileSync(new URL(name, MIGRATIONS))).join("");
    const message = `A migration of ${version} was edited. Its users' databases never see that; add a new one.`;
    assert.equal(createHash("sha256").update(sql).digest("hex").slice(0, 32), digest, message);
  }
});
