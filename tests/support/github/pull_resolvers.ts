import type { Resolvers } from "./execute.ts";
import type { StandIn } from "./mod.ts";
import { type Node, refusal, type Repo } from "./model.ts";
import { addPullRow, addReply, addReview, addThread, syncPull } from "./pulls.ts";

const REVIEW_STATES: Node = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" };

const latestByAuthor = (reviews: Node[]) => [...new Map(reviews.map((review) => [review.author, review])).values()];

function countsByState(checks: Node[], type: string) {
  const ofType = checks.filter(({ __typename }) => __typename === type);
  const byState = Map.groupBy(ofType, ({ conclusion, status, state }) => conclusion ?? status ?? state);
  return Array.from(byState, ([state, { length }]) => ({ state, count: length }));
}

function insist(condition: unknown, message: string): void {
  if (!condition) throw refusal("UNPROCESSABLE", message);
}

function change(github: StandIn, input: Node, from: string, fields: Node) {
  const pull = github.nodes.get(input.pullRequestId)!;
  insist(pull.state === from, `Pull request is ${pull.state.toLowerCase()}`);
  const closed = (fields.state ?? from) !== "OPEN";
  return { pullRequest: github.change(pull, { ...fields, closed, closedAt: closed ? github.now() : null }) };
}

export const resolvers: Resolvers = {
  "Repository.pullRequests": (repo, { headRefName }) =>
    repo.pullRequests.filter((pull: Node) => !headRefName || pull.headRefName === headRefName),
  "PullRequest.latestReviews": ({ reviews }) => latestByAuthor(reviews),
  "PullRequest.latestOpinionatedReviews": ({ reviews }) =>
    latestByAuthor(reviews.filter(({ state }: Node) => state !== "COMMENTED")),
  "PullRequest.commits"({ checks, headRefOid }) {
    const contexts = Object.assign([...checks], {
      checkRunCountsByState: countsByState(checks, "CheckRun"),
      statusContextCountsByState: countsByState(checks, "StatusContext"),
    });
    return [{ commit: { oid: headRefOid, statusCheckRollup: checks.length > 0 ? { contexts } : null } }];
  },
  async "Mutation.createPullRequest"(_, { input }, github) {
    const repo = github.nodes.get(input.repositoryId) as Repo;
    const from = github.nodes.get(input.headRepositoryId) as Repo ?? repo;
    const { title, body = "", baseRefName, draft: isDraft = false } = input;
    const headRefName = input.headRefName.split(":").at(-1);
    const isSame = (pull: Node) => pull.headRefName === headRefName && pull.headRepository === from && !pull.closed;
    insist(!repo.pullRequests.some(isSame), `A pull request already exists for ${input.headRefName}.`);
    for (const [{ dir }, branch] of [[from, headRefName], [repo, baseRefName]]) {
      insist(await github.app.git(dir, "for-each-ref", `refs/heads/${branch}`), `${branch} must be a branch`);
    }
    const fields = { from, title, body, baseRefName, headRefName, isDraft };
    return { pullRequest: await syncPull(github, addPullRow(github, repo, fields)) };
  },
  async "Mutation.mergePullRequest"(_, { input }, github) {
    const pull = await syncPull(github, github.nodes.get(input.pullRequestId)!);
    const { headRefOid, baseRefOid, repository: { dir } } = pull;
    insist(
      (input.expectedHeadOid ?? headRefOid) === headRefOid,
      "Head branch was modified. Review and try the merge again.",
    );
    insist(pull.mergeable === "MERGEABLE" && !pull.closed, "Pull Request is not mergeable");
    const tree = await github.app.git(dir, "merge-tree", "--write-tree", baseRefOid, headRefOid);
    const parents = ["-p", baseRefOid, ...(input.mergeMethod ?? "MERGE") === "MERGE" ? ["-p", headRefOid] : []];
    const commit = await github.app.git(dir, "commit-tree", ...parents, "-m", `Merge #${pull.number}`, tree);
    await github.app.git(dir, "update-ref", `refs/heads/${pull.baseRefName}`, commit);
    return change(github, input, "OPEN", { state: "MERGED" });
  },
  "Mutation.closePullRequest": (_, { input }, github) => change(github, input, "OPEN", { state: "CLOSED" }),
  "Mutation.reopenPullRequest": (_, { input }, github) => change(github, input, "CLOSED", { state: "OPEN" }),
  "Mutation.markPullRequestReadyForReview": (_, { input }, github) => change(github, input, "OPEN", { isDraft: false }),
  "Mutation.convertPullRequestToDraft": (_, { input }, github) => change(github, input, "OPEN", { isDraft: true }),
  "Mutation.updatePullRequest": (_, { input }, github) => change(github, input, "OPEN", { body: input.body }),
  "Mutation.addPullRequestReview"(_, { input: { pullRequestId, event, body, threads = [] } }, github) {
    const pull = github.nodes.get(pullRequestId)!;
    insist(
      event === "COMMENT" || pull.author !== github.viewer,
      "Can not approve or request changes on your own pull request",
    );
    for (const thread of threads) addThread(github, pull, thread);
    return { pullRequestReview: addReview(github, pull, { state: REVIEW_STATES[event], body: body ?? "" }) };
  },
  "Mutation.addPullRequestReviewThreadReply": (_, { input }, github) => ({
    comment: addReply(github, github.nodes.get(input.pullRequestReviewThreadId)!, { body: input.body }),
  }),
  "Mutation.resolveReviewThread": (_, { input }, github) => ({
    thread: github.change(github.nodes.get(input.threadId)!, { isResolved: true }),
  }),
  "Mutation.unresolveReviewThread": (_, { input }, github) => ({
    thread: github.change(github.nodes.get(input.threadId)!, { isResolved: false }),
  }),
};
