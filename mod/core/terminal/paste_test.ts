import assert from "node:assert/strict";
import { Paster } from "./paste.ts";
import { SignalTracker } from "./signals.ts";

Deno.test("a message sent during the last look at the screen does not overtake the first one", async () => {
  const signals = new SignalTracker(() => {});
  const written = [];
  const [lastLook, entered] = [Promise.withResolvers(), Promise.withResolvers()];
  let looks = 0;
  const paster = new Paster({
    signals,
    // The screens' thread answers in order.
    wantsBrackets: () => new Promise((resolve) => setTimeout(() => resolve(false))),
    screenText() {
      if (++looks === 2) lastLook.resolve(paster.paste({ text: "second", unlessBusy: true }));
      return new Promise((resolve) => setTimeout(() => resolve("prompt")));
    },
    write(bytes) {
      if (written.push(new TextDecoder().decode(bytes)) === 2) entered.resolve();
      setTimeout(() => paster.noteActivity());
      return Promise.resolve();
    },
  }, { text: "first", quietMs: 0 });
  paster.noteActivity();
  assert.equal(await lastLook.promise, "withheld");
  await entered.promise;
  assert.deepEqual(written, ["first", "\r"]);
  signals.finish();
});
