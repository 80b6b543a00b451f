import { join } from "node:path";
import { DENO_FLAGS } from "../../mod/core/process/deno_flags.ts";
import { findService } from "../../mod/core/service/reach.ts";
import { ROOT } from "../support/paths.ts";
import { eventually } from "../support/wait.ts";

/** Runs inside the service. Timers under 15 s are left to real time. */
function preload(folder) {
  const read = (name) => Number(Deno.readTextFileSync(`${folder}/${name}`));
  const [now, set, clear] = [Date.now, setTimeout, clearTimeout];
  const long = new Map();
  Date.now = () => now() + read("offset");
  globalThis.setTimeout = (ring, ms) => {
    const timer = set(ring, ms);
    if (ms >= 15_000) long.set(timer, { ring, ms });
    return timer;
  };
  globalThis.clearTimeout = (timer) => (long.delete(timer), clear(timer));
  Deno.addSignalListener("SIGUSR2", () => {
    for (const [timer, { ring, ms }] of [...long]) if (ms <= read("elapsed")) clearTimeout(timer), ring();
    Deno.removeSync(`${folder}/elapsed`);
  });
}

/** Starts the keeper and the daemon with a clock that the test can set, and long timers that it can ring. */
export async function testClock(app) {
  const at = (name) => join(app.root, name);
  async function jump(ms) {
    await Deno.writeTextFile(at("offset.new"), `${ms}`);
    await Deno.rename(at("offset.new"), at("offset"));
  }
  await jump(0);
  await Deno.writeTextFile(at("clock.js"), `(${preload})(${JSON.stringify(app.root)});`);
  const program = [Deno.execPath(), "run", ...DENO_FLAGS, "--preload", at("clock.js"), join(ROOT, "dist/app/main.js")];
  let pid;
  for (const service of ["keeper", "daemon"]) {
    ({ pid } = app.spawn([...program, `--${service}`]));
    (await eventually(`the ${service}`, () => findService(app.profile, service))).close();
  }
  return {
    /** Sets the clock this far from the real time. */
    jump,
    /** Rings the daemon's timers that were set for no longer than this. The clock does not move. */
    async elapse(ms) {
      await Deno.writeTextFile(at("elapsed"), `${ms}`);
      Deno.kill(pid, "SIGUSR2");
      await eventually("the timers to ring", () => Deno.stat(at("elapsed")).then(() => false, () => true));
    },
  };
}
