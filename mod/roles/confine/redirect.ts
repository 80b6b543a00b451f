// macOS cannot mount a stand-in over a folder, so variables send a writer's git to its own stores.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { shellQuote } from "../../core/process/launcher.ts";
import type { Checkout } from "../../features/sandbox/contract.ts";
import { FIXED_IN_STORE, prepareGit, protectedPaths, standIns } from "./git_paths.ts";

export interface Redirection {
  writable: string[];
  protected: string[];
  env: Record<string, string>;
}

export function redirectGit(checkout: Checkout, folder: string): Redirection {
  const { gitDir, commonDir, branch } = checkout;
  const { objects, lfs } = standIns(folder);
  prepareGit(checkout, folder, [join(commonDir, "objects")]);
  writeFileSync(join(folder, "bin", "git"), gitScript(commonDir), { mode: 0o755 });
  const ref = `refs/heads/${branch}`;
  const branchFiles = branch ? [ref, `${ref}.lock`, `logs/${ref}`, "packed-refs.lock"] : [];
  const inherited = Deno.env.get("GIT_CONFIG_PARAMETERS");
  return {
    writable: [gitDir, objects, lfs, ...branchFiles.map((name) => join(commonDir, name))],
    protected: [...protectedPaths(checkout), ...FIXED_IN_STORE.map((name) => join(objects, name))],
    env: {
      GIT_OBJECT_DIRECTORY: objects,
      // Git LFS looks for the repository's files beside this.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(commonDir, "objects")),
      GIT_CONFIG_PARAMETERS: [inherited, shellQuote(`lfs.storage=${lfs}`)].filter(Boolean).join(" "),
    },
  };
}

/** The variables apply to every repository, so this `git` drops them for others, such as those that tests make. */
function gitScript(commonDir: string): string {
  const git = shellQuote(which.sync("git"));
  return `#!/bin/sh
repository() {
  while [ $# -gt 0 ]; do
    case $1 in
      -C) cd "$2" || return; shift ;;
      -c) shift ;;
      --git-dir) export GIT_DIR="$2"; shift ;;
      --git-dir=*) export GIT_DIR="\${1#*=}" ;;
      init|clone) return ;;
      -*) ;;
      *) break ;;
    esac
    shift
  done
  ${git} rev-parse --path-format=absolute --git-common-dir
}
[ "$(repository "$@" 2>/dev/null)" = ${shellQuote(commonDir)} ] ||
  unset GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES
exec ${git} "$@"
`;
}
