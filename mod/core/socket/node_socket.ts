import { once } from "node:events";
import net from "node:net";
import { type Channel, MAX_UNSENT_BYTES } from "../rpc/channel.ts";
import { decodeFrame, encodeFrame, FrameSplitter } from "../rpc/message.ts";
import { reachableAddress } from "./address.ts";
import { closeOnExec, peerPid } from "./descriptor.ts";
import { findPipe, newPipeName, publishPipe } from "./pipe.ts";

const MAX_PIPE_CLIENTS = 200;

export interface Listener {
  /** Stops accepting and removes the socket file. Open channels stay open. */
  close(): void;
}

/**
 * Listens on an owner-only socket, or a named pipe on Windows. The caller holds the role's lock, so a file already at
 * the address is stale. `pid` is the connecting process as the kernel reports it, where it does.
 */
export async function listen(address: string, accept: (channel: Channel, pid?: number) => void): Promise<Listener> {
  const server = net.createServer((socket) => {
    closeOnExec(socket);
    accept(socketChannel(socket), peerPid(socket));
  });
  if (Deno.build.os === "windows") return await listenOnPipe(server, address);
  await Deno.remove(address).catch(() => {});
  await once(server.listen(reachableAddress(address)), "listening");
  closeOnExec(server);
  await Deno.chmod(address, 0o600);
  return { close: () => void server.close() };
}

async function listenOnPipe(server: net.Server, address: string): Promise<Listener> {
  const name = newPipeName();
  // Deno takes this for the most clients at once, 4 unless told and 254 at most, and on reaching it stops for good.
  Deno.env.set("NODE_PENDING_PIPE_INSTANCES", "254");
  server.maxConnections = MAX_PIPE_CLIENTS;
  await once(server.listen(name), "listening").finally(() => Deno.env.delete("NODE_PENDING_PIPE_INSTANCES"));
  const published = await publishPipe(address, name);
  return {
    close() {
      if (server.listening) published.close();
      server.close();
    },
  };
}

export async function connectPipe(address: string): Promise<Channel> {
  const socket = net.connect(await findPipe(address));
  await once(socket, "connect");
  return socketChannel(socket);
}

export function socketChannel(socket: net.Socket): Channel {
  const splitter = new FrameSplitter();
  const channel: Channel = {
    onMessage: () => {},
    send(message) {
      if (socket.writableLength > MAX_UNSENT_BYTES) socket.destroy();
      else if (socket.writable) socket.write(encodeFrame(message));
    },
    close: () => socket.destroySoon(),
    closed: new Promise((resolve) => socket.once("close", () => resolve())),
  };
  socket.on("error", () => socket.destroy());
  socket.on("data", (chunk: Uint8Array) => {
    try {
      for (const frame of splitter.push(chunk)) channel.onMessage(decodeFrame(frame));
    } catch {
      socket.destroy();
    }
  });
  return channel;
}
