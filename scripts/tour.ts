// Shows every view of an empty and a crowded profile, for a person to look at. docs/testing.md describes it.
import { parseArgs } from "node:util";
import { createInterface } from "node:readline";
import { bundleUi } from "./build/window.ts";
import { Auditor } from "./tour/auditor.ts";
import { Camera } from "./tour/camera.ts";
import { crowdedProfile, emptyProfile } from "./tour/profiles.ts";
import type { Stop } from "./tour/stops.ts";

const { values: { stay, empty }, positionals: [firstRound = "both ."] } = parseArgs({
  options: { stay: { type: "boolean" }, empty: { type: "boolean" } },
  allowPositionals: true,
});

// Ctrl+C ends the tour after the stop it is at, so that its processes and files are cleared away.
const interrupted = new AbortController();
Deno.addSignalListener("SIGINT", () => interrupted.abort());

await using profile = await (empty ? emptyProfile : crowdedProfile)();
const { app } = profile;
const camera = await Camera.start(app, empty ? "empty" : "crowded");
await using auditor = await Auditor.start(app);

/** `line` is "shoot", "audit" or "both", and a pattern for the names of the stops. */
async function round(line: string): Promise<void> {
  const [job, pattern = "."] = line.trim().split(" ");
  // Imported afresh, so that a stop can be edited between rounds.
  const stops: typeof import("./tour/stops.ts") = await import(`./tour/stops.ts?${Date.now()}`);
  const all: Record<string, Stop> = await (empty ? stops.emptyStops : stops.crowdedStops)(app);
  for (const [name, stop] of Object.entries(all).filter(([name]) => new RegExp(pattern).test(name))) {
    if (interrupted.signal.aborted) return;
    const faults: string[] = [];
    for (const visitor of job === "shoot" ? [camera] : job === "audit" ? [auditor] : [camera, auditor]) {
      await app.call("preferences.set", { key: "route", value: stop.route });
      for (const key of ["tabs", "panel.tab", "composer.draft", "changes.shown"]) {
        await app.call("preferences.set", { key, value: null });
      }
      faults.push(...await visitor.visit(name, stop.steps).catch((error) => [String(error)]));
    }
    console.log([`${faults.length > 0 ? "FAULT" : "ok"} ${name}`, ...faults].join("\n  "));
    if (faults.length > 0) Deno.exitCode = 1;
  }
  console.log(`Finished: ${line}`);
}

await round(firstRound);
if (stay) {
  for await (const line of createInterface({ input: process.stdin, signal: interrupted.signal })) {
    await bundleUi().then(() => round(line)).catch(console.error);
  }
}
