import { isContinuation } from "../output/scanner.ts";
import { shareCore } from "../typing.ts";
import { Bg, CELL_WORDS, Content, type Core, type Handlers } from "./internals.ts";

const [LF, CR, ESC, SPACE, OPEN_PAREN, ZERO, NINE, SEMICOLON, QUESTION_MARK, OPEN_BRACKET, DEL] = //
  [10, 13, 27, 32, 40, 48, 57, 59, 63, 91, 127] as const;
const NARROW = 1 << Content.WIDTH_SHIFT;
/** What xterm.js notes after printing a character one cell wide. */
const AFTER_NARROW = 2;
const MAX_RUN_BYTES = 16 * 1024;
const SHARE_EVERY_BYTES = 8 * 1024;

/** Room for a run, and for the rest of a character at either end. */
const codes = new Uint32Array(MAX_RUN_BYTES + 8);

/**
 * Most output is ASCII that fits on its row, line ends, and sequences of nothing but numbers. This takes them straight
 * to xterm.js's cells and handlers, past its decoder and state machine, and gives it everything else to parse.
 */
export class Shortcut {
  readonly #core: Core;
  readonly #handler: Core["_inputHandler"];
  readonly #parser: Core["_inputHandler"]["_parser"];
  /** By final byte, after `ESC [`, `ESC [ ?` and `ESC (`. Handlers registered later are missed. */
  readonly #finals: Record<"control" | "private" | "charset", (Handlers | undefined)[]>;

  constructor(core: Core) {
    this.#core = core;
    this.#handler = core._inputHandler;
    const { _csiHandlers, _escHandlers } = this.#parser = this.#handler._parser;
    this.#finals = {
      control: byFinal(_csiHandlers, 0),
      private: byFinal(_csiHandlers, QUESTION_MARK),
      charset: byFinal(_escHandlers, OPEN_PAREN),
    };
  }

  parse(bytes: Uint8Array): void {
    let at = bytes.length && this.#isMidway() ? this.#handOver(bytes, 0) : 0;
    for (let checkAt = 0; at < bytes.length;) {
      if (at >= checkAt) {
        shareCore();
        checkAt = at + SHARE_EVERY_BYTES;
      }
      const byte = bytes[at]!;
      let next = at;
      if (byte === ESC) next = this.#sequence(bytes, at);
      else if (byte >= SPACE && byte < DEL) next = this.#print(bytes, at);
      else if (byte === CR || byte === LF) {
        if (byte === CR) this.#handler.carriageReturn();
        else this.#handler.lineFeed();
        this.#parser.precedingJoinState = 0;
        next++;
      }
      at = next > at ? next : this.#handOver(bytes, at);
    }
  }

  #isMidway(): boolean {
    return this.#parser.currentState !== 0 || this.#handler._utf8Decoder.interim[0] !== 0;
  }

  /** Has xterm.js parse up to the next control that is inside no sequence or character. */
  #handOver(bytes: Uint8Array, at: number, maxBytes = MAX_RUN_BYTES): number {
    do {
      const start = at++;
      const limit = Math.min(bytes.length, start + maxBytes);
      while (at < limit && bytes[at]! >= SPACE) at++;
      // xterm.js 6.0 can lose a character that is cut in two.
      while (at < bytes.length && at < limit + 3 && isContinuation(bytes[at]!)) at++;
      this.#parser.parse(codes, this.#handler._utf8Decoder.decode(bytes.subarray(start, at), codes));
    } while (at < bytes.length && this.#isMidway());
    return at;
  }

  // These return where to go on from, which is `start` if they could do nothing.

  #sequence(bytes: Uint8Array, start: number): number {
    if (start + 2 >= bytes.length) return start;
    const second = bytes[start + 1];
    const third = bytes[start + 2]!;
    if (second === OPEN_PAREN) return this.#dispatch(this.#finals.charset[third]) ? start + 3 : start;
    if (second !== OPEN_BRACKET) return start;
    const isPrivate = third === QUESTION_MARK;
    const params = this.#parser._params;
    params.reset();
    for (let at = start + (isPrivate ? 3 : 2), number = 0; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (byte >= ZERO && byte <= NINE) {
        number = number * 10 + byte - ZERO;
        continue;
      }
      params.addParam(number);
      number = 0;
      if (byte === SEMICOLON) continue;
      return this.#dispatch((isPrivate ? this.#finals.private : this.#finals.control)[byte]) ? at + 1 : start;
    }
    return start;
  }

  #dispatch(handlers?: Handlers): boolean {
    if (!handlers) return false;
    const parser = this.#parser;
    for (let index = handlers.length - 1; index >= 0 && handlers[index]!(parser._params) !== true;) index--;
    parser.precedingJoinState = 0;
    return true;
  }

  #print(bytes: Uint8Array, start: number): number {
    const core = this.#core;
    const { buffer, cols } = core._bufferService;
    const style = this.#handler._curAttrData;
    const { fg, bg } = style;
    if (bg & Bg.EXTENDED || core._charsetService.charset || core.coreService.modes.insertMode) return start;
    const { x } = buffer;
    // One character makes it wrap, and the rest of the line can come this way again.
    if (x >= cols) return core.coreService.decPrivateModes.wraparound ? this.#handOver(bytes, start, 1) : start;
    const row = buffer.lines.get(buffer.ybase + buffer.y);
    // Half of a wide character would be left.
    if (x > 0 && row.getWidth(x - 1) === 2) return start;
    const cells = row._data;
    const limit = Math.min(bytes.length, start + cols - x);
    let at = start;
    for (let cell = x * CELL_WORDS, byte; at < limit && (byte = bytes[at]!) >= SPACE && byte < DEL; at++) {
      cells[cell++] = byte | NARROW;
      cells[cell++] = fg;
      cells[cell++] = bg;
    }
    const after = buffer.x = x + at - start;
    if (after < cols && row.getWidth(after) === 0 && !row.hasContent(after)) {
      row.setCellFromCodepoint(after, 0, 1, style);
    }
    this.#parser.precedingJoinState = AFTER_NARROW;
    return at;
  }
}

function byFinal(all: Record<number, Handlers | undefined>, prefix: number): (Handlers | undefined)[] {
  return Array.from({ length: 256 }, (_, final) => all[prefix << 8 | final]);
}
