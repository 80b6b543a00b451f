// The daemon's git runs outside every sandbox, so in an exposed workspace it must run nothing that it finds there.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { type App, perApp } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { readOrEmpty, realPath } from "../../core/files/mod.ts";
import type { Guard } from "../../core/git/guard.ts";
import { shellQuote } from "../../core/process/launcher.ts";
import { dataPath } from "../../core/profile/mod.ts";
import { replaceFile } from "../../core/settings/file.ts";
import { exposedHolder, ownBranch } from "./exposed.ts";

const MOVES_HEAD = /^(commit|merge|rebase|reset|cherry-pick|revert|pull|push)$/;
/** Without this one hook, a push would leave large files behind. */
const PRE_PUSH = '[ ! -d "$(git rev-parse --git-common-dir)/lfs/objects" ] || exec git lfs pre-push "$@"';
/** A sandbox can point HEAD or ORIG_HEAD at any branch, at any moment. This runs once git has followed them. */
const ONLY_OWN_BRANCH = `[ "$1" = prepared ] && [ -n "$YARDSORT_OWN_REF" ] || exit 0
while read -r _ _ ref; do
  case $ref in "$YARDSORT_OWN_REF") ;; refs/heads/*) echo "$ref is not this workspace's branch" >&2; exit 1 ;; esac
done`;

/**
 * Git enters a nested repository by running `git` from its exec path with GIT_DIR=.git, and would obey the filters and
 * monitors configured there. The `git` in this folder declines, so a submodule counts as having no uncommitted change.
 */
const safeguards = perApp((app): ReturnType<Guard> => {
  const env = app.environment.current;
  const execPath = execFileSync("git", ["--exec-path"], { env, encoding: "utf8" }).trimEnd();
  const folder = dataPath(app.profile, "sandbox", "git");
  const git = `[ "$GIT_DIR" = .git ] || exec ${shellQuote(join(execPath, "git"))} "$@"`;
  for (
    const [name, script] of Object.entries({ git, "pre-push": PRE_PUSH, "reference-transaction": ONLY_OWN_BRANCH })
  ) {
    replaceFile(join(folder, name), `#!/bin/sh\n${script}\n`);
    chmodSync(join(folder, name), 0o700);
  }
  return {
    config: { "core.hooksPath": folder, "core.fsmonitor": "false", "submodule.recurse": "false" },
    env: { GIT_EXEC_PATH: folder, PATH: env.PATH + delimiter + execPath },
  };
});

export function guardFor(app: App, dir: string): Guard | undefined {
  const path = resolve(dir);
  const workspace = exposedHolder(app, path);
  return workspace && (([command = "", ...flags]) => {
    const refusal = (why: string): Failure => new Failure(`Cannot run git in the sandboxed "${dir}": ${why}.`);
    if (path !== workspace.path && isNested(workspace.path, realPath(path))) {
      throw refusal("it is a repository of its own, whose settings cannot be trusted");
    }
    if (command === "rebase" && flags.includes("--continue")) {
      throw refusal("a rebase's remaining steps can name any command; have a sandboxed agent or shell continue it");
    }
    const own = MOVES_HEAD.test(command) ? ownBranch(app, workspace.id) : undefined;
    const ownRef = own === undefined ? "" : `refs/heads/${own ?? ""}`;
    const named = /^gitdir: (.*)/.exec(readOrEmpty(join(workspace.path, ".git")))?.[1];
    const gitDir = named && resolve(workspace.path, named);
    if (gitDir && existsSync(gitDir)) {
      const odd = oddEntry(gitDir);
      if (odd) throw refusal(`"${odd}" is not a plain file; remove it`);
      const current = /^ref:\s*(.*)/.exec(readOrEmpty(join(gitDir, "HEAD")))?.[1];
      if (ownRef && current && current !== ownRef) {
        throw refusal(`it has left its own branch; run git switch ${own ?? "--detach"} there`);
      }
    }
    const { config, env } = safeguards(app);
    return { config, env: { ...env, YARDSORT_OWN_REF: ownRef } };
  });
}

function isNested(root: string, path: string): boolean {
  return path !== root && (dirname(path) === path || existsSync(join(path, ".git")) || isNested(root, dirname(path)));
}

/** Git would write through a link. Only on Linux is a sandbox unable to make one. */
function oddEntry(folder: string): string | undefined {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const odd = entry.isDirectory() ? entry.name !== "modules" && oddEntry(path) : !entry.isFile() && path;
    if (odd) return odd;
  }
}
