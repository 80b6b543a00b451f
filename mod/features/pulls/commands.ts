import { awaitPreparation } from "../../core/cli/await_preparation.ts";
import { choice, command, type Commands, fields, integer, option, table, toggle } from "../../core/cli/mod.ts";
import { Failure } from "../../core/errors/mod.ts";
import { counted, shortId } from "../../core/text/mod.ts";
import { BODY, gatherRows, givenBody, PROJECT, unconfirmed } from "../forge/cli.ts";
import { findDetail, findTarget, PULL, WORKSPACE } from "./_cli.ts";
import { checksWords, describeDetail, describePull, pullTable, stateWord } from "./describe.ts";
import { type PullFilter, pullFilter, REVIEW_FILTERS } from "./filter_contract.ts";

const YES = { yes: toggle("Do it; without this, the pull request is only described") };
const URL_ARGUMENT = { url: "The pull request's address" };

function stateCommand(verb: "close" | "reopen", summary: string): Commands[string] {
  return command({
    summary,
    args: PULL,
    flags: { ...PROJECT, ...YES },
    async run({ yes, ...named }, cli) {
      if (!yes) throw unconfirmed(describePull((await findDetail(cli, named)).detail.pull), `${verb} it, add --yes`);
      const to = verb === "close" ? "closed" : "open";
      const pull = await cli.call("pulls.setState", { ...await findTarget(cli, named), to });
      cli.show(pull, ({ number, state }) => `#${number} is ${state}.`);
    },
  });
}

export const commands: Commands = {
  "pr list": command({
    summary: "List the pull requests of every project",
    flags: {
      project: option("project", "Only this project's"),
      state: choice(["open", "merged", "closed", "all"], "Open by default"),
      reviews: choice(Object.keys(REVIEW_FILTERS) as (keyof typeof REVIEW_FILTERS)[], "Only those reviewed like this"),
      attention: toggle("Only those that need something"),
      author: option("login", "Only this person's; @me for yours"),
      search: option("words", "Only those with these words"),
      noDrafts: toggle("Leave drafts out"),
      limit: integer("At most this many"),
    },
    async run({ project, state = "open", search: text, limit, ...rest }, cli) {
      const filter: PullFilter = { ...rest, state, text };
      const list = await cli.call("pulls.list", { project: project && cli.place(project) });
      const search = async (project: string) => {
        const { pulls: rows, total } = await cli.call("pulls.search", { project, text, author: filter.author, state });
        return { rows, total, kept: rows.filter(pullFilter({ ...filter, text: "" })) };
      };
      const pulls = (await gatherRows(cli, list.pulls.filter(pullFilter(filter)), {
        projects: list.projects,
        state,
        noun: "pull requests",
        flags: "--search and --author",
        search: text || filter.author ? search : undefined,
      }))?.slice(0, limit);
      if (!pulls) return 1;
      cli.show(pulls, () => pulls.length > 0 ? pullTable(pulls) : "No pull request matches.");
    },
  }),
  "pr show": command({
    summary: "Show a pull request with its checks and its conversation",
    args: PULL,
    flags: PROJECT,
    async run(named, cli) {
      const { detail, workspace } = await findDetail(cli, named);
      cli.show({ ...detail, workspace }, describeDetail);
    },
  }),
  "pr create": command({
    summary: "Push a workspace's branch and open a pull request for it",
    details: "Without gh, or on another forge, it prints the address of the forge's own form.",
    flags: {
      ...WORKSPACE,
      title: option("text", "From the commits by default, as is the body"),
      ...BODY,
      write: toggle("Have the workspace's agent write the title and the body"),
      base: option("branch", "The branch to merge into; the workspace's base by default"),
      draft: toggle("Open it as a draft"),
    },
    async run({ title, base, draft, write, ...flags }, cli) {
      const workspace = cli.place(flags.workspace);
      const body = await givenBody(cli, flags);
      const written = write ? await cli.call("pulls.draft", { workspace, byAgent: true }) : undefined;
      const text = { title: title ?? written?.title, body: body ?? written?.body };
      const opened = await cli.call("pulls.open", { workspace, ...text, base, isDraft: draft });
      if (opened.problem) cli.warn(`${opened.problem.message}\nThe branch is pushed; open the pull request here:`);
      if (opened.existing) cli.warn(`This branch already has #${opened.pull!.number}, which is ${opened.pull!.state}.`);
      cli.show(opened, ({ url }) => url);
    },
  }),
  "pr checkout": command({
    summary: "Make a workspace on an open pull request's branch, with no agent",
    args: { pr: "Its number or address" },
    flags: PROJECT,
    async run(named, cli) {
      const target = await findTarget(cli, named);
      const { branch, base, behind, workspace: existing } = await cli.call("pulls.branch", target);
      const made = existing
        ? undefined
        : await cli.call("launcher.start", { project: target.project, branch, base, agent: null });
      for (const warning of made?.warnings ?? []) cli.warn(warning);
      if (made) await awaitPreparation(cli, made.id);
      if (behind) {
        cli.warn(`${branch} lacks ${counted(behind, "commit")} of #${target.number}; \`git pull\` brings them.`);
      }
      if (behind === null) cli.warn(`The remote cannot be reached, so ${branch} may be behind.`);
      cli.show(
        { ...existing ?? made!, existing: !made, behind },
        ({ name, path }) => fields(`${made ? "created" : "already in"} ${name}`, { branch, path }),
      );
    },
  }),
  "pr merge": command({
    summary: "Merge a pull request; no branch is deleted",
    args: PULL,
    flags: {
      ...PROJECT,
      ...YES,
      method: choice(["merge", "squash", "rebase"], "Your usual one by default"),
      head: option("commit", "Merge only if this is still its last commit"),
    },
    async run({ yes, method, head, ...named }, cli) {
      const { target, detail: { pull } } = await findDetail(cli, named);
      if (!yes) throw unconfirmed(describePull(pull), `merge this commit, add --yes --head ${shortId(pull.head)}`);
      cli.show(
        await cli.call("pulls.merge", { ...target, method, head: head ?? pull.head }),
        ({ number }) => `#${number} is merged.`,
      );
    },
  }),
  "pr close": stateCommand("close", "Close a pull request without merging it"),
  "pr reopen": stateCommand("reopen", "Reopen a closed pull request"),
  "pr comment": command({
    summary: "Comment on a pull request, at once",
    args: { ...PULL, "text?": "The comment, or -" },
    flags: { ...PROJECT, ...BODY, thread: option("id", "Reply in this thread; `ys pr show` lists them") },
    async run({ text, thread, ...rest }, cli) {
      const body = await givenBody(cli, { ...rest, body: text ?? rest.body });
      if (!body) throw new Failure("There is no comment; give it after the number, or with --body.", { code: "usage" });
      cli.show(await cli.call("pulls.comment", { ...await findTarget(cli, rest), body, thread }), ({ url }) => url);
    },
  }),
  "pr review": command({
    summary: "Submit a review of a pull request",
    args: PULL,
    flags: { ...PROJECT, ...BODY, approve: toggle("Approve it"), requestChanges: toggle("Ask for changes") },
    async run({ approve, requestChanges, ...rest }, cli) {
      if (approve && requestChanges) throw new Failure("Choose --approve or --request-changes.", { code: "usage" });
      const verdict = approve ? "approve" : requestChanges ? "request-changes" : "comment";
      const body = await givenBody(cli, rest);
      const { target, detail } = await findDetail(cli, rest);
      cli.show(await cli.call("pulls.review", { ...target, verdict, body, head: detail.pull.head }), ({ url }) => url);
    },
  }),
  "pr send": command({
    summary: "Send a pull request's trouble to its agent",
    args: { what: "checks, comments, conflict, or lines such as src/app.ts:12-20", ...PULL },
    flags: {
      ...PROJECT,
      note: option("text", "Something to add; lines need one"),
      print: toggle("Only print the message"),
    },
    async run({ what, note = "", print, ...named }, cli) {
      const [, path, start, end = start] = /^(.+):(\d+)(?:-(\d+))?$/s.exec(what) ?? [];
      const kind = (["checks", "comments", "conflict"] as const).find((kind) => kind === what);
      if (!path && !kind) {
        throw new Failure("Send checks, comments, conflict, or lines like a.ts:12-20.", { code: "usage" });
      }
      const lines = { path: path!, startLine: Number(start), endLine: Number(end) };
      const request = kind ? { what: kind, note } : { what: "lines" as const, note, lines };
      const target = await findTarget(cli, named);
      const sent = await cli.call("pulls.send", { ...target, request, textOnly: print });
      if (!print && !sent.sessionId) {
        const first = sent.workspace ? "" : `run \`ys pr checkout ${target.number}\`, then `;
        throw new Failure(
          `Nothing was sent: no agent works on #${target.number}; ${first}start one with \`ys session start\`.`,
        );
      }
      cli.show(sent, ({ text, sessionId }) => sessionId ? `Queued for agent ${shortId(sessionId)}.` : text);
    },
  }),
  "pr track": command({
    summary: "Keep a pull request of another repository with a workspace",
    args: URL_ARGUMENT,
    flags: WORKSPACE,
    async run({ url, workspace }, cli) {
      cli.show(
        await cli.call("pulls.track", { url, workspace: cli.place(workspace) }),
        ({ url }) => `Tracking ${url}.`,
      );
    },
  }),
  "pr untrack": command({
    summary: "Stop tracking a pull request",
    args: URL_ARGUMENT,
    flags: WORKSPACE,
    async run({ url, workspace }, cli) {
      const untracked = await cli.call("pulls.untrack", { url, workspace: cli.place(workspace) });
      cli.show(untracked, ({ url }) => `No longer tracking ${url}.`);
    },
  }),
  "pr tracked": command({
    summary: "List the pull requests that a workspace tracks",
    flags: WORKSPACE,
    async run({ workspace }, cli) {
      const tracked = await cli.call("pulls.tracked", { workspace: cli.place(workspace) });
      for (const { url, problem } of tracked) if (problem) cli.warn(`${url}: ${problem.message}`);
      cli.show(
        tracked,
        () =>
          tracked.length === 0 ? "Nothing is tracked; add a pull request with `ys pr track <url>`." : table(tracked, {
            URL: ({ url }) => url,
            STATE: ({ pull }) => pull && stateWord(pull),
            REVIEW: ({ pull }) => pull?.review,
            CHECKS: ({ pull }) => pull && checksWords(pull),
            TITLE: ({ pull }) => pull?.title,
          }),
      );
    },
  }),
};
