// What depends on the number of files, at a tenth of the first argument and at all of it.
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { startApp } from "../../tests/support/app.ts";
import { openWindow } from "../../tests/support/browser.ts";
import { cpuOf, memoryOf, report, timed } from "./kit.ts";
import { addLargeProject, eraseWorktrees, flushDisk, pathOf } from "./large_repository.ts";
import { longestStall } from "./stalls.ts";

const FILES = Number(Deno.args[0]) || 200_000;
/** Scans rest after each other, and people do not work that fast. */
const PAUSE_MS = 1500;

async function measure(files: number): Promise<void> {
  await using app = await startApp({ settings: "[workspaces]\nkeep_spare = false\n" });
  await addLargeProject(app, files);
  const { pid } = await app.call("system.status", {});
  const rows: Record<string, string | number>[] = [];
  async function step(name: string, work: () => unknown): Promise<void> {
    await Promise.all([flushDisk(app), delay(PAUSE_MS)]);
    let ms = 0;
    const before = cpuOf(pid, "main");
    const stall = await longestStall(app, async () => ms = await timed(work));
    const busy = cpuOf(pid, "main") - before;
    rows.push({ "": name, ms, "Main thread ms": busy, "Longest stall ms": stall, "Daemon MB": memoryOf(pid) });
  }

  const workspace = "work";
  await step("ys workspace new", () => app.json(["workspace", "new", "demo", "--name", workspace, "--no-agent"]));
  const { path } = await app.call("workspaces.get", { workspace });
  const save = (index: number): void => Deno.writeTextFileSync(join(path, pathOf(index)), "saved\n");
  save(0);
  await step("git status", () => app.git(path, "--no-optional-locks", "status", "--porcelain"));
  await step("ys changes list, the first", () => app.json(["changes", "list", workspace]));
  await step("ys changes list", () => app.json(["changes", "list", workspace]));

  const shows = (count: number): Promise<unknown> =>
    app.until("changes.summary", { workspace }, ({ uncommitted }) => uncommitted.files === count);
  await step("Starting to watch", () => shows(1));
  const client = await app.connect();
  client.watch("changes.summary", { workspace }, () => {}).done.catch(() => {});
  await step("A save", () => (save(1), shows(2)));
  const { id: session } = await app.call("sessions.startAgent", { workspace });
  await app.until("sessions.get", { session }, ({ settled }) => settled);
  await step("A turn, to its checkpoint", async () => {
    await app.call("messages.send", { session, text: "!write turn.txt written" });
    await app.until("checkpoints.list", { workspace }, (turns) => turns.some(({ files }) => files === 1));
  });

  const page = await openWindow(app);
  await page.getByRole("button", { name: /\bwork\b/ }).first().click();
  await step("Opening the files view", async () => {
    await page.getByRole("tab", { name: "Files" }).click();
    await page.getByRole("button", { name: "package0" }).waitFor();
  });
  await step("A save, with that open", async () => (save(2), await shows(4)));
  await step("A new file, to that view", async () => {
    Deno.mkdirSync(join(path, "added"));
    Deno.writeTextFileSync(join(path, "added/file.ts"), "");
    await page.getByRole("button", { name: "added" }).waitFor();
  });
  await step("Every path, for Go to file", () => app.call("changes.files", { workspace }));
  await page.close();
  await step("A tenth of the files changed", async () => {
    const paths = Array.from({ length: files / 10 }, (_, index) => pathOf(index)).join("\n");
    await app.spawn(["xargs", "truncate", "--size=1"], { cwd: path, stdin: paths }).result();
    await shows(files / 10 + 2);
  });
  report(`${files} files`, rows);
  await eraseWorktrees(app);
}

await measure(FILES / 10);
await measure(FILES);
Deno.exit();
