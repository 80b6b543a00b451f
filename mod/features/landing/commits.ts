// The commits that go on the base. They hold exactly the trees of the trial, in the person's name.
import type { App } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { git, gitReason, identityFor, tryGit, tryGitLine } from "../../core/git/mod.ts";
import { splitRecords } from "../../core/git/plumbing.ts";
import { mergeTrees } from "../../core/git/trees.ts";
import { oneLine } from "../../core/text/mod.ts";
import { readWork, treeOf, type Work, type WorkState } from "../conflicts/mod.ts";
import type { Effect } from "../runs/mod.ts";
import { type Candidate, landingOf, type Link, type Trial } from "./combine.ts";

const SUBJECT_LENGTH = 72;

interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  author?: Record<string, string>;
}

type Committer = (commit: NewCommit) => Promise<string>;

/** Makes commits with the person's identity, signed if their configuration says so. */
export async function committerFor(app: App, dir: string, signal: AbortSignal): Promise<Committer> {
  await app.environment.ready();
  const identity = await identityFor(app, dir);
  // Unlike `git commit`, this command does not read the setting itself.
  const sign = await tryGitLine(app, dir, ["config", "--type=bool", "commit.gpgSign"]) === "true" ? ["-S"] : [];
  return async ({ tree, parents, message, author }) => {
    const args = ["commit-tree", ...sign, ...parents.flatMap((id) => ["-p", id]), tree];
    const result = await tryGit(app, dir, args, {
      stdin: `${message.trim()}\n`,
      env: { ...identity, ...author },
      signal,
    });
    if (result.code !== 0) throw new Failure(`Cannot make the commit: ${gitReason(result)}.`);
    return result.stdout.trim();
  };
}

export interface Written extends WorkState {
  /** The base's commit with this workspace in it. */
  commit: string;
  /** The files that its work was measured from. */
  forkTree: string;
}

interface Original extends NewCommit {
  id: string;
}

interface Job {
  app: App;
  dir: string;
  commit: Committer;
  candidate: Candidate;
  work: Work;
  /** Its commits that the base lacks, oldest first, without merges. */
  own: Original[];
  onto: Trial;
  /** What it must end with. */
  tree: string;
}

export const writeCommits: Effect<{ start: Trial; chain: Link[] }, Written[]> = {
  name: "write",
  async perform(app, { start, chain }, { run, signal }) {
    const { dir, method, candidates } = landingOf(app, run);
    const commit = await committerFor(app, dir, signal);
    const written: Written[] = [];
    let onto = start;
    for (const { workspaceId, tree } of chain) {
      const candidate = candidates.find((each) => each.workspaceId === workspaceId)!;
      const work = (await readWork(app, dir, candidate, start.commit))!;
      const known = [start.commit, work.landedHead ?? [], written.map(({ head }) => head)].flat();
      const own = await listCommits(app, dir, work.head, known);
      onto = {
        tree,
        commit: await { merge, squash, rebase }[method]({ app, dir, commit, candidate, work, own, onto, tree }),
      };
      const forkTree = await treeOf(app, dir, work.fork);
      written.push({ workspaceId, head: work.head, tree: work.tree, commit: onto.commit, forkTree });
    }
    return written;
  },
};

async function listCommits(app: App, dir: string, head: string, known: string[]): Promise<Original[]> {
  const format = "--format=%H%n%T%n%P%n%an%n%ae%n%aI%n%B";
  const args = ["log", "-z", "--reverse", "--topo-order", "--no-merges", "--no-show-signature", "--encoding=UTF-8"];
  return splitRecords(await git(app, dir, [...args, format, head, "--not", ...known, "--"])).map((record) => {
    const [id, tree, parent, name, email, date, ...message] = record.split("\n");
    const author = { GIT_AUTHOR_NAME: name!, GIT_AUTHOR_EMAIL: email!, GIT_AUTHOR_DATE: date! };
    return { id: id!, tree: tree!, parents: parent ? [parent] : [], author, message: message.join("\n").trim() };
  });
}

function subjectOf({ task, name }: Candidate): string {
  return oneLine(task?.trim().split("\n")[0] ?? "", SUBJECT_LENGTH) || name;
}

async function merge({ commit, candidate, work, onto, tree }: Job): Promise<string> {
  const tip = work.isUncommitted
    ? await commit({ tree: work.tree, parents: [work.head], message: subjectOf(candidate) })
    : work.head;
  const message = `Merge branch '${candidate.branch ?? candidate.name}'\n\n${subjectOf(candidate)}`;
  return commit({ tree, parents: [...new Set([onto.commit, tip])], message });
}

function squash({ commit, candidate, own, onto, tree }: Job): Promise<string> {
  const parts = own.length === 1
    ? [own[0]!.message]
    : [subjectOf(candidate), ...own.map(({ message }) => `* ${message}`)];
  return commit({ tree, parents: [onto.commit], message: parts.join("\n\n") });
}

/** A commit that does not apply by itself is folded into the next, so a rebase lands whatever a merge would. */
async function rebase({ app, dir, commit, candidate, work, own, onto, tree }: Job): Promise<string> {
  let tip = onto;
  let pending: Original[] = [];
  async function add(tree: string, last?: string): Promise<void> {
    const message = [...pending.map((each) => each.message), last ?? []].flat().join("\n\n");
    const { author } = pending[0] ?? {};
    if (tree !== tip.tree) tip = { tree, commit: await commit({ tree, parents: [tip.commit], message, author }) };
    pending = [];
  }
  for (const original of own) {
    pending.push(original);
    const [base] = pending[0]!.parents;
    if (pending.length === 1 && base === tip.commit) {
      [tip, pending] = [{ commit: original.id, tree: original.tree }, []];
    } else if (base) {
      const replayed = await mergeTrees(app, dir, { base, ours: tip.tree, theirs: original.tree });
      if (replayed.conflicts.length === 0) await add(replayed.tree);
    }
  }
  await add(tree, work.isUncommitted || pending.length === 0 ? subjectOf(candidate) : undefined);
  return tip.commit;
}
