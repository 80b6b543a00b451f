import { libc, read, write } from "./libc.ts";
import { poller, type Watcher } from "./poller.ts";

/** A device's turn. Reading this much can take half a millisecond, which is too long while someone is typing. */
const TURN_BYTES = { usual: 32 * 1024, whileTyping: 4 * 1024 };

const readBuffer = new Uint8Array(TURN_BYTES.usual);

export interface DeviceEvents {
  /** `bytes` is only valid during the call. If it returns a promise, the device gets no turn until that resolves. */
  onBytes(bytes: Uint8Array): Promise<void> | void;
  onHangUp?(): void;
}

/** One end of a terminal, open without blocking: read as its bytes come, and written to as it takes them. */
export class Device implements Watcher {
  readonly fd: number;
  readonly #events: DeviceEvents;
  readonly #unwritten: { bytes: Uint8Array; onDone: (isWritten: boolean) => void }[] = [];
  #isClosed = false;
  wantsToRead = true;

  constructor(fd: number, events: DeviceEvents) {
    this.fd = fd;
    this.#events = events;
    poller.add(this);
  }

  get wantsToWrite(): boolean {
    return this.#unwritten.length > 0;
  }

  /** Calls `onDone` once the system has taken all the bytes, or with false if the device was closed first. */
  write(bytes: Uint8Array, onDone: (isWritten: boolean) => void): void {
    if (this.#isClosed) return onDone(false);
    if (this.#unwritten.push({ bytes, onDone }) > 1) return;
    this.onWritable();
    if (this.wantsToWrite) poller.refresh();
  }

  onWritable(): void {
    for (let next; (next = this.#unwritten[0]);) {
      const count = Math.max(0, write(this.fd, next.bytes));
      next.bytes = next.bytes.subarray(count);
      if (next.bytes.length) return;
      this.#unwritten.shift()!.onDone(true);
    }
  }

  onReadable(isUrgent = false): boolean {
    const turn = readBuffer.subarray(0, isUrgent ? TURN_BYTES.whileTyping : TURN_BYTES.usual);
    let filled = 0;
    for (let count; filled < turn.length && (count = read(this.fd, turn.subarray(filled))) > 0;) {
      filled += count;
      if (isUrgent) break;
    }
    const pause = filled ? this.#events.onBytes(turn.subarray(0, filled)) : undefined;
    if (pause) {
      this.wantsToRead = false;
      pause.then(() => {
        this.wantsToRead = true;
        poller.refresh();
      });
    }
    return filled > 0;
  }

  onHangUp(): void {
    this.#events.onHangUp?.();
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    poller.remove(this);
    libc.close(this.fd);
    for (const { onDone } of this.#unwritten.splice(0)) onDone(false);
  }
}
