import { join, posix } from "node:path";
import { paced } from "../app/pace.ts";
import { entriesOf, entryAt } from "../files/mod.ts";
import { foldersAbove, ignoredAmong } from "../git/ignore.ts";
import { plumbing, splitRecords } from "../git/plumbing.ts";
import { type GitHost, tryGit } from "../git/run.ts";
import { deliverPending, type FolderEvent, FolderWatches } from "./folders.ts";
import { type GitEvent, watchGitState } from "./git_state.ts";

/** Bounds the memory of verdicts when files with ever new names come and go. */
const MAX_VERDICTS = 20_000;

export interface Checkout {
  path: string;
  gitDir: string;
  commonDir: string;
}

/** What happened in a checkout. Ignored files are never part of it. */
export interface Happenings {
  files: string[];
  /** More changed than `files` says. */
  needsScan: boolean;
  refsMoved: boolean;
  headMoved: boolean;
}

/** Watches exactly the folders of a checkout that git does not ignore, and its git state. */
export class CheckoutWatcher {
  /** `limited`: too many folders, so only git's state is watched. `lost`: the checkout itself went away. */
  state: "watching" | "limited" | "lost" = "watching";
  readonly #folders: FolderWatches;
  readonly #stopGitState: () => void;
  /** Submodules and other repositories inside, of which only the commit matters. */
  readonly #nested = new Map<string, () => void>();
  /** Whether a file is ignored. */
  readonly #verdicts = new Map<string, boolean>();
  /** Tracked files that the ignore rules match, and the folders above them. */
  #trackedAnyway = new Set<string>();
  /** A folder with ignore rules has come to be watched since `#trackedAnyway` was read. */
  #hasMetRules = false;
  #pending = { files: new Set<string>(), folders: new Set<string>(), git: new Set<GitEvent>(["rules"]) };

  /** `onActivity` says that `take` may have news. */
  constructor(
    readonly host: GitHost,
    readonly checkout: Checkout,
    readonly options: { maxFolders: number; onActivity(): void },
  ) {
    this.#folders = new FolderWatches(checkout.path, (folder, event) => this.#note(folder, event));
    this.#stopGitState = watchGitState(checkout.gitDir, checkout.commonDir, (event) => this.#noteGit(event));
  }

  /** What happened since the last call; the first sets up the watches. One call at a time. */
  async take(): Promise<Happenings> {
    deliverPending();
    const { files, folders, git } = this.#pending;
    this.#pending = { files: new Set(), folders: new Set(), git: new Set() };
    const moves = { headMoved: git.has("head"), refsMoved: git.has("head") || git.has("refs") };
    if (this.state !== "watching") return { files: [], needsScan: git.has("index"), ...moves };

    let needsScan = git.has("index") || git.has("rules");
    const hasNewExceptions = needsScan && await this.#readTrackedAnyway();
    if (git.has("rules") || hasNewExceptions) await this.#watchAnew();
    else if (folders.size > 0) {
      // A file that gave way to a folder of its name is no longer there to be judged.
      needsScan = await this.#followFolders(folders) || needsScan || !files.isDisjointFrom(folders);
    }
    // No event tells of rules that changed before their folder was watched.
    while (this.#hasMetRules && this.state === "watching" && await this.#readTrackedAnyway()) await this.#watchAnew();
    return { files: await this.#unignored([...files]), needsScan, ...moves };
  }

  close(): void {
    this.state = "lost";
    this.#stopFolders();
    this.#stopGitState();
  }

  #note(folder: string, event: FolderEvent): void {
    if (event.type === "gone") {
      if (folder !== "") return;
      this.close();
    }
    if (event.type !== "entry") return this.#noteGit("rules");
    const path = posix.join(folder, event.name);
    if (event.name === ".git") {
      if (folder === "") return;
      this.#pending.folders.add(folder);
    } else if (event.isFolder) this.#pending.folders.add(path);
    else if (event.name === ".gitignore" || event.name === ".gitattributes") this.#pending.git.add("rules");
    else if (this.#verdicts.get(path)) return;
    else this.#pending.files.add(path);
    this.options.onActivity();
  }

  #noteGit(event: GitEvent): void {
    this.#pending.git.add(event);
    this.options.onActivity();
  }

  #watchAnew(): Promise<void> {
    this.#verdicts.clear();
    this.#forget(() => true);
    return this.#watchDown([""]);
  }

  async #readTrackedAnyway(): Promise<boolean> {
    this.#hasMetRules = false;
    const args = ["ls-files", "--cached", "--ignored", "--exclude-standard", "-z"];
    const paths = splitRecords(await plumbing(this.host, this.checkout.path, args));
    const known = this.#trackedAnyway;
    this.#trackedAnyway = new Set(paths.flatMap((path) => [...foldersAbove(path), path]));
    return !this.#trackedAnyway.isSubsetOf(known) || !known.isSubsetOf(this.#trackedAnyway);
  }

  async #ignored(paths: string[]): Promise<Set<string>> {
    return (await ignoredAmong(this.host, this.checkout.path, paths)).difference(this.#trackedAnyway);
  }

  async #unignored(files: string[]): Promise<string[]> {
    if (this.#verdicts.size > MAX_VERDICTS) this.#verdicts.clear();
    const unknown = files.filter((path) => !this.#verdicts.has(path));
    const ignored = await this.#ignored(unknown);
    await paced(unknown, (path) => {
      if (!entryAt(this.checkout.path, path)?.isDirectory) this.#verdicts.set(path, ignored.has(path));
    });
    return files.filter((path) => !ignored.has(path) && !this.#verdicts.get(path));
  }

  /** Follows folders that came, went or moved. Returns whether any of them matters to git. */
  async #followFolders(changed: Set<string>): Promise<boolean> {
    const known = [...changed].some((folder) => this.#folders.has(folder) || this.#nested.has(folder));
    if (known) this.#forget((folder) => [folder, ...foldersAbove(folder)].some((above) => changed.has(above)));
    const present = [...changed].filter((folder) => entryAt(this.checkout.path, folder)?.isDirectory);
    const ignored = await this.#ignored(present);
    const wanted = present.filter((folder) => !ignored.has(folder));
    await this.#watchDown(wanted);
    const matters = known || wanted.length > 0;
    // Their rules came or went with them.
    if (matters) this.#verdicts.clear();
    return matters;
  }

  /** A level at a time, each folder watched before it is read, so nothing is missed and nothing ignored is entered. */
  async #watchDown(level: string[]): Promise<void> {
    while (level.length > 0 && this.state === "watching") {
      const below: string[] = [];
      await paced(level, async (folder) => {
        for (const inside of await this.#enter(folder)) below.push(inside);
      });
      const ignored = await this.#ignored(below);
      level = below.filter((folder) => !ignored.has(folder));
    }
  }

  async #enter(folder: string): Promise<string[]> {
    if (this.state !== "watching") return [];
    const isWatched = this.#folders.add(folder, this.options.maxFolders);
    const entries = entriesOf(join(this.checkout.path, folder));
    if (!isWatched && (entries || folder.includes("\ufffd")) && this.state === "watching") {
      this.state = "limited";
      this.#stopFolders();
    }
    this.#hasMetRules ||= !!entries?.some(({ name }) => name === ".gitignore");
    if (folder !== "" && entries?.some(({ name }) => name === ".git") && await this.#watchNested(folder)) return [];
    return (entries ?? []).filter((entry) => entry.isDirectory && entry.name !== ".git")
      .map(({ name }) => posix.join(folder, name));
  }

  async #watchNested(folder: string): Promise<boolean> {
    const args = ["--git-dir=.git", "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"];
    const found = await tryGit(this.host, join(this.checkout.path, folder), args).catch(() => undefined);
    if (found?.code !== 0 || this.state !== "watching") return false;
    const [gitDir, commonDir] = found.stdout.split("\n");
    this.#folders.removeWhere((other) => other === folder);
    this.#nested.get(folder)?.();
    this.#nested.set(folder, watchGitState(gitDir!, commonDir!, () => this.#noteGit("index")));
    return true;
  }

  #forget(isUnwanted: (folder: string) => boolean): void {
    this.#folders.removeWhere(isUnwanted);
    for (const [folder, stop] of this.#nested) if (isUnwanted(folder) && this.#nested.delete(folder)) stop();
  }

  #stopFolders(): void {
    this.#forget(() => true);
    this.#folders.close();
  }
}
