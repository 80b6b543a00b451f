/** The longest delay a timer can hold. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Runs jobs with the same key one after another. */
export class KeyedQueue {
  readonly #tails = new Map<string, Promise<unknown>>();

  run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    const result = (this.#tails.get(key) ?? Promise.resolve()).then(job);
    const tail: Promise<unknown> = result.catch(() => {}).then(() =>
      this.#tails.get(key) === tail && this.#tails.delete(key)
    );
    this.#tails.set(key, tail);
    return result;
  }
}

/** Returns a trigger for `work`. Triggers that arrive while it runs become one more run, `pauseMs` after it. */
export function coalesced(work: () => Promise<void>, pauseMs = 0): () => void {
  let isRunning = false;
  let isDue = false;
  async function run(): Promise<void> {
    isRunning = true;
    isDue = false;
    try {
      await work();
    } finally {
      setTimeout(() => isDue ? run() : isRunning = false, pauseMs);
    }
  }
  return () => void (isRunning ? isDue = true : run());
}

/** The promise's value, or undefined if it takes longer than `ms`. The work itself goes on. */
export async function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  const late = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => late.resolve(undefined), ms);
  try {
    return await Promise.race([promise, late.promise]);
  } finally {
    clearTimeout(timer);
  }
}
