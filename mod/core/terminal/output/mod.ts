import { Buffer } from "node:buffer";
import type { TerminalColors } from "../contract.ts";
import type { Snapshot } from "../screen/mod.ts";
import type { RemoteScreen } from "../screen/remote.ts";
import type { SignalTracker } from "../signals.ts";
import { type Answer, answer, UNVIEWED_COLORS } from "./answers.ts";
import { type Piece, Scanner } from "./scanner.ts";
import { forScreens } from "./sequences.ts";

/** Cursor keys, the mouse, focus reports, the alternate screen and bracketed paste. */
const LASTING_MODES = new Set([1, 1000, 1002, 1003, 1004, 1006, 1049, 2004]);

const encoder = new TextEncoder();

/** Sorts a program's output into what is drawn, what is answered and what it says about itself. */
export class OutputReader {
  colors: TerminalColors = UNVIEWED_COLORS;
  readonly #screen: RemoteScreen;
  readonly #signals: SignalTracker;
  readonly #scanner: Scanner;
  readonly #modes = new Set<number>();
  #drawn: Uint8Array[] = [];
  #answers: Answer[] = [];

  constructor(screen: RemoteScreen, signals: SignalTracker) {
    this.#screen = screen;
    this.#signals = signals;
    this.#scanner = new Scanner({
      onPiece: (piece) => this.#draw(piece),
      onSequence: (sequence) => this.#handle(sequence),
      onBell: () => signals.noteBell(),
      onMode: (mode, isOn) => LASTING_MODES.has(mode) && this.#modes[isOn ? "add" : "delete"](mode),
      onReset: () => this.#modes.clear(),
    });
  }

  /** Turns on the modes that a program sets once and would not set again if its screen were lost. */
  get modes(): string {
    return [...this.#modes].map((mode) => `\x1b[?${mode}h`).join("");
  }

  /**
   * Updates the screen and the signals. Returns what viewers should draw, which is valid until the next read, and the
   * answers the program is owed.
   */
  read(chunk: Uint8Array): { drawn: Uint8Array[]; answers?: Answer } {
    this.#scanner.push(chunk);
    return { drawn: this.#drawn.splice(0), answers: joined(this.#answers.splice(0)) };
  }

  /** Bytes that bring a freshly reset terminal to where one is that has drawn everything so far. */
  async snapshot(scrollback?: number): Promise<Snapshot> {
    const { title } = this.#signals.current;
    const { bytes, isWhole } = await this.#screen.snapshot(scrollback);
    return { bytes: title ? Buffer.concat([encoder.encode(titleSequence(title)), bytes]) : bytes, isWhole };
  }

  #draw(piece: Piece): void {
    this.#drawn.push(piece.bytes);
    this.#screen.write(piece);
  }

  #handle(sequence: string): void {
    const restoredTitle = this.#signals.noteSequence(sequence);
    const shown = restoredTitle === undefined
      ? forScreens(sequence)
      : { text: titleSequence(restoredTitle), isPlain: true };
    if (shown) {
      return this.#draw({ bytes: encoder.encode(shown.text), isPlain: shown.isPlain, hasStyles: false, lines: 0 });
    }
    const screen = this.#screen;
    const reply = answer(sequence, { size: screen.size, colors: this.colors, askScreen: (query) => screen.ask(query) });
    if (reply) this.#answers.push(reply);
  }
}

/** Queries sent together are answered together. */
function joined(answers: Answer[]): Answer | undefined {
  return answers.length > 1 ? Promise.all(answers).then((all) => all.join("")) : answers[0];
}

function titleSequence(title: string): string {
  return `\x1b]2;${title}\x07`;
}
