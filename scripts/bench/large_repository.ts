import type { App } from "../../tests/support/app.ts";

const FILES_PER_FOLDER = 25;

export function pathOf(index: number): string {
  const folder = Math.floor(index / FILES_PER_FOLDER);
  return `package${folder % 50}/module${folder}/file${index}.ts`;
}

/** Adds a project with this many source files of about 1 KB and the `others`, packed as after a clone. */
export async function addLargeProject(app: App, count: number, others: Record<string, string> = {}): Promise<string> {
  const repository = await app.makeRepo(null);
  const source = (index: number): string => `export const value = ${index};\n`.repeat(1 + index % 80);
  const files = Array.from({ length: count }, (_, index): [string, string] => [pathOf(index), source(index)]);
  const entries = [...files, ...Object.entries({ ".gitignore": "node_modules/\n", ...others })]
    .map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}`);
  const commit = "commit refs/heads/main\ncommitter Test <test@example.invalid> 0 +0000\ndata 6\nStart\n";
  const stdin = commit + entries.join("");
  await app.spawn(["git", "fast-import", "--quiet", "--depth=0"], { cwd: repository, stdin }).result();
  await app.git(repository, "config", "gc.auto", "0");
  await app.git(repository, "reset", "--hard", "--quiet");
  await app.call("projects.add", { path: repository });
  return repository;
}

/** Fills the checkout's ignored folder. */
export function addIgnored(checkout: string, count: number): void {
  for (let index = 0; index < count; index++) {
    const path = `${checkout}/node_modules/${pathOf(index)}`;
    if (index % FILES_PER_FOLDER === 0) Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
    Deno.writeTextFileSync(path, "");
  }
}

/** So that the next step does not pay for writing out the one before. */
export async function flushDisk(app: App): Promise<void> {
  await app.spawn(["sync", "-f", app.root]).result();
}

/** Erasing this many files can take longer than the app's own clean-up waits. */
export async function eraseWorktrees(app: App): Promise<void> {
  await app.killDaemon();
  await Deno.remove(app.worktreeRoot, { recursive: true });
}
