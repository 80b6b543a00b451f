import { Failure } from "../../core/errors/mod.ts";
import type { IdleWatch } from "../../core/service/idle.ts";
import type { TerminalColors } from "../../core/terminal/contract.ts";
import type { SpawnRequest, TerminalInfo } from "../../core/terminal/keeper_protocol.ts";
import type { OpenPty } from "../../core/terminal/pty/mod.ts";
import type { ScreenJobs } from "../../core/terminal/screen/jobs.ts";
import { Terminal } from "../../core/terminal/terminal.ts";
import { BackgroundWorker } from "../../core/worker/mod.ts";
import { returnMemoryIfGrown, returnMemorySoon } from "./memory.ts";

/** Every terminal the keeper holds, running or exited. */
export class Terminals {
  readonly listeners = new Set<(terminal: TerminalInfo) => void>();
  readonly #held = new Map<string, { terminal: Terminal; hold: Disposable }>();
  readonly #openPty: OpenPty;
  readonly #idle: IdleWatch;
  readonly #screens = new BackgroundWorker<ScreenJobs>("screen_worker", () => {
    for (const { terminal } of this.#held.values()) terminal.screen.rebuild();
  });
  /** Programs ask for colours as they start, before any viewer of theirs can have attached. */
  #lastColors?: TerminalColors;

  constructor(openPty: OpenPty, idle: IdleWatch) {
    this.#openPty = openPty;
    this.#idle = idle;
  }

  list(): TerminalInfo[] {
    return [...this.#held.values()].map(({ terminal }) => terminal.info);
  }

  get(id: string): Terminal {
    const terminal = this.#held.get(id)?.terminal;
    if (!terminal) throw new Failure(`Cannot find terminal "${id}": it has been closed.`, { code: "not-found" });
    return terminal;
  }

  spawn(request: SpawnRequest): Terminal {
    const { id } = request;
    if (this.#held.has(id)) return this.get(id);
    const onChange = (): void => {
      const { info } = terminal;
      this.listeners.forEach((listener) => listener(info));
      // What viewers were sent is garbage by the time the output stops.
      if (info.signals.busySince === null) returnMemoryIfGrown();
    };
    const terminal: Terminal = new Terminal(request, {
      openPty: this.#openPty,
      onChange,
      onColors: (colors) => this.#lastColors = colors,
      screens: this.#screens,
    });
    if (this.#lastColors) terminal.output.colors = this.#lastColors;
    this.#held.set(id, { terminal, hold: this.#idle.hold() });
    onChange();
    return terminal;
  }

  release(id: string): void {
    const held = this.#held.get(id);
    if (!held) return;
    if (!held.terminal.info.exit) throw new Failure(`Cannot close terminal "${id}": it is running; stop it first.`);
    this.#held.delete(id);
    held.terminal.screen.close();
    held.hold[Symbol.dispose]();
    returnMemorySoon();
  }
}
