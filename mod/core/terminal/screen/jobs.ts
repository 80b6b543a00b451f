import type { TerminalSize } from "../contract.ts";
import type { Piece } from "../output/scanner.ts";
import { noteTyping } from "../typing.ts";
import { Screen, type Snapshot } from "./mod.ts";

/** Which screen a job is for. It is made by the first job, at this size. */
export interface Address {
  id: string;
  size: TerminalSize;
  /** Someone is typing, in any terminal. */
  isTyping?: boolean;
  /** Has the screen made anew first, from what can be read of the old one, or else from these sequences. */
  rebuildFrom?: string;
}

/** Output, as its bytes and the pieces they are cut into. A query is answered where it stands among them. */
export interface Batch {
  /** The sender uses these again once the job is done. */
  bytes: Uint8Array;
  parts: (({ start: number; end: number } & Omit<Piece, "bytes">) | { query: string })[];
}

export type ScreenJobs = {
  /** Returns the answers to the batch's queries. */
  write(input: Address & Batch): string[];
  resize(input: Address & { to: TerminalSize }): void;
  snapshot(input: Address & { scrollback?: number }): Snapshot;
  text(input: Address & { lines?: number }): string;
  wantsBracketedPaste(input: Address): boolean;
  close(input: Address): void;
};

/** What the thread that holds the screens does. */
export function screenJobs(onGarbage: () => void, screens: Map<string, Screen> = new Map()): ScreenJobs {
  function screenAt({ id, size, isTyping, rebuildFrom }: Address): Screen {
    if (isTyping) noteTyping();
    const old = screens.get(id);
    if (old && rebuildFrom === undefined) return old;
    const screen = new Screen(size, onGarbage);
    screens.set(id, screen);
    if (rebuildFrom === undefined) return screen;
    const bytes = (old && salvage(old)) ?? new TextEncoder().encode(rebuildFrom);
    screen.write({ bytes, isPlain: false, hasStyles: true, lines: 0 });
    return screen;
  }

  return {
    write({ bytes, parts, ...address }) {
      const screen = screenAt(address);
      const answers: string[] = [];
      for (const part of parts) {
        if ("query" in part) answers.push(screen.ask(part.query));
        else screen.write({ ...part, bytes: bytes.slice(part.start, part.end) });
      }
      return answers;
    },
    resize: (input) => screenAt(input).resize(input.to),
    snapshot: (input) => screenAt(input).snapshot(input.scrollback),
    text: (input) => screenAt(input).text(input.lines),
    wantsBracketedPaste: (input) => screenAt(input).wantsBracketedPaste(),
    close({ id }) {
      screens.get(id)?.dispose();
      screens.delete(id);
      onGarbage();
    },
  };
}

function salvage(screen: Screen): Uint8Array | undefined {
  try {
    return new Uint8Array(screen.snapshot().bytes);
  } catch {
    return undefined;
  } finally {
    screen.dispose();
  }
}
