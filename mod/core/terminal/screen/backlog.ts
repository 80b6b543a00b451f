import type { Piece } from "../output/scanner.ts";

/** What a piece costs to hold, besides its bytes. */
const PIECE_OVERHEAD_BYTES = 200;

/** Pieces in order, with their totals. */
class PieceQueue {
  pieces: Piece[] = [];
  cost = 0;
  lines = 0;

  push(piece: Piece): void {
    this.pieces.push(piece);
    this.#count(piece, 1);
  }

  take(count = Infinity): Piece[] {
    const taken = this.pieces.splice(0, count);
    for (const piece of taken) this.#count(piece, -1);
    return taken;
  }

  #count({ bytes, lines }: Piece, sign: number): void {
    this.cost += sign * (bytes.length + PIECE_OVERHEAD_BYTES);
    this.lines += sign * lines;
  }
}

/** Output that has not been parsed yet. */
export class Backlog {
  /** Everything up to the last piece that is not plain. All of it has to be parsed. */
  readonly mixed = new PieceQueue();
  /** The plain pieces after that, of which only the last lines can ever be seen. */
  readonly plain = new PieceQueue();

  push(piece: Piece): void {
    if (piece.isPlain) return this.plain.push(piece);
    for (const earlier of this.plain.take()) this.mixed.push(earlier);
    this.mixed.push(piece);
  }

  takeAll(): Piece[] {
    return [...this.mixed.take(), ...this.plain.take()];
  }

  /** How many plain pieces could be skipped and leave at least `lines` lines after them. */
  skippable(lines: number): number {
    const { pieces } = this.plain;
    let count = 0;
    for (let left = this.plain.lines; count < pieces.length && (left -= pieces[count]!.lines) >= lines;) count++;
    return count;
  }
}

const [ESC, OPEN_BRACKET, ZERO, SEMICOLON, LOWER_M] = [0x1b, 0x5b, 0x30, 0x3b, 0x6d];

/** All that plain pieces leave behind once they have scrolled away: their style sequences since the last reset. */
export function stylesOf(pieces: Piece[]): Uint8Array {
  const reversed: number[] = [];
  search: for (const { bytes } of pieces.filter(({ hasStyles }) => hasStyles).reverse()) {
    for (let at = bytes.length; at > 0 && (at = bytes.lastIndexOf(ESC, at - 1)) >= 0;) {
      let last = at + 2;
      while (bytes[last]! <= SEMICOLON) last++;
      if (bytes[at + 1] !== OPEN_BRACKET || bytes[last] !== LOWER_M) continue;
      for (let index = last; index >= at; index--) reversed.push(bytes[index]!);
      let afterZeros = at + 2;
      while (bytes[afterZeros] === ZERO) afterZeros++;
      if (afterZeros === last || bytes[afterZeros] === SEMICOLON) break search;
    }
  }
  return new Uint8Array(reversed).reverse();
}
