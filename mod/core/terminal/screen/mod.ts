import { Buffer } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { SCROLLBACK_LINES, type TerminalSize } from "../contract.ts";
import type { Piece } from "../output/scanner.ts";
import { isAnyoneTyping } from "../typing.ts";
import { Backlog, stylesOf } from "./backlog.ts";
import { Emulator } from "./emulator.ts";
import { snapshotOf } from "./snapshot.ts";

/** Cells that nothing has needed for this long are packed away. */
const HIBERNATE_AFTER_MS = 5000;
/** How much may wait to be parsed. Plain output gets room for a whole scrollback, so that a flood can be skipped. */
const MAX_WAITING = { plain: 4 * 1024 * 1024, mixed: 512 * 1024 };
/** Packing less than this frees too little to be worth a collection. */
const MUCH_BYTES = 32 * 1024;
/** Counted for each batch packed unparsed, which bounds how many there can be. */
const PACK_OVERHEAD_BYTES = 2048;

export interface Snapshot {
  bytes: Uint8Array;
  /** No scrollback was left out. */
  isWhole: boolean;
}

/**
 * A terminal's screen and scrollback. Output is parsed only when something asks for the result or too much is waiting,
 * and a screen nobody asks about is held as compressed output, not as cells.
 */
export class Screen {
  #size: TerminalSize;
  readonly #onHibernate: () => void;
  readonly #backlog = new Backlog();
  /** While there is no emulator, the output that comes before the backlog. */
  #packed: Uint8Array[] = [];
  #packedUnparsedBytes = 0;
  #emulator?: Emulator;
  #wasNeeded = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(size: TerminalSize, onHibernate: () => void) {
    this.#size = size;
    this.#onHibernate = onHibernate;
  }

  /** Takes over the piece's whole buffer. */
  write(piece: Piece): void {
    const { mixed, plain } = this.#backlog;
    this.#backlog.push(piece);
    this.#scheduleHibernation();
    const skippable = this.#backlog.skippable(this.#linesToFill(SCROLLBACK_LINES));
    if (!skippable && plain.cost <= MAX_WAITING.plain && mixed.cost <= MAX_WAITING.mixed) return;
    const emulator = this.#parse(mixed.take());
    const scrolledOut = plain.take(skippable);
    if (emulator.hasScrollRegion) this.#parse(scrolledOut);
    else {
      emulator.parse(stylesOf(scrolledOut));
      scrolledOut.forEach(free);
    }
    while (plain.cost > MAX_WAITING.plain) this.#parse(plain.take(1));
  }

  resize(size: TerminalSize): void {
    this.#caughtUp().terminal.resize(size.cols, size.rows);
    this.#size = size;
  }

  /** xterm.js's own answer to a query. */
  ask(query: string): string {
    return this.#caughtUp().ask(query);
  }

  wantsBracketedPaste(): boolean {
    return this.#caughtUp().terminal.modes.bracketedPasteMode;
  }

  snapshot(scrollback = SCROLLBACK_LINES): Snapshot {
    const glimpse = this.#glimpse(scrollback);
    const emulator = glimpse ?? this.#caughtUp();
    const isWhole = !glimpse && emulator.core.buffers.normal.ybase <= scrollback;
    return { bytes: snapshotOf(emulator, scrollback), isWhole };
  }

  text(lines = Infinity): string {
    // One line more than is wanted, because the first of a glimpse may be cut short.
    const glimpsed = this.#glimpse(2 * lines)?.lastLines(lines + 1) ?? [];
    return (glimpsed.length > lines ? glimpsed.slice(1) : this.#caughtUp().lastLines(lines)).join("\n");
  }

  hibernate(): void {
    const waiting = this.#backlog.mixed.cost + this.#backlog.plain.cost;
    if (this.#emulator || this.#packedUnparsedBytes + waiting > 2 * MAX_WAITING.mixed) {
      this.#packed = [pack(snapshotOf(this.#caughtUp(), SCROLLBACK_LINES))];
      this.#packedUnparsedBytes = 0;
    } else if (waiting) {
      this.#packed.push(pack(Buffer.concat(this.#backlog.takeAll().map(({ bytes }) => bytes))));
      this.#packedUnparsedBytes += waiting + PACK_OVERHEAD_BYTES;
    }
    const freedMuch = this.#emulator || waiting > MUCH_BYTES;
    this.dispose();
    if (freedMuch) this.#onHibernate();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#emulator?.terminal.dispose();
    this.#emulator = undefined;
  }

  /** After this many lines the cursor has reached the bottom, and all that was there before has scrolled out. */
  #linesToFill(scrollback: number): number {
    return scrollback + 2 * this.#size.rows + 1;
  }

  /** A throwaway emulator with a short scrollback, if the end of the backlog alone decides what that shows. */
  #glimpse(scrollback: number): Emulator | undefined {
    const { mixed, plain } = this.#backlog;
    const skippable = this.#backlog.skippable(this.#linesToFill(scrollback));
    if (skippable <= plain.pieces.length / 2) return undefined;
    const emulator = this.#parse(mixed.take());
    if (emulator.hasScrollRegion) return undefined;
    const glimpse = new Emulator(this.#size, scrollback);
    glimpse.parse(snapshotOf(emulator, 0));
    glimpse.parse(stylesOf(plain.pieces.slice(0, skippable)));
    for (const { bytes } of plain.pieces.slice(skippable)) glimpse.parse(bytes);
    return glimpse;
  }

  #caughtUp(): Emulator {
    return this.#parse(this.#backlog.takeAll());
  }

  /** Wakes the emulator, if it has been packed away, and gives it the next pieces. */
  #parse(pieces: Piece[]): Emulator {
    this.#scheduleHibernation();
    this.#wasNeeded = true;
    const emulator = this.#emulator ??= new Emulator(this.#size, SCROLLBACK_LINES);
    for (const packed of this.#packed.splice(0)) emulator.parse(inflateRawSync(packed));
    const errors: unknown[] = [];
    for (const piece of pieces) {
      try {
        emulator.parse(piece.bytes);
      } catch (error) {
        // The pieces after it are held nowhere else.
        errors.push(error);
      }
      free(piece);
    }
    if (errors.length) throw errors[0];
    return emulator;
  }

  #scheduleHibernation(): void {
    if (this.#timer) return;
    this.#wasNeeded = false;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#wasNeeded || isAnyoneTyping()) this.#scheduleHibernation();
      else this.hibernate();
    }, HIBERNATE_AFTER_MS);
  }
}

/** Left to the collector, a flood would touch fresh memory for every byte, which costs more than reading it. */
function free({ bytes }: Piece): void {
  (bytes.buffer as ArrayBuffer).transfer(0);
}

function pack(bytes: Uint8Array): Uint8Array {
  // Copied, because the result is a view of a larger buffer.
  return new Uint8Array(deflateRawSync(bytes, { level: 1 }));
}
