import { posix } from "node:path";
import { entriesOf, entryAt } from "../files/mod.ts";
import { FolderWatches } from "./folders.ts";

/** `rules` are the repository's ignore rules and attributes. */
export type GitEvent = "head" | "refs" | "index" | "rules";

const OWN_FILES: Record<string, GitEvent> = {
  HEAD: "head",
  index: "index",
  MERGE_HEAD: "refs",
  "rebase-merge": "refs",
  "rebase-apply": "refs",
  "tables.list": "head",
};

/** Watches a checkout's HEAD and index, and its repository's branches. Returns a function that stops. */
export function watchGitState(gitDir: string, commonDir: string, onEvent: (event: GitEvent) => void): () => void {
  const own = new FolderWatches(gitDir, (_folder, event) => {
    if (event.type !== "entry") return onEvent("head");
    if (Object.hasOwn(OWN_FILES, event.name)) onEvent(OWN_FILES[event.name]!);
  });
  const shared = new FolderWatches(commonDir, (folder, event) => {
    if (event.type !== "entry") return event.type === "overflow" ? watchBranches() : undefined;
    const path = posix.join(folder, event.name);
    if (/^info\/(exclude|attributes)$/.test(path)) return onEvent("rules");
    if (!/^(packed-refs$|config$|reftable\/|refs\/(heads|remotes)(\/|$))/.test(path) || path.endsWith(".lock")) return;
    if (event.isFolder) watchBranches();
    onEvent("refs");
  });

  function watchBranches(): void {
    shared.removeWhere((folder) => folder.startsWith("refs/"));
    const folders = ["refs/heads", "refs/remotes"];
    for (const folder of folders) {
      if (!entryAt(commonDir, folder) || !shared.add(folder)) continue;
      for (const { name, isDirectory } of entriesOf(`${commonDir}/${folder}`) ?? []) {
        if (isDirectory) folders.push(`${folder}/${name}`);
      }
    }
  }

  for (const folder of ["", "reftable"]) own.add(folder);
  for (const folder of ["", "refs", "info", "reftable"]) shared.add(folder);
  watchBranches();
  return () => (own.close(), shared.close());
}
