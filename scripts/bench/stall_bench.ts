// The slowest echo in one terminal, typed into without a pause, while the keeper does something slow for another.
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SCROLLBACK_LINES } from "../../mod/core/terminal/contract.ts";
import { barePtys } from "./bare_pty.ts";
import { benchApp, median, report, ROUNDS, timed } from "./kit.ts";
import { OUTPUTS } from "./outputs.ts";
import { ECHOER, typist } from "./typist.ts";

/** Long enough for a screen to be packed away and its memory returned. */
const PACKING_MS = 14_000;

async function measure(): Promise<void> {
  await using app = await benchApp();
  const press = await typist(await barePtys(app), [join(app.bin, "ys"), "attach", await app.runInTerminal(ECHOER)]);
  const daemon = await app.connect();
  const file = join(app.root, "output");
  await Deno.writeTextFile(file, `${Array.from({ length: SCROLLBACK_LINES }, OUTPUTS.coloured).join("")}the-end\n`);
  const sessions: string[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    sessions.push(await app.runInTerminal(["/bin/sh", "-c", 'cat "$1"; exec cat', "sh", file]));
    await app.waitForText(sessions[round]!, "the-end");
  }

  async function view(session: string, options: object): Promise<void> {
    const shown = Promise.withResolvers<void>();
    const stream = daemon.open("sessions.attach", { session, ...options }, () => shown.resolve());
    await shown.promise;
    stream.close();
  }

  async function row(name: string, works: (() => Promise<unknown>)[]): Promise<Record<string, string | number>> {
    const [took, slowest]: [number[], number[]] = [[], []];
    for (const work of works) {
      let isDone = false;
      const times: number[] = [];
      const done = timed(work).finally(() => isDone = true);
      while (!isDone) {
        times.push(await press());
        await delay(1);
      }
      took.push(await done);
      slowest.push(Math.max(...times));
    }
    return {
      "Meanwhile": name,
      "It takes": median(took),
      "Slowest echo": median(slowest),
      "At worst": Math.max(...slowest),
    };
  }

  const each = (work: (session: string) => Promise<unknown>) => sessions.map((session) => () => work(session));
  report(`Stalls in ms, beside terminals with ${SCROLLBACK_LINES} coloured lines`, [
    await row("Nothing", each(() => delay(200))),
    await row("Packing them all", [() => delay(PACKING_MS)]),
    await row("Waking one for its screen", each((session) => view(session, { scrollback: 0 }))),
    await row("A whole snapshot", each((session) => view(session, {}))),
    await row("Reading all its text", each((session) => daemon.call("sessions.logs", { session, raw: false }))),
    await row("A new width", each((session) => view(session, { scrollback: 0, size: { cols: 70, rows: 40 } }))),
    await row("Starting a terminal", each(() => app.runInTerminal(["cat"]))),
  ]);
}

await measure();
Deno.exit();
