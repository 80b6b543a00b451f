import assert from "node:assert/strict";
import { join } from "node:path";
import type { App } from "../../core/app/mod.ts";
import { openDatabase, Store } from "../../core/store/mod.ts";
import { getWorkspace, listWorkspaces, listWorkspacesPaced } from "./_store.ts";

/** Workspaces that are only rows, each named after its folder. */
function rowsFor(names: string[]) {
  const root = Deno.realPathSync(Deno.makeTempDirSync());
  const db = new Store(openDatabase(join(root, "test.db"), new URL("../../../migrations/", import.meta.url)));
  db.insert("projects", { id: "p", name: "demo", path: root, gitDir: root, position: 0, createdAt: 0 });
  const common = { projectId: "p", kind: "worktree", state: "ready", gitDir: root, createdAt: 0 };
  for (const name of names) db.insert("workspaces", { ...common, id: name, name, path: join(root, name) });
  return { root, app: { db } as App, [Symbol.dispose]: () => (db.close(), Deno.removeSync(root, { recursive: true })) };
}

Deno.test("a path finds the deepest workspace that holds it, and none that only looks like it", () => {
  using rows = rowsFor(["api", "api-2", "api/inner", "a_b", "50%", "Ünï"]);
  const holder = (path: string) => getWorkspace(rows.app, join(rows.root, path)).name;
  for (const name of ["api", "api-2", "api/inner", "a_b", "50%", "Ünï"]) {
    assert.deepEqual([holder(name), holder(`${name}/src/`)], [name, name]);
  }
  for (const path of ["api-3", "axb", "500/src"]) assert.throws(() => holder(path), { code: "not-found" });
});

Deno.test("a long list keeps its order, and does not call missing a workspace that was removed meanwhile", async () => {
  using rows = rowsFor(Array.from({ length: 150 }, (_, n) => `work-${n}`));
  const { db } = rows.app;
  assert.deepEqual(await listWorkspacesPaced(rows.app, {}), listWorkspaces(rows.app));

  const all = db.all.bind(db);
  db.all = <Row>(...query: Parameters<Store["all"]>) => {
    const found = all<Row>(...query);
    db.update("workspaces", "work-149", { state: "deleted" });
    return found;
  };
  assert.equal((await listWorkspacesPaced(rows.app, {})).at(-1)!.name, "work-148");
});
