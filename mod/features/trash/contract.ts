import { z } from "zod";
import { type Contract, typed } from "../../core/rpc/contract.ts";
import { reference } from "../../core/rpc/schemas.ts";
import { each, veiled, veilOf } from "../../core/rpc/veil.ts";
import { type Removed, type Workspace, workspaceVeil } from "../workspaces/contract.ts";

/** A deleted or archived workspace. */
export interface TrashEntry extends Workspace {
  removedAt: number;
  /** False once an archived workspace's folder has been erased; it is then restored from its branch. */
  hasFiles: boolean;
  /** Null until it has been measured. */
  bytes: number | null;
  /** Work that exists nowhere else, such as "2 uncommitted files". Null until it has been checked. */
  unsaved: string[] | null;
  /** When it is erased by itself. Never, with unsaved work. */
  expiresAt: number | null;
}

export interface Emptied {
  erased: TrashEntry[];
  /** Those with unsaved work, without `force`. */
  kept: TrashEntry[];
}

export interface DiskUse extends Workspace {
  /** Null where it cannot be measured. */
  bytes: number | null;
  /** Its branch has commits, and the base has all their work. */
  isMerged: boolean;
  /** Why a merged workspace is not cleared, such as "2 uncommitted files". Empty when it can be. */
  keptFor: string[];
}

const scope = z.object({ project: reference.optional() });

const entryVeil = veilOf<TrashEntry, "unsaved">(workspaceVeil);
const diskUseVeil = veilOf<DiskUse, "keptFor">(workspaceVeil);

export const trashContract = {
  "trash.list": {
    kind: "query",
    summary: "List deleted and archived workspaces, latest first; a watch does not wait for their sizes",
    access: "anyone",
    input: scope,
    output: veiled(each(entryVeil)),
    topics: ["workspaces", "projects", "trash_appraisals"],
  },
  "trash.empty": {
    kind: "action",
    summary: "Erase the named entries for good, or all; those with unsaved work only with force",
    access: "person",
    input: scope.extend({ workspaces: z.array(reference).max(10_000).optional(), force: z.boolean().default(false) }),
    output: typed<Emptied>(),
  },
  "trash.diskUse": {
    kind: "query",
    summary: "Measure each worktree, largest first, and say which are merged",
    access: "anyone",
    input: scope,
    output: veiled(each(diskUseVeil)),
    topics: ["workspaces", "projects"],
  },
  "trash.clearMerged": {
    kind: "action",
    summary: "Delete the merged workspaces that Yardsort made, unless they are pinned, in use or hold unsaved work",
    access: "person",
    input: scope.extend({ deleteBranches: z.boolean().default(false) }),
    output: typed<Removed[]>(),
  },
} as const satisfies Contract;
