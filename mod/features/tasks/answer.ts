import type { Post } from "../forge/contract.ts";

type Speaker = Pick<Post, "author" | "association">;

const MAINTAINERS = ["owner", "member", "collaborator"];

/** Whether an owner, member or collaborator of the repository wrote it. */
export function isByMaintainer({ association }: Pick<Post, "association">): boolean {
  return MAINTAINERS.includes(association);
}

/** Bots often carry a contributor's standing, so it is the account's type that tells. */
function isByPerson({ author }: Pick<Post, "author">): boolean {
  return author !== null && !author.isBot;
}

/** `speakers` are the task's author, then those of its latest comments, oldest first. */
export function isAnswerOwed(speakers: Speaker[]): boolean {
  const last = speakers.findLast(isByPerson);
  return last !== undefined && !isByMaintainer(last);
}
