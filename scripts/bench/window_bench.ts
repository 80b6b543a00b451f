// The real webview on a virtual screen: floods, keys and switching, beside a bare xterm.js.
import { join } from "node:path";
import * as esbuild from "esbuild";
import { startApp } from "../../tests/support/app.ts";
import { Fleet } from "./fleet.ts";
import { median, percentile, report, ROUNDS } from "./kit.ts";
import { OUTPUTS, writeOutput } from "./outputs.ts";
import { resultOf, setStage } from "./webview/stage.ts";

const MEGABYTES = 20;
/** More than the window keeps, so that both new and reused terminals are timed. */
const OLD_TERMINALS = 12;
const OLD_LINES = 2000;
/** About what the window gives a terminal. */
const BARE_SIZE = { cols: 100, rows: 44 };

async function measure(): Promise<void> {
  await using app = await startApp();
  const { emptyPage, open } = await setStage(app);
  const fleet = new Fleet(app);
  await fleet.growTo({ projects: 1, workspaces: 2 + OLD_TERMINALS, agents: 0, events: 0 });
  const file = (name: string): string => join(app.root, name);
  await writeOutput(file("flood"), "coloured", MEGABYTES);
  // The first of each pair has letters in colours that were never drawn before; the second has the same text.
  const oldFiles = Array.from({ length: OLD_TERMINALS }, (_, index) => `old-${Math.floor(index / 2)}`);
  for (const name of new Set(oldFiles)) {
    await Deno.writeTextFile(file(name), Array.from({ length: OLD_LINES }, OUTPUTS.coloured).join(""));
  }

  const sessions: string[] = [];
  for (
    const [index, script] of [
      "echo ready; exec cat",
      'echo ready; while read n; do while cat "$1/flood"; [ $n = forever ]; do :; done; echo; echo end-$n; done',
      ...oldFiles.map((name) => `cat "$1/${name}"; echo ready; exec cat`),
    ].entries()
  ) sessions.push((await app.json(["run", fleet.workspaces[index]!, "--", "bash", "-c", script, "-", app.root])).id);

  await esbuild.build({
    entryPoints: ["app_page.js", "bare_page.js"].map((name) => join(import.meta.dirname!, "webview", name)),
    bundle: true,
    outdir: app.root,
    define: { SETUP: JSON.stringify({ sessions, rounds: ROUNDS, size: BARE_SIZE, oldLines: OLD_LINES }) },
  });

  await app.call("preferences.set", { key: "route", value: { workspace: fleet.workspaces[0] } });
  const bare = await resultOf(open(emptyPage, "bare_page.js"));
  const ours = await resultOf(open((await app.call("system.ticket", {})).url, "app_page.js"));
  const row = (name: string, times: number[], bareTimes: number[] = []): Record<string, string | number> => ({
    "Until painted, ms": name,
    "Yardsort p50": median(times),
    "Yardsort p95": percentile(times, 0.95),
    "Bare p50": median(bareTimes),
    "Bare p95": percentile(bareTimes, 0.95),
  });
  report("In the webview (targets: a flood twice as fast as bare; a key within a frame of bare; a switch in 50 ms)", [
    row(`Flood of ${MEGABYTES} MB, coloured`, ours.floods!, bare.floods),
    row("A key", ours.keys!, bare.keys),
    row("A key while another tab floods", ours.keysBesideFlood!),
    row("Switch to a terminal shown lately", ours.again!),
    row("Switch to one shown long ago, with 2,000 lines", ours.back!),
    row("Switch to one never shown, with 2,000 lines", ours.first!.filter((_, index) => index % 2 === 1)),
    row("The same, with many new glyphs", ours.first!.filter((_, index) => index % 2 === 0)),
    row("Either, until its scrollback is there", ours.whole!),
  ]);
}

await measure();
Deno.exit();
