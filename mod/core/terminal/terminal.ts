import { constants } from "node:os";
import { Failure } from "../errors/mod.ts";
import { stopTree } from "../process/tree.ts";
import {
  type TerminalColors,
  type TerminalExit,
  type TerminalSize,
  UNVIEWED_SIZE,
  type ViewerEvent,
  type ViewerMessage,
  type ViewerOptions,
} from "./contract.ts";
import type { SpawnRequest, TerminalInfo } from "./keeper_protocol.ts";
import { InOrder } from "./in_order.ts";
import { KeyReader } from "./keys.ts";
import { OutputReader } from "./output/mod.ts";
import { Paster } from "./paste.ts";
import type { OpenPty, Pty } from "./pty/mod.ts";
import { RemoteScreen, type ScreenThread } from "./screen/remote.ts";
import { SignalTracker } from "./signals.ts";
import { noteTyping } from "./typing.ts";
import { saneSize, Viewers } from "./viewers.ts";

/** Twice the longest prompt in its longest encoding. */
export const MAX_QUEUED_INPUT_BYTES = 32 * 1024 * 1024;
/** What a write costs to queue, besides its bytes. */
const WRITE_OVERHEAD_BYTES = 256;
/** How long a program gets to notice a size, and the least time between two redraws, since one may fail again. */
const REDRAW_MS = { notice: 200, apart: 10_000 };

export interface TerminalHost {
  openPty: OpenPty;
  screens: ScreenThread;
  onChange(): void;
  onColors(colors: TerminalColors): void;
}

export interface Attachment extends Disposable {
  receive(message: ViewerMessage): void;
}

/** One program in a PTY, with its screen and its viewers. */
export class Terminal {
  readonly id: string;
  readonly screen: RemoteScreen;
  readonly output: OutputReader;
  readonly paster: Paster;
  readonly #host: TerminalHost;
  readonly #pty: Pty;
  readonly #signals: SignalTracker;
  readonly #viewers: Viewers;
  readonly #exited = Promise.withResolvers<void>();
  readonly #answers = new InOrder<string>((text) => {
    if (text && this.#hasRoomFor(text.length)) this.#queueInput(new TextEncoder().encode(text));
  });
  #exit: TerminalExit | null = null;
  #queuedInput = 0;
  #redrawnAt = -Infinity;

  constructor({ id, argv, cwd, env, size, paste }: SpawnRequest, host: TerminalHost) {
    this.id = id;
    this.#host = host;
    const screen = this.screen = new RemoteScreen(host.screens, { id, size: saneSize(size) ?? UNVIEWED_SIZE }, {
      modes: () => this.output.modes,
      redraw: () => this.#askForRedraw(),
    });
    const signals = this.#signals = new SignalTracker(host.onChange);
    this.output = new OutputReader(screen, signals);
    this.#viewers = new Viewers({
      get size() {
        return screen.size;
      },
      resize: (size) => this.#resize(size),
      snapshot: (scrollback) => this.output.snapshot(scrollback),
    });
    this.paster = new Paster({
      signals,
      wantsBrackets: () => screen.wantsBracketedPaste(),
      screenText: () => screen.text(screen.size.rows),
      write: (bytes) => this.write(bytes),
    }, paste);
    this.#pty = host.openPty({
      argv,
      cwd,
      env: { TERM: "xterm-256color", ...env, YARDSORT_TERMINAL_ID: id },
      size: screen.size,
      onOutput: (bytes) => this.#read(bytes),
      onExit: (code, signal) => this.#finish(code, signal),
    });
  }

  get info(): TerminalInfo {
    return { id: this.id, pid: this.#pty.pid, exit: this.#exit, signals: this.#signals.current };
  }

  attach(options: ViewerOptions, emit: (event: ViewerEvent) => void): Attachment {
    const viewers = this.#viewers;
    const viewer = viewers.add(options, emit);
    if (this.#exit) viewers.finish(this.#exit);
    const keyReader = new KeyReader();
    const type = (bytes: Uint8Array): void => {
      const keys = [...keyReader.read(bytes)];
      if (keys.some(([key]) => key !== "report")) {
        noteTyping();
        viewers.noteTyping(viewer);
      }
      this.#queueInput(bytes);
      this.#signals.noteKeys(keys);
      this.paster.noteActivity();
    };
    return {
      receive: (message) => {
        if (this.#exit) return;
        if (message.type === "input") type(message.bytes);
        else if (message.type === "ack") viewers.acknowledge(viewer, message.offset);
        else if (message.type === "resize") viewers.resize(viewer, message);
        else if (message.type === "colors") this.#host.onColors(this.output.colors = message);
      },
      [Symbol.dispose]: () => viewers.remove(viewer),
    };
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (!await new Promise((resolve) => this.#queueInput(bytes, resolve))) {
      throw new Failure("Cannot send input: the program has exited.", { reason: "exited" });
    }
  }

  guard(isBlocked: boolean): void {
    this.#signals.isGuarded = isBlocked;
    this.paster.noteActivity();
  }

  /** Also ends what an exited program left running. */
  async stop(graceMs: number, spared: () => number[]): Promise<void> {
    const root = this.#exit ? undefined : this.#pty.pid;
    await stopTree({ root, marker: `YARDSORT_TERMINAL_ID=${this.id}`, spared }, graceMs);
    await this.#exited.promise;
  }

  #hasRoomFor(length: number): boolean {
    return this.#queuedInput + length <= MAX_QUEUED_INPUT_BYTES;
  }

  #queueInput(bytes: Uint8Array, onDone?: (isWritten: boolean) => void): void {
    if (!this.#hasRoomFor(bytes.length)) {
      throw new Failure(
        `Cannot send input: over ${MAX_QUEUED_INPUT_BYTES >> 20} MiB would be waiting; let the program read first.`,
      );
    }
    const cost = bytes.length + WRITE_OVERHEAD_BYTES;
    this.#queuedInput += cost;
    this.#pty.write(bytes, (isWritten) => {
      this.#queuedInput -= cost;
      onDone?.(isWritten);
    });
  }

  #read(chunk: Uint8Array): Promise<void> | undefined {
    this.#signals.noteOutput();
    const { drawn, answers } = this.output.read(chunk);
    if (drawn.length) this.#viewers.send(drawn);
    if (answers) this.#answers.add(answers);
    this.paster.noteActivity();
    return this.screen.congestion;
  }

  #resize(size: TerminalSize): void {
    this.screen.resize(size);
    this.#pty.resize(size);
  }

  /** Many programs redraw only if the size has really changed. */
  #askForRedraw(): void {
    if (this.#exit || performance.now() - this.#redrawnAt < REDRAW_MS.apart) return;
    this.#redrawnAt = performance.now();
    this.#pty.resize({ ...this.screen.size, cols: this.screen.size.cols - 1 });
    setTimeout(() => this.#exit || this.#pty.resize(this.screen.size), REDRAW_MS.notice);
  }

  #finish(code: number, signal: number): void {
    const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `SIG${signal}`;
    this.#exit = { code: signal ? 128 + signal : code, signal: signal ? name : null, at: Date.now() };
    this.#signals.finish();
    this.paster.finish();
    this.#exited.resolve();
    this.#host.onChange();
    this.#viewers.finish(this.#exit);
  }
}
