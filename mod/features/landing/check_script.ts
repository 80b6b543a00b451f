import { type App, within } from "../../core/app/mod.ts";
import { spawnTied } from "../../core/process/tied.ts";
import { aborted } from "../../core/rpc/server.ts";
import { counted } from "../../core/text/mod.ts";
import { stopStrays } from "../sessions/mod.ts";
import type { CheckOutput } from "./check_output.ts";

const GRACE_MS = 2000;
/** What a script left running in the background may hold its output open. */
const PIPE_GRACE_MS = 200;

interface Place {
  cwd: string;
  env: Record<string, string>;
  minutes: number;
  signal?: AbortSignal;
  /** What the output calls the script. */
  shown?: string;
  /** The words that put it in a sandbox, if it needs one. */
  wrapper: string[];
}

/** Runs the scripts of one run of the checks. What they start, such as a database, lasts until `stop`. */
export class ScriptRunner {
  readonly #children: Deno.ChildProcess[] = [];

  constructor(readonly app: App, readonly output: CheckOutput) {}

  /** Says what went wrong, if anything did. */
  async run(script: string, place: Place): Promise<string | undefined> {
    return (await this.execute(script, place)).trouble;
  }

  /** As `run`, with the exit code of a script that ended by itself. */
  async execute(
    script: string,
    { cwd, env, minutes, signal, wrapper, shown = script }: Place,
  ): Promise<{ code?: number; trouble?: string }> {
    const shell = await this.app.environment.scriptShell();
    signal?.throwIfAborted();
    this.output.write(`$ ${shown.trim()}\n`);
    const marks = { YARDSORT_CHECK_ID: this.output.id.step };
    const child = spawnTied([...wrapper, ...shell, script], { cwd, env, marks, mergesOutput: true });
    this.#children.push(child);
    const printed = Promise.all([child.stdout, child.stderr].map(async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) this.output.write(text);
    })).catch(() => {});
    const status = await within(
      minutes * 60_000,
      signal ? Promise.race([child.status, aborted(signal)]) : child.status,
    );
    if (!status) await this.#stopTree(child.pid);
    await within(PIPE_GRACE_MS, printed);
    signal?.throwIfAborted();
    if (!status) return { trouble: `did not finish within ${counted(minutes, "minute")}` };
    if (status.signal) return { trouble: `was ended by ${status.signal}` };
    return { code: status.code, trouble: status.success ? undefined : `exited with ${status.code}` };
  }

  /** Ends everything the scripts started, also under an earlier daemon, and also what left its process group. */
  stop(): Promise<void> {
    return this.#stopTree();
  }

  async #stopTree(root?: number): Promise<void> {
    const stop = (): Promise<void> =>
      stopStrays(this.app, `YARDSORT_CHECK_ID=${this.output.id.step}`, { root, graceMs: GRACE_MS });
    // A script that still runs is asked to leave first; closing its pipe kills whatever remains of its group.
    const stopped = root === undefined ? undefined : stop();
    if (stopped) await within(GRACE_MS, this.#children.at(-1)!.status);
    await Promise.all(this.#children.splice(0).map((child) => child.stdin.close().catch(() => {})));
    await (stopped ?? stop());
  }
}
