import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import type { App } from "../../core/app/mod.ts";
import { Store } from "../../core/store/mod.ts";
import { evidenceOf } from "./evidence.ts";

Deno.test("a long record gives every write and command once, whatever the order they arrived in", async () => {
  using database = new DatabaseSync(":memory:");
  database.exec(`CREATE TABLE activity (
    sequence INTEGER PRIMARY KEY, workspaceId, sessionId, producer, kind, occurredAt, payload)`);
  const db = new Store(database);
  const source = { sessionId: "agent", producer: "claude" };
  const record = (kind: string, occurredAt: number, payload: object, workspaceId = "ours") =>
    db.insert("activity", { ...source, workspaceId, kind, occurredAt, payload: JSON.stringify(payload) });

  record("turn.completed", 9000, {});
  record("file.reported_write", 9000, { path: "twice" });
  record("file.reported_write", 1, { path: "twice" });
  record("file.reported_write", 1, { path: "" });
  record("file.reported_write", 1, { path: "elsewhere" }, "theirs");
  record("tool.started", 2, { tool: "shell", toolUseId: "never ends" });
  // More in one millisecond than are read at once, then as many that tell nothing.
  for (let n = 0; n < 1200; n++) record("tool.completed", 5000, { tool: "shell", toolUseId: `${n}`, durationMs: n });
  for (let n = 0; n < 1200; n++) record("tool.completed", 6000 + n, { tool: "read" });

  const { writes, commands } = await evidenceOf({ db } as App, "ours");
  assert.deepEqual([...writes], [["twice", { ...source, path: "twice", at: 9000 }]]);
  assert.deepEqual(commands, [
    { ...source, from: 2, to: 9000 },
    ...Array.from({ length: 1200 }, (_, n) => ({ ...source, from: 5000 - n, to: 5000 })),
  ]);
});
