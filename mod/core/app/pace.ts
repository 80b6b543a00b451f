// Deno runs a chain of `setImmediate` to its end without reading any input. Only a timer lets every kind in.

const SLICE_MS = 5;

let slice: { startedAt: number; ended: Promise<void> } | undefined;

/** For each step of long work: lets input in once the thread has been held for a few milliseconds, else costs nothing. */
export function giveWay(): Promise<void> | undefined {
  slice ??= {
    startedAt: performance.now(),
    ended: new Promise((resolve) => setTimeout(() => resolve(slice = undefined))),
  };
  // The first timer may be due already, and ring before any input is read.
  if (performance.now() - slice.startedAt < SLICE_MS) return undefined;
  return slice.ended.then(() => new Promise((resolve) => setTimeout(resolve)));
}

/**
 * Calls `visit` for each item in turn, and lets other work in every few milliseconds. The first `atOnce` wait for
 * nothing, so that a short list does not fall behind other answers.
 */
export async function paced<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => unknown,
  { atOnce = 0 } = {},
): Promise<void> {
  for (const item of items) {
    const waiting = atOnce-- <= 0 && giveWay();
    if (waiting) await waiting;
    const visited = visit(item);
    if (visited instanceof Promise) await visited;
  }
}
