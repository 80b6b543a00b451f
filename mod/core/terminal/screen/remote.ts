import { Failure, messageOf } from "../../errors/mod.ts";
import type { BackgroundWorker } from "../../worker/mod.ts";
import type { TerminalSize } from "../contract.ts";
import type { Piece } from "../output/scanner.ts";
import { isAnyoneTyping } from "../typing.ts";
import type { Address, Batch, ScreenJobs } from "./jobs.ts";
import type { Snapshot } from "./mod.ts";

/** Waking the other thread costs as much as reading several kilobytes, so output is sent on in batches. */
const BATCH = { bytes: 256 * 1024, ms: 2000 };
/** A piece shorter than this takes in the next, so that many small writes cost no more than one large one. */
const SMALL_PIECE_BYTES = 8 * 1024;
/** With more batches than this on their way, the program has to wait. */
const MAX_BATCHES_UNDER_WAY = 2;

const WORD_BYTES = 8;
const NOTHING: Uint8Array = new Uint8Array();

type Input<Name extends keyof ScreenJobs> = Omit<Parameters<ScreenJobs[Name]>[0], keyof Address>;
type Output<Name extends keyof ScreenJobs> = Awaited<ReturnType<ScreenJobs[Name]>>;

export type ScreenThread = Pick<BackgroundWorker<ScreenJobs>, "run" | "hold">;

/** What helps a screen that failed, or whose thread died, back to what the program drew. */
export interface Recovery {
  /** Turns on the modes that the program has on. */
  modes(): string;
  redraw(): void;
}

/**
 * A screen that another thread holds, so that no parse, snapshot or reflow holds up a key. Whatever is asked of it is
 * answered as of the output written before the call.
 */
export class RemoteScreen {
  readonly #thread: ScreenThread;
  readonly #hold: Disposable;
  readonly #recovery: Recovery;
  #address: Address;
  /** Counts rebuilds, so that all the jobs under way at one failure cause only one. */
  #rebuilds = 0;
  #needsRebuild = false;
  #isClosed = false;
  /** Shared with the other thread, which spares a flood two copies and their garbage. */
  #buffer = NOTHING;
  /** Buffers that thread has finished with. */
  #spares: Uint8Array[] = [];
  #filled = 0;
  #parts: Batch["parts"] = [];
  #askers: ((answer: string) => void)[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  readonly #underWay: Promise<void>[] = [];

  constructor(thread: ScreenThread, address: Address, recovery: Recovery) {
    this.#thread = thread;
    this.#recovery = recovery;
    this.#hold = thread.hold();
    this.#address = address;
  }

  get size(): TerminalSize {
    return this.#address.size;
  }

  /** Set while the screen lags too far behind its output, and resolves when it has caught up. */
  get congestion(): Promise<void> | undefined {
    return this.#underWay.at(-1 - MAX_BATCHES_UNDER_WAY);
  }

  write({ bytes, isPlain, hasStyles, lines }: Piece): void {
    if (this.#filled + bytes.length + WORD_BYTES > BATCH.bytes) this.#send();
    const last = this.#parts.at(-1);
    const joined = last && "end" in last && last.end - last.start < SMALL_PIECE_BYTES ? last : undefined;
    // Shared memory is copied a byte at a time unless it is aligned.
    const start = joined ? joined.end : Math.ceil(this.#filled / WORD_BYTES) * WORD_BYTES;
    const end = this.#filled = start + bytes.length;
    if (!start) this.#buffer = this.#spares.pop() ?? NOTHING;
    if (end > this.#buffer.length) {
      const grown = new Uint8Array(new SharedArrayBuffer(Math.max(end, Math.min(4 * end, BATCH.bytes))));
      grown.set(this.#buffer.subarray(0, start));
      this.#buffer = grown;
    }
    this.#buffer.set(bytes, start);
    if (joined) {
      joined.end = end;
      joined.lines += lines;
      joined.isPlain &&= isPlain;
      joined.hasStyles ||= hasStyles;
    } else this.#parts.push({ start, end, isPlain, hasStyles, lines });
    this.#timer ??= setTimeout(() => this.flush(), BATCH.ms);
  }

  /** xterm.js's own answer to a query. */
  ask(query: string): Promise<string> {
    this.#parts.push({ query });
    if (!this.#askers.length) queueMicrotask(() => this.flush());
    return new Promise((resolve) => this.#askers.push(resolve));
  }

  resize(size: TerminalSize): void {
    this.#run("resize", { to: size }).catch(reportError);
    this.#address = { ...this.#address, size };
  }

  snapshot(scrollback?: number): Promise<Snapshot> {
    return this.#run("snapshot", { scrollback });
  }

  text(lines?: number): Promise<string> {
    return this.#run("text", { lines });
  }

  wantsBracketedPaste(): Promise<boolean> {
    return this.#run("wantsBracketedPaste", {});
  }

  /** Sends what is waiting, and gives up the buffers that a flood would have filled again. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#send();
    this.#spares = [];
  }

  /** Takes effect with the next job, so a thread that cannot start is not tried in a loop. */
  rebuild(): void {
    this.#rebuilds++;
    this.#needsRebuild = true;
    this.#recovery.redraw();
  }

  close(): void {
    this.#run("close", {}).catch(reportError);
    this.#isClosed = true;
    this.#hold[Symbol.dispose]();
  }

  async #run<Name extends keyof ScreenJobs>(job: Name, input: Input<Name>): Promise<Output<Name>> {
    this.flush();
    return await this.#post(job, input).catch(() => this.#post(job, input));
  }

  async #post<Name extends keyof ScreenJobs>(job: Name, input: Input<Name>): Promise<Output<Name>> {
    if (this.#isClosed) throw new Failure("Cannot read a terminal: it has been closed.", { code: "not-found" });
    const rebuildFrom = this.#needsRebuild ? this.#recovery.modes() : undefined;
    const address: Address = { ...this.#address, isTyping: isAnyoneTyping(), rebuildFrom };
    const rebuilds = this.#rebuilds;
    this.#needsRebuild = false;
    try {
      return await this.#thread.run(job, { ...address, ...input } as Parameters<ScreenJobs[Name]>[0]);
    } catch (cause) {
      if (rebuilds === this.#rebuilds) {
        reportError(cause);
        this.rebuild();
      }
      // Not the thread's own failure, which a client could take for a lost connection.
      throw new Failure(`Cannot read a terminal's screen: ${messageOf(cause)}`, { code: "internal", cause });
    }
  }

  #send(): void {
    if (!this.#parts.length) return;
    const batch = { bytes: this.#buffer, parts: this.#parts.splice(0) };
    const [askers, spares] = [this.#askers.splice(0), this.#spares];
    this.#buffer = NOTHING;
    this.#filled = 0;
    const sent = this.#post("write", batch).catch(() => undefined);
    this.#underWay.push(sent.then((answers) => {
      this.#underWay.shift();
      spares.push(batch.bytes);
      askers.forEach((resolve, index) => resolve(answers?.[index] ?? ""));
    }));
  }
}
