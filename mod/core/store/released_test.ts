import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { openDatabase } from "./mod.ts";

const MIGRATIONS = new URL("../../../migrations/", import.meta.url);

/** For each release, its last migration and a digest of all up to it. */
const RELEASES = [{ version: "0.1.0", schema: 18, digest: "29a55775681ac6c6239655c7c8187942" }];

const names = Array.from(Deno.readDirSync(MIGRATIONS), ({ name }) => name).sort();

Deno.test("released migrations never change, and new ones take the next number", () => {
  assert.deepEqual(names.map((name) => parseInt(name)), names.map((_, index) => index + 1));
  for (const { version, schema, digest } of RELEASES) {
    const sql = names.slice(0, schema).map((name) => Deno.readTextFileSync(new URL(name, MIGRATIONS))).join("");
    const message = `A migration of ${version} was edited. Its users' databases never see that; add a new one.`;
    assert.equal(createHash("sha256").update(sql).digest("hex").slice(0, 32), digest, message);
  }
});

Deno.test("a database of each release opens with every value it held", async () => {
  const SAMPLES = { TEXT: "'{}'", BLOB: "x'01'" };
  for (const { schema } of RELEASES) {
    const folder = await Deno.makeTempDir();
    const [file, released] = [`${folder}/data.db`, pathToFileURL(`${folder}/migrations/`)];
    Deno.mkdirSync(released);
    for (const name of names.slice(0, schema)) Deno.copyFileSync(new URL(name, MIGRATIONS), new URL(name, released));

    const old = openDatabase(file, released);
    old.exec("PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON");
    const tables = old.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'").all();
    const queries = tables.map(({ name }) => {
      const columns = old.prepare("SELECT name, type FROM pragma_table_info(?)").all(name);
      const list = columns.map(({ name }) => `"${name}"`).join();
      old.exec(`INSERT OR REPLACE INTO ${name} (${list}) VALUES (${columns.map(({ type }) => SAMPLES[type] ?? 1)})`);
      return `SELECT ${list} FROM ${name}`;
    });
    const stored = queries.map((query) => old.prepare(query).all());
    assert(stored.every(({ length }) => length > 0));
    old.close();

    const upgraded = openDatabase(file, MIGRATIONS);
    assert.equal(upgraded.prepare("PRAGMA user_version").get().user_version, names.length);
    assert.deepEqual(queries.map((query) => upgraded.prepare(query).all()), stored);
    upgraded.close();
    await Deno.remove(folder, { recursive: true });
  }
});
