import { nothing } from "lit";
import { GitCompareArrows } from "lucide";
import type { Conflict } from "../../mod/features/conflicts/contract.ts";
import { listed } from "../../mod/features/landing/words_contract.ts";
import { live } from "../daemon/mod.ts";
import { badge, type Content, counted } from "../kit/mod.ts";
import { openTab, type Workspace } from "../shell/mod.ts";

/** A badge that says more than this crowds out the row it is in. */
const MAX_NAMES_LENGTH = 28;

/** A conflict from one workspace's side. */
export interface Clash {
  /** The other workspace's name, or the base's. */
  name: string;
  /** The other workspace's id; undefined for the base. */
  other?: string;
  files: string[];
}

export function clashesOf({ id, projectId }: Workspace): Clash[] {
  const all: Conflict[] = live("conflicts.list", { project: projectId }).value ?? [];
  return all.filter(({ ids }) => ids.includes(id)).map(({ ids, workspaces, files }) => {
    const side = ids[0] === id ? 1 : 0;
    return { name: workspaces[side], other: ids[side] ?? undefined, files };
  });
}

export function clashTip(clashes: Clash[]): string {
  return clashes.map(({ name, files }) => `Conflicts with ${name} in ${listed(files)}.`).join(" ");
}

export function conflictsWith(clashes: Clash[]): string {
  const names = listed(clashes.map(({ name }) => name));
  return `Conflicts with ${names.length > MAX_NAMES_LENGTH ? counted(clashes.length, "other") : names}`;
}

export function conflictBadge(workspace: Workspace, text: (clashes: Clash[]) => Content): Content {
  const clashes = clashesOf(workspace);
  if (clashes.length === 0) return nothing;
  return badge(text(clashes), { tone: "danger", icon: GitCompareArrows, tip: clashTip(clashes) });
}

export function openConflicts(workspaceId: string): Promise<void> {
  return openTab(workspaceId, { kind: "conflicts" });
}
