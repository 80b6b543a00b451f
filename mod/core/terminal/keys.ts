// deno-lint-ignore-file no-control-regex
import { Buffer } from "node:buffer";

/** What a stretch of a viewer's input means. A `report` comes from the terminal itself, not from a person. */
export type Key = "text" | "erase" | "clear" | "enter" | "escape" | "interrupt" | "other" | "report";

const TOKEN = /\x1b\[M[^]{3}|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|\x1b[^\x1b]?|[\x00-\x1f\x7f]|[^\x00-\x1f\x7f]+/g;
const CONTROLS: Record<string, Key> = {
  "\r": "enter",
  "\x1b": "escape",
  "\x03": "interrupt",
  "\x15": "clear",
  "\x7f": "erase",
  "\b": "erase",
  "\n": "text",
  "\x1b\r": "text",
};
const [SHIFT, CTRL, LOCKS] = [1, 4, 64 | 128];
const MOUSE_MOTION = 32;
const LONGEST_KEY = 256;

/** Reads a viewer's input as keys, in the legacy, modifyOtherKeys and kitty encodings. */
export class KeyReader {
  #isPasting = false;

  /** Yields each key with how many characters it stands for. */
  *read(bytes: Uint8Array): Generator<[Key, number]> {
    for (const [token] of Buffer.from(bytes).toString().matchAll(TOKEN)) {
      if (token === "\x1b[200~" || token === "\x1b[201~") {
        this.#isPasting = token === "\x1b[200~";
        yield ["other", 1];
      } else {
        // A paste that was cut short must not hide every later key.
        if (bytes.length === 1 && (token === "\r" || token === "\x03")) this.#isPasting = false;
        yield [this.#isPasting ? "text" : keyOf(token), token.startsWith("\x1b") ? 1 : [...token].length];
      }
    }
  }
}

function keyOf(token: string): Key {
  if (!/^[\x00-\x1f\x7f]/.test(token)) return "text";
  if (!token.startsWith("\x1b[")) return CONTROLS[token] ?? "other";
  const body = token.slice(2);
  if (/^([IO]|\?.*|48;.*t)$/.test(body)) return "report";
  if (body.startsWith("<")) return parseInt(body.slice(1)) & MOUSE_MOTION ? "report" : "other";
  if (body.startsWith("M")) return (body.charCodeAt(1) - 32) & MOUSE_MOTION ? "report" : "other";
  if (body.length > LONGEST_KEY) return "other";
  const kitty = /^(\d+)[\d:]*(?:;(\d*)(?::(\d))?[\d;:]*)?u$/.exec(body);
  if (kitty) return kitty[3] === "3" ? "report" : modifiedKey(Number(kitty[1]), Number(kitty[2] || 1));
  const other = /^27;(\d+);(\d+)~$/.exec(body);
  return other ? modifiedKey(Number(other[2]), Number(other[1])) : "other";
}

function modifiedKey(code: number, encodedModifiers: number): Key {
  const modifiers = (encodedModifiers - 1) & ~LOCKS;
  const isFunctionKey = code >= 0xe000 && code <= 0xf8ff;
  if (isFunctionKey) return "other";
  if (code === 13 && modifiers) return "text";
  if (modifiers === CTRL && code >= 97 && code <= 122) return keyOf(String.fromCharCode(code & 0x1f));
  return modifiers & ~SHIFT ? "other" : keyOf(String.fromCharCode(code));
}
