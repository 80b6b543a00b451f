import type { App } from "../../../core/app/mod.ts";
import { Failure } from "../../../core/errors/mod.ts";
import type { Label, Repository } from "../../forge/contract.ts";
import {
  type Answer,
  type Connection,
  ForgeFailure,
  GitHub,
  nextOf,
  nodesOf,
  PAGE,
  POST,
  type PostNode,
  searchTerms,
  toPost,
} from "../../forge/mod.ts";
import type { ClosedAs, NewTask, SearchTerms, Task, TaskChoices, TaskDetail, TaskEdit } from "../contract.ts";
import { isSameName } from "../filter_contract.ts";
import type { Page, TaskSource } from "../source.ts";
import { ROW, type RowNode, toTask } from "./row.ts";

type Person = { id: string; login: string };
type Count = { totalCount: number };
/** Each variable's GraphQL type, and its value. */
type Variables = Record<string, [type: string, value: unknown]>;

/** Labels and people past this many are reached by typing their names. */
const MAX_CHOICES = 500;

export class GitHubTasks implements TaskSource {
  readonly #github: GitHub;
  readonly #repository: Repository;

  constructor(app: App, repository: Repository) {
    this.#github = new GitHub(app, repository.host);
    this.#repository = repository;
  }

  async page(which: "open" | "closed" | "any", after: string | null = null): Promise<Page> {
    type Found = { hasIssuesEnabled: boolean; all: Count; open: Count; issues: Connection<RowNode> };
    const { data: { hasIssuesEnabled, all, open, issues }, partial } = await this.#read<Found>(
      "Tasks",
      `hasIssuesEnabled all: issues { totalCount } open: issues(states: OPEN) { totalCount }
      issues(first: 50, after: $after, states: $states, orderBy: { field: UPDATED_AT, direction: DESC }) {
        ${PAGE} nodes { ...Row }
      }`,
      { after: ["String", after], states: ["[IssueState!]", which === "any" ? null : [which.toUpperCase()]] },
    );
    const counts = { total: all.totalCount, openTotal: open.totalCount, hasTasksOff: !hasIssuesEnabled };
    return { tasks: nodesOf(issues).map(toTask), ...counts, next: nextOf(issues), partial };
  }

  async search({ state, ...typed }: SearchTerms): ReturnType<TaskSource["search"]> {
    const fixed = ["is:issue", ...state === "all" ? [] : [`is:${state}`]];
    const { data, partial } = await this.#github.query<{ search: Connection<RowNode> & { issueCount: number } }>(
      `query TaskSearch($terms: String!) {
        search(query: $terms, type: ISSUE, first: 50) { issueCount nodes { ...Row } }
      } ${ROW}`,
      { terms: searchTerms(this.#repository, { ...typed, fixed }) },
    );
    return { tasks: nodesOf(data.search).map(toTask), total: data.search.issueCount, partial };
  }

  async detail(number: number): Promise<TaskDetail> {
    type Found = { issue: RowNode & { body: string; comments: Connection<PostNode> } | null };
    const { data: { issue }, partial } = await this.#read<Found>(
      "Task",
      `issue(number: $number) { ...Row body comments(last: 100) { nodes { ${POST} } } }`,
      { number: ["Int!", number] },
    );
    if (!issue) throw new ForgeFailure(partial ?? { kind: "not-found", message: `There is no issue #${number}.` });
    const association = issue.authorAssociation.toLowerCase();
    return {
      task: toTask(issue),
      body: issue.body,
      association,
      comments: nodesOf(issue.comments).map(toPost),
      partial,
    };
  }

  async choices(): Promise<TaskChoices> {
    const [labels, people] = await Promise.all([
      this.#all<Label>("labels(first: 100, after: $after)", "name color", { limit: MAX_CHOICES }),
      this.#all<Person>("assignableUsers(first: 100, after: $after)", "login", { limit: MAX_CHOICES }),
    ]);
    return { labels, assignees: people.map(({ login }) => login) };
  }

  /** Reads the list itself: the search index lags behind a new issue. */
  async findOwn(text: string, since: number): Promise<number | undefined> {
    const own = await this.#all<{ number: number; body: string }>(
      "issues(first: 100, after: $after, filterBy: { createdBy: $me, since: $since })",
      "number body",
      {
        variables: { me: ["String", (await this.#viewer()).login], since: ["DateTime", new Date(since).toISOString()] },
      },
    );
    return own.find(({ body }) => body.includes(text))?.number;
  }

  async create({ title, body, labels, assignees }: NewTask): Promise<Task> {
    const [{ data }, labelIds, assigneeIds] = await Promise.all([
      this.#read<{ id: string }>("RepositoryId", "id"),
      this.#labelIds(labels),
      this.#personIds(assignees),
    ]);
    const { createIssue } = await this.#github.mutate<{ createIssue: { issue: RowNode } }>(
      "create the task",
      `mutation CreateTask($input: CreateIssueInput!) { createIssue(input: $input) { issue { ...Row } } } ${ROW}`,
      { input: { repositoryId: data.id, title, body, labelIds, assigneeIds } },
    );
    return toTask(createIssue.issue);
  }

  async comment({ id, key }: Task, body: string): Promise<{ url: string }> {
    const { addComment } = await this.#github.mutate<{ addComment: { commentEdge: { node: { url: string } } } }>(
      `comment on ${key}`,
      "mutation CommentOnTask($input: AddCommentInput!) { addComment(input: $input) { commentEdge { node { url } } } }",
      { input: { subjectId: id, body } },
    );
    return addComment.commentEdge.node;
  }

  /** Adds and removes, rather than sets, so that what somebody else changes meanwhile stays. */
  async edit({ id, key }: Task, { title, addLabels, removeLabels, assign, unassign }: TaskEdit): Promise<void> {
    const [added, removed, assigned, unassigned] = await Promise.all([
      this.#labelIds(addLabels),
      this.#labelIds(removeLabels),
      this.#personIds(assign),
      this.#personIds(unassign, (login) => this.#anyone(login)),
    ]);
    await this.#change(`edit ${key}`, {
      ...title !== undefined && { updateIssue: { id, title } },
      ...added.length > 0 && { addLabelsToLabelable: { labelableId: id, labelIds: added } },
      ...removed.length > 0 && { removeLabelsFromLabelable: { labelableId: id, labelIds: removed } },
      ...assigned.length > 0 && { addAssigneesToAssignable: { assignableId: id, assigneeIds: assigned } },
      ...unassigned.length > 0 && { removeAssigneesFromAssignable: { assignableId: id, assigneeIds: unassigned } },
    });
  }

  setState({ id: issueId, key }: Task, to: "open" | ClosedAs): Promise<void> {
    if (to === "open") return this.#change(`reopen ${key}`, { reopenIssue: { issueId } });
    const stateReason = to === "completed" ? "COMPLETED" : "NOT_PLANNED";
    return this.#change(`close ${key}`, { closeIssue: { issueId, stateReason } });
  }

  /** Sends mutations, given by name with their inputs, as one request. */
  async #change(what: string, inputs: Record<string, object>): Promise<void> {
    const names = Object.keys(inputs);
    const declared = names.map((name) => `$${name}: ${name[0]!.toUpperCase()}${name.slice(1)}Input!`);
    const fields = names.map((name) => `${name}(input: $${name}) { clientMutationId }`);
    await this.#github.mutate(what, `mutation ChangeTask(${declared}) { ${fields} }`, inputs);
  }

  #labelIds(names: string[]): Promise<string[]> {
    return Promise.all(names.map(async (name) => {
      const { data } = await this.#read<{ label: { id: string } | null }>("Label", "label(name: $label) { id }", {
        label: ["String!", name],
      });
      if (data.label) return data.label.id;
      throw new Failure(`Nothing was sent: there is no label "${name}"; see ${this.#repository.url}/labels.`);
    }));
  }

  #personIds(logins: string[], find = (login: string) => this.#assignable(login)): Promise<string[]> {
    return Promise.all(logins.map(async (login) => (await (login === "@me" ? this.#viewer() : find(login))).id));
  }

  /** GitHub drops anybody else from an assignment without a word. */
  async #assignable(wanted: string): Promise<Person> {
    const people = await this.#all<Person>("assignableUsers(first: 100, after: $after, query: $login)", "id login", {
      variables: { login: ["String", wanted] },
    });
    const person = people.find(({ login }) => isSameName(login, wanted));
    if (person) return person;
    throw new Failure(`Nothing was sent: "${wanted}" cannot be assigned in this repository; check the login.`);
  }

  async #anyone(login: string): Promise<Person> {
    const query = "query Person($login: String!) { user(login: $login) { id login } }";
    return (await this.#github.query<{ user: Person }>(query, { login })).data.user;
  }

  async #viewer(): Promise<Person> {
    return (await this.#github.query<{ viewer: Person }>("query Viewer { viewer { id login } }")).data.viewer;
  }

  /** Every page of one of the repository's connections. A partial answer fails, since a hole would mislead. */
  async #all<Node>(
    connection: string,
    fields: string,
    { variables, limit = Infinity }: { variables?: Variables; limit?: number },
  ): Promise<Node[]> {
    const nodes: Node[] = [];
    let after: string | null = null;
    do {
      const { data, partial }: Answer<{ list: Connection<Node> }> = await this.#read(
        "Pages",
        `list: ${connection} { ${PAGE} nodes { ${fields} } }`,
        { ...variables, after: ["String", after] },
      );
      if (partial) throw new ForgeFailure(partial);
      nodes.push(...nodesOf(data.list));
      after = nextOf(data.list);
    } while (after && nodes.length < limit);
    return nodes;
  }

  /** Asks for fields of the repository. */
  async #read<Found>(operation: string, fields: string, given: Variables = {}): Promise<Answer<Found>> {
    const { owner, name } = this.#repository;
    const variables = Object.entries<Variables[string]>({
      owner: ["String!", owner],
      name: ["String!", name],
      ...given,
    });
    const { data, partial } = await this.#github.query<{ repository: Found }>(
      `query ${operation}(${variables.map(([key, [type]]) => `$${key}: ${type}`)}) {
        repository(owner: $owner, name: $name) { ${fields} }
      } ${fields.includes("...Row") ? ROW : ""}`,
      Object.fromEntries(variables.map(([key, [, value]]) => [key, value])),
    );
    return { data: data.repository, partial };
  }
}
