import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { SCROLLBACK_LINES } from "../contract.ts";
import { anything } from "./_arbitraries.ts";
import { runs, Witness } from "./_testing.ts";
import { Emulator } from "./emulator.ts";
import { type Core, coreOf } from "./internals.ts";

const size = { cols: 12, rows: 5 };

function stateOf({ buffers: { active }, _inputHandler: { _curAttrData, _parser } }: Core) {
  const rows = Array.from({ length: active.lines.length }, (_, y) => active.lines.get(y));
  return {
    rows: rows.map((row) => [row.isWrapped, row.translateToString(false, 0, size.cols), row._data.join()].join()),
    cursor: [active.x, active.y, _curAttrData.fg, _curAttrData.bg, _parser.precedingJoinState, _parser.currentState],
  };
}

Deno.test("the emulator's shortcuts leave every cell as a stock xterm.js does, on any bytes cut anywhere", async () => {
  const odd = fc.constantFrom(
    "\x1b[",
    "\x1b[;3H",
    "\x1b[99999999999999999999G",
    `\x1b[${"1;".repeat(40)}31m`,
    "\x1b[2b",
    "\x1b[20h",
    "\x1b]8;;x\x07",
    "\x1b]8;;\x07",
    "\x1bc",
    "\x1b[?K",
    "\x1b[?2J",
    "\x1b[59m",
    "\x1b[G日本日本日本\x1b[2G\x1b[4X",
    "\x1b[Ga日本日本\x1b[6G\x1b[1K",
    "\x7f",
    "\u0301",
    "\x1b[G日本\x1b[G",
    "\x1b[G日本\x1b[2G",
  );
  const brokenCharacter = fc.constantFrom([0xe6], [0xe6, 0x97], [0x97, 0xa5]);
  const parts = fc.array(
    fc.oneof({ weight: 12, arbitrary: anything }, { weight: 3, arbitrary: odd }, brokenCharacter),
    {
      maxLength: 50,
      size: "max",
    },
  );
  const count = { all: 0, handedOver: 0 };
  await fc.assert(
    fc.property(parts, fc.noBias(fc.nat(300)), (parts, cut) => {
      // With wrapping off, what xterm.js does with a wide character at the edge depends on how its input was cut.
      fc.pre(!(parts.includes("\x1b[?7l") && /[日😀]/u.test(parts.join(""))));
      const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
      const [quick, stock] = [new Emulator(size, SCROLLBACK_LINES), coreOf(new Witness(size).terminal)];
      const parser = quick.core._inputHandler._parser;
      const parse = parser.parse.bind(parser);
      parser.parse = (codes, length) => (count.handedOver += length, parse(codes, length));
      count.all += bytes.length;
      for (const chunk of [bytes.subarray(0, cut), bytes.subarray(cut)]) {
        quick.parse(chunk);
        stock._inputHandler.parse(chunk);
        assert.deepEqual(stateOf(quick.core), stateOf(stock));
      }
    }),
    runs(400),
  );
  assert(count.handedOver < 0.5 * count.all, "The shortcut was hardly taken");
});
