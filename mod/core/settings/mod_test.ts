import assert from "node:assert/strict";
import { SettingsFile } from "./mod.ts";

Deno.test("a settings file that was out of reach for a while is read again when it is back", () => {
  const root = Deno.makeTempDirSync();
  using _cleanup = { [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
  const [folder, away] = [`${root}/config`, `${root}/away`];
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(`${folder}/settings.toml`, "a = 1");
  const settings = new SettingsFile(`${folder}/settings.toml`, []);
  assert.equal(settings.problem(), null);

  Deno.renameSync(folder, away);
  Deno.writeTextFileSync(folder, "");
  assert.match(settings.problem(), /Cannot read/);
  Deno.removeSync(folder);
  Deno.renameSync(away, folder);
  assert.equal(settings.problem(), null);
});

Deno.test("a settings file that an editor has emptied in order to save it is not taken for an empty one", () => {
  const path = Deno.makeTempFileSync();
  const settings = new SettingsFile(path, []);
  const { wait } = Atomics;
  try {
    // However slowly this runs, the file is fresh, and is filled while the reader waits.
    Deno.utimeSync(path, 0, new Date(Date.now() + 3_600_000));
    Atomics.wait = () => (Deno.writeTextFileSync(path, "a = 1"), "ok");
    assert.equal(settings.written(["a"]), 1);

    Atomics.wait = wait;
    Deno.truncateSync(path);
    assert.equal(settings.written(["a"]), undefined);
  } finally {
    Atomics.wait = wait;
    Deno.removeSync(path);
  }
});
