import assert from "node:assert/strict";
import { decodeFrame, FrameSplitter } from "../rpc/message.ts";
import { connectionChannel } from "./connect.ts";

Deno.test("small messages sent together leave in one write, and all leave in order before a close", async () => {
  const splitter = new FrameSplitter();
  const writes: number[][] = [];
  const channel = connectionChannel({
    read: () => new Promise(() => {}),
    write(bytes: Uint8Array) {
      writes.push(Array.from(splitter.push(bytes), (frame) => decodeFrame(frame).id));
      if (writes.length === 1) send(6);
      return Promise.resolve(bytes.length);
    },
    close() {},
  } as unknown as Deno.Conn);
  const send = (id: number, size = 0) => channel.send({ type: "send", id, value: { bytes: new Uint8Array(size) } });
  for (const id of [1, 2, 3]) send(id);
  send(4, 100_000);
  send(5);
  await Promise.resolve();
  channel.close();
  await channel.closed;
  assert.deepEqual(writes, [[1, 2, 3], [4], [5], [6]]);
});
