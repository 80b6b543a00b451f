import { Buffer } from "node:buffer";

/** Output that begins and ends between sequences and characters. */
export interface Piece {
  /** From a scanner, this is only valid until any scanner is given another chunk. */
  bytes: Uint8Array;
  /** It only sets colours, draws on the cursor's line and moves down, so what scrolls away leaves no other trace. */
  isPlain: boolean;
  /** It may set colours. */
  hasStyles: boolean;
  /** How many CR LF pairs it holds, at least. */
  lines: number;
}

export interface ScannerListener {
  /** Text, and the sequences that only draw. */
  onPiece(piece: Piece): void;
  /** Any other whole sequence, without its ESC and terminator: `[6n`, `]2;title`. It is in no piece. */
  onSequence(sequence: string): void;
  onBell(): void;
  /** A private mode was set or reset, by a sequence that is also in a piece. */
  onMode?(mode: number, isOn: boolean): void;
  /** So was the whole terminal. */
  onReset?(): void;
}

/** Longer sequences are dropped. The first leaves room for a large copy to the clipboard. */
export const MAX_STRING_BYTES = 1024 * 1024;
const MAX_SEQUENCE_BYTES = 256;

const [ENQ, BEL, LF, CR, SO, SI, CAN, SUB, ESC, DEL] = [5, 7, 10, 13, 14, 15, 24, 26, 27, 127] as const;
/** Leads the UTF-8 form of the C1 controls, which some terminals obey and others print. */
const C1_LEAD = 0xc2;

const PLAIN = 1;
const DRAWS = 2;
/** By final byte, the sequences that need no closer look: `ESC [` with only numbers, `ESC [ ?` likewise, and `ESC`. */
const COMMON_CSI = kinds("@ABEFHJP`adefghlrsu", "mKGCDX");
const COMMON_PRIVATE = kinds("hlJK");
const COMMON_ESCAPE = kinds("78DEHM=>cno|}~");
/** After `ESC`, these choose a character set. */
const DESIGNATORS = kinds("-()*+.%");
const STRING_OPENERS = kinds("]PX^_");

function kinds(draws: string, plain = ""): Uint8Array {
  const table = new Uint8Array(256);
  for (const final of draws) table[final.charCodeAt(0)] = DRAWS;
  for (const final of plain) table[final.charCodeAt(0)] = PLAIN;
  return table;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const NOTHING = new Uint8Array();

/**
 * Cuts a program's output at the edges of sequences and characters, holding back one that is unfinished and dropping
 * one that is malformed. So a snapshot can be taken between any two pieces, and every terminal reads them alike.
 */
export class Scanner {
  readonly #listener: ScannerListener;
  #held: Uint8Array = NOTHING;
  /** The OSC, DCS or like string being read. */
  #string?: { parts: Uint8Array[]; length: number; endsAtBell: boolean };
  #bytes: Uint8Array = NOTHING;
  #pieceStart = 0;
  #isPlain = true;
  #hasStyles = false;
  #lines = 0;

  constructor(listener: ScannerListener) {
    this.#listener = listener;
  }

  /** May overwrite `chunk`, but never a piece it has given out. It keeps no reference to it. */
  push(chunk: Uint8Array): void {
    const bytes = this.#bytes = this.#held.length ? join(this.#held, chunk) : chunk;
    const end = bytes.length;
    this.#held = NOTHING;
    this.#pieceStart = 0;
    let at = this.#string ? this.#readString(0) : 0;
    const words = new DataView(bytes.buffer, bytes.byteOffset, end);
    while ((at = skipText(words, at, end)) < end) at = bytes[at] === ESC ? this.#readEscape(at) : this.#readControl(at);
    if (this.#pieceStart < end) this.#hold(end - unfinishedCharacterLength(bytes, this.#pieceStart));
    this.#bytes = NOTHING;
  }

  // Each reader returns where to go on from.

  #readControl(at: number): number {
    const bytes = this.#bytes;
    const byte = bytes[at];
    if (byte === LF) {
      if (at > this.#pieceStart && bytes[at - 1] === CR) this.#lines++;
    } else if (byte === C1_LEAD) {
      if (at + 1 === bytes.length) return this.#hold(at);
      const next = bytes[at + 1]!;
      if (next < 0xa0 || next > 0xbf) return this.#cut(at, isContinuation(next) ? at + 2 : at + 1);
    } else if (byte === SO || byte === SI) this.#isPlain = false;
    else if (byte === BEL) this.#listener.onBell();
    else if (byte === ENQ) return this.#cut(at, at + 1);
    return at + 1;
  }

  #readEscape(start: number): number {
    const bytes = this.#bytes;
    const limit = Math.min(bytes.length, start + MAX_SEQUENCE_BYTES);
    let at = start + 1;
    const second = at < limit ? bytes[at]! : 0;
    if (second === 0x5b) {
      const isPrivate = ++at < limit && bytes[at] === 0x3f;
      if (isPrivate) at++;
      while (at < limit && bytes[at]! >= 0x30 && bytes[at]! <= 0x3b) at++;
      const kind = at < limit ? (isPrivate ? COMMON_PRIVATE : COMMON_CSI)[bytes[at]!] : 0;
      if (kind === DRAWS) this.#isPlain = false;
      this.#hasStyles = true;
      if (kind && isPrivate) this.#readModes(start + 3, at);
      if (kind) return at + 1;
      while (at < limit && bytes[at]! >= 0x20 && bytes[at]! < 0x40) at++;
    } else if (STRING_OPENERS[second]) {
      const linkEnd = second === 0x5d ? this.#readLink(start) : 0;
      if (linkEnd) return linkEnd;
      this.#string = { parts: [], length: 0, endsAtBell: second === 0x5d };
      return this.#readString(this.#cut(start, at));
    } else if (second === 0x5c) {
      // The end of a string, which has been dealt with.
      return this.#cut(start, at + 1);
    } else {
      while (at < limit && bytes[at]! >= 0x20 && bytes[at]! < 0x30) at++;
      const final = at < limit ? bytes[at]! : 0;
      if (
        at === start + 1
          ? COMMON_ESCAPE[final]
          : at === start + 2 && DESIGNATORS[second] && final >= 0x30 && final < DEL
      ) {
        if (second === 0x63) this.#listener.onReset?.();
        this.#isPlain = false;
        return at + 1;
      }
    }
    if (at === start + MAX_SEQUENCE_BYTES) return this.#cut(start, at);
    return at === limit ? this.#hold(start) : this.#endSequence(start, at);
  }

  #readModes(first: number, final: number): void {
    const bytes = this.#bytes;
    const isOn = bytes[final] === 0x68;
    if (!isOn && bytes[final] !== 0x6c) return;
    for (let at = first, mode = 0; at <= final; at++) {
      if (bytes[at]! > 0x39) this.#listener.onMode?.(mode, isOn);
      mode = bytes[at]! > 0x39 ? 0 : mode * 10 + bytes[at]! - 0x30;
    }
  }

  /** Agents print links all the time. One that is whole and in ASCII needs no closer look; for any other this is 0. */
  #readLink(start: number): number {
    const bytes = this.#bytes;
    const limit = Math.min(bytes.length - 1, start + MAX_STRING_BYTES);
    if (start + 3 >= limit || bytes[start + 2] !== 0x38 || bytes[start + 3] !== 0x3b) return 0;
    let at = start + 4;
    while (at < limit && bytes[at]! >= 0x20 && bytes[at]! < DEL) at++;
    const endsAtBell = bytes[at] === BEL;
    if (at === limit || !(endsAtBell || (bytes[at] === ESC && bytes[at + 1] === 0x5c))) return 0;
    this.#isPlain = false;
    bytes[at] = BEL;
    return endsAtBell ? at + 1 : this.#cut(at + 1, at + 2);
  }

  #endSequence(start: number, last: number): number {
    const bytes = this.#bytes;
    const byte = bytes[last]!;
    if (byte === ESC || byte === CAN || byte === SUB || byte > DEL) return this.#cut(start, last);
    if (byte < 0x20 || byte === DEL) {
      // A control inside a sequence acts at once, and the sequence goes on.
      bytes.copyWithin(start + 1, start, last)[start] = byte;
      return start;
    }
    this.#cut(start, last + 1);
    this.#listener.onSequence(String.fromCharCode(...bytes.subarray(start + 1, last + 1)));
    return last + 1;
  }

  #readString(start: number): number {
    const bytes = this.#bytes;
    const string = this.#string!;
    let at = start;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === ESC || byte === CAN || byte === SUB || (byte === BEL && string.endsAtBell)) break;
    }
    string.length += at - start;
    const fits = string.length <= MAX_STRING_BYTES;
    if (fits) string.parts.push(at === bytes.length ? bytes.slice(start) : bytes.subarray(start, at));
    if (at === bytes.length) return this.#pieceStart = at;
    this.#string = undefined;
    if (fits && (bytes[at] === ESC || bytes[at] === BEL)) {
      const whole = string.parts.length === 1 ? string.parts[0] : Buffer.concat(string.parts);
      this.#listener.onSequence(decoder.decode(whole).replace(/\p{Cc}/gu, ""));
    }
    // The ESC of a string terminator is read next, as a sequence of its own.
    return this.#pieceStart = bytes[at] === ESC ? at : at + 1;
  }

  #hold(from: number): number {
    if (from < this.#bytes.length) this.#held = this.#bytes.slice(from);
    return this.#cut(from, this.#bytes.length);
  }

  /** Ends the piece at `from`, and starts the next at `to`. */
  #cut(from: number, to: number): number {
    if (from > this.#pieceStart) {
      const bytes = this.#bytes.subarray(this.#pieceStart, from);
      this.#listener.onPiece({ bytes, isPlain: this.#isPlain, hasStyles: this.#hasStyles, lines: this.#lines });
    }
    this.#isPlain = true;
    this.#hasStyles = false;
    this.#lines = 0;
    return this.#pieceStart = to;
  }
}

let joined = NOTHING;

/** Half the chunks of a coloured flood end inside a sequence, so one buffer serves them all. */
function join(held: Uint8Array, chunk: Uint8Array): Uint8Array {
  const length = held.length + chunk.length;
  if (joined.length < length) joined = new Uint8Array(length + MAX_SEQUENCE_BYTES);
  joined.set(held);
  joined.set(chunk, held.length);
  return joined.subarray(0, length);
}

/** Where the next control or `C1_LEAD` is. It tests four bytes at a time. */
function skipText(words: DataView, at: number, end: number): number {
  for (; at + 4 <= end; at += 4) {
    const word = words.getInt32(at, true);
    const zeroAtLead = word ^ (C1_LEAD * 0x01010101);
    // A byte's top bit is newly set by the subtraction if it was smaller. A borrow can only flag later bytes too.
    const flags = (((word - 0x20202020) & ~word) | ((zeroAtLead - 0x01010101) & ~zeroAtLead)) & 0x80808080;
    if (flags) return at + ((31 - Math.clz32(flags & -flags)) >> 3);
  }
  while (at < end && words.getUint8(at) >= 0x20 && words.getUint8(at) !== C1_LEAD) at++;
  return at;
}

export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

function unfinishedCharacterLength(bytes: Uint8Array, from: number): number {
  for (let length = 1; length <= 3 && bytes.length - length >= from; length++) {
    const byte = bytes[bytes.length - length]!;
    // The leading ones of a character's first byte count its bytes.
    if (!isContinuation(byte)) return Math.clz32(~byte << 24) > length ? length : 0;
  }
  return 0;
}
