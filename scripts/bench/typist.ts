import { within } from "../../tests/support/wait.ts";
import type { OpenBarePty } from "./bare_pty.ts";
import { timed } from "./kit.ts";

/** The program to attach to. */
export const ECHOER = ["/bin/sh", "-c", "stty raw -echo; echo ready; cat"];
/** In no escape sequence, so it cannot be taken for an echo. */
const KEY = "_";

/** Runs a client that attaches to an `ECHOER`, and returns a function that times one key until its echo is back. */
export async function typist(openBare: OpenBarePty, argv: string[]): Promise<() => Promise<number>> {
  let awaited = { text: "ready", ...Promise.withResolvers<void>() };
  const decoder = new TextDecoder();
  const key = new TextEncoder().encode(KEY);
  const pty = openBare(argv, (bytes) => {
    if (decoder.decode(bytes).includes(awaited.text)) awaited.resolve();
  });
  await within("the attached screen", awaited.promise);
  return () =>
    within(
      "an echo",
      timed(() => {
        awaited = { text: KEY, ...Promise.withResolvers<void>() };
        pty.write(key, () => {});
        return awaited.promise;
      }),
    );
}
