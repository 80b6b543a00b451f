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
