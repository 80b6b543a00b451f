// Every listing command and main view at the usual size and at ten times it.
import { setTimeout as delay } from "node:timers/promises";
import { GROUPS } from "../../mod/roles/cli/groups.ts";
import { loadCommands } from "../../mod/roles/cli/routes.ts";
import { type App, startApp } from "../../tests/support/app.ts";
import { openWindow } from "../../tests/support/browser.ts";
import { eventually } from "../../tests/support/wait.ts";
import { Fleet, type FleetSize } from "./fleet.ts";
import { cpuOf, median, memoryOf, report, ROUNDS, timed } from "./kit.ts";
import { longestStall } from "./stalls.ts";

const SIZES: FleetSize[] = [
  { projects: 10, workspaces: 50, agents: 20, events: 100_000 },
  { projects: 100, workspaces: 500, agents: 200, events: 1_000_000 },
];
/** These ask a forge, and have benchmarks of their own. */
const REMOTE = /^(pr|task|repo) /;
const COMMANDS = [
  ...Object.keys(await loadCommands(Object.keys(GROUPS))).filter((name) => / list$/.test(name) && !REMOTE.test(name)),
  ...["board", "inbox", "conflicts", "usage", "diff", "logs", "search ready", "workflow runs", "daemon status"],
];
const VIEWS = ["composer", "board", "inbox", "landing", "memory", "outcomes", "automations", "workflows", "usage"];

/** Each name's figures, in the order of the table's columns. */
type Figures = Map<string, number[]>;

/** Waits until a process uses under 5% of a core. */
async function settled(cpu: () => number | Promise<number>): Promise<void> {
  await eventually("the work to end", async () => -await cpu() + await delay(400).then(cpu) < 20);
}

async function timeCommands(app: App, fleet: Fleet, daemon: number): Promise<Figures> {
  const { path } = await app.call("workspaces.get", { workspace: fleet.workspaces[0]! });
  const figures: Figures = new Map();
  for (const name of COMMANDS) {
    const args = [...name.split(" "), ...name === "logs" ? [fleet.agents[0]!] : []];
    const run = async (): Promise<void> => {
      const { code, stderr } = await app.run(args, { cwd: path });
      if (code !== 0) throw new Error(`ys ${name}: ${stderr}`);
    };
    // The first run finds nothing remembered.
    let first = 0;
    const stall = await longestStall(app, async () => first = await timed(run));
    const [wall, busy]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const before = cpuOf(daemon, "main");
      wall.push(await timed(run));
      busy.push(cpuOf(daemon, "main") - before);
    }
    figures.set(`ys ${name}`, [first, median(wall), median(busy), stall]);
  }
  return figures;
}

/** Opens the window and waits until all is quiet. Returns the processor time of the page's thread. */
async function load(app: App, daemon: number): Promise<number> {
  let pageCpu = (): Promise<number> => Promise.resolve(NaN);
  const page = await openWindow(app, {
    async prepare(page) {
      const tools = await page.context().newCDPSession(page);
      await tools.send("Performance.enable", { timeDomain: "threadTicks" });
      pageCpu = async () =>
        1000 * (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
    },
  });
  await page.getByText("work-0", { exact: true }).first().waitFor();
  await settled(async () => await pageCpu() + cpuOf(daemon, "main"));
  return pageCpu().finally(() => page.close());
}

async function timeViews(app: App, fleet: Fleet, daemon: number): Promise<Figures> {
  const figures: Figures = new Map();
  for (const route of [{ workspace: fleet.workspaces[0] }, ...VIEWS.map((view) => ({ view, params: {} }))]) {
    await app.call("preferences.set", { key: "route", value: route });
    const before = cpuOf(daemon, "main");
    const pageMs = await load(app, daemon);
    figures.set("view" in route ? route.view : "workspace", [pageMs, cpuOf(daemon, "main") - before]);
  }
  return figures;
}

function compare(title: string, columns: string[], [usual, large]: Figures[]): void {
  const cells = (name: string): [string, number][] =>
    columns.flatMap((
      column,
      at,
    ): [string, number][] => [[column, usual!.get(name)![at]!], [`${column}, 10x`, large!.get(name)![at]!]]);
  report(title, [...usual!.keys()].map((name) => ({ "": name, ...Object.fromEntries(cells(name)) })));
}

async function measure(): Promise<void> {
  await using app = await startApp();
  const fleet = new Fleet(app);
  const [commands, views, daemons]: [Figures[], Figures[], Record<string, string | number>[]] = [[], [], []];
  for (const size of SIZES) {
    await fleet.growTo(size);
    const startMs = await timed(() => app.json(["session", "list"]));
    const { pid, keeperPid } = await app.call("system.status", {});
    await settled(() => cpuOf(pid));
    const startCpu = cpuOf(pid, "main");
    commands.push(await timeCommands(app, fleet, pid));
    views.push(await timeViews(app, fleet, pid));
    daemons.push({
      "Workspaces": `${size.workspaces}`,
      "Start-up ms": startMs,
      "Main thread until quiet, ms": startCpu,
      "Daemon MB at the end": memoryOf(pid),
      "Keeper MB": memoryOf(keeperPid!),
    });
  }
  compare(
    "Commands (target: no worse than ten times)",
    ["First ms", "ms", "Main thread ms", "Longest stall ms"],
    commands,
  );
  compare("Loading the window on a view, until quiet", ["Page's thread ms", "Main thread ms"], views);
  report("The daemon", daemons);
}

await measure();
Deno.exit();
