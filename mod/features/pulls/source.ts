import type { App } from "../../core/app/mod.ts";
import type { Problem, Repository } from "../forge/contract.ts";
import { forgeInterface } from "../forge/mod.ts";
import type { MergeMethod, NewReview, Pull, PullDetail } from "./contract.ts";
import { GitHubPulls } from "./github/source.ts";

export interface Page {
  pulls: Pull[];
  total: number;
  /** Where the next page starts, if there is one. */
  next: string | null;
  partial: Problem | null;
}

export interface Creation {
  title: string;
  body: string;
  base: string;
  branch: string;
  /** The repository that holds the branch. */
  from: Repository;
  isDraft: boolean;
}

/** What a forge does for one repository's pull requests. Every write is sent once. */
export interface PullSource {
  /** Most recently updated first. */
  page(which: "open" | "any", after?: string | null): Promise<Page>;
  search(terms: { text: string; author?: string; state: string }): Promise<Page>;
  /** Those of these branches, in any fork, then the most recently updated. */
  ofBranches(branches: string[]): Promise<Pull[]>;
  detail(number: number): Promise<PullDetail>;
  jobLog(jobId: number): Promise<string>;
  create(creation: Creation): Promise<{ number: number; url: string }>;
  comment(pull: Pull, body: string, thread?: string): Promise<{ url: string }>;
  resolve(thread: string, isResolved: boolean): Promise<void>;
  review(pull: Pull, review: NewReview): Promise<{ url: string }>;
  setState(pull: Pull, to: "closed" | "open" | "ready" | "draft"): Promise<void>;
  describe(pull: Pull, body: string): Promise<void>;
  /** Fails if the head is no longer `pull.head`. */
  merge(pull: Pull, method: MergeMethod): Promise<void>;
}

export const pullSource: (app: App, repository: Repository) => PullSource = forgeInterface<PullSource>(
  "pull requests",
  { github: (app, repository) => new GitHubPulls(app, repository) },
);
