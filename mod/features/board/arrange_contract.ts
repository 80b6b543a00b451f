// The board's groups and order, for the window and for `ys`.
import type { BoardRow } from "./contract.ts";
import { parseFilter } from "./filter_contract.ts";

/** Most pressing first. */
export const GROUPS = ["Needs you", "Problems", "Working", "Done", "Idle", "Stopped", "Marked done"] as const;
export type Group = typeof GROUPS[number];

const GROUP_OF: Record<BoardRow["status"], Group> = {
  "needs-you": "Needs you",
  "failed": "Problems",
  "stalled": "Problems",
  "limited": "Problems",
  "working": "Working",
  "starting": "Working",
  "done": "Done",
  "idle": "Idle",
  "stopped": "Stopped",
};

export interface Placed {
  row: BoardRow;
  group: Group;
  /** How many of its ancestors are shown above it. */
  depth: number;
  /** The id of the topmost of them, or its own. */
  family: string;
}

export type Line = Placed | { heading: Group; count: number };

export function isBusy({ status }: BoardRow): boolean {
  return status === "working" || status === "starting" || status === "needs-you" || status === "stalled";
}

export function groupOf(row: BoardRow): Group {
  return row.markedDone && !isBusy(row) ? "Marked done" : GROUP_OF[row.status];
}

/**
 * Pinned rows come first and then the oldest, so activity never reorders a group. Children follow their parent, and a
 * family goes where its most pressing member belongs, unless it is `held` in another group.
 */
export function arrange(rows: BoardRow[], filter = "", held?: ReadonlyMap<string, Group>): Placed[] {
  const shown = rows.filter(parseFilter(filter))
    .sort((a, b) => Number(b.pinned) - Number(a.pinned) || a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1));
  const ids = new Set(shown.map(({ id }) => id));
  const children = Map.groupBy(shown, ({ parentId }) => ids.has(parentId!) ? parentId : null);
  const descend = (row: BoardRow, depth: number): Pick<Placed, "row" | "depth">[] => [
    { row, depth },
    ...(children.get(row.id) ?? []).flatMap((child) => descend(child, depth + 1)),
  ];
  return (children.get(null) ?? []).flatMap((root) => {
    const members = descend(root, 0);
    const group = held?.get(root.id) ?? GROUPS.find((group) => members.some(({ row }) => groupOf(row) === group))!;
    return members.map((member) => ({ ...member, group, family: root.id }));
  }).sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
}

export function withHeadings(placed: Placed[]): Line[] {
  return [...Map.groupBy(placed, ({ group }) => group)]
    .flatMap(([heading, members]) => [{ heading, count: members.length }, ...members]);
}

/** Such as "2 need you", "5 working" and "3 unread". */
export function headline(rows: BoardRow[]): { text: string; isLoud: boolean }[] {
  const count = (group: Group): number => rows.filter((row) => groupOf(row) === group).length;
  const parts = [
    [count("Needs you"), "needs you", "need you"],
    [count("Problems"), "problem", "problems"],
    [count("Working"), "working", "working"],
    [rows.filter(({ unread }) => unread).length, "unread", "unread"],
  ] as const;
  return parts.flatMap(([number, one, many], index) =>
    number === 0 ? [] : { text: `${number} ${number === 1 ? one : many}`, isLoud: index === 0 }
  );
}

/** How long it has had its status: "now", "5m", "3h", "2d". */
export function age({ statusSince }: BoardRow, now = Date.now()): string {
  const minutes = Math.floor((now - statusSince) / 60_000);
  if (minutes < 60) return minutes < 1 ? "now" : `${minutes}m`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 1440)}d`;
}
