import { join } from "node:path";
import type { AgentEvent, ExecRequest, Launch, Rule } from "../../fixtures/agent/records.ts";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { writeLauncher } from "../../mod/core/process/launcher.ts";
import { DENO_CACHE, IS_WINDOWS, ROOT } from "./paths.ts";
import type { RunOptions, RunResult } from "./processes.ts";
import { eventually, matches, type Pattern, within } from "./wait.ts";

/** One start of the scripted agent, and what has happened to it since. */
export interface AgentRun extends Launch {
  /** Its first prompt and every later message. */
  messages: string[];
  events: AgentEvent[];
}

/** A test's side of the agent in fixtures/agent, whose README lists what a script can say. */
export class ScriptedAgent {
  readonly #folder: string;
  readonly #rules: Rule[] = [];
  /** The path to give as a harness's `command`. */
  command = "";

  constructor(folder: string) {
    this.#folder = folder;
  }

  async install(bin: string): Promise<void> {
    await Deno.mkdir(join(this.#folder, "runs"), { recursive: true });
    this.command = join(bin, "scripted-agent");
    const deno = [
      ...IS_WINDOWS ? [] : ["/usr/bin/env", `DENO_DIR=${DENO_CACHE}`],
      Deno.execPath(),
      "run",
      ...DENO_FLAGS,
    ];
    await writeLauncher(this.command, [...deno, join(ROOT, "fixtures/agent/main.ts"), "--folder", this.#folder]);
  }

  /** Its `[[harness]]` entry. Give another id, and keys to add or replace, for a second harness. */
  settings(id = "scripted", overrides: Record<string, unknown> = {}): string {
    const entry = {
      id,
      label: id[0]!.toUpperCase() + id.slice(1),
      command: "scripted-agent",
      model_args: ["--model", "{model}"],
      models: ["small", "large"],
      effort_args: ["--effort", "{effort}"],
      efforts: ["low", "high"],
      session_id_mode: "assigned",
      session_args: ["--session-id", "{session_id}"],
      prompt_args: ["--", "{prompt}"],
      resume_args: ["--resume", "{session_id}"],
      fork_args: ["--resume", "{session_id}", "--session-id", "{new_session_id}"],
      context_args: ["--context", "{context}"],
      write_args: ["--print", "--", "{prompt}"],
      stdin_ready_ms: 100,
      ...overrides,
    };
    return `[[harness]]\n${
      Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")
    }`;
  }

  /** Makes every agent answer a message that matches with these script lines. The latest matching rule wins. */
  async on(pattern: Pattern, ...script: string[]): Promise<void> {
    const match = typeof pattern === "string" ? RegExp.escape(pattern) : pattern.source;
    this.#rules.unshift({ match, flags: typeof pattern === "string" ? "" : pattern.flags, script });
    await Deno.writeTextFile(join(this.#folder, "rules.new"), JSON.stringify(this.#rules));
    await Deno.rename(join(this.#folder, "rules.new"), join(this.#folder, "rules.json"));
  }

  /** Lets every `!hold name` go on, now and later. */
  release(name = "hold"): Promise<void> {
    return Deno.writeTextFile(join(this.#folder, `released-${name}`), "");
  }

  /** Every start so far, oldest first. */
  async runs(): Promise<AgentRun[]> {
    const folder = join(this.#folder, "runs");
    const runs: AgentRun[] = [];
    for (const name of (await Array.fromAsync(Deno.readDir(folder), (entry) => entry.name)).sort()) {
      const lines = (await Deno.readTextFile(join(folder, name))).split("\n").slice(0, -1);
      const [launch, ...events] = lines.map((line) => JSON.parse(line));
      const messages = events.filter((event) => event.type === "message").map((event) => event.text);
      if (launch) runs.push({ ...launch, events, messages });
    }
    return runs;
  }

  /** Waits until the latest start in a session exists and passes `accept`. */
  run(session: string, accept: (run: AgentRun) => unknown = () => true): Promise<AgentRun> {
    const read = async () => (await this.runs()).findLast((run) => run.env.YARDSORT_SESSION_RECORD_ID === session);
    return eventually(`the scripted agent in ${session} to pass ${accept}`, read, (run) => run && accept(run));
  }

  /** Waits for a message to reach a session's agent, and returns all of it. */
  async received(session: string, pattern: Pattern = ""): Promise<string> {
    const find = (run: AgentRun) => run.messages.find((text) => matches(text, pattern));
    return find(await this.run(session, (run) => find(run) !== undefined))!;
  }

  /** Has a session's agent run a program as its child, whatever else it is doing. */
  async exec(session: string, argv: string[], { cwd, env, stdin }: RunOptions = {}): Promise<RunResult> {
    const { address, key } = (await this.run(session)).door!;
    // Held to the end: Deno closes the socket once its writable side is garbage.
    using connection = await Deno.connect(address as Deno.ConnectOptions);
    const text = stdin instanceof Uint8Array ? new TextDecoder().decode(stdin) : stdin;
    const unset = Object.keys(env ?? {}).filter((name) => env![name] === undefined);
    const request: ExecRequest = { argv, cwd, env: env as Record<string, string>, unset, stdin: text };
    await new Blob([JSON.stringify({ ...request, key })]).stream().pipeTo(connection.writable, { preventClose: true });
    await connection.closeWrite();
    return await within(`${argv.join(" ")} inside session ${session}`, new Response(connection.readable).json());
  }
}
