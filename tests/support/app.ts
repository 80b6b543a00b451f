import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { failedWith } from "../../mod/core/errors/mod.ts";
import { shellQuote, writeLauncher } from "../../mod/core/process/launcher.ts";
import { findProfile, type Profile } from "../../mod/core/profile/mod.ts";
import { Client } from "../../mod/core/rpc/client.ts";
import type { NamesOf } from "../../mod/core/rpc/contract.ts";
import { findService } from "../../mod/core/service/reach.ts";
import type { Api, DaemonClient } from "../../mod/features/api.ts";
import type { Project } from "../../mod/features/projects/contract.ts";
import { findProgram } from "./needs.ts";
import { DENO_CACHE, IS_WINDOWS, YS } from "./paths.ts";
import { killHard, killProcessesIn, Running, type RunOptions, type RunResult } from "./processes.ts";
import { ScriptedAgent } from "./scripted_agent.ts";
import type { TerminalOptions, TestTerminal } from "./terminal.ts";
import { eventually, matches, type Pattern, within } from "./wait.ts";

export interface AppOptions {
  /** Added to the clean environment; `undefined` removes a variable. */
  env?: RunOptions["env"];
  /** The start of settings.toml. */
  settings?: string;
  /** False leaves the scripted agent out, as on a machine with no agent. */
  agent?: boolean;
  /** Pinned tools or other programs to put on the app's PATH, by name. */
  programs?: string[];
  /** A folder inside the throwaway one to hold the home, data, worktrees and repositories: an awkward name, say. */
  under?: string;
}

/** File contents by path. */
export type Files = Record<string, string | Uint8Array>;

/** Makes a throwaway user for the built product. Nothing runs until the first command starts the daemon. */
export async function startApp(options: AppOptions = {}): Promise<App> {
  // The usual folder on macOS leaves no room for the name of a socket.
  const dir = Deno.build.os === "darwin" ? "/tmp" : undefined;
  const app = new App(await Deno.realPath(await Deno.makeTempDir({ prefix: "ys-test-", dir })), options);
  await app.furnish();
  return app;
}

export class App {
  /** Removed at the end, with every process working in it. */
  readonly root: string;
  readonly home: string;
  readonly dataDir: string;
  readonly worktreeRoot: string;
  /** First on the app's PATH. */
  readonly bin: string;
  readonly profile: Profile;
  /** The whole environment of whatever the app runs. A change reaches only what starts afterwards. */
  readonly env: NonNullable<RunOptions["env"]>;
  readonly agent: ScriptedAgent;
  readonly #options: AppOptions;
  readonly #cleanups = new AsyncDisposableStack();
  readonly #lastCleanups = new AsyncDisposableStack();
  #client?: Promise<DaemonClient>;

  constructor(root: string, options: AppOptions) {
    const base = join(root, options.under ?? "");
    this.#options = options;
    this.root = root;
    this.home = join(base, "home");
    this.dataDir = join(base, "data");
    this.worktreeRoot = join(base, "worktrees");
    this.bin = join(root, "bin");
    this.profile = findProfile(this.dataDir);
    this.agent = new ScriptedAgent(join(root, "agent"));
    this.env = {
      HOME: this.home,
      ...IS_WINDOWS ? windowsEnvironment(this) : { PATH: `${this.bin}:/usr/bin:/bin`, SHELL: "/bin/bash" },
      LANG: "C.UTF-8",
      TMPDIR: join(root, "tmp"),
      DENO_DIR: DENO_CACHE,
      DENO_NO_UPDATE_CHECK: "1",
      GIT_CONFIG_NOSYSTEM: "1",
      YARDSORT_DATA_DIR: this.dataDir,
      YARDSORT_WORKTREE_ROOT: this.worktreeRoot,
      ...options.env,
    };
  }

  async furnish(): Promise<void> {
    for (const folder of [this.bin, join(this.root, "tmp")]) await Deno.mkdir(folder);
    await writeFiles(this.home, {
      ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n",
      // The system's profile replaces PATH in a login shell.
      ".profile": `export PATH=${shellQuote(this.env.PATH ?? "")}\nPS1='$ '\n`,
      ".bashrc": "PS1='$ '\n",
    });
    await writeLauncher(join(this.bin, "ys"), YS);
    // No test may start the person's real browser.
    for (const opener of ["xdg-open", "open"]) await this.addProgram(opener, `echo "$@" >>"$HOME/opened"`);
    for (const name of this.#options.programs ?? []) await Deno.symlink(findProgram(name)!, join(this.bin, name));
    if (this.#options.agent !== false) await this.agent.install(this.bin);
    if (this.#options.agent !== false || this.#options.settings) await this.writeSettings(this.#options.settings ?? "");
  }

  /** Replaces settings.toml with `toml` followed, unless `exact`, by the scripted agent's entry. */
  async writeSettings(toml: string, { exact = this.#options.agent === false } = {}): Promise<void> {
    await Deno.mkdir(this.dataDir, { recursive: true, mode: 0o700 });
    const text = exact ? toml : `${toml}\n${this.agent.settings()}`;
    // In one step, so that a running daemon never reads it half written.
    await Deno.writeTextFile(`${this.profile.settingsFile}.new`, text, { mode: 0o600 });
    await Deno.rename(`${this.profile.settingsFile}.new`, this.profile.settingsFile);
  }

  /** Puts a shell script on the app's PATH. */
  async addProgram(name: string, script: string): Promise<string> {
    await Deno.writeTextFile(join(this.bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return join(this.bin, name);
  }

  /** Starts any program as this user, without waiting for it. */
  spawn(argv: string[], options: RunOptions = {}): Running {
    return new Running(argv, this.#asUser(options));
  }

  /** Runs `ys`. */
  run(args: string[], options: RunOptions = {}): Promise<RunResult> {
    return this.spawn([...YS, ...args], options).result();
  }

  /** Runs `ys --json`, which must succeed, and parses what it prints. */
  // deno-lint-ignore no-explicit-any
  async json<T = any>(args: string[], options: RunOptions = {}): Promise<T> {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    return JSON.parse(await this.spawn([...YS, ...args.toSpliced(end, 0, "--json")], options).output());
  }

  /** Runs a program, such as `["ys", "attach"]`, in a terminal of the person's own. */
  async terminal(argv: string[], options: TerminalOptions = {}): Promise<TestTerminal> {
    const { TestTerminal } = await import("./terminal.ts");
    return new TestTerminal(argv, this.#asUser(options));
  }

  /** Runs git, which must succeed, and returns its output without the last newline. */
  async git(dir: string, ...args: string[]): Promise<string> {
    return (await this.spawn(["git", ...args], { cwd: dir }).output()).replace(/\n$/, "");
  }

  /** Writes files in a repository and commits everything. Returns the commit's id. */
  async commit(dir: string, files: Files, message = "Change files"): Promise<string> {
    await writeFiles(dir, files);
    await this.git(dir, "add", "--all");
    await this.git(dir, "commit", "--quiet", "--allow-empty", "--message", message);
    return this.git(dir, "rev-parse", "HEAD");
  }

  /** Makes a repository with one commit, or with none if `files` is null, and returns its path. */
  async makeRepo(files: Files | null = { "README.md": "# Demo\n" }, { name = "demo", branch = "main" } = {}) {
    const path = join(this.home, "code", name);
    await this.git(this.home, "init", "--quiet", "--initial-branch", branch, path);
    if (files) await this.commit(path, files, "Start");
    return path;
  }

  /** `makeRepo`, then adds it as a project. */
  async addProject(...repo: Parameters<App["makeRepo"]>): Promise<Project> {
    return this.call("projects.add", { path: await this.makeRepo(...repo) });
  }

  /** A new connection with a person's authority. Starts the daemon if it is down. */
  async connect(isRetry = false): Promise<DaemonClient> {
    let channel = await findService(this.profile, "daemon");
    if (!channel) {
      // Through `ys`, so that the daemon gets the app's environment and not the test's.
      await this.json(["project", "list"]);
      channel = await findService(this.profile, "daemon");
    }
    assert(channel, "The daemon started but does not listen");
    const client = new Client<Api>(channel, "the daemon");
    this.defer(() => client.close());
    try {
      await client.call("hello", { builtAt: 0, pid: Deno.pid });
    } catch (error) {
      // A killed daemon's listening socket closes a moment after its connections do.
      if (failedWith(error, "disconnected") && !isRetry) return this.connect(true);
      throw error;
    }
    return client;
  }

  /** Calls one operation as a person, on a shared connection that is made again after the daemon has gone. */
  async call<Name extends NamesOf<Api, "query" | "action">>(
    name: Name,
    input: Api[Name]["input"],
  ): Promise<Api[Name]["output"]> {
    return within(`the answer to ${name}`, (await this.#shared()).call(name, input));
  }

  /** Watches a query until its result passes `accept`, and returns that result. */
  async until<Name extends NamesOf<Api, "query">>(
    name: Name,
    input: Api[Name]["input"],
    accept: (value: Api[Name]["output"]) => unknown,
  ): Promise<Api[Name]["output"]> {
    const { promise, resolve, reject } = Promise.withResolvers<Api[Name]["output"]>();
    let last: unknown;
    const watch = (await this.#shared()).watch(name, input, (value) => {
      last = value;
      Promise.try(accept, value).then((isAccepted) => isAccepted && resolve(value), reject);
    });
    watch.done.catch(reject);
    const { session } = input as { session?: string };
    const seen = async () => `${Deno.inspect(last)}\n${session ? await this.screen(session).catch(String) : ""}`;
    return within(`${name} to pass ${accept}`, promise, seen).finally(() => watch.close());
  }

  /** Waits for a session to end, and returns it. */
  ended(session: string) {
    return this.until("sessions.get", { session }, ({ state }) => state === "ended");
  }

  /** A session's scrollback and screen as plain text. */
  async screen(session: string): Promise<string> {
    return (await this.call("sessions.logs", { session })).text;
  }

  waitForText(session: string, pattern: Pattern): Promise<string> {
    return eventually(`${pattern} in session ${session}`, () => this.screen(session), (text) => matches(text, pattern));
  }

  /** Types into a session as a person would: `\r` is Enter, `\x1b` is Escape. */
  async type(session: string, keys: string): Promise<void> {
    const attached = Promise.withResolvers<unknown>();
    const viewer = (await this.#shared()).open("sessions.attach", { session, scrollback: 0 }, attached.resolve);
    await within(`a view of session ${session}`, Promise.race([attached.promise, viewer.done]));
    viewer.send({ type: "input", bytes: new TextEncoder().encode(keys) });
    viewer.close();
  }

  /** Runs `ys` as a child of the scripted agent in `session`: in its terminal, with its environment and authority. */
  runInside(session: string, args: string[], options: RunOptions = {}): Promise<RunResult> {
    return this.agent.exec(session, [...YS, ...args], options);
  }

  /** `kill -9` of the daemon. Returns the pid it had. */
  async killDaemon(): Promise<number> {
    const client = await this.#shared();
    const { pid } = await client.call("system.status", {});
    await killHard(pid);
    await within("the killed daemon's socket to close", client.closed);
    return pid;
  }

  /** `kill -9` of the keeper. Returns the pid it had. */
  async killKeeper(): Promise<number> {
    const { keeperPid } = await this.call("system.status", {});
    assert(keeperPid, "No keeper is running");
    await killHard(keeperPid);
    return keeperPid;
  }

  /** Runs `cleanup` when the app is disposed, before its processes are ended. */
  defer(cleanup: () => unknown): void {
    this.#cleanups.defer(async () => void await cleanup());
  }

  /** Runs `cleanup` when the app is disposed, after its processes are ended. */
  deferLast(cleanup: () => unknown): void {
    this.#lastCleanups.defer(async () => void await cleanup());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await using _last = this.#lastCleanups;
    try {
      await this.#cleanups.disposeAsync();
    } finally {
      // Windows does not say where a process works.
      await (IS_WINDOWS ? this.run(["daemon", "stop", "--all"]) : killProcessesIn(this.root));
      if (Deno.env.get("TEST_KEEP")) console.log(`Kept ${this.root}`);
      else await eventually(`${this.root} to go`, () => Deno.remove(this.root, { recursive: true }), () => true);
    }
  }

  #asUser<T extends RunOptions>(options: T): T {
    return { ...options, cwd: options.cwd ?? this.home, env: { ...this.env, ...options.env } };
  }

  #shared(): Promise<DaemonClient> {
    if (!this.#client) {
      const forget = () => this.#client = undefined;
      this.#client = this.connect();
      this.#client.then((client) => client.closed.then(forget), forget);
    }
    return this.#client;
  }
}

function windowsEnvironment({ root, home, bin }: App): RunOptions["env"] {
  const system = Deno.env.get("SystemRoot")!;
  return {
    SystemRoot: system,
    ComSpec: join(system, "System32", "cmd.exe"),
    Path: [bin, dirname(findProgram("git")!), join(system, "System32")].join(";"),
    PATHEXT: ".COM;.EXE;.BAT;.CMD",
    USERPROFILE: home,
    TEMP: join(root, "tmp"),
    TMP: join(root, "tmp"),
  };
}

export async function writeFiles(dir: string, files: Files): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const path = join(dir, name);
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeFile(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
}
