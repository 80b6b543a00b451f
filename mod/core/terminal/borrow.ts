import { Failure } from "../errors/mod.ts";
import { aborted, type Exchange } from "../rpc/server.ts";
import { forwardKeys, painter } from "./console.ts";
import type { LenderMessage, Loan, ViewerMessage } from "./contract.ts";
import { Device } from "./pty/device.ts";
import { libc, openDevice } from "./pty/libc.ts";
import type { Terminal } from "./terminal.ts";

/** Shows a terminal in a person's own, reading and writing that directly, until they detach or the program ends. */
export async function borrow(
  terminal: Terminal,
  { device: { path, identity }, rows, ...options }: Loan,
  { emit, receive, signal }: Exchange<"borrowed", LenderMessage>,
): Promise<void> {
  const ended = Promise.withResolvers<void>();
  const send = (message: ViewerMessage): void => {
    try {
      attachment.receive(message);
    } catch (error) {
      ended.reject(error);
    }
  };
  using cleanup = new DisposableStack();
  const device = new Device(openExactly(path, identity), {
    onBytes: (bytes) => void (forwardKeys(bytes, send) && ended.resolve()),
    onHangUp: ended.resolve,
  });
  cleanup.defer(() => device.close());
  emit("borrowed");
  const paint = painter({ rows, write: (bytes, onWritten) => device.write(bytes, (ok) => ok && onWritten()) }, send);
  const attachment = cleanup.use(terminal.attach(options, (event) => {
    if (event.type === "exit") device.write(new Uint8Array(), () => ended.resolve());
    else paint(event);
  }));
  receive((message) => message.type === "detach" ? ended.resolve() : send(message));
  await Promise.race([ended.promise, aborted(signal)]);
}

/** In a container the same path names another terminal, and after `su` it cannot be opened. */
function openExactly(path: string, identity: string): number {
  const fd = openDevice(path);
  if (fd >= 0) {
    const { dev, ino } = Deno.statSync(`/proc/self/fd/${fd}`);
    if (`${dev}:${ino}` === identity) return fd;
    libc.close(fd);
  }
  throw new Failure(`Cannot open the terminal "${path}".`);
}
