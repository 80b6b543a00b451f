import type { Api, DaemonClient } from "../../features/api.ts";
import { MAX_TIMER_MS } from "../app/scheduling.ts";
import { failedWith, Failure, messageOf } from "../errors/mod.ts";
import { absolutePath, type Profile } from "../profile/mod.ts";
import type { NamesOf } from "../rpc/contract.ts";
import { connectDaemon, greetAhead } from "../service/daemon_client.ts";
import { oneLine, printable } from "../text/mod.ts";
import type { Commands } from "./command.ts";
import { write } from "./output.ts";

/** Above the longest prompt the daemon takes, in any script. */
export const MAX_INPUT_BYTES = 16 * 1024 * 1024;

/** What one run of `ys` gives its command. */
export class Cli {
  readonly profile: Profile;
  readonly json: boolean;
  /** Loads every command of `ys`. */
  readonly commands: () => Promise<Commands>;
  #daemon?: Promise<DaemonClient>;
  #greeted?: () => Promise<DaemonClient | undefined>;

  constructor(profile: Profile, json: boolean, commands: () => Promise<Commands>) {
    this.commands = commands;
    this.profile = profile;
    this.json = json;
  }

  /** The daemon, started if need be. After it dies, the next call connects again. */
  daemon(): Promise<DaemonClient> {
    return this.#daemon ??= this.#connect();
  }

  /** Lets a running daemon take in the connection while the command is still being loaded. */
  async greetAhead(): Promise<void> {
    this.#greeted = await greetAhead<Api>(this.profile);
  }

  async #connect(): Promise<DaemonClient> {
    const client = await this.#greeted?.() ?? await connectDaemon<Api>(this.profile);
    client.closed.then(() => this.#daemon = undefined);
    return client;
  }

  /** Calls an operation. Its progress shows while standard error is a terminal. */
  async call<Name extends NamesOf<Api, "query" | "action">>(
    name: Name,
    input: Api[Name]["input"],
  ): Promise<Api[Name]["output"]> {
    let hasStatus = false;
    const onProgress = (text: string): void => {
      if (!Deno.stderr.isTerminal()) return;
      hasStatus = true;
      write(Deno.stderr, `\r\x1b[K${oneLine(text, 70)}`);
    };
    try {
      return await (await this.daemon()).call(name, input, { onProgress });
    } finally {
      if (hasStatus) write(Deno.stderr, "\r\x1b[K");
    }
  }

  /** Runs `work` again each time the daemon dies under it. Only for work that is safe to repeat. */
  async acrossRestarts<Result>(work: (daemon: DaemonClient) => Promise<Result>): Promise<Result> {
    while (true) {
      const daemon = await this.daemon();
      try {
        return await work(daemon);
      } catch (error) {
        if (!failedWith(error, "disconnected")) throw error;
        daemon.close();
        await daemon.closed;
      }
    }
  }

  /** Watches a query until `isReached`, or for `timeoutMs`, and returns its last value. */
  async until<Name extends NamesOf<Api, "query">>(
    name: Name,
    input: Api[Name]["input"],
    { isReached, timeoutMs = Infinity }: { isReached: (value: Api[Name]["output"]) => boolean; timeoutMs?: number },
  ): Promise<{ value: Api[Name]["output"]; timedOut: boolean }> {
    // `setTimeout` would load Node's timers, which takes longer than the rest of a command.
    const timeUp = timeoutMs < MAX_TIMER_MS ? AbortSignal.timeout(timeoutMs) : new AbortController().signal;
    return await this.acrossRestarts((daemon) =>
      new Promise((resolve, reject) => {
        const watch = daemon.watch(name, input, (value) => {
          const finish = (timedOut: boolean): void => (resolve({ value, timedOut }), watch.close());
          if (isReached(value)) finish(false);
          else if (timeUp.aborted) finish(true);
          else timeUp.onabort = () => finish(true);
        });
        watch.done.catch(reject);
      })
    );
  }

  /** Prints the result: as JSON with `--json`, otherwise as `describe` puts it, with control characters removed. */
  show<Value>(value: Value, describe: (value: Value) => string): void {
    const text = this.json ? JSON.stringify(value ?? null, null, 2) : printable(describe(value));
    if (text) write(Deno.stdout, `${text}\n`);
  }

  /** A note on standard error, which leaves the output clean. */
  warn(text: string): void {
    write(Deno.stderr, `${printable(text)}\n`);
  }

  /** An argument's text, or standard input when it is `-`. */
  async text(argument: string): Promise<string> {
    if (argument !== "-") return argument;
    return await readToEnd(Deno.stdin).catch((cause) => {
      throw new Failure(`Cannot read the input: ${messageOf(cause)}.`, { cause });
    });
  }

  /** The text of a file that the person named, which may be a pipe, or standard input when it is `-`. */
  async file(path: string): Promise<string> {
    if (path === "-") return await this.text(path);
    try {
      using file = await Deno.open(path);
      return await readToEnd(file, { fatal: true });
    } catch (cause) {
      throw new Failure(`Cannot read "${path}" as UTF-8 text: ${messageOf(cause)}.`, { cause });
    }
  }

  /** A project or workspace as the person named it; `.` and `..` paths become absolute. With none, the one "here". */
  place(argument?: string): string {
    if (argument === undefined) return Deno.env.get("YARDSORT_WORKSPACE_ID") ?? Deno.cwd();
    return /^\.\.?($|[\\/])/.test(argument) ? absolutePath(argument) : argument;
  }
}

/** Without streams, which are slow to load. */
async function readToEnd(source: Pick<Deno.FsFile, "read">, options?: TextDecoderOptions): Promise<string> {
  const [decoder, buffer] = [new TextDecoder("utf-8", options), new Uint8Array(64 * 1024)];
  let [text, size] = ["", 0];
  for (let count; (count = await source.read(buffer)) !== null;) {
    if ((size += count) > MAX_INPUT_BYTES) throw new Error("it is over 16 MiB");
    text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return text + decoder.decode();
}
