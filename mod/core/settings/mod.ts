import { watchFile } from "node:fs";
import { basename, dirname } from "node:path";
import type { z } from "zod";
import { Failure, messageOf } from "../errors/mod.ts";
import { FolderWatches, IS_EXACT } from "../watch/folders.ts";
import { editToml, type KeyPath, valueAt } from "./edit.ts";
import { linkTarget, readSaved, replaceFile, statIfPresent } from "./file.ts";
import { parseToml } from "./toml.ts";

export const MAX_SETTINGS_BYTES = 1024 * 1024;
const POLL_MS = 2000;

/**
 * One top-level key of settings.toml. Its schema gives the defaults when parsing `undefined`. Each field with
 * `.meta({ title, description })` appears in the Settings view and in `ys settings`.
 */
export interface SettingsSection<Value> {
  key: string;
  /** Its heading in the Settings view; the key by default. */
  title?: string;
  schema: z.ZodType<Value>;
}

/** The settings file, read again whenever it changes. */
export class SettingsFile {
  readonly path: string;
  readonly sections: SettingsSection<unknown>[];
  #stamp?: string;
  #text = "";
  #values: Map<string, unknown>;
  #problem: string | null = null;

  constructor(path: string, sections: SettingsSection<unknown>[]) {
    this.path = path;
    this.sections = sections;
    this.#values = this.parse("");
  }

  /** Refuses while the file has a mistake, so that nothing is made or started with settings the person did not mean. */
  require<Value>(section: SettingsSection<Value>): Value {
    const problem = this.problem();
    if (problem) throw new Failure(problem);
    return this.#values.get(section.key) as Value;
  }

  /** The last values that could be read, for views and background work. */
  get<Value>(section: SettingsSection<Value>): Value {
    this.#refresh();
    return this.#values.get(section.key) as Value;
  }

  problem(): string | null {
    this.#refresh();
    return this.#problem;
  }

  /** What the file itself says at `path`, with no defaults. */
  written(path: KeyPath): unknown {
    this.#refresh();
    return valueAt(parseToml(this.#text, this.path).values, path);
  }

  /** Sets one value, or with undefined removes it. A file with a mistake in it is never written over. */
  write(path: KeyPath, value: unknown): void {
    this.#stamp = undefined;
    const problem = this.problem();
    if (problem) throw new Failure(problem);
    try {
      const text = editToml(this.#text, path, value);
      if (text === this.#text) return;
      if (new Blob([text]).size > MAX_SETTINGS_BYTES) throw new Error("it would be over 1 MiB");
      this.parse(text);
      // An empty file would be taken for one that is being saved.
      replaceFile(this.path, text || "\n");
    } catch (cause) {
      const why = messageOf(cause).replace(/; correct the file.*/, "");
      throw new Failure(`Cannot save "${this.path}": ${why}; it was left as it is.`, { cause });
    }
    this.#stamp = undefined;
  }

  /** Checks text as the whole file. Unknown keys are ignored. */
  parse(text: string): Map<string, unknown> {
    const document = parseToml(text, this.path);
    return new Map(this.sections.map(({ key, schema }) => [key, document.read(key, schema)]));
  }

  /**
   * Calls `onChange` after each edit. It watches folders, because editors replace the file, and follows a link.
   * Never with Deno.watchFs: that opens and closes every file written in the folder, and so drops this process's locks
   * on a database there, after which any other reader deletes the write-ahead log.
   */
  async watch(onChange: () => void): Promise<void> {
    await Deno.mkdir(dirname(this.path), { recursive: true, mode: 0o700 });
    const changed = (): void => {
      this.#stamp = undefined;
      onChange();
    };
    if (!IS_EXACT) return void watchFile(this.path, { interval: POLL_MS }, changed);
    while (true) {
      const target = linkTarget(this.path);
      const relinked = Promise.withResolvers<void>();
      const watches = [...new Set([this.path, target])].map((path) =>
        new FolderWatches(dirname(path), (_folder, event) => {
          if (event.type === "entry" && event.name !== basename(path)) return;
          changed();
          if (linkTarget(this.path) !== target) relinked.resolve();
        })
      );
      for (const watch of watches) watch.add("");
      await relinked.promise;
      for (const watch of watches) watch.close();
    }
  }

  #refresh(): void {
    const before = this.#stamp;
    this.#stamp = undefined;
    try {
      const info = statIfPresent(this.path);
      const stamp = info ? `${info.ino} ${info.size} ${info.mtime?.getTime()} ${info.ctime?.getTime()}` : "absent";
      this.#stamp = stamp;
      if (stamp === before) return;
      const text = info
        ? new TextDecoder("utf-8", { fatal: true }).decode(readSaved(this.path, MAX_SETTINGS_BYTES))
        : "";
      this.#values = this.parse(text);
      this.#text = text;
      this.#problem = null;
    } catch (error) {
      this.#problem = error instanceof Failure
        ? error.message
        : `Cannot read "${this.path}": ${messageOf(error)}; it must be a readable UTF-8 text file.`;
    }
  }
}
