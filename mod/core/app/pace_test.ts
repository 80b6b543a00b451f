import assert from "node:assert/strict";
import { paced } from "./pace.ts";

Deno.test("input is read during a long loop", async () => {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  using sender = await Deno.connect({ hostname: "127.0.0.1", port: listener.addr.port });
  using receiver = await listener.accept();
  let isRead = false;
  const read = receiver.read(new Uint8Array(1)).then(() => isRead = true);
  function* untilRead(): Generator<number> {
    for (let step = 0; !isRead; step++) yield step;
  }
  await paced(untilRead(), (step) => {
    if (step === 0) sender.write(Uint8Array.of(1));
    assert(step < 2000, "The loop never let it in");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  });
  await read;
});

Deno.test("the first items wait for nothing, however long they take", async () => {
  let visited = 0;
  const done = paced([1, 2, 3, 4], () => {
    visited++;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6);
  }, { atOnce: 3 });
  assert(visited >= 3);
  await done;
  assert.equal(visited, 4);
});
