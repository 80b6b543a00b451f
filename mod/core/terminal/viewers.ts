import { Buffer } from "node:buffer";
import {
  ACK_EVERY_BYTES,
  type TerminalExit,
  type TerminalSize,
  type ViewerEvent,
  type ViewerOptions,
} from "./contract.ts";
import { InOrder } from "./in_order.ts";
import type { Snapshot } from "./screen/mod.ts";

/** A viewer with this much undrawn is sent nothing more until it can take a snapshot. */
export const MAX_UNDRAWN_BYTES = 1024 * 1024;
/** Less output than this is no flood. */
const CALM = { bytes: 16 * 1024, ms: 100 };

/** Below this a size is a hidden or half laid out view. */
const MIN_SIZE: TerminalSize = { cols: 10, rows: 2 };
const MAX_SIZE: TerminalSize = { cols: 1000, rows: 500 };

export function saneSize(size?: TerminalSize): TerminalSize | undefined {
  if (!size || !(size.cols >= MIN_SIZE.cols && size.rows >= MIN_SIZE.rows)) return undefined;
  return { cols: Math.min(Math.floor(size.cols), MAX_SIZE.cols), rows: Math.min(Math.floor(size.rows), MAX_SIZE.rows) };
}

export interface Viewed {
  readonly size: TerminalSize;
  resize(size: TerminalSize): void;
  snapshot(scrollback?: number): Promise<Snapshot>;
}

export interface Viewer {
  /** What follows a snapshot waits here while that is made. */
  readonly events: InOrder<ViewerEvent>;
  readonly scrollback?: number;
  size?: TerminalSize;
  sent: number;
  drawn: number;
  isBehind: boolean;
  /** The last snapshot asked for on its behalf, while that lacks scrollback it wants. */
  partialSnapshot?: Promise<Snapshot>;
  scrollbackTimer?: ReturnType<typeof setTimeout>;
}

/** Sends one terminal's output to its viewers, and decides whose size it has. */
export class Viewers {
  readonly #terminal: Viewed;
  /** The last to type comes first; those who never have follow in order of arrival. */
  #all: Viewer[] = [];
  #controller?: Viewer;
  #offset = 0;

  constructor(terminal: Viewed) {
    this.#terminal = terminal;
  }

  add({ size, scrollback, screenFirst }: ViewerOptions, emit: (event: ViewerEvent) => void): Viewer {
    const events = new InOrder(emit);
    const viewer: Viewer = { events, scrollback, size: saneSize(size), sent: 0, drawn: 0, isBehind: true };
    this.#all.push(viewer);
    this.#elect();
    this.#sync(viewer, screenFirst ? 0 : scrollback);
    return viewer;
  }

  remove(viewer: Viewer): void {
    clearTimeout(viewer.scrollbackTimer);
    this.#all = this.#all.filter((other) => other !== viewer);
    this.#elect();
  }

  noteTyping(viewer: Viewer): void {
    if (this.#all.indexOf(viewer) <= 0) return;
    this.#all = [viewer, ...this.#all.filter((other) => other !== viewer)];
    this.#elect();
  }

  resize(viewer: Viewer, size: TerminalSize): void {
    viewer.size = saneSize(size) ?? viewer.size;
    this.#elect();
  }

  acknowledge(viewer: Viewer, offset: number): void {
    if (offset > viewer.drawn) viewer.drawn = Math.min(offset, viewer.sent);
    if (viewer.sent - viewer.drawn > ACK_EVERY_BYTES) return;
    if (viewer.isBehind) {
      this.#sync(viewer, 0);
      this.#restoreScrollbackLater(viewer);
    } else if (!viewer.scrollbackTimer) this.#restoreScrollbackIfCalm(viewer, viewer.drawn);
  }

  /** `parts` are only valid during the call. */
  send(parts: Uint8Array[]): void {
    for (const part of parts) this.#offset += part.length;
    let bytes: Uint8Array | undefined;
    for (const viewer of this.#all) {
      viewer.isBehind ||= viewer.sent - viewer.drawn >= MAX_UNDRAWN_BYTES;
      if (viewer.isBehind) continue;
      bytes ??= Buffer.concat(parts);
      viewer.sent = this.#offset;
      viewer.events.add({ type: "output", offset: this.#offset, bytes });
    }
  }

  /** Brings every viewer up to date, tells it of the exit, and forgets it. */
  finish(exit: TerminalExit): void {
    for (const viewer of this.#all.splice(0)) {
      if (viewer.isBehind || viewer.partialSnapshot) this.#sync(viewer, viewer.scrollback);
      viewer.events.add({ type: "exit", exit });
    }
  }

  /** Scrollback is costly and would be gone again at once, so a viewer gets only the screen until the flood is over. */
  #restoreScrollbackIfCalm(viewer: Viewer, since: number): void {
    if (viewer.isBehind || !viewer.partialSnapshot) return;
    if (this.#offset - since < CALM.bytes) this.#sync(viewer, viewer.scrollback);
    else this.#restoreScrollbackLater(viewer);
  }

  #restoreScrollbackLater(viewer: Viewer): void {
    const since = this.#offset;
    viewer.scrollbackTimer = setTimeout(() => this.#restoreScrollbackIfCalm(viewer, since), CALM.ms);
  }

  #sync(viewer: Viewer, scrollback: number | undefined): void {
    const [offset, { size }] = [this.#offset, this.#terminal];
    const snapshot = this.#terminal.snapshot(scrollback);
    clearTimeout(viewer.scrollbackTimer);
    Object.assign(viewer, { sent: offset, drawn: offset, isBehind: false, scrollbackTimer: undefined });
    viewer.partialSnapshot = scrollback === viewer.scrollback ? undefined : snapshot;
    viewer.events.add(snapshot.then(({ bytes, isWhole }) => {
      if (isWhole && viewer.partialSnapshot === snapshot) viewer.partialSnapshot = undefined;
      return { type: "snapshot", offset, bytes, ...size };
    }));
    this.#tellSize(viewer);
  }

  #elect(): void {
    const controller = this.#all.find((viewer) => viewer.size);
    const { cols, rows } = this.#terminal.size;
    const size = controller?.size;
    const isResized = size && (size.cols !== cols || size.rows !== rows);
    if (!isResized && controller === this.#controller) return;
    this.#controller = controller;
    if (isResized) this.#terminal.resize(size);
    for (const viewer of this.#all) if (!viewer.isBehind) this.#tellSize(viewer);
  }

  #tellSize(viewer: Viewer): void {
    viewer.events.add({ type: "size", isController: viewer === this.#controller, ...this.#terminal.size });
  }
}
