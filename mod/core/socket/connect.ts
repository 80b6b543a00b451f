import { type Channel, MAX_UNSENT_BYTES } from "../rpc/channel.ts";
import { decodeFrame, encodeFrame, FrameSplitter, joinBytes } from "../rpc/message.ts";
import { reachableAddress } from "./address.ts";

const READ_BYTES = 64 * 1024;

/** Connects to a local socket. Outside Windows this loads no `node:` module, which would double the cost of `ys`. */
export async function connect(address: string): Promise<Channel> {
  if (Deno.build.os === "windows") return (await import("./node_socket.ts")).connectPipe(address);
  return connectionChannel(await Deno.connect({ transport: "unix", path: reachableAddress(address) }));
}

export function connectionChannel(connection: Deno.Conn): Channel {
  const ended = Promise.withResolvers<void>();
  let isOpen = true;
  let unsentBytes = 0;
  let writing = Promise.resolve();
  /** Requests made together go in one write, so that the daemon reads them together and they can share work. */
  let batch: Uint8Array[] | undefined;

  function destroy(): void {
    if (!isOpen) return;
    isOpen = false;
    connection.close();
    ended.resolve();
  }

  async function write(frames: Uint8Array[]): Promise<void> {
    if (batch === frames) batch = undefined;
    const bytes = joinBytes(frames);
    for (let offset = 0; offset < bytes.length;) offset += await connection.write(bytes.subarray(offset));
    unsentBytes -= bytes.length;
  }

  async function read(): Promise<void> {
    const splitter = new FrameSplitter();
    const buffer = new Uint8Array(READ_BYTES);
    for (let count; (count = await connection.read(buffer)) !== null;) {
      for (const frame of splitter.push(buffer.slice(0, count))) channel.onMessage(decodeFrame(frame));
    }
  }

  const channel: Channel = {
    onMessage: () => {},
    send(message) {
      if (!isOpen) return;
      if (unsentBytes > MAX_UNSENT_BYTES) return destroy();
      const frame = encodeFrame(message);
      unsentBytes += frame.length;
      if (batch && unsentBytes <= READ_BYTES) return void batch.push(frame);
      const frames = batch = [frame];
      writing = writing.then(() => write(frames)).catch(destroy);
    },
    close: () => void writing.then(destroy),
    closed: ended.promise,
  };
  read().then(destroy, destroy);
  return channel;
}
