import assert from "node:assert/strict";
import { copyFileSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { PrivateIndex } from "./private_index.ts";
import { gitLine, tryGit } from "./run.ts";

const host = { environment: { current: { PATH: Deno.env.get("PATH")!, GIT_CONFIG_NOSYSTEM: "1" } } };
const NAMES = ["a", "b", "c"];

Deno.test("a scan that builds on earlier ones gives the tree that adding every file would", async (t) => {
  const root = await Deno.makeTempDir();
  const [dir, realNow] = [`${root}/work`, Date.now];
  await gitLine(host, root, ["init", "--quiet", dir]);
  const index = new PrivateIndex(host, dir, `${dir}/.git`, `${root}/private`);
  const edits = {
    write: (name: string, digit: number) => Deno.writeTextFile(`${dir}/${name}`, `${digit}`),
    remove: (name: string) => rmSync(`${dir}/${name}`, { force: true }),
    stage: (name: string) => tryGit(host, dir, ["add", name]),
    unstage: (name: string) => gitLine(host, dir, ["update-index", "--force-remove", name]),
    ignore: (name: string) => Deno.writeTextFile(`${dir}/.git/info/exclude`, name),
  };
  async function expected(): Promise<string> {
    copyFileSync(`${dir}/.git/index`, `${root}/all`);
    // An old index makes git read every file.
    await Deno.utime(`${root}/all`, 1, 1);
    const options = { env: { GIT_INDEX_FILE: `${root}/all` } };
    await gitLine(host, dir, ["add", "--all"], options);
    return await gitLine(host, dir, ["write-tree"], options);
  }
  await edits.write("a", 0);
  await edits.stage("a");
  // Every file is then old enough for its times to be trusted.
  Date.now = () => realNow() + 60_000;
  try {
    const kinds = fc.constantFrom("write", ...Object.keys(edits) as (keyof typeof edits)[]);
    const edit = fc.tuple(kinds, fc.constantFrom(...NAMES), fc.nat(9));
    for (const [kind, name, digit] of await fc.sample(edit, { seed: 1, numRuns: 40 })) {
      await edits[kind](name, digit);
      assert.equal((await index.scan()).tree, await expected(), `after ${kind} ${name}`);
    }
    await t.step("and records nothing anew while nothing has changed", async () => {
      await edits.write("new", 1);
      assert.equal(await index.scan(), await index.scan());
    });
    await t.step("unless git has pruned what it recorded", async () => {
      for (const step of ["files changed", "all staged"]) {
        await gitLine(host, dir, ["prune", "--expire=now"]);
        const { tree, staged } = await index.scan();
        for (const each of [tree, staged]) assert(await gitLine(host, dir, ["archive", each]), step);
        await gitLine(host, dir, ["add", "--all"]);
        await index.scan();
      }
    });
  } finally {
    Date.now = realNow;
    await Deno.remove(root, { recursive: true });
  }
});
