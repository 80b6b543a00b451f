// Shared by the window and `ys`, so it loads nothing.
import { wordSearch } from "../forge/list_contract.ts";
import type { Attention, Pull } from "./contract.ts";

export const REVIEW_FILTERS = {
  "none": "No reviews",
  "required": "Review required",
  "approved": "Approved",
  "changes": "Changes requested",
  "by-me": "Reviewed by you",
  "not-by-me": "Not reviewed by you",
  "awaiting-me": "Awaiting your review",
};

export const ATTENTION_WORDS: Record<Attention, string> = {
  checksFailing: "checks failing",
  conflicts: "conflicts",
  changesRequested: "changes requested",
  awaitingYou: "awaiting you",
  unreviewed: "unreviewed",
};

export interface PullFilter {
  state: Pull["state"] | "all";
  /** A login, or `@me`. */
  author?: string;
  reviews?: keyof typeof REVIEW_FILTERS;
  attention?: boolean;
  noDrafts?: boolean;
  text?: string;
}

export function pullFilter({ state, author, reviews, attention, noDrafts, text }: PullFilter): (pull: Pull) => boolean {
  const hasWords = wordSearch(text, textOf);
  const login = author?.toLowerCase();
  return (pull) =>
    (state === "all" || pull.state === state) &&
    (!login || (login === "@me" ? pull.isMine : pull.author?.login.toLowerCase() === login)) &&
    (!reviews || hasReviews(pull, reviews)) &&
    (!attention || pull.attention.length > 0) &&
    !(noDrafts && pull.isDraft) &&
    hasWords(pull);
}

function hasReviews(pull: Pull, wanted: keyof typeof REVIEW_FILTERS): boolean {
  if (wanted === "none") return pull.reviews.length === 0;
  if (wanted === "by-me") return pull.isReviewedByMe;
  if (wanted === "not-by-me") return !pull.isReviewedByMe && !pull.isMine;
  return wanted === "awaiting-me" ? pull.attention.includes("awaitingYou") : pull.review === wanted;
}

function textOf({ number, title, branch, author, labels }: Pull): string {
  return `#${number} ${title} ${branch} ${author?.login ?? ""} ${labels.map(({ name }) => name)}`;
}

/** One word for all of a pull request's checks; undefined when it has none. */
export function checksVerdict({ checkCounts }: Pull): "failed" | "pending" | "passed" | undefined {
  return (["failed", "pending", "passed"] as const).find((state) => checkCounts[state] > 0);
}
