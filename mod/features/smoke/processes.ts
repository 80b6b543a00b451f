import type { App } from "../../core/app/mod.ts";
import { Failure, messageOf } from "../../core/errors/mod.ts";
import { spawnTied } from "../../core/process/tied.ts";
import { stopStrays } from "../sessions/mod.ts";

const GRACE_MS = 10_000;

export interface Launch {
  /** The program is an absolute path. */
  argv: [string, ...string[]];
  cwd: string;
  env: Record<string, string>;
  inputFile?: string;
}

export interface Started {
  readonly child: Deno.ChildProcess;
  /** Ends it and all it started: TERM, then KILL. */
  stop(): Promise<void>;
  /** Kills what is left of its process group. Cheaper than `stop`, for a program that has exited. */
  release(): Promise<void>;
}

/** Every process of one run. */
export class Processes {
  readonly #started = new Set<Started>();
  readonly #running = new Set<Started>();

  constructor(readonly app: App, readonly runId: string) {}

  start(launch: Launch): Started {
    const id = crypto.randomUUID();
    const child = this.#spawn(launch, id);
    let stopping: Promise<void> | undefined;
    const started: Started = {
      child,
      stop: () =>
        stopping ??= this.#stopTree(`YS_PROCESS_ID=${id}`, this.#running.has(started) ? child.pid : undefined)
          .finally(started.release),
      release: () => {
        this.#started.delete(started);
        return child.stdin.close().catch(() => {});
      },
    };
    this.#started.add(started);
    this.#running.add(started);
    child.status.then(() => this.#running.delete(started));
    return started;
  }

  /** Also ends what left its process group, and what an earlier daemon started for the run. */
  async stopAll(): Promise<void> {
    try {
      await Promise.all([...this.#running].map((started) => started.stop()));
      await this.#stopTree(`YS_RUN_ID=${this.runId}`);
    } finally {
      await Promise.all([...this.#started].map((started) => started.release()));
    }
  }

  #stopTree(marker: string, root?: number): Promise<void> {
    return stopStrays(this.app, marker, { root, graceMs: GRACE_MS });
  }

  #spawn({ argv, ...launch }: Launch, id: string): Deno.ChildProcess {
    try {
      return spawnTied(argv, { ...launch, marks: { YS_RUN_ID: this.runId, YS_PROCESS_ID: id } });
    } catch (cause) {
      throw new Failure(`Cannot run ${argv[0]}: ${messageOf(cause)}.`, { cause });
    }
  }
}

export function exitInWords({ code, signal }: Deno.CommandStatus): string {
  return signal ? `was ended by ${signal}` : `exited with ${code}`;
}
