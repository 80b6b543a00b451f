import type { App, Call, Caller } from "../../core/app/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { shortId } from "../../core/text/mod.ts";
import { amend, readAfter } from "../forge/mod.ts";
import { isOwnWorkspace } from "../sessions/mod.ts";
import type { Workspace } from "../workspaces/contract.ts";
import { locate, type ProjectPull } from "./address.ts";
import type { MergeMethod, NewReview, Pull, PullDetail, Target } from "./contract.ts";
import { detailOf, readPull } from "./detail.ts";
import { beforeMerge } from "./hooks.ts";
import { type Listing, listKey } from "./list.ts";
import { branchesKey } from "./of_workspace.ts";
import { announceMerge, cluesOf, ownersOf } from "./owners.ts";
import { type PullSource, pullSource } from "./source.ts";

interface Subject extends PullDetail {
  located: ProjectPull;
  source: PullSource;
  owners: Workspace[];
}

export async function comment(
  app: App,
  { body, thread, ...target }: Target & { body: string; thread?: string },
  { caller }: Call,
): Promise<{ url: string }> {
  const subject = await subjectOf(app, target, caller);
  if (thread) requireThread(subject, thread);
  return (await writing(app, subject, subject.source.comment(subject.pull, body, thread))).result;
}

export async function resolveThread(
  app: App,
  { thread, isResolved, ...target }: Target & { thread: string; isResolved: boolean },
  { caller }: Call,
): Promise<void> {
  const subject = await subjectOf(app, target, caller);
  requireThread(subject, thread);
  await writing(app, subject, subject.source.resolve(thread, isResolved));
}

export async function review(app: App, input: Target & NewReview, { caller }: Call): Promise<{ url: string }> {
  if (input.verdict === "approve" && caller.kind === "agent") {
    throw new Failure("An agent may not approve a pull request; ask the person to.", { code: "forbidden" });
  }
  if (input.verdict !== "approve" && !input.body.trim() && input.comments.length === 0) {
    throw new Failure("A review that does not approve needs some text; say what should change.", { code: "usage" });
  }
  const subject = await subjectOf(app, input, caller);
  return (await writing(app, subject, subject.source.review(subject.pull, input))).result;
}

export async function setState(
  app: App,
  { to, ...target }: Target & { to: "closed" | "open" | "ready" },
  { caller }: Call,
): Promise<Pull> {
  const subject = await subjectOf(app, target, caller);
  const { pull, source } = subject;
  const isPossible = to === "open"
    ? pull.state === "closed"
    : pull.state === "open" && (to === "closed" || pull.isDraft);
  if (!isPossible) throw new Failure(`Nothing was changed: #${pull.number} is already ${pull.state}.`);
  return (await writing(app, subject, source.setState(pull, to), to === "ready" ? { isDraft: false } : { state: to }))
    .pull;
}

/**
 * Puts `text` in the place of `earlier` in an open pull request's description. Where people have rewritten that, or there
 * was none, their words stay and it becomes a comment. Safe to repeat.
 */
export async function restatePull(
  app: App,
  target: Target,
  { text, earlier, isDraft }: { text: string; earlier?: string; isDraft?: boolean },
): Promise<void> {
  const subject = await subjectOf(app, target, { kind: "person" });
  const { pull, source, comments } = subject;
  if (pull.state !== "open") return;
  // The forge's editor saves lines with CRLF.
  const [body = "", ...posted] = [subject, ...comments.filter(({ isMine }) => isMine)].map(({ body }) =>
    body.replaceAll("\r\n", "\n")
  );
  const isStated = [body, ...posted].some((each) => each.includes(text));
  if (!isStated && earlier && body.includes(earlier)) {
    await writing(app, subject, source.describe(pull, body.replace(earlier, () => text)));
  } else if (!isStated) await writing(app, subject, source.comment(pull, text));
  if (isDraft === !pull.isDraft) {
    await writing(app, subject, source.setState(pull, isDraft ? "draft" : "ready"), { isDraft });
  }
}

export async function merge(
  app: App,
  { head, method, ...target }: Target & { head: string; method?: MergeMethod },
  { caller }: Pick<Call, "caller">,
): Promise<Pull> {
  const subject = await subjectOf(app, target, caller);
  const { pull, source, located, owners, mergeMethods } = subject;
  method ??= mergeMethods[0] ?? "merge";
  const refuse = (why: string, reason?: string): Failure =>
    new Failure(`Cannot merge #${pull.number}: ${why}.`, { reason });
  if (pull.state !== "open") throw refuse(`it is already ${pull.state}`);
  if (!pull.head.startsWith(head)) {
    throw refuse(`its head is now ${shortId(pull.head)}, not ${shortId(head)}; look at what changed first`, "moved");
  }
  if (pull.isDraft) throw refuse("it is a draft; mark it as ready first");
  if (pull.mergeable === "conflicting") throw refuse(`it conflicts with ${pull.base}; resolve that first`);
  if (!mergeMethods.includes(method)) throw refuse(`the repository allows only ${mergeMethods.join(" and ")}`);
  await beforeMerge.run(app, {
    project: located.project,
    pull,
    baseCommit: subject.baseCommit,
    workspaces: owners,
    caller,
  });
  const merged = (await writing(app, subject, source.merge(pull, method), { state: "merged" })).pull;
  for (const owner of owners) announceMerge(app, owner, merged);
  return merged;
}

/** Puts a row that is known to be current into every list that shows it. */
export function publish(app: App, { project, forge }: ProjectPull, pull: Pull): void {
  const withRow = (pulls: Pull[]): Pull[] => [pull, ...pulls.filter(({ id }) => id !== pull.id)];
  amend<Pull[]>(app, branchesKey(project, forge), withRow);
  amend<Listing>(app, listKey(forge.base), (listing) => {
    const before = listing.pulls.find(({ id }) => id === pull.id);
    const opened = before ? Number(pull.state === "open") - Number(before.state === "open") : 0;
    return { ...listing, pulls: withRow(listing.pulls), openTotal: listing.openTotal + opened };
  });
}

/** Reads the pull request afresh, and refuses an agent that does not work on it. */
async function subjectOf(app: App, target: Target, caller: Caller): Promise<Subject> {
  const located = await locate(app, target);
  const detail = await readPull(app, located);
  const owners = ownersOf(cluesOf(app, located.project), detail.pull, located.forge);
  if (caller.kind === "agent" && !owners.some((owner) => isOwnWorkspace(app, caller, owner))) {
    throw new Failure("An agent may write only on its own workspace's pull request; ask the person to do this.", {
      code: "forbidden",
    });
  }
  return { ...detail, located, owners, source: pullSource(app, located.repository) };
}

function requireThread({ threads, pull }: Subject, thread: string): void {
  if (threads.some(({ id }) => id === thread)) return;
  throw new Failure(`#${pull.number} has no such thread; \`ys pr show\` lists them.`, { code: "not-found" });
}

/** Reads the pull request again after a write, failed or not. `expected` stands in if that read fails. */
async function writing<Result>(
  app: App,
  { located, source: _source, owners: _owners, ...before }: Subject,
  write: Promise<Result>,
  expected: Partial<Pull> = {},
): Promise<{ result: Result; pull: Pull }> {
  const { pull } = await readAfter(
    app,
    detailOf(app, located),
    write,
    (isWritten) => ({ ...before, pull: { ...before.pull, ...isWritten && expected } }),
  );
  publish(app, located, pull);
  return { result: await write, pull };
}
