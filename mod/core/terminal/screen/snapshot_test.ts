import assert from "node:assert/strict";
import * as fc from "fast-check";
import { SCROLLBACK_LINES } from "../contract.ts";
import { anything, csi, style, text } from "./_arbitraries.ts";
import { keeperScreen, runs, Witness } from "./_testing.ts";
import { MIN_SWEEP_CHARS } from "./links.ts";

const encode = (text: string) => new TextEncoder().encode(text);

/** Attaches after `at` bytes, hibernating at each of `naps`, and compares at `until` with one that saw everything. */
async function checkAttach(bytes, size, { at, until = bytes.length, naps = [], chunk = 4096 }) {
  using keeper = keeperScreen(size);
  let fed = 0;
  for (const nap of naps.filter((nap) => nap < at).sort((a, b) => a - b)) {
    keeper.feed(bytes.subarray(fed, fed = nap), chunk);
    // An even place is parsed first, so both ways of packing a screen are met.
    if (nap % 2 === 0) await keeper.screen.text();
    keeper.hibernate();
  }
  keeper.feed(bytes.subarray(fed, at), chunk);
  const viewer = new Witness(size, await keeper.snapshot());
  viewer.write(keeper.feed(bytes.subarray(at, until), chunk).drawn);
  const expected = new Witness(size, bytes.subarray(0, until)).state();
  assert.deepEqual(viewer.state(), expected);
  assert.deepEqual(new Witness(size, await keeper.snapshot()).state(), expected);
  assert.equal(viewer.answers, "");
}

for (const name of ["vim", "htop", "claude", "codex"]) {
  Deno.test(`attaching at any byte of recorded ${name} output gives the screen of a terminal that saw it all`, async () => {
    const bytes = Deno.readFileSync(new URL(`../../../../fixtures/terminal/${name}.bin`, import.meta.url));
    // Spread evenly; fast-check's own integers crowd at the ends.
    const place = fc.noBias(fc.nat(bytes.length));
    const cases = fc.record({ at: place, more: fc.nat(3000), naps: fc.array(place, { maxLength: 3 }) });
    await fc.assert(
      fc.asyncProperty(cases, async ({ at, more, naps }) => {
        // A terminal holds back an unfinished sequence too, so any byte is also a fair place to compare.
        await checkAttach(bytes, { cols: 100, rows: 30 }, { at, naps, until: at + more });
      }),
      runs(30),
    );
  });
}

Deno.test("a snapshot of any mix of sequences, taken at any byte, gives the same screen, cursor and modes", async () => {
  const size = { cols: 12, rows: 5 };
  await fc.assert(
    fc.asyncProperty(
      fc.array(anything, { maxLength: 60, size: "max" }),
      fc.nat(),
      fc.nat(7),
      async (parts, place, chunk) => {
        // With wrapping off, what xterm.js does with a wide character at the edge depends on how its input was cut.
        fc.pre(!(parts.includes("\x1b[?7l") && /[日😀]/u.test(parts.join(""))));
        const bytes = encode(parts.join(""));
        const at = place % (bytes.length + 1);
        await checkAttach(bytes, size, { at, until: at, chunk: chunk + 1 });
      },
    ),
    runs(600),
  );
});

Deno.test("what a snapshot cannot show still acts afterwards", async () => {
  const cases = [
    ["0123456789ab", "c"], // a pending wrap
    ["0123456789日\x1b[31m", "c"],
    ["e", "\u0301"],
    ["x", "\x1b[3b"],
    ["\x1b[2;3H\x1b[31m\x1b(0\x1b7\x1b(B\x1b[m\x1b[H", "\x1b8q"],
    ["\x1b)0", "\x0eq"],
    ["shell\x1b[32m\x1b[?1049h\x1b[mfull\x1b7", "\x1b[?1049l!"],
    ["\x1b[2;4r\x1b[?6h\x1b[4h", "\x1b[Ha\n\n\nb\rc"],
    ["\x1b]8;;https://example.com/\x1b\\li", "nk\x1b]8;;\x1b\\ text"],
    ["\x1b]2;one\x07\x1b[22;0t\x1b]2;two\x07", "\x1b[23;0t"],
  ];
  for (const [before, after] of cases) {
    const at = encode(before).length;
    await checkAttach(encode(before + after), { cols: 12, rows: 5 }, { at });
    await checkAttach(encode(before + after), { cols: 12, rows: 5 }, { at, naps: [at - 1, at >> 1] });
  }
});

Deno.test("a snapshot carries each screen's kitty keyboard flags, also through hibernation", async () => {
  using keeper = keeperScreen({ cols: 20, rows: 5 });
  keeper.feed("\x1b[>1u\x1b[>3u\x1b[<u\x1b[?1049h\x1b[>5u\x1b[=2;2u\x1b[>4;2m\x1b[?1007h");
  await keeper.screen.text();
  keeper.hibernate();
  const sequences = new TextDecoder().decode(await keeper.snapshot()).split("\x1b");
  assert.deepEqual(sequences.filter((each) => /^\[[>=?]/.test(each)), ["[>1u", "[?1049h", "[>7u", "[>4;2m", "[?1007h"]);
});

Deno.test("skipping what scrolls out of a flood leaves the same screen, scrollback and style", async () => {
  const size = { cols: 12, rows: 5 };
  const plain = fc.array(fc.oneof(text, style, csi("K", "2K", "3G", "2C")), { maxLength: 4 }).map((all) =>
    all.join("")
  );
  const cases = fc.record({
    before: fc.array(anything, { maxLength: 12 }),
    early: fc.array(style, { minLength: 1, maxLength: 4 }),
    lines: fc.array(plain, { minLength: 1, maxLength: 5 }),
    chunk: fc.integer({ min: 200, max: 9000 }),
  });
  await fc.assert(
    fc.asyncProperty(cases, async ({ before, early, lines, chunk }) => {
      const flood = Array.from({ length: SCROLLBACK_LINES + 3000 }, (_, n) => `${n}${lines[n % lines.length]}\r\n`);
      const bytes = encode(before.join("") + flood.toSpliced(1500, 0, ...early).join(""));
      const witness = new Witness(size, bytes);
      using keeper = keeperScreen(size);
      keeper.feed(bytes, chunk);
      const { saved: _saved, ...glimpsed } = new Witness(size, await keeper.snapshot(20)).state();
      assert.deepEqual({ ...witness.state(20), ...glimpsed }, witness.state(20));
      const lastLines = await keeper.screen.text(7);
      assert.deepEqual(new Witness(size, await keeper.snapshot()).state(), witness.state());
      assert.equal(lastLines, (await keeper.screen.text()).split("\n").slice(-7).join("\n"));
    }),
    runs(8),
  );
});

Deno.test("a sequence that outlasts its line is never skipped with it", async () => {
  const size = { cols: 12, rows: 5 };
  const lines = (count) => "lqk and on\r\n".repeat(count);
  const sequences = ["[?25l", "[?1049h", "]8;;x\x07", "]8;;é\x07", "(0", "=", "[3g", "[4h", "[2;4r", "[5 q", '[1"q'];
  for (const sequence of sequences) {
    const output = `${lines(800)}\x1b${sequence}${lines(3000)}`;
    using keeper = keeperScreen(size);
    keeper.feed(output);
    const { saved: _saved, ...shown } = new Witness(size, await keeper.snapshot(0)).state();
    const expected = new Witness(size, output).state(0);
    assert.deepEqual({ ...expected, ...shown }, expected, sequence);
  }
});

Deno.test("a flood that cannot be skipped is parsed whole: long lines, margins, redraws", async () => {
  const numbered = (count: number, line: (n: number) => string) => Array.from({ length: count }, (_, n) => line(n));
  const floods = [
    numbered(5000, (n) => `${n}`.padEnd(400, "…x") + "\r\n"),
    ["top\x1b[2;4r\x1b[2H", ...numbered(15_000, (n) => `${n}\r\n`)],
    // Below the margins nothing scrolls, so the tail of one long line stays.
    ["\x1b[1;3r\x1b[6H", ...numbered(30_000, (n) => n === 3000 ? "a longer line\r\n" : `${n}\r\n`)],
    numbered(60_000, (n) => `\x1b[${n % 7};${n % 11}H\x1b[3${n % 8}m${n}`),
  ];
  for (const flood of floods) {
    const bytes = encode(flood.join(""));
    await checkAttach(bytes, { cols: 40, rows: 6 }, { at: bytes.length - 5, naps: [1001, bytes.length >> 1] });
  }
});

Deno.test("a snapshot is of the moment it was asked for, and says whether it left scrollback out", async () => {
  const size = { cols: 20, rows: 3 };
  using keeper = keeperScreen(size);
  keeper.feed("one\r\ntwo");
  const early = keeper.screen.snapshot(0);
  keeper.feed("\r\nthree\r\nfour");
  const [{ bytes, isWhole }, later] = await Promise.all([early, keeper.screen.snapshot(0)]);
  assert.deepEqual(new Witness(size, bytes).state(), new Witness(size, "one\r\ntwo").state());
  assert.deepEqual([isWhole, later.isWhole], [true, false]);
});

Deno.test("a screen that lags behind a flood holds the program back until it has caught up", async () => {
  using keeper = keeperScreen({ cols: 20, rows: 3 });
  keeper.feed("\x1b[Hx".repeat(1000));
  assert.equal(keeper.screen.congestion, undefined);
  keeper.feed("\x1b[Hy".repeat(300_000));
  assert(keeper.screen.congestion);
  await keeper.screen.congestion;
  assert.equal(keeper.screen.congestion, undefined);
  // This much fills buffers that the first flood has used.
  keeper.feed("\x1b[2Hz".repeat(300_000));
  assert.equal(await keeper.screen.text(), "y\nz");
});

Deno.test("links stay with their cells while those that were overwritten are forgotten", async () => {
  const link = (name) => `\x1b]8;;https://example.com/${name}\x07${name.slice(0, 6)}\x1b]8;;\x07`;
  const churn = Array.from({ length: 30 }, (_, n) => `\r${link(`${n}`.padEnd(MIN_SWEEP_CHARS / 10, "x"))}`).join("");
  const bytes = encode(`${link("old")}${"\r\n".repeat(9)}\x1b[?1049h${link("alt")}\r\n${churn}${link("old")}`);
  await checkAttach(bytes, { cols: 20, rows: 5 }, { at: bytes.length });
});

Deno.test("text joins wrapped rows and ends at the last line that holds something", async () => {
  using keeper = keeperScreen({ cols: 10, rows: 6 });
  keeper.feed("one\r\n\r\n123456789 日本語日本語 x  \r\n\r\n");
  assert.equal(await keeper.screen.text(), "one\n\n123456789 日本語日本語 x");
  assert.equal(await keeper.screen.text(1), "123456789 日本語日本語 x");
  keeper.feed("\x1bcone\x1b[6;10H\x1b[1Jz");
  assert.equal((await keeper.screen.text()).trim(), "z");
});
