import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import { git, gitLine } from "../../../core/git/mod.ts";
import { redactSecrets } from "../../../core/secrets/mod.ts";
import { oneLine, printable } from "../../../core/text/mod.ts";
import { editQueue } from "../../changes/mod.ts";
import { findForge } from "../../forge/mod.ts";
import { getProject } from "../../projects/mod.ts";
import { openPull, restatePull } from "../../pulls/mod.ts";
import { listRuns, runSteps, type Sequence } from "../../runs/mod.ts";
import { type Change, changeOf, contentOf, fingerprintOf, requireSeen } from "../../verify/mod.ts";
import type { Run } from "../../runs/contract.ts";
import type { Delivery } from "../contract.ts";
import { creditProblem, forbidsCredit, withoutCredit } from "./attribution.ts";
import type { Course } from "./course.ts";
import { workspaceOf } from "./job.ts";
import { record, recordedEffect } from "./records.ts";

/** Under what GitHub takes. */
const MAX_POST_CHARS = 60_000;
/** A hook could change the content that was verified and reviewed. */
const NO_HOOKS = { config: { "core.hooksPath": "/dev/null" } };

export interface Statement {
  title: string;
  body: string;
  /** The pull request is then a draft. */
  isPartial?: boolean;
}

/** Agents' words, made fit to leave this machine. */
export async function forPosting(text: string): Promise<string> {
  return (await redactSecrets(printable(text))).slice(0, MAX_POST_CHARS);
}

async function asAllowed(app: App, change: Change, text: string): Promise<string> {
  return forPosting(await forbidsCredit(app, change) ? withoutCredit(text) : text);
}

/** Gives no commit when the content is no longer `tree`. */
export const commitEffect = recordedEffect(
  "commit",
  (app: App, { tree, title, body }: Statement & { tree: string }, { run }) => {
    const workspace = workspaceOf(app, run);
    const { id, path, branch, base } = workspace;
    if (!branch || branch === base) throw new Failure(`Cannot commit: "${workspace.name}" has left its own branch.`);
    return editQueue.run(id, async (): Promise<{ commit?: string; problem?: string }> => {
      requireSeen((await contentOf(app, workspace)).unseen);
      await git(app, path, ["add", "--all"], NO_HOOKS);
      if (await fingerprintOf(app, workspace, { fresh: true }) !== tree) {
        return { problem: "The files changed after their review" };
      }
      const change = await changeOf(app, workspace, { tree });
      const forbidden = await creditProblem(app, path, change);
      if (forbidden) throw new Failure(`${forbidden}.`);
      if (await git(app, path, ["diff", "--cached", "--name-only"])) {
        const stdin = await asAllowed(app, change, `${oneLine(title, 72)}\n\n${body}`);
        await git(app, path, ["commit", "--quiet", "--cleanup=whitespace", "--file=-"], { ...NO_HOOKS, stdin });
      }
      return { commit: await gitLine(app, path, ["rev-parse", "HEAD"]) };
    });
  },
);

/** What the last run to deliver to a pull request said there. */
function earlierStatement(app: App, { kind, workspaceId }: Run, url: string): Statement | undefined {
  const earlier = listRuns<unknown, Delivery>(app, { kind, workspaceId: workspaceId! })
    .find(({ result }) => result?.pullRequest === url);
  const steps = earlier ? [...runSteps(app, earlier.id).values()] : [];
  return steps.findLast(({ effect }) => effect === "publish")?.args as Statement | undefined;
}

/** Gives nothing when the branch has moved on from `commit`. */
export const publishEffect = recordedEffect(
  "publish",
  async (app: App, { commit, title, body, isPartial }: Statement & { commit: string }, { run, signal }) => {
    const workspace = workspaceOf(app, run);
    if (await gitLine(app, workspace.path, ["rev-parse", "HEAD"]) !== commit) {
      return { problem: "The branch moved after the commit" };
    }
    const delivery: Delivery = { commit, branch: workspace.branch!, pullRequest: null, form: null, isPartial };
    const forge = await findForge(app, getProject(app, workspace.projectId));
    if (!forge) return { delivery, remark: "There is no forge, so it ends at its branch" };
    const change = await changeOf(app, workspace);
    const wish = {
      title: await forPosting(oneLine(title, 200)),
      body: await asAllowed(app, change, body),
      isDraft: isPartial,
    };
    const { pull, url, existing } = await openPull(app, workspace, wish, { signal, progress() {} });
    if (pull && existing) {
      const earlier = earlierStatement(app, run, url);
      await restatePull(app, { project: workspace.projectId, number: pull.number }, {
        text: wish.body,
        earlier: earlier && await asAllowed(app, change, earlier.body),
        // A draft that the person made stays one.
        isDraft: isPartial || (earlier?.isPartial ? false : undefined),
      });
    }
    if (pull) record(app, run.id, "artifact", { kind: "pull-request", path: url });
    return { delivery: { ...delivery, [pull ? "pullRequest" : "form"]: url }, remark: pull ? url : undefined };
  },
);

/** Gives nothing when the content is no longer `tree`. */
export function* deliver(course: Course, tree: string, statement: Statement): Sequence<Delivery | undefined> {
  const { commit } = yield* course.do(commitEffect, { tree, ...statement });
  return commit ? (yield* course.do(publishEffect, { commit, ...statement })).delivery : undefined;
}
