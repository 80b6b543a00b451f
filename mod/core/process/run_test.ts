import assert from "node:assert/strict";
import { gone } from "../../../tests/support/processes.ts";
import { run } from "./run.ts";

const env = { PATH: Deno.env.get("PATH")! };
const ON_UNIX = { ignore: Deno.build.os === "windows" };

Deno.test("a program leads a group of its own, which ends with it when the run is stopped", ON_UNIX, async () => {
  const stop = new AbortController();
  let orphan = 0;
  function onOutput(chunk: Uint8Array): void {
    orphan = Number(new TextDecoder().decode(chunk));
    stop.abort(new Error("enough"));
  }
  const script = "kill -0 -$$ && (sleep 1000 & echo $!) && sleep 1000";
  await assert.rejects(run(["sh", "-c", script], { env, signal: stop.signal, onOutput }), /enough/);
  await gone(orphan);
  for (const sharesSession of [false, true]) {
    await assert.rejects(run(["sleep", "1000"], { env, timeoutMs: 0, sharesSession }), { code: "timeout" });
  }
});

Deno.test("a program that cannot start is told from one that exits with 127", ON_UNIX, async () => {
  for (const sharesSession of [false, true]) {
    const options = { env, sharesSession };
    await assert.rejects(run(["no-such-program"], options), /Cannot run no-such-program: it is not installed/);
    await assert.rejects(run(["/etc/passwd"], options), /Cannot run \/etc\/passwd: .*Permission denied/);
    await assert.rejects(run(["true"], { ...options, cwd: "/no/such" }), /the folder "\/no\/such" is missing/);
    assert.equal((await run(["sh", "-c", "no-such-program"], options)).code, 127);
  }
});
