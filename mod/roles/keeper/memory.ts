import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { isAnyoneTyping } from "../../core/terminal/typing.ts";

/** Terminals tend to go quiet together, so one collection serves many. */
const DELAY_MS = 3000;

/** Less growth than this is not worth a collection. */
const MUCH_BYTES = 8 * 1024 * 1024;

let leanBytes = Deno.memoryUsage().rss;
let timer: ReturnType<typeof setTimeout> | undefined;
let collectGarbage: ((options: object) => void) | undefined;
let trimHeap: ((padding: bigint) => number) | undefined;

/** Each thread does this for its own heap. An idle one never collects garbage, and glibc keeps what is freed, so both have to be asked. */
export function returnMemorySoon(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    if (isAnyoneTyping()) return returnMemorySoon();
    if (!collectGarbage) prepare();
    collectGarbage!({ type: "major", execution: "sync", flavor: "last-resort" });
    trimHeap?.(0n);
    leanBytes = Deno.memoryUsage().rss;
  }, DELAY_MS);
}

export function returnMemoryIfGrown(): void {
  if (Deno.memoryUsage().rss > leanBytes + MUCH_BYTES) returnMemorySoon();
}

function prepare(): void {
  setFlagsFromString("--expose-gc");
  collectGarbage = runInNewContext("gc");
  if (Deno.build.os !== "linux") return;
  trimHeap = Deno.dlopen("libc.so.6", { malloc_trim: { parameters: ["usize"], result: "i32" } }).symbols.malloc_trim;
}
