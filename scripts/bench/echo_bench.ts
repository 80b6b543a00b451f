// From a key written to the terminal of `ys attach`, or of a rival's client, until its echo comes back.
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { barePtys } from "./bare_pty.ts";
import { benchApp, median, percentile, report, ROUNDS } from "./kit.ts";
import { writeOutput } from "./outputs.ts";
import { Tmux } from "./tmux.ts";
import { ECHOER, typist } from "./typist.ts";
import { Zellij } from "./zellij.ts";

const KEYS_PER_ROUND = 100;
const KEY_GAP_MS = 10;

async function measure(): Promise<void> {
  await using app = await benchApp();
  const tmux = await Tmux.start(app);
  const openBare = await barePtys(app);
  const [file, flooding] = [join(app.root, "output"), join(app.root, "flooding")];
  // It counts the megabytes it gets through, so that a quick echo cannot be bought by stopping the flood.
  const flooder = ["/bin/sh", "-c", 'while [ -e "$2" ]; do cat "$1"; echo >&3; done 3>>"$2"', "sh", file, flooding];
  const attach = (argv: string[]) => typist(openBare, argv);

  const zellij = await Zellij.start(app, openBare);
  await zellij?.runInTerminal(ECHOER);
  const contenders = [
    {
      name: "Yardsort",
      host: app,
      press: await attach([join(app.bin, "ys"), "attach", await app.runInTerminal(ECHOER)]),
    },
    tmux &&
    { name: "tmux", host: tmux, press: await attach([...tmux.argv, "attach", "-t", await tmux.runInTerminal(ECHOER)]) },
    zellij && { name: "zellij", host: { runInTerminal: zellij.runOutOfSight }, press: await attach(zellij.attachArgv) },
  ].filter((contender) => contender !== undefined);
  const rows = [];
  for (const kind of [undefined, "coloured", "redraw"] as const) {
    if (kind) await writeOutput(file, kind, 1);
    const times: Record<string, number[]> = { Yardsort: [], tmux: [], zellij: [] };
    const rates: Record<string, number[]> = { Yardsort: [], tmux: [], zellij: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const { name, host, press } of contenders) {
        await Deno.writeTextFile(flooding, "");
        if (kind) await host.runInTerminal(flooder);
        const [start, before] = [performance.now(), Deno.statSync(flooding).size];
        for (let key = 0; key < KEYS_PER_ROUND; key++) {
          await delay(KEY_GAP_MS);
          times[name]!.push(await press());
        }
        rates[name]!.push((Deno.statSync(flooding).size - before) * 1000 / (performance.now() - start));
        await Deno.remove(flooding);
        // Lets the flood end before the next one's turn.
        await delay(500);
      }
    }
    const at = (rank: number): [string, number][] =>
      Object.entries(times).map(([name, each]) => [`${name} p${rank}`, percentile(each, rank / 100)]);
    rows.push({
      "Other terminal": kind ? `${kind} flood` : "quiet",
      ...Object.fromEntries([...at(50), ...at(95)]),
      "Yardsort / tmux, p95": percentile(times.Yardsort!, 0.95) / percentile(times.tmux!, 0.95),
      "Yardsort MB/s": median(rates.Yardsort!),
      "tmux MB/s": median(rates.tmux!),
    });
  }
  report("Key echo in ms (target: p95 beside a flood no slower than tmux)", rows);
}

await measure();
Deno.exit();
