import { isAnyoneTyping, rest } from "../typing.ts";
import { libc, read, write } from "./libc.ts";

const POLLIN = 1;
const POLLOUT = 4;
/** POLLERR, POLLHUP and POLLNVAL. */
const POLL_BROKEN = 8 | 16 | 32;

/** More tends to follow this soon, and waiting for it here saves waking two threads. */
const LINGER_MS = 1;
/** How long other terminals wait for a key's echo. That leaves a core free for the program that makes it. */
const ECHO_MS = 2;
/** And how long after it, for whoever shows it. */
const AFTER_ECHO_MS = 0.3;
/** How long terminals are served before sockets and timers get their turn. */
const STRETCH_MS = { usual: 2, whileTyping: 0.5 };
/** Deno looks at its sockets only when it has nothing else to do, which it never has between immediates or messages. */
const EVENT_LOOP_MICROSECONDS = 30;

export interface Watcher {
  readonly fd: number;
  readonly wantsToRead: boolean;
  readonly wantsToWrite: boolean;
  /** Returns whether there was anything to read. An urgent turn is a short one. */
  onReadable(isUrgent: boolean): boolean;
  onWritable(): void;
  onHangUp(): void;
}

/** Waits for every terminal at once. Those that are ready take turns, with each other and with the event loop. */
class Poller {
  readonly #watchers = new Set<Watcher>();
  readonly #wakePipe = new Int32Array(2);
  readonly #wakeByte = new Uint8Array(1);
  #isWaiting = false;
  #echoing?: Watcher;

  constructor() {
    if (libc.pipe(this.#wakePipe) !== 0) throw new Error("Cannot make a pipe");
    this.#run();
  }

  add(watcher: Watcher): void {
    this.#watchers.add(watcher);
    this.refresh();
  }

  remove(watcher: Watcher): void {
    this.#watchers.delete(watcher);
    this.refresh();
  }

  /** Call when a watcher begins to want to read or write. */
  refresh(): void {
    if (this.#isWaiting) write(this.#wakePipe[1]!, this.#wakeByte);
    this.#isWaiting = false;
  }

  /** Puts a watcher that has just been given input ahead of the others. */
  expectEcho(watcher: Watcher): void {
    if (!this.#isWaiting) this.#echoing = watcher;
  }

  async #run(): Promise<never> {
    for (;;) {
      await this.#sleep();
      while (this.#serveAWhile()) await libc.sleepInBackground(EVENT_LOOP_MICROSECONDS);
    }
  }

  /** Returns whether more is likely to come soon. */
  #serveAWhile(): boolean {
    const until = performance.now() + (isAnyoneTyping() ? STRETCH_MS.whileTyping : STRETCH_MS.usual);
    do {
      const echoing = this.#echoing;
      this.#echoing = undefined;
      const hasEchoed = echoing && this.#watchers.has(echoing) && this.#look([echoing], ECHO_MS);
      if (hasEchoed && isAnyoneTyping()) rest(AFTER_ECHO_MS);
      const watchers = [...this.#watchers];
      // Lingering would hold up the event loop, which tells a paused terminal that its screen has caught up.
      if (!this.#look(watchers, watchers.every(({ wantsToRead }) => wantsToRead) ? LINGER_MS : 0)) return false;
    } while (performance.now() < until);
    return true;
  }

  /** Waits on a background thread until anything is ready, and serves that. */
  async #sleep(): Promise<void> {
    const watchers = [...this.#watchers];
    const entries = pollEntries([...watchers, { fd: this.#wakePipe[0]!, wantsToRead: true, wantsToWrite: false }]);
    this.#isWaiting = true;
    await libc.pollInBackground(entries, BigInt(watchers.length + 1), -1);
    if (!this.#isWaiting) read(this.#wakePipe[0]!, this.#wakeByte);
    this.#isWaiting = false;
    this.#serve(watchers, entries);
  }

  /** Serves those that are ready within `ms`, and returns whether any was. */
  #look(watchers: Watcher[], ms: number): boolean {
    const entries = pollEntries(watchers);
    if (libc.poll(entries, BigInt(watchers.length), ms) <= 0) return false;
    this.#serve(watchers, entries);
    return true;
  }

  #serve(watchers: Watcher[], entries: Int32Array): void {
    const isUrgent = isAnyoneTyping();
    for (const [index, watcher] of watchers.entries()) {
      const events = entries[2 * index + 1]! >>> 16;
      if (!events || !this.#watchers.has(watcher)) continue;
      try {
        if (events & POLLOUT) watcher.onWritable();
        if (events & ~POLLOUT && !watcher.onReadable(isUrgent) && events & POLL_BROKEN) {
          this.#watchers.delete(watcher);
          watcher.onHangUp();
        }
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** Each entry is a `struct pollfd`: the descriptor, then the wanted and the returned events in 16 bits each. */
function pollEntries(watchers: Pick<Watcher, "fd" | "wantsToRead" | "wantsToWrite">[]): Int32Array<ArrayBuffer> {
  const entries = new Int32Array(new ArrayBuffer(8 * watchers.length));
  watchers.forEach(({ fd, wantsToRead, wantsToWrite }, index) => {
    entries[2 * index] = fd;
    entries[2 * index + 1] = (wantsToRead ? POLLIN : 0) | (wantsToWrite ? POLLOUT : 0);
  });
  return entries;
}

export const poller: Poller = new Poller();
