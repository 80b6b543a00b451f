import assert from "node:assert/strict";
import { findPipe, newPipeName, publishPipe } from "./pipe.ts";

Deno.test("a pipe's name is given out only while its listener lives", async () => {
  const folder = await Deno.makeTempDir();
  const [address, name] = [`${folder}/daemon.sock`, newPipeName()];
  await assert.rejects(findPipe(address), /Nothing listens/);
  const published = await publishPipe(address, name);
  assert.deepEqual(await Promise.all([findPipe(address), findPipe(address)]), [name, name]);
  published.close();
  await assert.rejects(findPipe(address), /Nothing listens/);
  await Deno.remove(folder, { recursive: true });
});
