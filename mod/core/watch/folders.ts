import { relative, sep } from "node:path";
import { entryAt } from "../files/mod.ts";
import { type FolderEvent, Inotify } from "./inotify.ts";

export type { FolderEvent };

let inotify: Inotify | undefined;

/** Whether `deliverPending` leaves no write unreported. */
export const IS_EXACT = Deno.build.os === "linux";

export function deliverPending(): void {
  inotify?.drain();
}

/** Watches chosen folders under a root, each by its path from there with forward slashes; the root's is "". */
export class FolderWatches {
  readonly #stops = new Map<string, () => void>();
  #recursive?: Deno.FsWatcher;

  constructor(readonly root: string, readonly listener: (folder: string, event: FolderEvent) => void) {}

  has(folder: string): boolean {
    return this.#stops.has(folder);
  }

  /** False when the system refuses, or this process already watches `limit` folders. */
  add(folder: string, limit = Infinity): boolean {
    if (this.has(folder)) return true;
    const stop = IS_EXACT ? this.#watchOne(folder, limit) : this.#watchAll();
    if (stop) this.#stops.set(folder, stop);
    return !!stop;
  }

  removeWhere(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, stop] of this.#stops) {
      if (!isUnwanted(folder)) continue;
      stop();
      this.#stops.delete(folder);
    }
  }

  close(): void {
    this.removeWhere(() => true);
    this.#recursive?.close();
    this.#recursive = undefined;
  }

  #watchOne(folder: string, limit: number): (() => void) | undefined {
    inotify ??= new Inotify();
    if (inotify.size >= limit) return undefined;
    return inotify.watch(`${this.root}/${folder}`, (event) => this.listener(folder, event));
  }

  /** macOS and Windows watch a whole tree for the price of one folder, so events are filtered instead. */
  #watchAll(): () => void {
    if (!this.#recursive) {
      this.#recursive = Deno.watchFs(this.root);
      this.#forward(this.#recursive).catch(() => this.listener("", { type: "gone" }));
    }
    return () => {};
  }

  async #forward(events: Deno.FsWatcher): Promise<void> {
    for await (const { kind, paths, flag } of events) {
      if (flag === "rescan") this.listener("", { type: "overflow" });
      for (const absolute of kind === "access" ? [] : paths) {
        const steps = relative(this.root, absolute).split(sep);
        const [path, name, folder] = [steps.join("/"), steps.at(-1), steps.slice(0, -1).join("/")];
        if (!name || !this.has(folder)) continue;
        const isFolder = entryAt(this.root, path)?.isDirectory ?? this.has(path);
        this.listener(folder, { type: "entry", name, isFolder });
      }
    }
  }
}
