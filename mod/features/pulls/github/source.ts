import type { App } from "../../../core/app/mod.ts";
import type { Repository } from "../../forge/contract.ts";
import {
  type Answer,
  type Connection,
  ForgeFailure,
  GitHub,
  nextOf,
  nodesOf,
  PAGE,
  searchTerms,
} from "../../forge/mod.ts";
import type { MergeMethod, NewReview, Pull, PullDetail } from "../contract.ts";
import type { Creation, Page, PullSource } from "../source.ts";
import { checksOf, DETAIL, type DetailData, MORE_CHECKS, toDetail } from "./detail.ts";
import { ROW, type RowNode, toPull } from "./row.ts";

const NEWEST = "orderBy: { field: UPDATED_AT, direction: DESC }";
const BRANCHES_AT_ONCE = 20;
const MAX_CHECKS = 1000;
const STATE_CHANGES = {
  closed: ["close", "closePullRequest"],
  open: ["reopen", "reopenPullRequest"],
  ready: ["update", "markPullRequestReadyForReview"],
  draft: ["update", "convertPullRequestToDraft"],
} as const;

type Viewer = { viewer: { login: string } };
type Rows = Connection<RowNode>;

export class GitHubPulls implements PullSource {
  readonly #github: GitHub;
  readonly #repository: Repository;

  constructor(app: App, repository: Repository) {
    this.#github = new GitHub(app, repository.host);
    this.#repository = repository;
  }

  async page(which: "open" | "any", after?: string | null): Promise<Page> {
    const { data, partial } = await this.#read<Viewer & { repository: { pullRequests: Rows } }>(
      `query PullPage($owner: String!, $name: String!, $states: [PullRequestState!], $after: String) {
        viewer { login }
        repository(owner: $owner, name: $name) {
          pullRequests(first: 50, after: $after, states: $states, ${NEWEST}) { ${PAGE} nodes { ...Row } }
        }
      } ${ROW}`,
      { after, states: which === "open" ? ["OPEN"] : null },
    );
    const rows = data.repository.pullRequests;
    return { pulls: toPulls(rows, data), total: rows.totalCount, next: nextOf(rows), partial };
  }

  async search({ text, author, state }: { text: string; author?: string; state: string }): Promise<Page> {
    const fixed = ["is:pr"];
    if (state !== "all") fixed.push(state === "closed" ? "is:closed is:unmerged" : `is:${state}`);
    const { data, partial } = await this.#github.query<Viewer & { search: Rows & { issueCount: number } }>(
      `query PullSearch($terms: String!) {
        viewer { login } search(query: $terms, type: ISSUE, first: 50) { issueCount nodes { ...Row } }
      } ${ROW}`,
      { terms: searchTerms(this.#repository, { fixed, text, author }) },
    );
    return { pulls: toPulls(data.search, data), total: data.search.issueCount, next: null, partial };
  }

  async ofBranches(branches: string[]): Promise<Pull[]> {
    const pulls: Pull[] = [];
    for (let at = 0; at === 0 || at < branches.length; at += BRANCHES_AT_ONCE) {
      const some = branches.slice(at, at + BRANCHES_AT_ONCE);
      const { data } = await this.#read<Viewer & { repository: Record<string, Rows> }>(
        `query BranchPulls($owner: String!, $name: String! ${some.map((_, n) => `$b${n}: String!`)}) {
          viewer { login }
          repository(owner: $owner, name: $name) {
            ${some.map((_, n) => `b${n}: pullRequests(headRefName: $b${n}, first: 5, ${NEWEST}) { nodes { ...Row } }`)}
            ${at === 0 ? `recent: pullRequests(first: 20, ${NEWEST}) { nodes { ...Row } }` : ""}
          }
        } ${ROW}`,
        Object.fromEntries(some.map((branch, n) => [`b${n}`, branch])),
      );
      pulls.push(...Object.values(data.repository).flatMap((rows) => toPulls(rows, data)));
    }
    return [...new Map(pulls.map((pull) => [pull.id, pull])).values()];
  }

  async detail(number: number): Promise<PullDetail> {
    const answer = await this.#read<DetailData>(DETAIL, { number });
    if (!answer.data.repository.pullRequest) throw new ForgeFailure(answer.partial!);
    let page = checksOf(answer.data);
    const checks = nodesOf(page);
    while (page?.pageInfo.hasNextPage && checks.length < MAX_CHECKS) {
      page = checksOf((await this.#read<DetailData>(MORE_CHECKS, { number, after: page.pageInfo.endCursor })).data);
      checks.push(...nodesOf(page));
    }
    return toDetail(answer, checks);
  }

  jobLog(jobId: number): Promise<string> {
    const { owner, name } = this.#repository;
    return this.#github.text(`repos/${owner}/${name}/actions/jobs/${jobId}/logs`);
  }

  async create({ title, body, base, branch, from, isDraft }: Creation): Promise<{ number: number; url: string }> {
    const { data } = await this.#read<{ repository: { id: string }; head: { id: string } | null }>(
      `query RepositoryIds($owner: String!, $name: String!, $headOwner: String!, $headName: String!) {
        repository(owner: $owner, name: $name) { id } head: repository(owner: $headOwner, name: $headName) { id }
      }`,
      { headOwner: from.owner, headName: from.name },
    );
    const head = data.head?.id === data.repository.id
      ? { headRefName: branch }
      : { headRefName: `${from.owner}:${branch}`, headRepositoryId: data.head?.id };
    const input = { repositoryId: data.repository.id, baseRefName: base, ...head, title, body, draft: isDraft };
    type Created = { pullRequest: { number: number; url: string } };
    const selection = "pullRequest { number url }";
    return (await this.#write<Created>("open the pull request", "createPullRequest", input, selection)).pullRequest;
  }

  async comment({ id, number }: Pull, body: string, thread?: string): Promise<{ url: string }> {
    const what = `comment on #${number}`;
    if (thread) {
      const input = { pullRequestReviewThreadId: thread, body };
      return (await this.#write<{ comment: { url: string } }>(
        what,
        "addPullRequestReviewThreadReply",
        input,
        "comment { url }",
      )).comment;
    }
    type Added = { commentEdge: { node: { url: string } } };
    const added = await this.#write<Added>(what, "addComment", { subjectId: id, body }, "commentEdge { node { url } }");
    return added.commentEdge.node;
  }

  async resolve(threadId: string, isResolved: boolean): Promise<void> {
    const mutation = isResolved ? "resolveReviewThread" : "unresolveReviewThread";
    await this.#write("change the thread", mutation, { threadId }, "thread { id }");
  }

  async review({ id, number }: Pull, { verdict, body, head, comments }: NewReview): Promise<{ url: string }> {
    const threads = comments.map(({ lines: { path, side: which, startLine, endLine }, body }) => {
      const side = which === "old" ? "LEFT" : "RIGHT";
      return { path, body, side, line: endLine, ...startLine < endLine && { startLine, startSide: side } };
    });
    const input = { pullRequestId: id, commitOID: head, event: verdict.toUpperCase().replace("-", "_"), body, threads };
    type Added = { pullRequestReview: { url: string } };
    const added = await this.#write<Added>(
      `review #${number}`,
      "addPullRequestReview",
      input,
      "pullRequestReview { url }",
    );
    return added.pullRequestReview;
  }

  async setState({ id, number }: Pull, to: keyof typeof STATE_CHANGES): Promise<void> {
    const [verb, mutation] = STATE_CHANGES[to];
    await this.#write(`${verb} #${number}`, mutation, { pullRequestId: id }, "pullRequest { id }");
  }

  async describe({ id, number }: Pull, body: string): Promise<void> {
    await this.#write(`update #${number}`, "updatePullRequest", { pullRequestId: id, body }, "pullRequest { id }");
  }

  async merge({ id, number, head }: Pull, method: MergeMethod): Promise<void> {
    const input = { pullRequestId: id, expectedHeadOid: head, mergeMethod: method.toUpperCase() };
    await this.#write(`merge #${number}`, "mergePullRequest", input, "pullRequest { id }");
  }

  async #read<Data extends { repository: unknown }>(query: string, variables: object): Promise<Answer<Data>> {
    const { owner, name } = this.#repository;
    const answer = await this.#github.query<Data>(query, { owner, name, ...variables });
    if (!answer.data.repository) throw new ForgeFailure(answer.partial!);
    return answer;
  }

  async #write<Result>(what: string, name: string, input: object, selection: string): Promise<Result> {
    const type = `${name[0]!.toUpperCase()}${name.slice(1)}Input`;
    const mutation = `mutation($input: ${type}!) { result: ${name}(input: $input) { ${selection} } }`;
    return (await this.#github.mutate<{ result: Result }>(what, mutation, { input })).result;
  }
}

function toPulls(rows: Rows, { viewer }: Viewer): Pull[] {
  return nodesOf(rows).map((node) => toPull(node, viewer.login));
}
