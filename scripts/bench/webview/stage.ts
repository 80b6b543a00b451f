// What the benchmarks of the real webview share: a virtual screen, and a plain webview to compare with.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DENO_FLAGS } from "../../../mod/core/process/deno_flags.ts";
import { nativeFolder } from "../../../mod/core/process/native.ts";
import { LIBRARY_FILE } from "../../../mod/roles/window/_library.ts";
import type { App } from "../../../tests/support/app.ts";
import { Desktop } from "../../../tests/support/desktop.ts";
import type { Running } from "../../../tests/support/processes.ts";
import { bundleForDeno } from "../../build/target.ts";

export interface Stage {
  env: Record<string, string>;
  /** The address of a page with nothing on it. The file `flood` in the app's root is served beside it. */
  emptyPage: string;
  /** Shows an address in a plain webview, with a script from the app's root. */
  open(url: string, script: string): Running;
}

export async function setStage(app: App, background = "white"): Promise<Stage> {
  const { env } = await Desktop.start(app);
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    if (url.endsWith("/flood")) return new Response(await Deno.readFile(join(app.root, "flood")));
    return new Response(`<!doctype html><body style="background: ${background}">`, {
      headers: { "content-type": "text/html" },
    });
  });
  app.defer(() => server.shutdown());
  const library = join(await nativeFolder(app.profile, "webview"), LIBRARY_FILE);
  await bundleForDeno({ entryPoints: ["scripts/bench/webview/host.ts"], outdir: app.root });
  const host = [Deno.execPath(), "run", ...DENO_FLAGS, join(app.root, "host.js"), library];
  return {
    env,
    emptyPage: `http://127.0.0.1:${server.addr.port}/`,
    open: (url, script) => app.spawn([...host, url, join(app.root, script)], { env }),
  };
}

/** What the page's script passed to `finish`. */
export async function resultOf(host: Running): Promise<Record<string, number[]>> {
  const { stdout, stderr } = await host.result();
  const result = JSON.parse(stdout || JSON.stringify({ error: stderr }));
  assert(!result.error, result.error);
  return result;
}
