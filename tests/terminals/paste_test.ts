import assert from "node:assert/strict";
import { eventually } from "../support/wait.ts";
import { startKeeper } from "./keeper.ts";

const RAW = String.raw`stty -icanon -icrnl -echo; printf '\e[?2004h'`;
const report = (state: string) => String.raw`printf '\e]7501;state=${state}\a'`;

Deno.test("a paste stays text, is entered apart, and goes once for one key", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run(`${RAW}; echo ready; cat -v`);
  await keeper.waitForText(id, "ready");
  const paste = () => keeper.client.call("paste", { id, text: "a\x1b[201~\x03\u009b\r\nb", key: "k" });
  assert.deepEqual(await Promise.all([paste(), paste()]), ["entered", "entered"]);
  await keeper.client.call("write", { id, bytes: new TextEncoder().encode("end") });
  assert.equal(await keeper.waitForText(id, "end"), "ready\n^[[200~a[201~\nb^[[201~^Mend");
});

Deno.test("a guarded paste waits for a draft or a dialog, and holds back Enter when one opens", async () => {
  await using keeper = await startKeeper();
  const id = await keeper.run(
    `${RAW}; echo ready; read -rd '!'; ${report("blocked")}; read -rd y; ${report("idle")}; cat -v`,
  );
  await keeper.waitForText(id, "ready");
  const paste = (text: string, key?: string) => keeper.client.call("paste", { id, text, key, unlessBusy: true });
  const viewer = keeper.view(id);
  viewer.type("ab");
  assert.equal(await paste("go!", "first"), "withheld");
  viewer.type("\x7f\x7f");
  await keeper.client.call("guard", { id, isBlocked: true });
  assert.equal(await paste("go!", "first"), "withheld");
  await keeper.client.call("guard", { id, isBlocked: false });

  // Longer than the kernel holds, so the paste is still being written when the dialog has opened.
  const outcome = paste(`go!${"x".repeat(100_000)}`, "first");
  assert.equal(await outcome, "pasted");
  assert.equal(await paste(""), "withheld");
  viewer.type("y");
  await eventually("the dialog to close", () => keeper.info(id).signals.report.state === "idle");
  assert.equal(await paste(""), "entered");
  assert.equal(await keeper.waitForText(id, "^M"), "ready\n^M");
});

Deno.test("a first message waits until the program has drawn and its start-up dialog is answered", async () => {
  await using keeper = await startKeeper();
  const script = `${RAW}; sleep 0.2; ${report("blocked")}; echo trust?; sleep 0.2; echo waiting; read -rn1 key
    echo "key=$key"; ${report("idle")}; cat -v`;
  const id = await keeper.run(script, { paste: { text: "the task", quietMs: 50 } });
  await keeper.waitForText(id, "waiting");
  keeper.view(id).type("y");
  assert.equal(await keeper.waitForText(id, "^M"), "trust?\nwaiting\nkey=y\n^[[200~the task^[[201~^M");
});

Deno.test("a first message waits out a splash and a blank screen, however long they stand still", async () => {
  await using keeper = await startKeeper();
  // Each screen drops what is typed at it.
  const screens = ["Welcome", ""].map((text) => String.raw`printf '\e[H\e[2J${text}'; read -rd '' -t 0.4`);
  const script = [RAW, ...screens, "echo ready", "cat -v"].join("; ");
  const id = await keeper.run(script, { paste: { text: "the task", quietMs: 20, splash: "Welcome" } });
  assert.equal(await keeper.waitForText(id, "^M"), "ready\n^[[200~the task^[[201~^M");
});

Deno.test("a first message that awaits brackets is not pasted after a warning that comes before them", async () => {
  await using keeper = await startKeeper();
  const script = `stty -echo; echo warning; read -rd '' -t 0.3; ${RAW}; cat -v`;
  const id = await keeper.run(script, { paste: { text: "the task", quietMs: 20, awaitsBrackets: true } });
  assert.equal(await keeper.waitForText(id, "^M"), "warning\n^[[200~the task^[[201~^M");
});
