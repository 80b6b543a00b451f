import type { BoardRow } from "./contract.ts";

export const FILTER_HELP: [string, string][] = [
  ['word, "two words"', "In the title, summary, workspace or project"],
  ["s:needs", "Status: needs, working, done, idle, failed, stalled, limited, stopped"],
  ["p: w: a: m:", "Project, workspace, agent or model"],
  ["is:unread", "Also pinned, marked, running, child, and queued for waiting messages"],
  ["-s:done", "Leave out what a term matches"],
];

export const MAX_FILTER_CHARS = 1000;

type Test = (row: BoardRow, text: string) => boolean;

const has = (value: string | null, text: string): boolean => fold(value ?? "").includes(text);

const FLAGS: Record<string, (row: BoardRow) => unknown> = {
  unread: (row) => row.unread,
  pinned: (row) => row.pinned,
  marked: (row) => row.markedDone,
  running: (row) => row.state === "running",
  child: (row) => row.parentId,
  queued: (row) => row.queuedMessages,
};

const FIELDS: Record<string, Test> = {
  status: (row, text) =>
    [row.status, row.need].some((name) => name?.replace("-", "").startsWith(text.replace("-", ""))),
  project: (row, text) => has(row.project, text),
  workspace: (row, text) => has(row.workspace, text),
  agent: (row, text) => has(row.harness, text),
  model: (row, text) => has(row.model, text),
  is: (row, text) => Object.entries(FLAGS).some(([name, test]) => name.startsWith(text) && test(row)),
};

const anywhere: Test = (row, text) => [row.title, row.summary, row.workspace, row.project].some((of) => has(of, text));

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** Every term must hold, except that terms on one field, other than `is:`, are alternatives. Too long a filter matches nothing. */
export function parseFilter(filter: string): (row: BoardRow) => boolean {
  if (filter.length > MAX_FILTER_CHARS) return () => false;
  const terms = (fold(filter).match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).flatMap((term, index) => {
    const [, minus, rest = ""] = /^(-?)(.*)$/s.exec(term)!;
    const name = /^([a-z]+):/.exec(rest)?.[1];
    const field = name && Object.keys(FIELDS).find((field) => field.startsWith(name));
    const text = rest.slice(field ? name.length + 1 : 0).replaceAll('"', "");
    const test = field ? FIELDS[field]! : anywhere;
    // A term that is still being typed hides nothing.
    if (!text) return [];
    return {
      set: field && field !== "is" && !minus ? field : index,
      holds: (row: BoardRow) => test(row, text) === !minus,
    };
  });
  const sets = [...Map.groupBy(terms, ({ set }) => set).values()];
  return (row) => sets.every((alternatives) => alternatives.some(({ holds }) => holds(row)));
}
