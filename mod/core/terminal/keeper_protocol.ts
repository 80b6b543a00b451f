import type { Build } from "../process/build.ts";
import type {
  LenderMessage,
  Loan,
  TerminalExit,
  TerminalSignals,
  TerminalSize,
  ViewerEvent,
  ViewerMessage,
  ViewerOptions,
} from "./contract.ts";

/** A keeper outlives upgrades, so every later daemon must speak this version: add to it, never change it. */
export const KEEPER_PROTOCOL = 1;

export interface TerminalInfo {
  id: string;
  pid: number;
  exit: TerminalExit | null;
  signals: TerminalSignals;
}

export interface SpawnRequest {
  /** Chosen by the daemon. Spawning an id that exists returns that terminal, so a retry starts nothing twice. */
  id: string;
  /** `argv[0]` is an absolute path. */
  argv: string[];
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  size?: TerminalSize;
  /**
   * A first message, pasted and entered once the program has drawn something and then been quiet for `quietMs`. A
   * screen that has the text `splash` is one that the program passes through, and does not count. Nor, with
   * `awaitsBrackets`, does what it prints before it turns on bracketed paste.
   */
  paste?: { text: string; quietMs: number; splash?: string; awaitsBrackets?: boolean };
}

export type KeeperEvent =
  | { type: "all"; terminals: TerminalInfo[] }
  /** A terminal started, changed its signals, or exited with all its output read. */
  | { type: "changed"; terminal: TerminalInfo };

type Action<Input, Output = void> = { kind: "action"; input: Input; output: Output };
type Nothing = Record<string, never>;

export interface KeeperProtocol {
  /** Names the daemon, whose process is spared when a terminal's tree is stopped. */
  hello: Action<{ daemonPid: number }, { protocol: number; build: Build; pid: number }>;
  events: { kind: "stream"; input: Nothing; output: KeeperEvent };
  spawn: Action<SpawnRequest, TerminalInfo>;
  /** Ends after the `exit` event. */
  attach: { kind: "stream"; input: { id: string } & ViewerOptions; output: ViewerEvent; send: ViewerMessage };
  /** Says "borrowed" once it has the device, and ends when it has let go of it. Older keepers lack this. */
  borrow: { kind: "stream"; input: { id: string } & Loan; output: "borrowed"; send: LenderMessage };
  /** Raw input that is not a person's: it takes no control and marks no draft. Resolves once written. */
  write: Action<{ id: string; bytes: Uint8Array }>;
  /**
   * Pastes text as text (bracketed where the program asked for that, with control characters removed), then sends Enter
   * apart from it. With `unlessBusy` it sends nothing while the program reports `blocked` or a person has a draft, and
   * holds back the Enter if a dialog opens after the paste. Once text has gone out under a `key`, repeating that key
   * returns the first outcome and sends nothing; a withheld paste may be tried again. Empty text sends only Enter.
   */
  paste: Action<{ id: string; text: string; key?: string; unlessBusy?: boolean }, "entered" | "pasted" | "withheld">;
  /** Tells of a dialog that the program does not report itself. While set, it counts as `blocked`. */
  guard: Action<{ id: string; isBlocked: boolean }>;
  /** The last `lines` of scrollback and screen as plain text, wrapped lines joined, with no trailing blank lines. */
  text: Action<{ id: string; lines?: number }, { text: string }>;
  snapshot: Action<{ id: string; scrollback?: number }, { bytes: Uint8Array } & TerminalSize>;
  /** Ends the whole process tree: TERM, then KILL after `graceMs`. Resolves when all of it is gone. */
  stop: Action<{ id: string; graceMs?: number }, TerminalInfo>;
  /** Forgets an exited terminal. Until then it keeps the keeper running, so no exit or last screen is lost. */
  release: Action<{ id: string }>;
  /** Exits if it holds no terminal, once every `stop` is answered, and says whether it will. */
  retire: Action<Nothing, boolean>;
}
