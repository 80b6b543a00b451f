/** One side of a change: what a tree holds at a path. */
export interface TreeEntry {
  path: string;
  /** 100644, 100755 (executable), 120000 (symbolic link) or 160000 (submodule). */
  mode: string;
  /** The id of the blob, or of a submodule's commit. */
  id: string;
}

export interface FolderEntry {
  path: string;
  isFolder: boolean;
}

export interface FileChange {
  /** The new path; for a deleted file, the old one. */
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  before: TreeEntry | null;
  after: TreeEntry | null;
  /** Lines; null for a binary file. */
  added: number | null;
  removed: number | null;
}

export interface BlobContent {
  size: number;
  /** Absent when the file is too large to show. */
  bytes?: Uint8Array;
}

/** Lines of the old file that give way to lines of the new one. Starts count from 0. */
export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
}
