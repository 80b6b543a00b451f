import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { keeperScreen, runs, Witness } from "../screen/_testing.ts";
import { coreOf } from "../screen/internals.ts";
import { MAX_STRING_BYTES } from "./scanner.ts";

const size = { cols: 20, rows: 5 };
const shown = ({ drawn }) => Buffer.concat(drawn).toString();

Deno.test("queries are answered by the keeper and never shown to viewers", async () => {
  const cases = {
    "[c": "[?1;2c",
    "[>c": "[>0;276;0c",
    "[5n": "[0n",
    "[6n": "[1;2R",
    "[?2026$p": "[?2026;2$y",
    "[>q": "P>|Yardsort(source)\x1b\\",
    "[18t": "[8;5;20t",
    "[14t": "[4;80;160t",
    "P$qr\x1b\\": "P1$r1;5r\x1b\\",
    "P+q544e\x1b\\": "P0+r\x1b\\",
    "]10;?\x07": "]10;rgb:e5e5/e5e5/e5e5\x1b\\",
    "]4;1;?;67;?\x1b\\": "]4;1;rgb:cdcd/0000/0000\x1b\\\x1b]4;67;rgb:5f5f/8787/afaf\x1b\\",
    "]7501;?\x1b\\": "]7501;?\x1b\\",
    "[?u": "",
    "[21t": "",
    "]52;c;?\x07": "",
    "_Gi=1,a=q;AAAA\x1b\\": "",
  };
  for (const [query, reply] of Object.entries(cases)) {
    for (const chunk of [1, 100]) {
      using keeper = keeperScreen(size);
      const result = keeper.feed(`a\x1b${query}b`, chunk);
      assert.deepEqual([shown(result), await result.answers], ["ab", reply && `\x1b${reply}`], query);
    }
  }
});

Deno.test("a copy to the clipboard is passed on, and an endless string or a huge count is not", () => {
  using keeper = keeperScreen(size);
  assert.equal(shown(keeper.feed("\x1b]52;c;aGk=\x1b\\")), "\x1b]52;c;aGk=\x07");
  assert.equal(shown(keeper.feed(`\x1b]52;c;${"A".repeat(MAX_STRING_BYTES)}\x07after`)), "after");
  assert.equal(shown(keeper.feed("\x1b[2147483647L")), "\x1b[1000L");
});

Deno.test("any bytes, cut anywhere, give viewers the same whole sequences and no query", async () => {
  const fragment = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(
      ..."\x1b\x1b\x1b[[]P_\\?>$;:0126cnpqtmHbLh \x07\x18\r\n日\u009b\u009d",
      "\x1b[",
      "\x1b]2;",
      "\x1b]8;;x",
      "\x1b\\",
      "\x1b(",
      "\x1b[?",
      "\x1b[6n",
      "99999999",
    )
      .map((text) => new TextEncoder().encode(text)),
    fc.constantFrom(0xc2, 0x9b, 0x9c, 0xe6).map((byte) => Uint8Array.of(byte)),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fragment, { maxLength: 80, size: "max" }),
      fc.integer({ min: 1, max: 9 }),
      async (parts, chunk) => {
        const bytes = new Uint8Array(Buffer.concat([...parts, Buffer.from("\x18.")]));
        using whole = keeperScreen(size), cut = keeperScreen(size);
        const [expected, actual] = [whole.feed(bytes), cut.feed(bytes, chunk)];
        assert.deepEqual(Buffer.concat(actual.drawn), Buffer.concat(expected.drawn));
        assert.equal((await actual.answers).split("\x1b").length, (await expected.answers).split("\x1b").length);
        const viewer = new Witness(size);
        for (const piece of actual.drawn) {
          assert.equal(coreOf(viewer.write([piece]).terminal)._inputHandler._parser.currentState, 0);
        }
        assert.equal(viewer.write([await cut.snapshot()]).answers, "");
      },
    ),
    runs(1000),
  );
});
