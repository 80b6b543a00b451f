import { isContinuation } from "../output/scanner.ts";
import { Bg, CELL_WORDS, Content, type Core, type Params } from "./internals.ts";

const [LF, CR, ESC, SPACE, ZERO, NINE, SEMICOLON, OPEN_BRACKET, DEL] = [10, 13, 27, 32, 48, 57, 59, 91, 127] as const;
const NARROW = 1 << Content.WIDTH_SHIFT;
/** What xterm.js notes after printing a character one cell wide. */
const AFTER_NARROW = 2;
/** A number up to this is still exact with another digit. */
const MAX_NUMBER = 99_999;
const MAX_RUN_BYTES = 32 * 1024;

/**
 * Most output is ASCII that fits on its row, line ends, and control sequences of nothing but numbers. This takes them
 * straight to xterm.js's cells and handlers, past its decoder and state machine, and gives it everything else to parse.
 */
export class Shortcut {
  readonly #core: Core;
  readonly #handler: Core["_inputHandler"];
  readonly #parser: Core["_inputHandler"]["_parser"];
  /** By final byte. A sequence with several handlers is left to xterm.js. */
  readonly #sequenceHandlers: (((params: Params) => unknown) | undefined)[];

  constructor(core: Core) {
    this.#core = core;
    this.#handler = core._inputHandler;
    this.#parser = this.#handler._parser;
    const all = this.#parser._csiHandlers;
    this.#sequenceHandlers = Array.from(
      { length: 256 },
      (_, byte) => all[byte]?.length === 1 ? all[byte][0] : undefined,
    );
  }

  parse(bytes: Uint8Array): void {
    let at = this.#isMidway() ? this.#handOver(bytes, 0) : 0;
    while (at < bytes.length) {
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
  #handOver(bytes: Uint8Array, at: number): number {
    do {
      const start = at++;
      // xterm.js 6.0 can lose a character that is cut in two, and cuts a long run itself.
      while (at < bytes.length && bytes[at]! >= SPACE && (at - start < MAX_RUN_BYTES || isContinuation(bytes[at]!))) {
        at++;
      }
      this.#handler.parse(bytes.subarray(start, at));
    } while (at < bytes.length && this.#isMidway());
    return at;
  }

  // These return where to go on from, which is `start` if they could do nothing.

  #sequence(bytes: Uint8Array, start: number): number {
    if (start + 1 === bytes.length || bytes[start + 1] !== OPEN_BRACKET) return start;
    const parser = this.#parser;
    const params = parser._params;
    params.reset();
    for (let at = start + 2, number = 0; at < bytes.length && number <= MAX_NUMBER; at++) {
      const byte = bytes[at]!;
      if (byte >= ZERO && byte <= NINE) {
        number = number * 10 + byte - ZERO;
        continue;
      }
      params.addParam(number);
      number = 0;
      if (byte === SEMICOLON) continue;
      const handle = this.#sequenceHandlers[byte];
      if (!handle) break;
      handle(params);
      parser.precedingJoinState = 0;
      return at + 1;
    }
    return start;
  }

  #print(bytes: Uint8Array, start: number): number {
    const core = this.#core;
    const { buffer, cols } = core._bufferService;
    const style = this.#handler._curAttrData;
    const { fg, bg } = style;
    if (bg & Bg.EXTENDED || core._charsetService.charset || core.coreService.modes.insertMode) return start;
    const { x } = buffer;
    if (x >= cols) {
      if (!core.coreService.decPrivateModes.wraparound) return start;
      this.#handler.parse(bytes.subarray(start, start + 1));
      return start + 1;
    }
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
