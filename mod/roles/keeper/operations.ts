import { Failure } from "../../core/errors/mod.ts";
import { BUILD } from "../../core/process/build.ts";
import { aborted, type Dispatch, type Exchange } from "../../core/rpc/server.ts";
import { KEEPER_PROTOCOL, type KeeperProtocol, type TerminalInfo } from "../../core/terminal/keeper_protocol.ts";
import type { Terminals } from "./terminals.ts";

const DEFAULT_GRACE_MS = 3000;

// Loaded now, because an upgrade may remove the files of a running keeper.
const borrowing = Deno.build.os === "windows" ? undefined : await import("../../core/terminal/borrow.ts");

type Handler<Operation> = Operation extends { kind: "stream"; input: infer Input; output: infer Item }
  ? (input: Input, exchange: Exchange<Item, Operation extends { send: infer Sent } ? Sent : never>) => Promise<void>
  : Operation extends { input: infer Input; output: infer Output } ? (input: Input) => Output | Promise<Output>
  : never;

export function keeperOperations(terminals: Terminals, leave: () => void): Dispatch {
  let daemonPid = Deno.pid;
  let isRetired = false;
  const stops = new Set<Promise<void>>();

  const handlers: { [Name in keyof KeeperProtocol]: Handler<KeeperProtocol[Name]> } = {
    hello(input) {
      daemonPid = input.daemonPid;
      return { protocol: KEEPER_PROTOCOL, build: BUILD, pid: Deno.pid };
    },
    async events(_input, { emit, signal }) {
      const listener = (terminal: TerminalInfo): void => emit({ type: "changed", terminal });
      emit({ type: "all", terminals: terminals.list() });
      terminals.listeners.add(listener);
      await aborted(signal);
      terminals.listeners.delete(listener);
    },
    spawn(request) {
      if (isRetired) throw new Failure("The keeper is being replaced; try again.", { code: "disconnected" });
      return terminals.spawn(request).info;
    },
    async attach({ id, ...options }, { emit, receive, signal }) {
      const terminal = terminals.get(id);
      const exited = Promise.withResolvers<void>();
      using attachment = terminal.attach(options, (event) => {
        emit(event);
        if (event.type === "exit") exited.resolve();
      });
      receive(attachment.receive);
      await Promise.race([exited.promise, aborted(signal)]);
    },
    async borrow({ id, ...loan }, exchange) {
      if (!borrowing) throw new Failure("Cannot borrow a terminal on Windows.");
      await borrowing.borrow(terminals.get(id), loan, exchange);
    },
    write: ({ id, bytes }) => terminals.get(id).write(bytes),
    paste: ({ id, ...request }) => terminals.get(id).paster.paste(request),
    guard: ({ id, isBlocked }) => terminals.get(id).guard(isBlocked),
    text: async ({ id, lines }) => ({ text: await terminals.get(id).screen.text(lines) }),
    async snapshot({ id, scrollback }) {
      const { output, screen: { size } } = terminals.get(id);
      return { bytes: (await output.snapshot(scrollback)).bytes, ...size };
    },
    async stop({ id, graceMs = DEFAULT_GRACE_MS }) {
      const terminal = terminals.get(id);
      const stopped = terminal.stop(graceMs, () => [Deno.pid, daemonPid]);
      stops.add(stopped);
      await stopped.finally(() => stops.delete(stopped));
      return terminal.info;
    },
    release: ({ id }) => terminals.release(id),
    async retire() {
      // A terminal can be released while the rest of its tree is still being stopped.
      while (stops.size && !terminals.list().length) await Promise.allSettled(stops);
      isRetired = terminals.list().length === 0;
      if (isRetired) leave();
      return isRetired;
    },
  };

  return ({ name, input }, exchange) => {
    if (!Object.hasOwn(handlers, name)) throw new Failure(`The keeper has no operation "${name}".`, { code: "usage" });
    return (handlers[name as keyof KeeperProtocol] as (input: unknown, exchange: Exchange) => unknown)(input, exchange);
  };
}
