import { Failure } from "../errors/mod.ts";
import type { FileChange } from "./contract.ts";
import { splitRecords } from "./plumbing.ts";

const STATUS: Record<string, FileChange["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** Reads the output of `git diff-tree -z --raw`, which has `--numstat` too unless it is `plain`. */
export function filesIn(listing: string, { plain }: { plain?: boolean }): FileChange[] {
  const records = splitRecords(listing);
  let at = 0;
  function next(): string {
    if (at < records.length) return records[at++]!;
    throw new Failure("Cannot compare the files: git's answer was cut short; try again.");
  }
  const files: FileChange[] = [];
  while (records[at]?.startsWith(":")) {
    const [oldMode = "", newMode = "", oldId = "", newId = "", code = ""] = next().slice(1).split(" ");
    const status = STATUS[code.charAt(0)] ?? "modified";
    const oldPath = next();
    const path = status === "renamed" ? next() : oldPath;
    const before = status === "added" ? null : { path: oldPath, mode: oldMode, id: oldId };
    const after = status === "deleted" ? null : { path, mode: newMode, id: newId };
    files.push({ path, status, before, after, added: null, removed: null });
  }
  for (const file of plain ? [] : files) {
    const [added, removed] = next().split("\t");
    if (added !== "-") Object.assign(file, { added: Number(added), removed: Number(removed) });
    if (file.status === "renamed") at += 2;
  }
  return files;
}
