import { lstatSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, relative, resolve } from "node:path";
import pLimit from "p-limit";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { isInside, readText, realPath } from "../../core/files/mod.ts";
import { git, type GitHost, tryGit } from "../../core/git/mod.ts";

const INCLUDE_FILE = ".worktreeinclude";
const MAX_INCLUDE_BYTES = 1024 * 1024;
const PARALLEL_COPIES = 8;
const PARTIAL = ".yardsort-partial";

export interface CopyJob {
  /** The main checkout. */
  from: string;
  to: string;
  /** Files and folders, relative to both. */
  paths: string[];
  signal: AbortSignal;
}

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });
const folderMode = (source: string): number => (Deno.statSync(source).mode ?? 0o777) & 0o777 | 0o700;

export function hasIncludeFile(checkout: string): boolean {
  return entryAt(join(checkout, INCLUDE_FILE)) !== undefined;
}

/**
 * Copies the named paths, and the ignored files that .worktreeinclude matches. Nothing is overwritten, so it can be
 * run again. Returns notes on what was left out.
 */
export async function copyFiles(host: GitHost, job: CopyJob): Promise<string[]> {
  const copier = new Copier(job);
  const named = job.paths.map((path) => normalize(path).replace(/[\\/]$/, ""));
  for (const path of named) copier.check(path);
  for (const path of named) await copier.copy(path);
  const included = (await includedFiles(host, job)).filter((path) => !named.includes(normalize(path)));
  await copier.copyAll(included);
  return copier.notes;
}

async function includedFiles(host: GitHost, { from, signal }: CopyJob): Promise<string[]> {
  if (!hasIncludeFile(from)) return [];
  const patterns = realPath(join(from, INCLUDE_FILE));
  if (!isInside(realPath(from), patterns)) throw new Failure(`${INCLUDE_FILE} is a link out of the checkout`);
  // Git would silently match nothing.
  if (/\0|\r[^\r\n]/.test(readText(patterns, MAX_INCLUDE_BYTES))) {
    throw new Failure(`${INCLUDE_FILE} must be UTF-8 text, with lines that end in LF or CRLF`);
  }
  const list = ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${patterns}`];
  // A name that ends in a slash is another repository. The prefix keeps a name from being read as pathspec magic.
  const matched = (await git(host, from, list, { signal })).split("\0").filter((path) => path && !path.endsWith("/"));
  const stdin = matched.map((path) => `./${path}\0`).join("");
  const ignored = await tryGit(host, from, ["check-ignore", "-z", "--no-index", "--stdin"], { stdin, signal });
  if (ignored.code > 1) throw new Failure(`git cannot say which files are ignored: ${ignored.stderr.trim()}`);
  return ignored.stdout.split("\0").filter(Boolean).map((path) => path.slice(2));
}

class Copier {
  readonly notes: string[] = [];
  readonly #from: string;
  readonly #to: string;
  readonly #signal: AbortSignal;
  readonly #folders = new Set(["."]);
  /** Folders that are copied whole. One inside them can be built under another name without git seeing it. */
  readonly #copiedFolders = new Set<string>();
  readonly #limit = pLimit(PARALLEL_COPIES);

  constructor({ from, to, signal }: CopyJob) {
    this.#from = realPath(from);
    this.#to = realPath(to);
    this.#signal = signal;
  }

  /** The person named this path, so leaving it out would be a surprise. */
  check(path: string): void {
    const source = join(this.#from, path);
    const refusal = (why: string): Failure => new Failure(`"${path}" cannot be copied: ${why}`);
    if (!isInside(this.#from, realPath(source))) throw refusal("it is a link out of the checkout");
    const entry = entryAt(source);
    if (!entry) throw refusal(`it is not in ${this.#from}`);
    if (isInside(realPath(source), this.#to)) throw refusal("it holds the workspace itself");
  }

  /** Waits for every copy, failed or not, so that nothing is still writing afterwards. */
  async copyAll(paths: string[]): Promise<void> {
    for (const result of await Promise.allSettled(paths.map((path) => this.copy(path)))) {
      if (result.status === "rejected") throw result.reason;
    }
  }

  async copy(path: string): Promise<void> {
    const names = await this.#limit(() => this.#copyEntry(path)).catch((cause) => {
      throw cause instanceof Failure
        ? cause
        : new Failure(`"${path}" cannot be copied: ${messageOf(cause)}`, { cause });
    });
    if (names) await this.copyAll(names.filter((name) => name !== ".git").map((name) => join(path, name)));
  }

  /** Returns a folder's names. */
  async #copyEntry(path: string): Promise<string[] | void> {
    this.#signal.throwIfAborted();
    const [source, target] = [join(this.#from, path), join(this.#to, path)];
    const entry = entryAt(source);
    if (entry?.isDirectory()) {
      if (this.#copiedFolders.has(dirname(path)) && !entryAt(target)) return await this.#copyNewFolder(path);
      this.#copiedFolders.add(path);
      this.#makeFolder(path);
      return await Array.fromAsync(Deno.readDir(source), ({ name }) => name);
    }
    this.#makeFolder(dirname(path));
    if (entryAt(target)) return;
    if (entry?.isSymbolicLink()) return await this.#copyLink(path, target);
    if (!entry?.isFile()) return;
    // Under another name first, so that a crash leaves no half file to be taken for a whole one.
    const partial = target + PARTIAL;
    if (entryAt(partial)) Deno.removeSync(partial);
    // This clones the file where the file system can.
    await Deno.copyFile(source, partial);
    Deno.renameSync(partial, target);
  }

  /** One rename for a whole tree spares each file its own, and the checks that go with it. */
  async #copyNewFolder(path: string): Promise<void> {
    const target = join(this.#to, path);
    if (entryAt(target + PARTIAL)) await Deno.remove(target + PARTIAL, { recursive: true });
    await this.#copyTree(path, target + PARTIAL);
    Deno.renameSync(target + PARTIAL, target);
  }

  async #copyTree(path: string, target: string): Promise<void> {
    const source = join(this.#from, path);
    Deno.mkdirSync(target, { mode: folderMode(source) });
    for (const { name, isDirectory, isSymlink, isFile } of [...Deno.readDirSync(source)]) {
      this.#signal.throwIfAborted();
      if (name === ".git") continue;
      if (isFile) await Deno.copyFile(`${source}/${name}`, `${target}/${name}`);
      else if (isDirectory) await this.#copyTree(join(path, name), join(target, name));
      else if (isSymlink) await this.#copyLink(join(path, name), join(target, name));
    }
  }

  /** A link inside the checkout becomes the same link inside the workspace. */
  async #copyLink(path: string, target: string): Promise<void> {
    const source = join(this.#from, path);
    const text = await Deno.readLink(source);
    const pointee = resolve(dirname(source), text);
    if (!isInside(this.#from, pointee) || !isInside(this.#from, realPath(source))) {
      return void this.notes.push(`"${path}" was not copied: it is a link out of the checkout.`);
    }
    const type = (await Deno.stat(source).catch(() => undefined))?.isDirectory ? "dir" : "file";
    await Deno.symlink(isAbsolute(text) ? relative(dirname(source), pointee) : text, target, { type });
  }

  /** The branch may have a link where the main checkout has a folder. Nothing is written through one. */
  #makeFolder(path: string): void {
    if (this.#folders.has(path)) return;
    this.#makeFolder(dirname(path));
    const target = join(this.#to, path);
    const entry = entryAt(target);
    if (!entry) Deno.mkdirSync(target, { mode: folderMode(join(this.#from, path)) });
    else if (!entry.isDirectory()) {
      throw new Failure(`"${path}" cannot be copied: the workspace has a link or a file there`);
    }
    this.#folders.add(path);
  }
}
