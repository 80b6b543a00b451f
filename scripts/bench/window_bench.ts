// The real webview on a virtual screen: floods, keys and switching beside a bare xterm.js, launch beside an empty page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as esbuild from "esbuild";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { nativeFolder } from "../../mod/core/process/native.ts";
import { LIBRARY_FILE } from "../../mod/roles/window/_library.ts";
import { startApp } from "../../tests/support/app.ts";
import { Desktop } from "../../tests/support/desktop.ts";
import { YARDSORT } from "../../tests/support/paths.ts";
import { killHard } from "../../tests/support/processes.ts";
import { bundleForDeno } from "../build/target.ts";
import { Fleet } from "./fleet.ts";
import { median, medians, percentile, report, ROUNDS, timed } from "./kit.ts";
import { OUTPUTS, writeOutput } from "./outputs.ts";

const MEGABYTES = 20;
/** More than the window keeps, so that both new and reused terminals are timed. */
const OLD_TERMINALS = 12;
const OLD_LINES = 2000;
/** About what the window gives a terminal. */
const BARE_SIZE = { cols: 100, rows: 44 };

async function measure(): Promise<void> {
  await using app = await startApp();
  const { env } = await Desktop.start(app);
  const fleet = new Fleet(app);
  await fleet.growTo({ projects: 1, workspaces: 3 + OLD_TERMINALS, agents: 0, events: 0 });
  const file = (name: string): string => join(app.root, name);
  await writeOutput(file("flood"), "coloured", MEGABYTES);
  await Deno.writeTextFile(file("old"), Array.from({ length: OLD_LINES }, OUTPUTS.coloured).join(""));
  await app.spawn(["mkfifo", file("sized")]).result();

  const sessions: string[] = [];
  for (
    const [index, script] of [
      "echo ready; exec cat",
      'echo ready; while read n; do while cat "$1/flood"; [ $n = forever ]; do :; done; echo; echo end-$n; done',
      ...Array(OLD_TERMINALS).fill('cat "$1/old"; echo ready; exec cat'),
      `trap '[ $(tput cols) = 20 ] || echo >"$1/sized"' WINCH; cat <&0 & while :; do wait; done`,
    ].entries()
  ) sessions.push((await app.json(["run", fleet.workspaces[index]!, "--", "bash", "-c", script, "-", app.root])).id);
  const launched = sessions.pop()!;

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    if (url.endsWith("/flood")) return new Response(await Deno.readFile(file("flood")));
    return new Response("<!doctype html><body>", { headers: { "content-type": "text/html" } });
  });
  const emptyPage = `http://127.0.0.1:${server.addr.port}/`;
  const library = join(await nativeFolder(app.profile, "webview"), LIBRARY_FILE);
  await bundleForDeno({ entryPoints: ["scripts/bench/webview/host.ts"], outdir: app.root });
  await esbuild.build({
    entryPoints: ["app_page.js", "bare_page.js"].map((name) => join(import.meta.dirname!, "webview", name)),
    bundle: true,
    outdir: app.root,
    define: { SETUP: JSON.stringify({ sessions, rounds: ROUNDS, size: BARE_SIZE, oldLines: OLD_LINES }) },
  });

  async function inWebview(url: string, script: string): Promise<Record<string, number[]>> {
    const host = app.spawn([Deno.execPath(), "run", ...DENO_FLAGS, file("host.js"), library, url, file(script)], {
      env,
    });
    await host.result();
    const result = JSON.parse(host.stdout || JSON.stringify({ error: host.stderr }));
    assert(!result.error, result.error);
    return result;
  }

  const route = (index: number): Promise<void> =>
    app.call("preferences.set", { key: "route", value: { workspace: fleet.workspaces.at(index) } });

  /** Usable means that the selected terminal is open and has given its program its size. */
  async function launch({ isCold }: { isCold: boolean }): Promise<number> {
    const sized = Promise.withResolvers<unknown>();
    using client = await app.connect();
    const viewer = client.open("sessions.attach", { session: launched, size: { cols: 20, rows: 10 } }, sized.resolve);
    await sized.promise.then(viewer.close);
    if (isCold) await app.killDaemon();
    await delay(1000);
    let pid = 0;
    const ms = await timed(() => (pid = app.spawn(YARDSORT, { env }).pid, Deno.readFile(file("sized"))));
    await killHard(pid);
    await delay(1000);
    return ms;
  }

  await route(-1);
  await Deno.writeTextFile(
    file("empty.js"),
    "onload = () => requestAnimationFrame(() => finish({ at: [Date.now()] }))",
  );
  const launches = await medians({
    "Empty webview": async () => -Date.now() + (await inWebview(emptyPage, "empty.js")).at![0]!,
    "Yardsort, daemon up": () => launch({ isCold: false }),
    "Yardsort, daemon down": () => launch({ isCold: true }),
  });
  report(
    "Launch to a usable window (targets: 1.5 times an empty webview with the daemon up, 2 times without)",
    Object.entries(launches).map(([name, ms]) => ({ "": name, ms, "/ empty": ms / launches["Empty webview"] })),
  );

  await route(0);
  const bare = await inWebview(emptyPage, "bare_page.js");
  const ours = await inWebview((await app.call("system.ticket", {})).url, "app_page.js");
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
    row("Switch to a new one with 2,000 lines", ours.first!),
    row("The same, until its scrollback is there", ours.whole!),
  ]);
}

await measure();
Deno.exit();
