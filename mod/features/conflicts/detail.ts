import type { App, Call } from "../../core/app/mod.ts";
import { fileInTree, readBlob, SUBMODULE_MODE } from "../../core/git/trees.ts";
import { pathInWorkspace } from "../changes/mod.ts";
import { getProject } from "../projects/mod.ts";
import { getPresentWorkspace } from "../workspaces/mod.ts";
import type { ConflictDetail, ConflictHunk } from "./contract.ts";
import { standingOf } from "./forecast.ts";
import { mergeCommits } from "./merge.ts";
import { mergeWithBase } from "./work.ts";

const CONTEXT_LINES = 3;
/** Git labels each side with its commit, which tells its markers from text that only looks like them. */
const MARKER = /^(<{7,}|>{7,}) [0-9a-f]{40}/;

export async function conflictInFile(
  app: App,
  input: { workspace: string; other?: string; path: string },
  call: Call,
): Promise<ConflictDetail> {
  const workspace = getPresentWorkspace(app, input.workspace);
  const dir = getProject(app, workspace.projectId).path;
  const path = pathInWorkspace(workspace, input.path);
  const own = await standingOf(app, workspace, call);
  const other = input.other ? await standingOf(app, getPresentWorkspace(app, input.other), call) : undefined;
  if (!own || (input.other && !other)) return { hunks: [], exists: [true, true] };
  const { tree } = other
    ? await mergeCommits(app, dir, [own.work.commit, other.work.commit])
    : await mergeWithBase(app, dir, own.work, own.base.commit);
  const [merged, ours, theirs] = await Promise.all(
    [tree, own.work.tree, other?.work.tree ?? own.base.commit]
      .map((side) => fileInTree(app, dir, side, path)),
  );
  const bytes = merged && merged.mode !== SUBMODULE_MODE ? (await readBlob(app, dir, merged.id)).bytes : undefined;
  return { hunks: hunksIn(new TextDecoder().decode(bytes)), exists: [Boolean(ours), Boolean(theirs)] };
}

/** The conflicts marked in a merged file. */
export function hunksIn(text: string): ConflictHunk[] {
  const hunks: ConflictHunk[] = [];
  let shared: string[] = [];
  let open: { hunk: ConflictHunk; side: 0 | 1; divider: string } | undefined;
  let line = 1;
  for (const content of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const marker = MARKER.exec(content)?.[1];
    if (!open && marker?.startsWith("<")) {
      const hunk: ConflictHunk = { line, before: shared.slice(-CONTEXT_LINES), sides: [[], []], after: [] };
      open = { hunk, side: 0, divider: "=".repeat(marker.length) };
      hunks.push(hunk);
      shared = [];
    } else if (!open) {
      const after = hunks.at(-1)?.after;
      (after && after.length < CONTEXT_LINES ? after : shared).push(content);
      line++;
    } else if (open.side === 0 && content === open.divider) open.side = 1;
    else if (marker?.startsWith(">")) open = undefined;
    else {
      open.hunk.sides[open.side].push(content);
      if (open.side === 0) line++;
    }
  }
  return hunks;
}
