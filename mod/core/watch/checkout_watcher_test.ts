import assert from "node:assert/strict";
import { join } from "node:path";
import { LINUX, needs } from "../../../tests/support/needs.ts";
import { git } from "../git/run.ts";
import { CheckoutWatcher } from "./checkout_watcher.ts";

needs(LINUX).test("ignore rules that change while their folder is not watched hide no edit", async () => {
  const root = await Deno.makeTempDir();
  using cleanup = new DisposableStack();
  cleanup.defer(() => Deno.removeSync(root, { recursive: true }));
  const host = { environment: { current: { PATH: Deno.env.get("PATH")!, HOME: root } } };
  const path = join(root, "repo");
  const write = (name: string, text = "") => Deno.writeTextFileSync(join(path, name), text);
  await Deno.mkdir(join(path, "lib"), { recursive: true });
  for (const name of ["top", "lib/tracked"]) write(name);
  await git(host, path, ["init"]);
  await git(host, path, ["add", "."]);
  write("lib/.gitignore", "tracked\nnew\n");

  // The limit is read just before a folder is watched.
  const beforeWatch = [() => write(".gitignore", "top\n")];
  const gitDir = join(path, ".git");
  const watcher = new CheckoutWatcher(host, { path, gitDir, commonDir: gitDir }, {
    get maxFolders() {
      beforeWatch.pop()?.();
      return Infinity;
    },
    onActivity() {},
  });
  cleanup.defer(() => watcher.close());
  async function seenOf(...names: string[]) {
    await watcher.take();
    for (const name of names) write(name, "edited");
    return (await watcher.take()).files;
  }
  assert.deepEqual(await seenOf("top", "lib/new"), ["top"]);

  // A folder takes its rules along without any event for their file.
  await Deno.rename(join(path, "lib"), join(root, "away"));
  await Deno.mkdir(join(path, "lib"));
  assert.deepEqual(await seenOf("lib/new"), ["lib/new"]);
  await Deno.remove(join(path, "lib"), { recursive: true });
  write(".gitignore");
  await watcher.take();
  await Deno.rename(join(root, "away"), join(path, "lib"));
  assert.deepEqual(await seenOf("lib/tracked", "lib/new"), ["lib/tracked"]);
});
