// What a viewer and a terminal say to each other. The daemon relays these unchanged. Safe in a browser.

export interface TerminalSize {
  cols: number;
  rows: number;
}

/** Each as `#rrggbb`. */
export interface TerminalColors {
  foreground: string;
  background: string;
  palette?: string[];
}

export const UNVIEWED_SIZE: TerminalSize = { cols: 120, rows: 40 };
export const SCROLLBACK_LINES = 10_000;

/** A viewer acknowledges at least this often, and only what it has finished drawing. */
export const ACK_EVERY_BYTES = 64 * 1024;

export interface TerminalExit {
  /** 128 plus the signal's number when a signal ended it, as in a shell. */
  code: number;
  signal: string | null;
  at: number;
}

/**
 * `offset` numbers the output: it is the position in the terminal's stream once `bytes` are drawn.
 * Only the keeper answers a program's queries, so `bytes` never hold one.
 */
export type ViewerEvent =
  /** Comes first, and again if the viewer falls behind: reset the terminal, resize it, then write `bytes`. */
  | ({ type: "snapshot"; offset: number; bytes: Uint8Array } & TerminalSize)
  | { type: "output"; offset: number; bytes: Uint8Array }
  /** The size changed, or who sets it did. Later output is laid out for this size. */
  | ({ type: "size"; isController: boolean } & TerminalSize)
  /** Comes last, after all output. */
  | { type: "exit"; exit: TerminalExit };

export type ViewerMessage =
  /** Typing makes this viewer the controller. Focus and mouse-motion reports do not. */
  | { type: "input"; bytes: Uint8Array }
  /** The size this viewer would like. It applies while the viewer is the controller. */
  | ({ type: "resize" } & TerminalSize)
  | { type: "ack"; offset: number }
  /** The viewer's colours, for programs that ask. */
  | ({ type: "colors" } & TerminalColors);

export interface ViewerOptions {
  /** Omitted by a viewer that never sets the size. */
  size?: TerminalSize;
  /** How many lines of scrollback its snapshots carry; all of them by default. */
  scrollback?: number;
  /** The first snapshot has no scrollback. If there is any, another follows once it is acknowledged and output is calm. */
  screenFirst?: boolean;
}

/** A person's own terminal, lent to the keeper so that keys and output pass through no other process. Linux only. */
export interface Loan extends ViewerOptions {
  /** `identity` is the device's `dev:ino`. */
  device: { path: string; identity: string };
  rows: number;
}

export type LenderMessage = Extract<ViewerMessage, { type: "resize" }> | { type: "detach" };

/** What a program has told its terminal about itself. The keeper holds the latest, so a restarted daemon misses none. */
export interface TerminalSignals {
  title: string;
  /** The last OSC 7501 report, with `message` decoded. */
  report: { state: string; kind?: string; id?: string; app?: string; message?: string; at: number } | null;
  /** The last bell, or OSC 9, 99 or 777 notification. */
  notification: { text: string; at: number } | null;
  /** When the current burst of output began; null after three seconds without any. */
  busySince: number | null;
  /** The last burst that has ended. */
  lastBurst: { from: number; to: number } | null;
  /** A person has typed text since they last submitted or cleared the line. */
  hasDraft: boolean;
  /** When a person last pressed Enter, Escape or Ctrl+C. */
  lastKey: { key: "enter" | "escape" | "interrupt"; at: number } | null;
}
