import type { FolderEntry } from "../../mod/features/changes/contract.ts";
import { type Live, live } from "../daemon/mod.ts";

export interface TreeRow extends FolderEntry {
  name: string;
  depth: number;
}

/** Only open folders are asked for, so a huge repository costs no more than a small one. */
export function liveFolder(workspace: string, path = "."): Live<FolderEntry[]> {
  return live("changes.folder", { workspace, path });
}

/** The rows in sight when the folders in `open` are unfolded: at each level, folders first. */
export function treeRows(workspace: string, entries: FolderEntry[], open: ReadonlySet<string>, depth = 0): TreeRow[] {
  return entries.toSorted((a, b) => Number(b.isFolder) - Number(a.isFolder)).flatMap(({ path, isFolder }) => {
    const inside = isFolder && open.has(path) ? liveFolder(workspace, path).value : undefined;
    const name = path.slice(path.lastIndexOf("/") + 1);
    return [{ path, isFolder, name, depth }, ...treeRows(workspace, inside ?? [], open, depth + 1)];
  });
}
