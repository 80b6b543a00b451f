// Times making and deleting a workspace against plain git. The first argument is the number of files.
import { globSync } from "node:fs";
import { join } from "node:path";
import { startApp } from "../../tests/support/app.ts";
import { eventually } from "../../tests/support/wait.ts";
import { median, report, ROUNDS, timed } from "./kit.ts";
import { addLargeProject, eraseWorktrees, flushDisk } from "./large_repository.ts";

const FILES = Number(Deno.args[0]) || 50_000;

await using app = await startApp();
const repository = await addLargeProject(app, FILES);

const times: Record<string, number[]> = {};
async function time(name: string, work: () => Promise<unknown>): Promise<void> {
  await flushDisk(app);
  (times[name] ??= []).push(await timed(work));
}

const add = (name: string) => () => app.git(repository, "worktree", "add", "--quiet", join(app.root, name));
const create = (name: string) => () => app.json(["workspace", "new", "demo", "--name", name, "--no-agent"]);
/** A person takes longer between two tasks than a spare checkout does. Below 5,000 files none is kept. */
const spareKept = () =>
  FILES < 5000 || eventually("a spare", () => globSync(`${app.worktreeRoot}/.yardsort-trash/scratch-*/index`).length);

await spareKept();
for (let round = 0; round < ROUNDS; round++) {
  const plain = join(app.root, `plain${round}`);
  await time("git worktree add", add(`plain${round}`));
  await time("ys workspace new", create(`new${round}`));
  await spareKept();

  const ready = Promise.withResolvers();
  const spare = (await app.connect()).open("workspaces.spare", { project: "demo" }, ready.resolve);
  await ready.promise;
  await time(
    "from the composer",
    () => app.call("launcher.start", { project: "demo", name: `typed${round}`, agent: null }),
  );
  spare.close();
  await spareKept();

  await time("ys workspace delete", () => app.json(["workspace", "delete", `new${round}`]));
  await time("ys workspace delete --force", () => app.json(["workspace", "delete", `typed${round}`, "--force"]));
  await time("git worktree remove", () => app.git(repository, "worktree", "remove", plain));
}

await app.call("settings.set", { key: "workspaces.keep_spare", value: false });
await create("last-spare")();
for (let round = 0; round < ROUNDS; round++) {
  await time("git worktree add, in turns", add(`turn${round}`));
  await time("ys workspace new, with no spare", create(`cold${round}`));
}

report(
  `Workspaces of ${FILES} files`,
  ([
    ["ys workspace new, with no spare", "git worktree add, in turns", 0.8],
    ["ys workspace new", "git worktree add", 0.8],
    ["from the composer", "git worktree add", 0.25],
    ["ys workspace delete", "git worktree remove", 0.2],
    ["ys workspace delete --force", "git worktree remove", 0.2],
  ] as const).map(([ours, theirs, target]) => ({
    "": ours,
    ms: median(times[ours]!),
    against: theirs,
    "its ms": median(times[theirs]!),
    ratio: median(times[ours]!) / median(times[theirs]!),
    target,
  })),
);

await eraseWorktrees(app);
