import type { Repository } from "../contract.ts";

interface Search {
  /** Qualifiers of our own, such as `is:pr`. */
  fixed: string[];
  text: string;
  labels?: string[];
  author?: string;
  assignee?: string;
}

/** A search of one repository, newest first. What was typed is quoted, so that it cannot be read as a qualifier. */
export function searchTerms(
  { owner, name }: Repository,
  { fixed, text, labels = [], author, assignee }: Search,
): string {
  const quoted = (value: string): string => `"${value.replace(/["\\]/g, "")}"`;
  const person = (role: string, login?: string): string[] => login ? [`${role}:${login.replace(/[^\w@/-]/g, "")}`] : [];
  return [
    `repo:${owner}/${name} sort:updated-desc`,
    ...fixed,
    ...text.match(/[^\s"#\\]+/g)?.map(quoted) ?? [],
    ...labels.map((label) => `label:${quoted(label)}`),
    ...person("author", author),
    ...person("assignee", assignee),
  ].join(" ");
}
