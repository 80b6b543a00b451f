import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 5;

/** Calls `visit` for each item in turn, and lets other work in every few milliseconds. */
export async function paced<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    const visited = visit(item);
    if (visited instanceof Promise) await visited;
    if (performance.now() - since < SLICE_MS) continue;
    await nextTurn();
    since = performance.now();
  }
}
