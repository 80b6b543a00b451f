// Deno.watchFs compares each event with every watched path on disk, which takes seconds in a large repository. Reading
// the kernel's queue ourselves also lets a caller be sure that no write is still unreported.
import { Buffer } from "node:buffer";

const SYMBOLS = {
  inotify_init1: { parameters: ["i32"], result: "i32" },
  inotify_add_watch: { parameters: ["i32", "buffer", "u32"], result: "i32" },
  inotify_rm_watch: { parameters: ["i32", "i32"], result: "i32" },
  read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  poll: { parameters: ["buffer", "usize", "i32"], result: "i32", nonblocking: true },
} as const;

const NONBLOCK_CLOEXEC = 0o4000 | 0o2000000;
const POLLIN = 1;
const IN = {
  MODIFY: 0x2,
  ATTRIB: 0x4,
  CLOSE_WRITE: 0x8,
  MOVED: 0xc0,
  CREATE: 0x100,
  DELETE: 0x200,
  SELF_GONE: 0x400 | 0x800,
  OVERFLOW: 0x4000,
  ONLYDIR: 0x1000000,
  EXCL_UNLINK: 0x4000000,
  ISDIR: 0x40000000,
};
const WANTED = IN.MODIFY | IN.ATTRIB | IN.CLOSE_WRITE | IN.MOVED | IN.CREATE | IN.DELETE | IN.SELF_GONE;
const HEADER_BYTES = 16;
/** Lets the kernel fold a stream of writes to one file into one event. A lone save waits less. */
const GATHER_MS = { busy: 8, afterQuiet: 2 };
const QUIET_MS = 100;

/** `overflow`: events were lost. `gone`: the watched folder itself was moved or deleted. */
export type FolderEvent = { type: "entry"; name: string; isFolder: boolean } | { type: "overflow" } | { type: "gone" };
type Listener = (event: FolderEvent) => void;

/** Watches single folders on Linux. One serves the whole process. */
export class Inotify {
  readonly #libc = Deno.dlopen("libc.so.6", SYMBOLS).symbols;
  readonly #fd = this.#libc.inotify_init1(NONBLOCK_CLOEXEC);
  readonly #listeners = new Map<number, Set<Listener>>();
  readonly #buffer = Buffer.alloc(64 * 1024);
  #isWaiting = false;

  /** How many folders are watched. */
  get size(): number {
    return this.#listeners.size;
  }

  /** Returns a function that stops the watch, or undefined if the system refuses it. */
  watch(folder: string, listener: Listener): (() => void) | undefined {
    const path = Buffer.from(`${folder}\0`);
    const id = this.#libc.inotify_add_watch(this.#fd, path, WANTED | IN.ONLYDIR | IN.EXCL_UNLINK);
    if (id < 0) return undefined;
    const listeners = this.#listeners.getOrInsertComputed(id, () => new Set()).add(listener);
    this.#wait();
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(id);
      this.#libc.inotify_rm_watch(this.#fd, id);
    };
  }

  /** Delivers everything that has happened so far. */
  drain(): void {
    const buffer = this.#buffer;
    for (let length; (length = Number(this.#libc.read(this.#fd, buffer, BigInt(buffer.length)))) > 0;) {
      for (let at = 0; at < length;) {
        const end = at + HEADER_BYTES + buffer.readUInt32LE(at + 12);
        const name = buffer.toString("utf8", at + HEADER_BYTES, end).split("\0", 1)[0]!;
        this.#deliver(buffer.readInt32LE(at), buffer.readUInt32LE(at + 4), name);
        at = end;
      }
    }
  }

  /** Goes through copies: a listener that watches its folder anew would otherwise be called again without end. */
  #deliver(id: number, mask: number, name: string): void {
    if (mask & IN.OVERFLOW) {
      const all = [...this.#listeners.values()].flatMap((listeners) => [...listeners]);
      for (const listener of all) listener({ type: "overflow" });
    } else if (name || mask & IN.SELF_GONE) {
      const isFolder = !!(mask & IN.ISDIR);
      if (isFolder && mask & IN.ATTRIB) return;
      const listeners = this.#listeners.get(id);
      for (const listener of [...listeners ?? []]) {
        if (listeners!.has(listener)) listener(name ? { type: "entry", name, isFolder } : { type: "gone" });
      }
    }
  }

  /** Removing the last watch is itself an event, so this ends with it. */
  async #wait(): Promise<void> {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    while (this.size > 0) {
      const since = performance.now();
      await this.#libc.poll(Int32Array.of(this.#fd, POLLIN), 1n, -1);
      const gatherMs = GATHER_MS[performance.now() - since > QUIET_MS ? "afterQuiet" : "busy"];
      await new Promise((resolve) => setTimeout(resolve, gatherMs));
      this.drain();
    }
    this.#isWaiting = false;
  }
}
