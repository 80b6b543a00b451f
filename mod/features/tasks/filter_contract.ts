// Shared by the window and `ys`, so it loads nothing.
import { wordSearch } from "../forge/list_contract.ts";
import type { SearchTerms, Task } from "./contract.ts";

/** `author` and `assignee` are logins, or `@me`. A task must have every one of `labels`. */
export type TaskFilter = Pick<SearchTerms, "state"> & Partial<SearchTerms> & { needsAnswer?: boolean };

export function taskFilter(filter: TaskFilter): (task: Task) => boolean {
  const hasWords = wordSearch(filter.text, textOf);
  const { state, needsAnswer, labels = [], author, assignee } = filter;
  return (task) =>
    (state === "all" || task.state === state) &&
    (!needsAnswer || task.needsAnswer) &&
    labels.every((wanted) => task.labels.some(({ name }) => isSameName(name, wanted))) &&
    (!author || (author === "@me" ? task.isMine : isSameName(task.author?.login ?? "", author))) &&
    (!assignee ||
      (assignee === "@me" ? task.isAssignedToMe : task.assignees.some((login) => isSameName(login, assignee)))) &&
    hasWords(task);
}

/** Whether the forge's own search can narrow by any of it. */
export function isSearchable({ text, labels, author, assignee }: TaskFilter): boolean {
  return !!(text?.trim() || labels?.length || author || assignee);
}

/** Labels and logins ignore case. */
export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function stateWords({ state, closedAs }: Task): string {
  return state === "open" || !closedAs || closedAs === "completed" ? state : closedAs.replace("-", " ");
}

function textOf({ key, title, author, labels }: Task): string {
  return `${key} ${title} ${author?.login ?? ""} ${labels.map(({ name }) => name)}`;
}
