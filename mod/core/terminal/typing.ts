/** Someone counts as typing for this long after a key. */
const TYPING_MS = 1000;

/** How long work may keep a core meanwhile. */
const BURST_MS = 0.15;

const neverChanged = new Int32Array(new SharedArrayBuffer(4));
let typedAt = -Infinity;
let restedAt = 0;

export function noteTyping(): void {
  typedAt = performance.now();
}

/** While this holds, work that would delay a key's echo is put off or cut small. */
export function isAnyoneTyping(): boolean {
  return performance.now() - typedAt < TYPING_MS;
}

/**
 * Call often during long work. An echo passes through several processes, and the system lets one that has just woken
 * wait a millisecond or more for a busy core. So while someone is typing, this leaves the core between short bursts.
 */
export function shareCore(): void {
  if (isAnyoneTyping() && performance.now() - restedAt > BURST_MS) rest(0.01);
}

/** Blocks this thread, for less than a timer could. */
export function rest(ms: number): void {
  Atomics.wait(neverChanged, 0, 0, ms);
  restedAt = performance.now();
}
