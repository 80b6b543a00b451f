import { setImmediate as nextTurn } from "node:timers/promises";
import type { z } from "zod";
import { type App, type Call, type Caller, coalesced, type Feature, type Implemented } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { describeIssue } from "../../core/rpc/schemas.ts";
import { aborted, type Exchange, type Request } from "../../core/rpc/server.ts";
import { answerAgent, authorize } from "./authority.ts";

/** A storm of changes reaches a watcher about once a frame. */
const WATCH_PAUSE_MS = 15;

/** Checks each request against its declaration and the caller's authority, then runs it. */
export class Dispatcher {
  readonly app: App;
  readonly #operations: Map<string, Implemented>;
  readonly #actions = new Set<Promise<unknown>>();

  constructor(app: App, features: Feature[]) {
    this.app = app;
    this.#operations = new Map(features.flatMap((feature) => Object.entries(feature.operations)));
  }

  dispatch(asker: Caller, { name, input: raw, watch }: Request, exchange: Exchange): unknown {
    const operation = this.#operations.get(name);
    if (!operation || (watch && operation.kind !== "query")) {
      throw new Failure(`This daemon cannot ${watch ? "watch" : "do"} "${name}"; is it another version?`, {
        code: "usage",
      });
    }
    const parsed = parseInput(operation.input, raw);
    const { caller, input, confirm } = authorize(this.app, asker, name, operation, parsed);
    const call: Call<unknown, unknown> = {
      ...exchange,
      caller,
      isWatch: watch,
      dependOn: () => {},
      receive: (listener) => exchange.receive((value) => listener(parseInput(operation.send!, value))),
    };
    if (confirm) return confirm(call.signal).then(() => this.#act(operation, input, call));
    if (watch) return this.#watch(operation, input, call);
    return operation.kind === "action" ? this.#act(operation, input, call) : this.#handle(operation, input, call);
  }

  /** Resolves once the actions under way have been answered. */
  async drained(): Promise<void> {
    await Promise.allSettled(this.#actions);
    await nextTurn();
  }

  #handle(operation: Implemented, input: unknown, call: Call<unknown, unknown>): unknown {
    const { caller } = call;
    return caller.kind === "agent"
      ? answerAgent(this.app, operation, input, { ...call, caller })
      : operation.handle(this.app, input, call);
  }

  async #act(operation: Implemented, input: unknown, call: Call<unknown, unknown>): Promise<unknown> {
    using _hold = this.app.idle.hold();
    const action = Promise.try(() => this.#handle(operation, input, call));
    this.#actions.add(action);
    return await action.finally(() => this.#actions.delete(action));
  }

  #watch(operation: Implemented, input: unknown, call: Call<unknown, unknown>): Promise<void> {
    const failure = Promise.withResolvers<void>();
    let sent: string | undefined;
    const refresh = coalesced(async () => {
      try {
        if (call.signal.aborted) return;
        const value = await this.#handle(operation, input, { ...call, dependOn });
        const json = JSON.stringify([value]);
        if (json !== sent) call.emit(value);
        sent = json;
      } catch (error) {
        failure.reject(error);
      }
    }, WATCH_PAUSE_MS);
    const dependOn = (topic: string): void => this.app.changes.follow(topic, refresh, call.signal);
    operation.topics?.forEach(dependOn);
    refresh();
    return Promise.race([failure.promise, aborted(call.signal)]);
  }
}

export function parseInput<Input>(schema: z.ZodType<Input>, raw: unknown): Input {
  const { data, error } = schema.safeParse(raw, { reportInput: true });
  if (!error) return data;
  throw new Failure(`Cannot accept that: ${describeIssue(error.issues[0]!)}.`, { code: "usage" });
}
