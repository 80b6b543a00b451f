// Feeds events through the spool, as hooks do, from 500 workspaces. The first argument is their number.
import { statSync } from "node:fs";
import { join } from "node:path";
import { startApp } from "../../tests/support/app.ts";
import { YS } from "../../tests/support/paths.ts";
import { eventually } from "../../tests/support/wait.ts";
import { Fleet } from "./fleet.ts";
import { cpuOf, memoryOf, report, timed } from "./kit.ts";
import { longestStall } from "./stalls.ts";

const EVENTS = Number(Deno.args[0]) || 1_000_000;
const WORKSPACES = Number(Deno.args[1]) || 500;
const PER_REPORT = 20;
const REPORTS_AT_ONCE = 500;

await using app = await startApp();
const fleet = new Fleet(app);
await fleet.growTo({ projects: 10, workspaces: WORKSPACES, agents: 0, events: 0 });
const sessions: string[] = [];
for (const workspace of fleet.workspaces) {
  const { id } = await app.call("sessions.startAgent", { workspace, harness: "idler" });
  await app.call("sessions.stop", { session: id });
  sessions.push(id);
}
const { pid } = await app.call("system.status", {});
const spool = join(app.dataDir, "spool");

let sent = 0;
async function spoolReport(): Promise<void> {
  const sessionId = sessions[sent / PER_REPORT % sessions.length];
  const facts = Array.from({ length: PER_REPORT }, () => {
    const number = sent++;
    return number % 10 === 9
      ? { kind: "file.reported_write", payload: { path: `file-${number % 997}.txt` }, at: Date.now() }
      : {
        kind: number % 2 ? "tool.completed" : "tool.started",
        payload: { tool: number % 10 < 4 ? "shell" : "read", toolUseId: `use-${number >> 1}` },
        at: Date.now(),
      };
  });
  const path = join(spool, `${Date.now()}-${sent}`);
  await Deno.writeTextFile(
    path,
    JSON.stringify({ sessionId, runId: "past", producer: "claude", method: "hook", facts }),
  );
  await Deno.rename(path, `${path}.json`);
}

async function feed(total: number): Promise<void> {
  while (sent < total) {
    for (let count = 0; count < REPORTS_AT_ONCE && sent < total; count++) await spoolReport();
    await eventually("the spool to empty", () => [...Deno.readDirSync(spool)].length === 0);
  }
}

const rows = [];
for (const total of [EVENTS / 10, EVENTS]) {
  const [sentBefore, cpuBefore] = [sent, cpuOf(pid, "main")];
  const stall = await longestStall(app, () => feed(total));
  const each = 1000 * (cpuOf(pid, "main") - cpuBefore) / (sent - sentBefore);
  const list = await timed(() => app.json(["activity", "list", "--workspace", fleet.workspaces[0]!]));
  const authors = await timed(() => app.json(["changes", "list", fleet.workspaces[0]!]));
  let kept = 0;
  const exported = await timed(async () => {
    kept = Number((await app.spawn(["sh", "-c", '"$@" activity export | wc -l', "sh", ...YS]).result()).stdout);
  });
  rows.push({
    "Events": `${total}`,
    "Kept": `${kept}`,
    "Main thread µs each": each,
    "Longest stall ms": stall,
    "activity list ms": list,
    "changes list ms": authors,
    "export ms": exported,
    "Daemon MB": memoryOf(pid),
    "Database MB": statSync(join(app.dataDir, "yardsort.db")).size / 1e6,
  });
}
report(`Activity from ${WORKSPACES} workspaces`, rows);
