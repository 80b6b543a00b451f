import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { accessSync, constants, rmSync } from "node:fs";
import { join } from "node:path";
import { paced } from "../app/pace.ts";
import { failedWith, Failure } from "../errors/mod.ts";
import { entryAt } from "../files/mod.ts";
import { joinRecords, plumbing, type PlumbingOptions, plumbingOptions, splitRecords } from "./plumbing.ts";
import { resolveCommit } from "./refs.ts";
import { type GitHost, gitReason, tryGit } from "./run.ts";
import { type Changed, changedIn } from "./status.ts";

/** Every saved version of a file would otherwise be copied into the repository. Forges refuse such files too. */
const MAX_FILE_BYTES = 100 * 1024 * 1024;
const SCAN_ATTEMPTS = 3;
/** How coarse a file's times may be: where they have fractions of a second, and where they have none, as on FAT. */
const TICK_MS = { fine: 50, coarse: 2000 };
const END_OF_RECORD = Buffer.of(0);
const UNDECODABLE = "\ufffd";

export interface Snapshot {
  /** The tree of the working files: tracked ones, and untracked ones that are not ignored. */
  tree: string;
  /** The tree of what is staged. A conflicted file counts as our side of it. */
  staged: string;
  conflicts: string[];
  /** Changed files that `tree` does not reflect: too large, unreadable, or a repository with no commit. */
  leftOut: string[];
}

type Copy = "staged" | "working";

/** The copy of a checkout's index, and the tree it stands for. */
interface Staged extends Pick<Snapshot, "staged" | "conflicts"> {
  stamp?: string;
}

/** Differs after any later write. Undefined for a folder, or a file so new that a write might not move its times. */
function stampOf(entry: Deno.FileInfo | undefined): string | undefined {
  if (!entry?.ctime || entry.isDirectory) return undefined;
  const changedAt = Number(entry.ctime);
  if (Date.now() - changedAt < TICK_MS[changedAt % 1000 ? "fine" : "coarse"]) return undefined;
  return [entry.ino, entry.mode, entry.size, Number(entry.mtime), changedAt].join();
}

/** The copy keeps the index's time, by which git knows the entries it cannot trust. */
async function copyIndex(from: string, to: string): Promise<void> {
  for (const file of [to, `${to}.lock`]) rmSync(file, { force: true });
  const modified = entryAt(from)?.mtime;
  if (!modified) return;
  // Copying a pipe or a device would never end.
  if (!Deno.statSync(from).isFile) throw new Failure(`Cannot read "${from}": it is not a file; remove it.`);
  await Deno.copyFile(from, to);
  await Deno.utime(to, modified, modified);
}

/** The two files of a `PrivateIndex` at `file`. */
export function privateIndexFiles(file: string): Record<Copy, string> {
  return { staged: `${file}.staged`, working: file };
}

/**
 * Turns a checkout's files into a tree through two copies of its index. One holds what is staged, and git keeps its
 * times fresh, so that a file which only looks changed is read once. The other holds the working files. One call at a
 * time.
 */
export class PrivateIndex {
  /** Files seen with their time set back. Git compares whole seconds, so it could take them for unchanged. */
  readonly #backdated = new Set<string>();
  readonly #files: Record<Copy, string>;
  #staged?: Staged;
  /** `digest` stands for the changed files as the scan found them, and `storage` for where git put their trees. */
  #last?: { snapshot: Snapshot; digest?: string; storage: string };

  constructor(
    readonly host: GitHost,
    readonly dir: string,
    readonly gitDir: string,
    file: string,
    readonly commonDir = gitDir,
  ) {
    this.#files = privateIndexFiles(file);
  }

  /** No ref holds the last snapshot, so `git gc` or `git prune` may have deleted its objects. */
  get mayBePruned(): boolean {
    return !!this.#last && this.#last.storage !== this.#storageOf(this.#last.snapshot);
  }

  /** Looks at every file. `touched` are those known to have been written. */
  async scan(touched: string[] = []): Promise<Snapshot> {
    if (this.mayBePruned) this.#forget();
    await this.#noteBackdated(touched);
    // A file can vanish between being listed and being read.
    for (let attempt = 1;; attempt++) {
      try {
        return await this.#scan();
      } catch (error) {
        this.#forget();
        if (attempt === SCAN_ATTEMPTS || failedWith(error, "timeout")) throw error;
      }
    }
  }

  /** Looks only at `touched`: all the files written since the last call, none of them ignored. */
  async update(touched: string[]): Promise<Snapshot> {
    const last = this.#last?.snapshot;
    const needsScan = (path: string): boolean => path.includes(UNDECODABLE) || last!.leftOut.includes(path);
    if (!last || this.mayBePruned || touched.some(needsScan)) return this.scan(touched);
    try {
      await this.#forgetTimes("working", await this.#noteBackdated(touched));
      const leftOut = [...last.leftOut, ...await this.#record(touched.map((path) => ({ name: Buffer.from(path) })))];
      return this.#remember({ ...last, tree: await this.#writeTree("working"), leftOut });
    } catch {
      this.#forget();
      return this.scan();
    }
  }

  #remember(snapshot: Snapshot, digest?: string): Snapshot {
    this.#last = { snapshot, digest, storage: this.#storageOf(snapshot) };
    return snapshot;
  }

  /** Changes when either tree's loose object goes, or any pack comes or goes. */
  #storageOf({ tree, staged }: Snapshot): string {
    const loose = [tree, staged].map((id) => !!entryAt(this.commonDir, `objects/${id.slice(0, 2)}/${id.slice(2)}`));
    return [...loose, Number(entryAt(this.commonDir, "objects/pack")?.mtime)].join();
  }

  #forget(): void {
    this.#staged = this.#last = undefined;
  }

  async #scan(): Promise<Snapshot> {
    const { staged, conflicts } = await this.#readStaged();
    await this.#forgetTimes("staged", this.#backdated);
    const changed = await this.#listChanged();
    const digest = await this.#digestOf(changed);
    if (digest && digest === this.#last?.digest) return this.#last.snapshot;
    await copyIndex(this.#files.staged, this.#files.working);
    const leftOut = await this.#record(changed);
    const tree = changed.length ? await this.#writeTree("working") : staged;
    return this.#remember({ tree, staged, conflicts, leftOut }, digest);
  }

  async #readStaged(): Promise<Staged> {
    const stamp = stampOf(entryAt(this.gitDir, "index"));
    // To git a missing index is an empty one.
    if (stamp && stamp === this.#staged?.stamp && entryAt(this.#files.staged)) return this.#staged;
    this.#forget();
    await copyIndex(join(this.gitDir, "index"), this.#files.staged);
    let conflicts: string[] = [];
    const staged = await this.#writeTree("staged").catch(async (error) => {
      if (failedWith(error, "timeout")) throw error;
      conflicts = await this.#takeOurSide();
      return this.#writeTree("staged");
    });
    return this.#staged = { stamp, staged, conflicts };
  }

  async #listChanged(): Promise<Changed[]> {
    const args = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
    const options = { ...this.#optionsFor("staged"), env: { GIT_OPTIONAL_LOCKS: "1" } };
    const status = await tryGit(this.host, this.dir, args, plumbingOptions(options));
    if (status.code !== 0) throw new Failure(`Cannot read the changes in "${this.dir}": ${gitReason(status)}.`);
    return changedIn(status.bytes);
  }

  /** Undefined when it cannot vouch for one of them. */
  async #digestOf(changed: Changed[]): Promise<string | undefined> {
    const hash = createHash("sha256");
    let isSure = true;
    await paced(changed, ({ name, code }) => {
      const stamp = isSure && (code === "D" ? "gone" : stampOf(entryAt(this.dir, name.toString())));
      if (stamp) hash.update(`${name}\0${code}${stamp}\0`);
      else isSure = false;
    });
    return isSure ? hash.digest("hex") : undefined;
  }

  async #takeOurSide(): Promise<string[]> {
    const entries = splitRecords(await this.#git("staged", ["ls-files", "--unmerged", "-z"]));
    const removals = entries.map((entry) => entry.replace(/^\d+ (\w+) \d/, "0 $1"));
    const ours = entries.filter((entry) => /^\d+ \w+ 2\t/.test(entry)).map((entry) => entry.replace(" 2\t", " 0\t"));
    await this.#git("staged", ["update-index", "-z", "--index-info"], joinRecords([...removals, ...ours]));
    return [...new Set(entries.map(pathOf))];
  }

  async #noteBackdated(paths: string[]): Promise<Set<string>> {
    const second = (time: Date | null): number => Math.floor(Number(time) / 1000);
    await paced(paths, (path) => {
      const entry = entryAt(this.dir, path);
      if (entry && second(entry.mtime) !== second(entry.ctime)) this.#backdated.add(path);
      else this.#backdated.delete(path);
    });
    return this.#backdated.intersection(new Set(paths));
  }

  /** Entering a file again without its times makes git read it. */
  async #forgetTimes(copy: Copy, paths: Set<string>): Promise<void> {
    if (paths.size === 0) return;
    const entries = splitRecords(await this.#git(copy, ["ls-files", "--stage", "-v", "-z"]))
      .filter((entry) => entry.startsWith("H ") && paths.has(pathOf(entry))).map((entry) => entry.slice(2));
    if (entries.length) await this.#git(copy, ["update-index", "-z", "--index-info"], joinRecords(entries));
  }

  /** Enters files as they are now, and returns those left out. */
  async #record(files: Changed[]): Promise<string[]> {
    const found = { gone: [] as Buffer[], present: [] as Buffer[], leftOut: [] as Buffer[] };
    await paced(files, async ({ name, code }) => found[await this.#classify(name.toString(), code)].push(name));
    const enter = async (flags: string[], names: Buffer[]): Promise<unknown> =>
      names.length > 0 && await this.#git(
        "working",
        ["update-index", ...flags, "-z", "--stdin"],
        Buffer.concat(names.flatMap((name) => [name, END_OF_RECORD])),
      );
    await enter(["--force-remove"], found.gone);
    await enter(["--add", "--replace"], found.present);
    return found.leftOut.map(String);
  }

  async #classify(path: string, code?: string): Promise<"gone" | "present" | "leftOut"> {
    if (code === "D") return "gone";
    const entry = entryAt(this.dir, path);
    if (!entry) return path.includes(UNDECODABLE) ? "present" : "gone";
    if (entry.isSymlink) return "present";
    if (entry.isDirectory) {
      if (!entryAt(this.dir, `${path}/.git`)) return "gone";
      return await resolveCommit(this.host, join(this.dir, path), "HEAD") ? "present" : "leftOut";
    }
    if (!entry.isFile) return "gone";
    try {
      accessSync(join(this.dir, path), constants.R_OK);
      return entry.size > MAX_FILE_BYTES ? "leftOut" : "present";
    } catch {
      return "leftOut";
    }
  }

  async #writeTree(copy: Copy): Promise<string> {
    return (await this.#git(copy, ["write-tree", "--missing-ok"])).trim();
  }

  #git(copy: Copy, args: string[], stdin?: string | Uint8Array): Promise<string> {
    return plumbing(this.host, this.dir, args, { ...this.#optionsFor(copy), stdin });
  }

  #optionsFor(copy: Copy): PlumbingOptions {
    // From git 2.40 this spares each write the checksum of the whole index.
    return { index: this.#files[copy], config: { "index.skipHash": "true" } };
  }
}

function pathOf(indexEntry: string): string {
  return indexEntry.slice(indexEntry.indexOf("\t") + 1);
}
