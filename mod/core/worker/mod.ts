import { assetUrl } from "../process/build.ts";
import { type CallOptions, Client } from "../rpc/client.ts";
import { IdleWatch } from "../service/idle.ts";
import { type Port, portChannel } from "./channel.ts";
import type { Jobs } from "./inside.ts";

const IDLE_MS = 15_000;

type AnyJob = Record<string, { kind: "action"; input: unknown; output: unknown }>;

/** Keeps slow work off the main thread. It starts on the first job and ends when idle, giving its memory back. */
export class BackgroundWorker<J extends Jobs> {
  readonly #name: string;
  readonly #onDeath?: () => void;
  #idle?: IdleWatch;
  #client?: Client<AnyJob>;

  /**
   * `name` is that of the worker's file, without its extension, such as `outline_worker`. One that dies fails the jobs
   * it had, and the next job starts another.
   */
  constructor(name: string, onDeath?: () => void) {
    this.#name = name;
    this.#onDeath = onDeath;
  }

  async run<Name extends keyof J & string>(
    job: Name,
    input: Parameters<J[Name]>[0],
    options?: CallOptions,
  ): Promise<Awaited<ReturnType<J[Name]>>> {
    using _hold = this.hold();
    return await this.#client!.call(job, input, options) as Awaited<ReturnType<J[Name]>>;
  }

  /** Starts the worker, and keeps it and what it remembers until disposed. */
  hold(): Disposable {
    this.#client ??= this.#start();
    return (this.#idle ??= new IdleWatch(IDLE_MS, () => this.#client?.close())).hold();
  }

  #start(): Client<AnyJob> {
    const worker = new Worker(assetUrl(`${this.#name}.js`), { type: "module" });
    const channel = portChannel(worker as Port, () => {
      worker.terminate();
      this.#client = undefined;
    });
    // Left unhandled after this, so that it reaches the log.
    worker.onerror = () => {
      worker.onerror = null;
      channel.close();
      this.#onDeath?.();
    };
    return new Client(channel, "a background worker");
  }
}
