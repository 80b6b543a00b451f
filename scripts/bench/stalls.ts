import { setTimeout as delay } from "node:timers/promises";
import type { App } from "../../tests/support/app.ts";
import { timed } from "./kit.ts";

/** Asks the daemon a trivial question every few milliseconds during `work`, and returns the longest wait in ms. */
export async function longestStall(app: App, work: () => unknown): Promise<number> {
  const client = await app.connect();
  let isOver = false;
  const done = Promise.try(work).finally(() => isOver = true);
  done.catch(() => {});
  let longest = 0;
  while (!isOver) {
    longest = Math.max(longest, await timed(() => client.call("preferences.all", {})));
    await delay(2);
  }
  client.close();
  await done;
  return longest;
}
