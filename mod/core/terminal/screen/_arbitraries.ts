// Fragments of output for property tests, sized for a screen of about 12 by 5.
import * as fc from "fast-check";

export const csi = (...bodies: string[]) => fc.constantFrom(...bodies.map((body) => `\x1b[${body}`));
const small = fc.nat(14);
export const style = csi(
  ..."0 1 2 3 4 5 7 8 9 22 24 31 39 42 49 53 95 104 4:3 4;58;5;9 38;5;3 38;5;200 48;2;1;2;3 0;33 00".split(" ")
    .map((codes) => `${codes}m`),
  "m",
);
export const text = fc.constantFrom(
  "a",
  "lqk",
  "hello world ",
  "0123456789ab",
  "日本語",
  "é",
  "e\u0301",
  "😀",
  " ",
  "\t",
  "\b",
  "\r",
);
export const anything = fc.oneof(
  { weight: 6, arbitrary: text },
  { weight: 3, arbitrary: style },
  { weight: 2, arbitrary: fc.constantFrom("\r\n", "\n", "\x1bM", "\x1bD", "\x1b7", "\x1b8", "\x1bH", "\x1b=") },
  fc.tuple(small, fc.constantFrom(..."@ABCDGLMPSTXd")).map(([count, final]) => `\x1b[${count}${final}`),
  fc.tuple(small, small, fc.constantFrom("H", "r")).map(([a, b, final]) => `\x1b[${a};${b}${final}`),
  csi("K", "1K", "2K", "J", "2J", "3g", "4h", "4l", "3 q", "6 q", "0 q", "6n", "c", '1"q', '0"q', "r"),
  fc.tuple(fc.constantFrom(1, 6, 7, 25, 45, 1000, 1003, 1004, 1006, 1049, 2004, 2026), fc.constantFrom("h", "l"))
    .map(([mode, final]) => `\x1b[?${mode}${final}`),
  fc.constantFrom("\x1b(0", "\x1b(B", "\x1b)0", "\x0e", "\x0f", "\x1b]2;タイトル\x07", "\x1b]0;x\x1b\\"),
);
