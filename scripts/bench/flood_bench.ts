// From the start of `cat` in an unviewed terminal until its last line has been read back from the screen.
// Arguments name the kinds of output to run.
import assert from "node:assert/strict";
import { join } from "node:path";
import { eventually } from "../../tests/support/wait.ts";
import { barePtys } from "./bare_pty.ts";
import { benchApp, medians, report, timed } from "./kit.ts";
import { OUTPUTS, writeOutput } from "./outputs.ts";
import { Tmux } from "./tmux.ts";
import { Zellij } from "./zellij.ts";

const MEGABYTES = 30;
const LAST_LINE = "the-last-line";

async function measure(): Promise<void> {
  await using app = await benchApp();
  const tmux = await Tmux.start(app);
  const openBare = await barePtys(app);
  const zellij = await Zellij.start(app, openBare);
  const [file, go, done] = ["output", "go", "done"].map((name) => join(app.root, name)) as [string, string, string];
  await app.spawn(["mkfifo", go, done]).result();
  // A recording holds queries, whose answers would be echoed.
  const script = `stty -echo; read _ <"$2"; cat "$1"; printf '\\n%s\\n' ${LAST_LINE}; echo >"$3"; read _ <"$2"`;
  const argv = ["/bin/sh", "-c", script, "sh", file, go, done];

  /** Pipes start and end the flood, so that neither starting a terminal nor polling it is measured. */
  async function flood(readBack: () => Promise<string>): Promise<number> {
    const ms = await timed(async () => {
      await Deno.writeTextFile(go, "\n");
      await Deno.readFile(done);
      assert(await eventually("the last line", readBack, (text) => text.includes(LAST_LINE)));
    });
    await Deno.writeTextFile(go, "\n");
    return ms;
  }

  const rows = [];
  for (const kind of (Deno.args.length ? Deno.args : Object.keys(OUTPUTS)) as (keyof typeof OUTPUTS)[]) {
    await writeOutput(file, kind, MEGABYTES);
    const ms = await medians({
      async yardsort() {
        const session = await app.runInTerminal(argv);
        const result = await flood(async () => (await app.call("sessions.logs", { session, lines: 40 })).text);
        await app.ended(session);
        return result;
      },
      async tmux() {
        if (!tmux) return NaN;
        const name = await tmux.runInTerminal(argv);
        return flood(() => tmux.run("capture-pane", "-p", "-t", name));
      },
      async zellij() {
        if (!zellij) return NaN;
        await zellij.runInTerminal(argv);
        return flood(() => zellij.screen());
      },
      discard() {
        let tail = "";
        openBare(argv, (bytes) => void (tail = tail.slice(-40) + String.fromCharCode(...bytes.subarray(-40))));
        return flood(() => Promise.resolve(tail));
      },
    });
    rows.push({
      "Output": kind,
      "Yardsort ms": ms.yardsort,
      "tmux ms": ms.tmux,
      "zellij ms": ms.zellij,
      "Discarding ms": ms.discard,
      "tmux / Yardsort": ms.tmux / ms.yardsort,
      "Yardsort / discarding": ms.yardsort / ms.discard,
    });
  }
  report(`Flood of ${MEGABYTES} MB (target: at least 2 times tmux)`, rows);
}

await measure();
Deno.exit();
