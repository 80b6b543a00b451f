import type { App } from "../../core/app/mod.ts";
import { remembered } from "../../core/app/remembered.ts";
import { entryAt } from "../../core/files/mod.ts";
import { git, listBranches, resolveCommit, tryGitLine } from "../../core/git/mod.ts";
import { emptyTree } from "../../core/git/trees.ts";
import { defaultBase, getProject } from "../projects/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { landedPoint } from "../workspaces/mod.ts";
import type { Tracker } from "./_tracker.ts";
import type { Position } from "./contract.ts";
import { trackerOf } from "./working_tree.ts";

/** `baseCommit` is the tip of `base`. */
type Located = Position & { baseCommit: string | null };

interface Divergence {
  /** Undefined when the two share no history. */
  forkPoint?: string;
  ahead: number;
  behind: number;
}

const known = new WeakMap<Tracker, { key: string; position: Promise<Located> }>();
const divergences = remembered<Divergence>(2000);

/** Where a workspace's branch stands, as of the last read of its files. */
export function positionOf(app: App, workspace: Workspace): Promise<Located> {
  const tracker = trackerOf(app, workspace);
  const key = `${tracker.refsVersion} ${workspace.base} ${workspace.branch}`;
  if (known.get(tracker)?.key !== key) {
    const position = readPosition(app, workspace, tracker.checkout.gitDir);
    position.catch(() => known.delete(tracker));
    known.set(tracker, { key, position });
  }
  return known.get(tracker)!.position;
}

async function readPosition(app: App, workspace: Workspace, gitDir: string): Promise<Located> {
  const { path, branch } = workspace;
  const baseName = workspace.base ??
    await defaultBase(app, getProject(app, workspace.projectId), await listBranches(app, path));
  const refs = await readRefs(app, path, [branch, baseName]);
  const own = refs.get(`refs/heads/${branch}`);
  const head = own?.isCurrent ? own.commit : await resolveCommit(app, path, "HEAD") ?? null;
  const operation = entryAt(gitDir, "MERGE_HEAD")
    ? "merge"
    : ["rebase-merge", "rebase-apply"].some((name) => entryAt(gitDir, name))
    ? "rebase"
    : null;
  const start = head ?? await emptyTree(app, path);
  const alone = {
    head,
    start,
    forkPoint: start,
    branch,
    operation,
    base: null,
    baseCommit: null,
    upstream: null,
  } as const;
  if (!head) return alone;

  const upstream = own?.upstream && !own.track.includes("gone")
    ? { name: own.upstream, ahead: countOf("ahead", own.track), behind: countOf("behind", own.track) }
    : null;
  const base = refs.get(`refs/heads/${baseName}`) ?? refs.get(`refs/remotes/${baseName}`);
  const pushed = base?.upstream && !base.track.includes("gone") &&
    (refs.get(base.upstreamRef)?.commit ?? await resolveCommit(app, path, base.upstreamRef));
  if (!base || (base === own && !pushed)) return { ...alone, upstream };

  // On the base itself, what counts is what is not pushed. Elsewhere, commits that came from the base's upstream are not
  // the branch's work either, even while the local base lags behind it.
  const remote = pushed ? [pushed] : [];
  const [name, tips] = base === own ? [own.upstream, remote] : [baseName!, [base.commit, ...remote]];
  const landed = await landedPoint(app, path, { workspaceId: workspace.id, head, base: base.commit });
  const landedHead = landed && !landed.isRevert ? [landed.head] : [];
  const { forkPoint, ...distance } = await divergence(app, path, { head, tips, landedHead });
  const fork = landed?.commit ?? forkPoint ?? head;
  return { ...alone, upstream, forkPoint: fork, base: { name, ...distance }, baseCommit: tips[0]! };
}

/** How `head` stands to the first of `tips`. What any of them or `landedHead` holds does not count as ahead. */
async function divergence(
  app: App,
  dir: string,
  { head, tips, landedHead }: { head: string; tips: string[]; landedHead: string[] },
): Promise<Divergence> {
  if (head === tips[0]) return { forkPoint: head, ahead: 0, behind: 0 };
  const count = async (...range: string[]): Promise<number> =>
    Number(await git(app, dir, ["rev-list", "--count", ...range, "--"]));
  const key = [dir, head, tips, landedHead].join(" ");
  const found = await divergences(key, async () => {
    const [forkPoint, ahead, behind] = await Promise.all([
      tryGitLine(app, dir, ["merge-base", head, ...tips]),
      count(head, "--not", ...tips, ...landedHead),
      count(tips[0]!, "--not", head),
    ]);
    return { forkPoint, ahead, behind };
  });
  // A shallow clone may yet be deepened.
  if (!found.forkPoint) divergences.forget(key);
  return found;
}

interface BranchRef {
  commit: string;
  isCurrent: boolean;
  upstream: string;
  upstreamRef: string;
  /** Such as "[ahead 1, behind 2]" or "[gone]". */
  track: string;
}

async function readRefs(app: App, dir: string, names: (string | null)[]): Promise<Map<string, BranchRef>> {
  const patterns = names.flatMap((name) =>
    name ? [`refs/heads/${name}`, `refs/remotes/${name}`, `refs/remotes/origin/${name}`] : []
  );
  const format = "--format=%(refname)%00%(objectname)%00%(upstream:short)%00%(upstream)%00%(upstream:track)%00%(HEAD)";
  const listing = patterns.length ? await git(app, dir, ["for-each-ref", format, ...patterns]) : "";
  return new Map(
    listing.split("\n").filter(Boolean).map((line) => {
      const [ref, commit, upstream, upstreamRef, track, mark] = line.split("\0") as [
        string,
        string,
        string,
        string,
        string,
        string,
      ];
      return [ref, { commit, upstream, upstreamRef, track, isCurrent: mark === "*" }];
    }),
  );
}

function countOf(word: "ahead" | "behind", track: string): number {
  return Number(new RegExp(`${word} (\\d+)`).exec(track)?.[1] ?? 0);
}
