// The checks that a repository without a check list appears to have.
import type { App } from "../../core/app/mod.ts";
import { plumbing, splitRecords } from "../../core/git/plumbing.ts";
import { fileInTree, readBlob, SUBMODULE_MODE } from "../../core/git/trees.ts";

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const SCRIPTS = { lint: "fast", typecheck: "fast", check: "fast", build: "slow", test: "slow" };
const BY_FILE = {
  "Cargo.toml": "cargo-test [slow]: cargo test",
  "go.mod": "go-test [slow]: go vet ./... && go test ./...",
  "pytest.ini": "pytest [slow]: python3 -m pytest",
};

export async function topLevelNames(app: App, dir: string, commit: string): Promise<string[]> {
  return splitRecords(await plumbing(app, dir, ["ls-tree", "-z", "--name-only", commit]));
}

/** Lines for a verify.conf. */
export async function detectChecks(app: App, dir: string, commit: string): Promise<string[]> {
  const names = await topLevelNames(app, dir, commit);
  const read = async (path: string): Promise<string> => {
    const file = names.includes(path) && await fileInTree(app, dir, commit, path);
    return file && file.mode !== SUBMODULE_MODE
      ? new TextDecoder().decode((await readBlob(app, dir, file.id)).bytes)
      : "";
  };
  const scriptsOf = async (path: string, field: string, runner: string): Promise<string[]> => {
    const scripts = await read(path).then((text) => JSON.parse(text)[field]).catch(() => undefined);
    return Object.entries(SCRIPTS).filter(([name]) => scripts?.[name] && !/no test specified/.test(scripts[name]))
      .map(([name, group]) => `${name} [${group}]: ${runner} ${name}`);
  };
  const manager = Object.entries(LOCK_FILES).find(([file]) => names.includes(file))?.[1] ?? "npm";
  const tasks = await scriptsOf("deno.json", "tasks", "deno task");
  const lines = new Set([
    ...tasks.length > 0 ? tasks : await scriptsOf("package.json", "scripts", `${manager} run`),
    ...Object.entries(BY_FILE).filter(([file]) => names.includes(file)).map(([, line]) => line),
    .../^\[tool\.pytest/m.test(await read("pyproject.toml")) ? [BY_FILE["pytest.ini"]] : [],
  ]);
  return lines.size === 0 && /^test:/m.test(await read("Makefile")) ? ["test [slow]: make test"] : [...lines];
}
