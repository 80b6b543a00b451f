import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../../features/sandbox/contract.ts";

/** Where a sandbox's folder holds its private parts of the repository. */
export function standIns(folder: string): Record<"common" | "heads" | "objects" | "lfs", string> {
  const at = (name: string): string => join(folder, name);
  return { common: at("git"), heads: at("heads"), objects: at("objects"), lfs: at("lfs") };
}

/** Makes a writer's own stores, which fall back on `alternates`, and whatever is missing of `protectedPaths`. */
export function prepareGit({ gitDir }: Checkout, folder: string, alternates: string[]): void {
  const { objects, lfs } = standIns(folder);
  for (const path of [join(gitDir, "modules"), lfs, join(objects, "info"), join(objects, "pack")]) {
    mkdirSync(path, { recursive: true });
  }
  writeFileSync(join(gitDir, "config.worktree"), "", { flag: "a" });
  writeFileSync(join(objects, "info/alternates"), `${alternates.join("\n")}\n`);
}

/** The parts of a worktree's git folder that could redirect git. */
export function protectedPaths({ gitDir }: Checkout): string[] {
  return ["modules", "commondir", "gitdir", "config.worktree"].map((name) => join(gitDir, name));
}

/** The parts of a writer's own object store that stay as they are, because only loose objects are carried out. */
export const FIXED_IN_STORE = ["info", "pack"];
