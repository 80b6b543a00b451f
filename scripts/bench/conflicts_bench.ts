// Times a save among 20 workspaces reaching the conflict forecast, against one `git status`.
// The first argument is the number of files.
import { join } from "node:path";
import type { Conflict } from "../../mod/features/conflicts/contract.ts";
import { startApp, writeFiles } from "../../tests/support/app.ts";
import { median, report, ROUNDS, timed } from "./kit.ts";
import { addIgnored, addLargeProject, eraseWorktrees, flushDisk, pathOf } from "./large_repository.ts";

const FILES = Number(Deno.args[0]) || 50_000;
const WORKSPACES = 20;
const IGNORED = 20_000;
/** People do not save twice within a scan, after which the watcher would rest. */
const PAUSE_MS = 1000;

const shared = (place: number, text: string): string =>
  Array.from({ length: WORKSPACES * 10 }, (_, line) => line === place * 10 ? `${text}\n` : `line ${line}\n`).join("");

await using app = await startApp({ settings: "[workspaces]\nkeep_spare = false\n" });
await addLargeProject(app, FILES, { "shared.txt": shared(-1, "") });

const paths: string[] = [];
for (let place = 0; place < WORKSPACES; place++) {
  const { path } = await app.call("launcher.start", { project: "demo", name: `work${place}`, agent: null });
  const own = Array.from({ length: 5 }, (_, offset) => [pathOf(place * 5 + offset), `edited by ${place}\n`]);
  await writeFiles(path, { ...Object.fromEntries(own), ...place > 0 && { "shared.txt": shared(place, "edited") } });
  paths.push(path);
}
const edited = paths[0]!;
addIgnored(edited, IGNORED);
await flushDisk(app);

const allStatusMs = await timed(async () => {
  for (const path of paths) await app.git(path, "--no-optional-locks", "status", "--porcelain");
});

let onForecast = (_conflicts: Conflict[]): void => {};
const reaches = (count: number): Promise<void> =>
  new Promise((resolve) => onForecast = (conflicts) => void (conflicts.length === count && resolve()));
const first = reaches(0);
const client = await app.connect();
const watch = client.watch("conflicts.list", {}, (conflicts) => onForecast(conflicts));
const firstMs = await timed(() => first);

const rows = [];
const cases = {
  "overlaps one other": [pathOf(5), "a clash\n", "edited by 1\n"],
  "overlaps all 19": ["shared.txt", shared(1, "a clash"), shared(0, "edited")],
} as const;
for (const [name, [file, clashing, clean]] of Object.entries(cases)) {
  const [ours, status]: [number[], number[]] = [[], []];
  await app.git(edited, "status");
  for (let round = 0; round < ROUNDS * 2; round++) {
    status.push(await timed(() => app.git(edited, "--no-optional-locks", "status", "--porcelain")));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const shown = reaches(round % 2 ? 0 : 1);
    ours.push(await timed(() => (Deno.writeTextFileSync(join(edited, file), round % 2 ? clean : clashing), shown)));
  }
  const ratio = median(ours) / median(status);
  rows.push({ "A save that": name, ms: median(ours), "git status ms": median(status), ratio, target: 3 });
}
const cold = `the first took ${Math.round(firstMs)} ms, and git status in each ${Math.round(allStatusMs)} ms in all`;
report(`The forecast for ${WORKSPACES} workspaces of ${FILES} files (${cold})`, rows);
watch.close();

await eraseWorktrees(app);
