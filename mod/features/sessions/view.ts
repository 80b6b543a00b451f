import type { App, Call } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import type { Subscription } from "../../core/rpc/client.ts";
import { aborted } from "../../core/rpc/server.ts";
import {
  type LenderMessage,
  type Loan,
  type TerminalSize,
  UNVIEWED_SIZE,
  type ViewerEvent,
  type ViewerMessage,
  type ViewerOptions,
} from "../../core/terminal/contract.ts";
import { findSession } from "./_store.ts";
import { requireOwnSession } from "./authority.ts";
import { withTerminal } from "./keeper_link.ts";
import { lastScreen } from "./last_screen.ts";
import { lastRows, screenOnly } from "./screen_only.ts";
import { whenLaunched, whenSession } from "./wait.ts";

/** Relays between a viewer and the keeper. Acknowledgements pass through, so the daemon never queues output. */
export async function attach(
  app: App,
  { session: reference, ...options }: { session: string } & ViewerOptions,
  call: Call<ViewerEvent, ViewerMessage>,
): Promise<void> {
  const { id } = findSession(app, reference);
  const session = await whenSession(app, id, ({ state }) => state !== "queued" && state !== "starting", call.signal);
  if (call.signal.aborted) return;
  const wasLive = await withTerminal(
    app,
    session,
    (keeper, id) => relay(keeper.open("attach", { id, ...options }, call.emit), call),
  );
  if (wasLive) return;

  const { text: _text, ...screen } = lastScreen(app, id) ?? { ...UNVIEWED_SIZE, bytes: new Uint8Array(), text: "" };
  const firstLook = options.screenFirst && screenOnly(screen.bytes, screen.rows);
  if (firstLook) {
    call.emit({ type: "snapshot", offset: 0, ...screen, bytes: firstLook });
    const size = await untilDrawn(call) ?? options.size;
    // From the start, since it may have been resumed meanwhile.
    return await attach(app, { ...options, session: id, size, screenFirst: false }, call);
  }
  call.receive(() => {});
  call.emit({ type: "snapshot", offset: 0, ...screen });
  const { exitCode, signal, endedAt } = findSession(app, id);
  if (exitCode !== null) call.emit({ type: "exit", exit: { code: exitCode, signal, at: endedAt! } });
}

/** Returns the size that the viewer asked for meanwhile, if it did. */
function untilDrawn(call: Call<ViewerEvent, ViewerMessage>): Promise<TerminalSize | undefined> {
  let size: TerminalSize | undefined;
  return new Promise((resolve) => {
    aborted(call.signal).then(() => resolve(size));
    call.receive((message) => {
      if (message.type === "resize") size = { cols: message.cols, rows: message.rows };
      else if (message.type === "ack") resolve(size);
    });
  });
}

/** The keeper holds the device only while this stream lasts, so it goes with the caller or the daemon. */
export async function lend(
  app: App,
  { session, ...loan }: { session: string } & Loan,
  call: Call<"borrowed", LenderMessage>,
): Promise<void> {
  const launched = await whenLaunched(app, findSession(app, session).id);
  await withTerminal(app, launched, (keeper, id) => relay(keeper.open("borrow", { id, ...loan }, call.emit), call));
}

async function relay<Sent>(
  stream: Subscription<Sent>,
  call: Pick<Call<never, Sent>, "receive" | "signal">,
): Promise<true> {
  call.receive(stream.send);
  aborted(call.signal).then(stream.close);
  await stream.done;
  return true;
}

export async function readLogs(
  app: App,
  { session: reference, lines, raw }: { session: string; lines?: number; raw: boolean },
  { caller }: Pick<Call, "caller">,
): Promise<{ text: string }> {
  const session = findSession(app, reference);
  if (caller.kind === "agent" && session.kind === "shell") requireOwnSession(app, caller, session.id);
  const decoded = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  const live = await withTerminal(
    app,
    await whenLaunched(app, session.id),
    async (keeper, id) =>
      raw
        ? decoded((await keeper.call("snapshot", { id, scrollback: lines })).bytes)
        : (await keeper.call("text", { id, lines })).text,
  );
  if (live !== undefined) return { text: live };

  const screen = lastScreen(app, session.id);
  if (!screen) {
    const why = session.kind === "shell"
      ? "a shell's screen is never saved"
      : session.stage === "unstarted"
      ? "it has not started"
      : "it was interrupted before its screen was saved";
    throw new Failure(`Cannot show this session: ${why}.`);
  }
  if (raw) return { text: decoded(lastRows(screen.bytes, screen.rows + (lines ?? Infinity))) };
  return { text: screen.text.split("\n").slice(-(lines ?? Infinity)).join("\n") };
}
