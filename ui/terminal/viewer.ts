import { signal } from "@preact/signals-core";
import type { Terminal } from "@xterm/xterm";
import type { Subscription } from "../../mod/core/rpc/client.ts";
import {
  ACK_EVERY_BYTES,
  type TerminalColors,
  type TerminalSize,
  type ViewerEvent,
  type ViewerMessage,
} from "../../mod/core/terminal/contract.ts";
import { resubscribe } from "../daemon/mod.ts";

/** xterm can lose a character where it cuts a long run of bytes, so it is given text. Events hold whole characters. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** Abandons a half-read sequence, resets, and shows the cursor. In one write with a snapshot, it draws no blank frame. */
const RESET = "\x18\x1bc\x1b[?25h";
const HIDE_CURSOR = "\x1b[?25l";
/** A long paste goes in pieces, so that it never nears the limit on one message. */
const INPUT_CHUNK_BYTES = 256 * 1024;
/** A hidden terminal acknowledges this seldom, so that a flood in it skips ahead and leaves the page to the visible one. */
const HIDDEN_ACK_MS = 1000;

/** xterm parses in a later task, which can miss a frame, unless something was just typed. Typing nothing counts. */
export function writeAtOnce(xterm: Terminal, text: string, then: () => void): void {
  xterm.input("");
  xterm.write(text, then);
}

/** Keeps an xterm showing one session, across restarts of the daemon. */
export class Viewer {
  /** Another viewer typed last, so the screen has that one's size. */
  readonly isFollowing = signal(false);
  /** The stream has ended; what is shown is the last screen. */
  readonly isOver = signal(false);
  /** Its first screen has been drawn. */
  readonly isPainted = signal(false);
  readonly error = signal<unknown>(undefined);
  readonly session: string;
  readonly #xterm: Terminal;
  #stream?: Subscription<ViewerMessage>;
  #stop?: () => void;
  #wanted?: TerminalSize;
  #colors?: TerminalColors;
  #acknowledged = 0;
  #isHidden = false;
  #heldAck?: () => void;

  constructor(xterm: Terminal, session: string) {
    this.#xterm = xterm;
    this.session = session;
  }

  attach(): void {
    this.#stop?.();
    this.#stop = resubscribe((client) => {
      this.isOver.value = false;
      this.error.value = undefined;
      const { scrollback } = this.#xterm.options;
      const input = { session: this.session, size: this.#wanted, scrollback, screenFirst: !this.isPainted.value };
      const stream = this.#stream = client.open("sessions.attach", input, (event) => this.#show(event, stream));
      if (this.#colors) this.setColors(this.#colors);
      stream.done.then(() => this.#finish(stream), () => {});
      return stream;
    }, (error) => this.error.value = error);
  }

  detach(): void {
    this.#stream = undefined;
    this.#stop?.();
  }

  type(bytes: Uint8Array): void {
    for (let start = 0; start < bytes.length; start += INPUT_CHUNK_BYTES) {
      this.#stream?.send({ type: "input", bytes: bytes.subarray(start, start + INPUT_CHUNK_BYTES) });
    }
  }

  /** Only asks. The screen changes size when the keeper says so, in step with the output. */
  requestSize(size: TerminalSize): void {
    if (size.cols === this.#wanted?.cols && size.rows === this.#wanted.rows) return;
    this.#wanted = size;
    if (this.isOver.peek()) this.#fitLastScreen();
    else this.#stream?.send({ type: "resize", ...size });
  }

  setHidden(isHidden: boolean): void {
    this.#isHidden = isHidden;
    if (!isHidden) this.#releaseAck();
  }

  setColors(colors: TerminalColors): void {
    this.#colors = colors;
    this.#stream?.send({ type: "colors", ...colors });
  }

  #show(event: ViewerEvent, stream: Subscription<ViewerMessage>): void {
    const xterm = this.#xterm;
    if (event.type === "output") {
      xterm.write(decoder.decode(event.bytes), () => {
        if (event.offset - this.#acknowledged >= ACK_EVERY_BYTES / 2) this.#acknowledge(stream, event.offset);
      });
    } else if (event.type === "snapshot") {
      const write = this.isPainted.value ? xterm.write.bind(xterm) : writeAtOnce.bind(null, xterm);
      write("", () => xterm.resize(event.cols, event.rows));
      write(RESET + decoder.decode(event.bytes), () => {
        const acknowledge = (): void => this.#acknowledge(stream, event.offset);
        if (this.isPainted.value) acknowledge();
        else this.#afterFirstPaint(acknowledge);
      });
    } else if (event.type === "size") {
      xterm.write("", () => xterm.resize(event.cols, event.rows));
      const fits = event.cols === this.#wanted?.cols && event.rows === this.#wanted.rows;
      this.isFollowing.value = !event.isController && !fits;
    }
  }

  /** The scrollback comes once the screen is acknowledged, and reading it must not hold up that frame. */
  #afterFirstPaint(then: () => void): void {
    const listener = this.#xterm.onRender(() => {
      listener.dispose();
      this.isPainted.value = true;
      setTimeout(then);
    });
  }

  #acknowledge(stream: Subscription<ViewerMessage>, offset: number): void {
    this.#acknowledged = offset;
    if (this.#isHidden && !this.#heldAck) setTimeout(() => this.#releaseAck(), HIDDEN_ACK_MS);
    this.#heldAck = () => stream.send({ type: "ack", offset });
    if (!this.#isHidden) this.#releaseAck();
  }

  #releaseAck(): void {
    this.#heldAck?.();
    this.#heldAck = undefined;
  }

  #finish(stream: Subscription<ViewerMessage>): void {
    if (stream !== this.#stream) return;
    this.#stream = undefined;
    this.isFollowing.value = false;
    this.isOver.value = true;
    // With the mouse released, the last screen can be selected and scrolled.
    this.#xterm.write(`${HIDE_CURSOR}\x1b[?1000l`, () => this.#fitLastScreen());
  }

  /** A full-screen program's last screen is left alone: it would be cut, not wrapped. */
  #fitLastScreen(): void {
    if (!this.#wanted || this.#xterm.buffer.active.type === "alternate") return;
    this.#xterm.resize(this.#wanted.cols, this.#wanted.rows);
  }
}
