import assert from "node:assert/strict";
import { keeperScreen, Witness } from "../../core/terminal/screen/_testing.ts";
import { screenOnly } from "./screen_only.ts";

const size = { cols: 12, rows: 5 };
const lines = (line) => Array.from({ length: 100 }, (_, n) => `${line(n)}\r\n`).join("");

async function snapshotOf(output) {
  using keeper = keeperScreen(size);
  keeper.feed(output);
  return await keeper.snapshot();
}

Deno.test("a saved snapshot cut to its screen shows the same screen", async () => {
  const outputs = [
    lines((n) => n),
    `\x1b[1;32m${lines((n) => n)}still green`,
    lines((n) => `\x1b[4${n % 8}m日本語 wraps over rows ${n}\x1b[m`),
    `${lines((n) => n)}\x1b[?1049h\x1b[Hfull\r\nscreen`,
  ];
  for (const output of outputs) {
    const whole = await snapshotOf(output);
    const cut = screenOnly(whole, size.rows)!;
    assert(cut.length < whole.length / 2);
    assert.deepEqual(new Witness(size, cut).state(0), new Witness(size, whole).state(0));
  }
});

Deno.test("a saved snapshot with little scrollback is not cut", async () => {
  assert.equal(screenOnly(await snapshotOf("one\r\ntwo"), size.rows), undefined);
  assert.equal(screenOnly(new Uint8Array(), size.rows), undefined);
});
