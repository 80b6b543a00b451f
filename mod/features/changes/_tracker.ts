import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type App, coalesced, KeyedQueue } from "../../core/app/mod.ts";
import { PrivateIndex, type Snapshot } from "../../core/git/private_index.ts";
import { ensureDataFolder } from "../../core/profile/mod.ts";
import { type Checkout, CheckoutWatcher, IS_EXACT } from "../../core/watch/mod.ts";
import { maxWatchedFolders } from "./settings.ts";

/** Switching away and back, or a query being asked again, does not set the watches up anew. */
const LINGER_MS = 5000;
/** Under a storm of writes, scans rest this many times as long as they take. */
const REST_FACTOR = 2;
const MAX_REST_MS = 10_000;
/** Without watches: the first pause, how much of it a scan may take, and the longest pause while nothing changes. */
const POLL = { firstMs: 1000, costFactor: 20, maxMs: 60_000 };

export interface ReadOptions {
  /** Look at every file, whatever the watcher says: before work that overwrites files. */
  fresh?: boolean;
  /** For a watched query, which may lag by a moment since it will be asked again. */
  live?: boolean;
  /** Called if git has to look at the files, once `refsVersion` stands for this read: to read the refs meanwhile. */
  onScan?: () => void;
}

/** Knows one workspace's files as a tree. While it is held it watches them, and reads only what changed. */
export class Tracker {
  /** Rises whenever a branch or HEAD may have moved. */
  refsVersion = 0;
  /** Announced when the watched files, index or HEAD, or any branch of the project, may have changed. */
  readonly topic: string;
  readonly #index: PrivateIndex;
  readonly #turns = new KeyedQueue();
  #watcher?: CheckoutWatcher;
  #holders = 0;
  #linger?: ReturnType<typeof setTimeout>;
  #poll?: ReturnType<typeof setTimeout>;
  #snapshot?: Snapshot;
  #touched = new Set<string>();
  #needsScan = true;
  /** Reads are numbered as they are asked for. A scan answers all that were asked for before it began. */
  #reads = { asked: 0, scanned: 0 };
  #cost = { lastMs: 0, restUntil: 0 };

  constructor(readonly app: App, readonly checkout: Checkout, id: string) {
    this.topic = `files:${id}`;
    const file = join(ensureDataFolder(app.profile, "indexes"), id);
    this.#index = new PrivateIndex(app, checkout.path, checkout.gitDir, file, checkout.commonDir);
  }

  get isPolling(): boolean {
    return this.#watcher?.state === "limited";
  }

  hold(signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#holders++;
    clearTimeout(this.#linger);
    signal.addEventListener("abort", () => {
      if (--this.#holders === 0) this.#linger = setTimeout(() => this.stop(), LINGER_MS);
    });
    if (!this.#watcher) this.#onActivity();
  }

  stop(): void {
    this.#watcher?.close();
    clearTimeout(this.#poll);
    this.#watcher = this.#poll = undefined;
  }

  read({ fresh = false, live = false, onScan }: ReadOptions = {}): Promise<Snapshot> {
    const number = ++this.#reads.asked;
    return this.#turns.run("", async () => {
      if (number <= this.#reads.scanned) return this.#snapshot!;
      const { asked } = this.#reads;
      await this.#absorb();
      const state = this.#watcher?.state;
      const isTrusted = !fresh && (live ? state && state !== "lost" : state === "watching" && IS_EXACT);
      if (!isTrusted) this.refsVersion++;
      this.#needsScan ||= this.#index.mayBePruned;
      if (isTrusted && !this.#needsScan && this.#touched.size === 0) return this.#snapshot!;
      onScan?.();
      const snapshot = await this.#measure(!isTrusted || this.#needsScan);
      if (!isTrusted) this.#reads.scanned = asked;
      return snapshot;
    });
  }

  async #measure(everything: boolean): Promise<Snapshot> {
    const touched = [...this.#touched];
    this.#touched.clear();
    // Stays set if the scan fails.
    this.#needsScan = true;
    const started = performance.now();
    const previous = this.#snapshot;
    this.#snapshot = await (everything ? this.#index.scan(touched) : this.#index.update(touched));
    this.#needsScan = false;
    const ended = performance.now();
    // The cheaper of two, so that one slow scan does not hold back the next save.
    const rest = Math.min(REST_FACTOR * Math.min(ended - started, this.#cost.lastMs), MAX_REST_MS);
    this.#cost = { lastMs: ended - started, restUntil: ended + rest };
    if (previous && previous.tree !== this.#snapshot.tree) this.app.changes.announce(this.topic);
    return this.#snapshot;
  }

  readonly #onActivity = coalesced(async () => {
    const rest = this.#cost.restUntil - performance.now();
    if (rest > 0) await delay(rest);
    // Whoever reads next meets the same trouble, and reports it.
    await this.#turns.run("", () => this.#absorb()).catch(() => this.app.changes.announce(this.topic));
  }, 10);

  async #absorb(): Promise<void> {
    const { app } = this;
    if (this.#watcher?.state === "lost") {
      this.stop();
      app.changes.announce("workspaces");
    }
    const isNew = !this.#watcher;
    if (isNew && this.#holders === 0) return;
    const watcher = this.#watcher ??= new CheckoutWatcher(app, this.checkout, {
      maxFolders: maxWatchedFolders(app),
      onActivity: this.#onActivity,
    });
    const { files, needsScan, refsMoved, headMoved } = await watcher.take().catch((error) => {
      this.stop();
      throw error;
    });
    for (const path of files) this.#touched.add(path);
    this.#needsScan ||= needsScan;
    if (refsMoved || isNew) this.refsVersion++;
    if (headMoved) app.changes.announce("workspaces");
    if (files.length > 0 || needsScan || refsMoved) app.changes.announce(this.topic);
    if (this.isPolling && !this.#poll) this.#pollAfter(POLL.firstMs);
  }

  #pollAfter(pauseMs: number): void {
    this.#poll = setTimeout(async () => {
      const before = this.#snapshot?.tree;
      const after = await this.read().catch(() => undefined);
      if (!this.isPolling) return;
      const next = after?.tree === before ? Math.min(pauseMs * 2, POLL.maxMs) : POLL.firstMs;
      this.#pollAfter(Math.max(next, this.#cost.lastMs * POLL.costFactor));
    }, pauseMs);
  }
}
