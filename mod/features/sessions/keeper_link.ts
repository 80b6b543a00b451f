import { type App, inBackground, onceWritable, perApp, WRITE_RETRY_MS } from "../../core/app/mod.ts";
import { failedWith, Failure } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import type { Channel } from "../../core/rpc/channel.ts";
import { Client } from "../../core/rpc/client.ts";
import { findService, reachService } from "../../core/service/reach.ts";
import { isUnwritable } from "../../core/store/mod.ts";
import {
  KEEPER_PROTOCOL,
  type KeeperProtocol,
  type SpawnRequest,
  type TerminalInfo,
} from "../../core/terminal/keeper_protocol.ts";
import type { SessionRow } from "./_store.ts";
import { recordMissing, recordTerminal } from "./record.ts";

export type Keeper = Client<KeeperProtocol>;

interface Connection {
  keeper: Keeper;
  pid: number;
  isOutdated: boolean;
}

/** The daemon's one connection to the keeper, through which session rows follow their terminals. */
class KeeperLink {
  readonly #app: App;
  readonly #terminals = new Map<string, TerminalInfo>();
  readonly #collecting = new Map<string, Promise<void>>();
  /** Terminals whose news could not be written, as on a full disk. The keeper still has it. */
  readonly #unrecorded = new Set<string>();
  /** A stop outlasts its terminal while the rest of the tree is being ended. */
  readonly #stops = new Set<Promise<void>>();
  /** Terminals that a launch in this daemon is about to ask for. */
  readonly launching: Set<string> = new Set();
  #connection?: Connection;
  #connecting: Promise<unknown> = Promise.resolve();
  #hold?: Disposable;

  constructor(app: App) {
    this.#app = app;
  }

  get pid(): number | null {
    return this.#connection?.pid ?? null;
  }

  /** The keeper, if one is running. */
  get keeper(): Keeper | undefined {
    return this.#connection?.keeper;
  }

  terminal(id: string): TerminalInfo | undefined {
    return this.#terminals.get(id);
  }

  /** Adopts a running keeper's terminals. Sessions it does not have, or all if there is none, were interrupted. */
  async adopt(): Promise<void> {
    await this.#connect(findService).catch((error) => {
      if (!failedWith(error, "disconnected")) throw error;
      return this.#connect(findService);
    });
  }

  async spawn(request: SpawnRequest): Promise<void> {
    const attempt = async (): Promise<void> => {
      const { keeper } = (await this.#connect(reachService))!;
      const terminal = await keeper.call("spawn", request).catch(async (error) => {
        // One that has retired refuses for a moment before it goes.
        if (failedWith(error, "disconnected")) await keeper.closed;
        throw error;
      });
      // Its events may already have told us more than this answer does.
      if (this.launching.has(request.id)) this.#update(keeper, terminal);
    };
    // The keeper may have been leaving just as we asked.
    await attempt().catch((error) => failedWith(error, "disconnected") ? attempt() : Promise.reject(error));
  }

  /** Ends a terminal's process tree, and resolves once its exit is recorded. */
  async stop(id: string): Promise<void> {
    const stopped = this.#stopTree(id);
    this.#stops.add(stopped);
    await stopped.finally(() => {
      this.#stops.delete(stopped);
      this.#settle();
    });
    await this.collected(id);
  }

  /** Has the keeper leave if it holds no terminal, and resolves once it has. */
  async retire(): Promise<void> {
    // A keeper of version 0.1.0 would leave half way through these.
    while (this.#stops.size) await Promise.allSettled(this.#stops);
    const { keeper } = this;
    if (await keeper?.call("retire", {}).catch(() => true)) await keeper!.closed;
  }

  collected(id: string): Promise<void> {
    return this.#collecting.get(id) ?? Promise.resolve();
  }

  async #stopTree(id: string): Promise<void> {
    while (this.keeper && this.#terminals.get(id)?.exit === null) {
      try {
        return void await this.keeper.call("stop", { id });
      } catch (error) {
        // Passed on, this would tell a client that the daemon had gone.
        if (!failedWith(error, "disconnected")) throw error;
        await this.adopt();
      }
    }
  }

  #connect(open: typeof findService): Promise<Connection | undefined> {
    const result = this.#connecting.then(async () => {
      if (this.#connection) return this.#connection;
      const channel = await open(this.#app.profile, "keeper");
      if (channel) return await this.#follow(channel);
      this.#replaceAll([]);
    });
    this.#connecting = result.catch(() => {});
    return result;
  }

  async #follow(channel: Channel): Promise<Connection> {
    const keeper: Keeper = new Client(channel, "the keeper");
    const { protocol, build, pid } = await keeper.call("hello", { daemonPid: Deno.pid });
    if (protocol > KEEPER_PROTOCOL) {
      keeper.close();
      throw new Failure("Cannot reach your terminals: a newer Yardsort keeps them; upgrade this one.");
    }
    const listed = Promise.withResolvers<void>();
    const events = keeper.open("events", {}, (event) => {
      if (event.type === "changed") return this.#update(keeper, event.terminal);
      this.#replaceAll(event.terminals, keeper);
      listed.resolve();
    });
    events.done.catch(listed.reject);
    await listed.promise;
    await Promise.all(this.#collecting.values());

    this.#connection = { keeper, pid, isOutdated: build.builtAt < BUILD.builtAt };
    this.#app.changes.announce("keeper");
    keeper.closed.then(() => {
      this.#connection = undefined;
      this.#app.changes.announce("keeper");
      inBackground(this.#app, "look for the keeper", () => this.adopt());
    });
    this.#settle();
    return this.#connection;
  }

  #replaceAll(terminals: TerminalInfo[], keeper?: Keeper): void {
    this.#terminals.clear();
    for (const terminal of terminals) this.#update(keeper!, terminal);
    const hasTerminal = (id: string): boolean => this.#terminals.has(id) || this.launching.has(id);
    onceWritable(this.#app, () => recordMissing(this.#app, hasTerminal))
      .catch((error) => this.#app.log.error("Cannot record a lost terminal", error));
    this.#settle();
  }

  #update(keeper: Keeper, terminal: TerminalInfo): void {
    const { id } = terminal;
    if (this.#collecting.has(id)) return;
    this.launching.delete(id);
    this.#terminals.set(id, terminal);
    this.#settle();
    const recorded = recordTerminal(this.#app, keeper, terminal).catch((error) => {
      if (isUnwritable(error)) this.#recordLater(keeper, id);
      else this.#app.log.error("Cannot record a terminal", error);
    });
    if (!terminal.exit) return;
    this.#collecting.set(
      id,
      recorded.finally(() => {
        this.#collecting.delete(id);
        if (!this.#unrecorded.has(id)) this.#terminals.delete(id);
        this.#settle();
      }),
    );
  }

  #recordLater(keeper: Keeper, id: string): void {
    if (this.#unrecorded.has(id)) return;
    this.#unrecorded.add(id);
    setTimeout(() => {
      this.#unrecorded.delete(id);
      const latest = this.#terminals.get(id);
      if (latest) this.#update(this.keeper ?? keeper, latest);
    }, WRITE_RETRY_MS);
  }

  /** The daemon stays while there are terminals, and an older build's keeper goes once there are none. */
  #settle(): void {
    if (this.#terminals.size > 0) return void (this.#hold ??= this.#app.idle.hold());
    this.#hold?.[Symbol.dispose]();
    this.#hold = undefined;
    if (this.#connection?.isOutdated) this.retire();
  }
}

export const keeperLink: (app: App) => KeeperLink = perApp((app) => new KeeperLink(app));

/** Uses a running session's terminal. Undefined when there is none, or it went away meanwhile. */
export async function withTerminal<Result>(
  app: App,
  session: SessionRow | undefined,
  use: (keeper: Keeper, id: string) => Promise<Result>,
): Promise<Result | undefined> {
  const link = keeperLink(app);
  if (session?.state !== "running") return undefined;
  try {
    if (!link.keeper) await link.adopt();
    return link.keeper && await use(link.keeper, session.terminalId);
  } catch (error) {
    if (!failedWith(error, "not-found") && !failedWith(error, "disconnected")) throw error;
    await link.adopt();
    return undefined;
  }
}
