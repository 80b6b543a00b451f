import { z } from "zod";
import type { Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import type { Channel } from "../../core/rpc/channel.ts";
import { serve } from "../../core/rpc/server.ts";
import type { WebServer } from "../../core/web/mod.ts";
import { identifyCaller } from "../../features/sessions/mod.ts";
import { type Dispatcher, parseInput } from "./dispatcher.ts";

const HANDSHAKE_TIMEOUT_MS = 60_000;

const helloInput = z.object({ builtAt: z.number(), pid: z.int(), sessionId: z.string().optional() });
const loginInput = z.object({ ticket: z.string().optional(), token: z.string().optional() });

export function acceptSocket(channel: Channel, dispatcher: Dispatcher, peerPid?: number): void {
  const { app } = dispatcher;
  accept(channel, dispatcher, "hello", (input) => {
    const { builtAt, pid, sessionId } = parseInput(helloInput, input);
    if (builtAt > BUILD.builtAt) {
      app.log.info("Making way for a newer build");
      app.exit();
      throw new Failure("The daemon is making way for a newer build; try again.", { code: "disconnected" });
    }
    return { caller: identifyCaller(app, peerPid ?? pid, sessionId), reply: { builtAt: BUILD.builtAt } };
  });
}

export function acceptWindow(channel: Channel, dispatcher: Dispatcher, web: WebServer): void {
  accept(channel, dispatcher, "login", (input) => {
    return { caller: { kind: "window" }, reply: web.login(parseInput(loginInput, input)) };
  });
}

/** Answers nothing until the handshake has said who is calling, which then holds for the whole connection. */
function accept(
  channel: Channel,
  dispatcher: Dispatcher,
  handshake: string,
  identify: (input: unknown) => { caller: Caller; reply?: unknown },
): void {
  const { app } = dispatcher;
  let caller: Caller | undefined;
  const timer = setTimeout(() => channel.close(), HANDSHAKE_TIMEOUT_MS);
  channel.closed.then(() => clearTimeout(timer));
  serve(channel, (request, exchange) => {
    if (caller) return dispatcher.dispatch(caller, request, exchange);
    if (request.name !== handshake) throw new Failure(`Call ${handshake} first.`, { code: "forbidden" });
    const identity = identify(request.input);
    caller = identity.caller;
    clearTimeout(timer);
    const hold = app.idle.hold();
    channel.closed.then(() => hold[Symbol.dispose]());
    return identity.reply;
  }, (error, name) => app.log.error(`${name} failed`, error));
}
