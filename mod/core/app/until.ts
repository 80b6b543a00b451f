import { Failure } from "../errors/mod.ts";
import type { Changes } from "./changes.ts";
import { coalesced, MAX_TIMER_MS } from "./scheduling.ts";

export interface Wait {
  topics: string[];
  signal?: AbortSignal;
  /** A time, after which the wait fails with the code `timeout`. */
  deadline?: number;
}

/** Waits, at no cost, until `check` gives something other than undefined. It looks again when a topic changes. */
export function until<Value>(
  changes: Changes,
  { topics, signal, deadline = Infinity }: Wait,
  check: () => Value | undefined | Promise<Value | undefined>,
): Promise<Value> {
  const { promise, resolve, reject } = Promise.withResolvers<Value>();
  const over = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const look = coalesced(async () => {
    try {
      if (over.signal.aborted) return;
      signal?.throwIfAborted();
      const value = await check();
      if (value !== undefined) return resolve(value);
      if (Date.now() >= deadline) throw new Failure("Timed out.", { code: "timeout" });
      clearTimeout(timer);
      if (deadline < Infinity && !over.signal.aborted) {
        timer = setTimeout(look, Math.min(deadline - Date.now(), MAX_TIMER_MS));
      }
    } catch (error) {
      reject(error);
    }
  });
  signal?.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
  for (const topic of topics) changes.follow(topic, look, over.signal);
  look();
  return promise.finally(() => {
    over.abort();
    clearTimeout(timer);
  });
}
