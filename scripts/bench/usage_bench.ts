// Reads one large Claude Code transcript: the daemon's memory and key echo meanwhile, then a repeated report.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { findProgram } from "../../tests/support/needs.ts";
import { claudeReply } from "../../tests/usage/logs.ts";
import { barePtys } from "./bare_pty.ts";
import { type BenchApp, benchApp, medians, memoryOf, percentile, report, timed } from "./kit.ts";
import { ECHOER, typist } from "./typist.ts";

const BYTES = Number(Deno.env.get("BENCH_TRANSCRIPT_MB") ?? 1000) * 1e6;
const SPAN_MS = 28 * 86_400_000;
const KEY_GAP_MS = 10;

/** Each reply is written twice, as Claude Code does for two blocks, and followed by a tool's output. */
async function writeTranscript(app: BenchApp): Promise<void> {
  const folder = join(app.home, ".claude/projects/bench");
  await Deno.mkdir(folder, { recursive: true });
  using file = await Deno.create(join(folder, "large.jsonl"));
  const writer = file.writable.getWriter();
  const start = Date.now() - SPAN_MS;
  for (let written = 0; written < BYTES;) {
    const at = start + SPAN_MS * written / BYTES;
    const turns = Array.from({ length: 100 }, (_, turn) => {
      const reply = { id: crypto.randomUUID(), at, input: turn, output: 300, cacheRead: 40_000, cacheWrite: 900 };
      const output = 'const résumé = await load("données");\n'.repeat(1 + turn * 7919 % 200);
      const result = {
        type: "user",
        message: { content: [{ type: "tool_result", content: output }] },
        toolUseResult: output,
      };
      return `${claudeReply("large", reply, "Reading the file. ".repeat(20)).repeat(2)}${JSON.stringify(result)}\n`;
    });
    const bytes = new TextEncoder().encode(turns.join(""));
    await writer.write(bytes);
    written += bytes.length;
  }
}

/** Returns a function that times one key's echo through `ys attach`. */
async function echoer(app: BenchApp): Promise<() => Promise<number>> {
  return typist(await barePtys(app), [join(app.bin, "ys"), "attach", await app.runInTerminal(ECHOER)]);
}

async function measure(): Promise<void> {
  await using app = await benchApp();
  await writeTranscript(app);
  const press = await echoer(app);
  const { pid } = await app.call("system.status", {});

  async function sample(label: string, work: Promise<unknown>) {
    const echoes: number[] = [];
    let [isOver, peak] = [false, 0];
    const took = timed(() => work).finally(() => isOver = true);
    while (!isOver) {
      await delay(KEY_GAP_MS);
      echoes.push(await press());
      if (echoes.length % 5 === 0) peak = Math.max(peak, memoryOf(pid));
    }
    const [p50, p95] = [percentile(echoes, 0.5), percentile(echoes, 0.95)];
    return {
      "Daemon": label,
      "Seconds": await took / 1000,
      "Peak PSS, MB": peak,
      "Echo p50, ms": p50,
      "Echo p95, ms": p95,
    };
  }
  report(`First read of ${BYTES / 1e6} MB (target: under 150 MB, key echo not delayed)`, [
    await sample("idle", delay(3000)),
    await sample("reading", app.json(["usage"])),
  ]);

  const ccusage = findProgram("ccusage");
  if (!ccusage) return console.log("ccusage is not installed; run `deno task test` once.");
  await Deno.symlink(findProgram("node")!, join(app.bin, "node"));
  const theirs = () => app.spawn([ccusage, "claude", "daily", "--json", "--offline"]).result();
  assert.equal((await app.json(["usage"])).totals.tokens, JSON.parse((await theirs()).stdout).totals.totalTokens);
  const times = await medians({ ys: () => timed(() => app.json(["usage"])), ccusage: () => timed(theirs) });
  report("A repeated report in ms (target: 10x faster)", [{ ...times, "ccusage / ys": times.ccusage / times.ys }]);
}

await measure();
Deno.exit();
