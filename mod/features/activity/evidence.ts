// What the record says about who changed a workspace's files.
import type { App } from "../../core/app/mod.ts";
import { paced } from "../../core/app/pace.ts";
import type { EventKind, Fact } from "./event_contract.ts";

export interface ReportedWrite {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  sessionId: string;
  producer: string;
  at: number;
}

/** A shell command that an agent ran. Its text is never kept. */
export interface CommandSpan {
  sessionId: string;
  producer: string;
  from: number;
  /** Null while it runs. */
  to: number | null;
}

const ENDS_OF_TURNS = ["turn.completed", "turn.failed", "process.exited"];
const RESTING = ["done", "idle", "failed", "limited"];
const PAGE_EVENTS = 500;

/** Announced when a workspace's reported writes or command spans may have changed. */
export function evidenceTopic(workspaceId: string): string {
  return `evidence:${workspaceId}`;
}

export function announceEvidence(
  app: App,
  workspaceId: string,
  { kind, payload }: Pick<Fact, "kind" | "payload">,
): void {
  const matters = payload.tool === "shell" ||
    ["file.reported_write", "status.changed", ...ENDS_OF_TURNS].includes(kind);
  if (matters) app.changes.announce(evidenceTopic(workspaceId));
}

export interface Evidence {
  /** The last write that agents reported of each file, by its path. */
  writes: Map<string, ReportedWrite>;
  /** When agents were running shell commands, oldest first. */
  commands: CommandSpan[];
}

export async function evidenceOf(app: App, workspaceId: string): Promise<Evidence> {
  const writes = new Map<string, ReportedWrite>();
  const others: TellingEvent[] = [];
  await paced(pagesOf(app, workspaceId), (page) => {
    for (const event of page) {
      const { kind, path, sessionId, producer, at } = event;
      if (kind !== "file.reported_write") others.push(event);
      else if (path) writes.set(path, { path, sessionId, producer, at });
    }
  }, { atOnce: 1 });
  return { writes, commands: commandSpans(others) };
}

interface TellingEvent extends Pick<CommandSpan, "sessionId" | "producer"> {
  kind: EventKind;
  at: number;
  path: string | null;
  toolUseId: string | null;
  durationMs: number | null;
}

type Place = [occurredAt: number, sequence: number];

/** The events that tell of writes and commands, oldest first. A page looks at `PAGE_EVENTS`, however few of them tell. */
function* pagesOf(app: App, workspaceId: string): Generator<TellingEvent[]> {
  for (let after: Place = [-Infinity, 0]; after[0] < Infinity;) {
    const last = app.db.get<{ occurredAt: number; sequence: number }>(
      `SELECT occurredAt, sequence FROM activity WHERE workspaceId = ? AND (occurredAt, sequence) > (?, ?)
       ORDER BY occurredAt, sequence LIMIT 1 OFFSET ?`,
      workspaceId,
      ...after,
      PAGE_EVENTS - 1,
    );
    const through: Place = last ? [last.occurredAt, last.sequence] : [Infinity, 0];
    yield app.db.all<TellingEvent>(
      `SELECT sessionId, producer, kind, occurredAt AS at, CAST(payload ->> 'path' AS TEXT) AS path,
         payload ->> 'toolUseId' AS toolUseId, payload ->> 'durationMs' AS durationMs
       FROM activity
       WHERE workspaceId = ? AND (occurredAt, sequence) > (?, ?) AND (occurredAt, sequence) <= (?, ?) AND (
         kind GLOB 'tool.*' AND payload ->> 'tool' = 'shell' OR kind IN (SELECT value FROM json_each(?))
         OR kind = 'status.changed' AND payload ->> 'status' IN (SELECT value FROM json_each(?)))
       ORDER BY occurredAt, sequence`,
      workspaceId,
      ...after,
      ...through,
      JSON.stringify(["file.reported_write", ...ENDS_OF_TURNS]),
      JSON.stringify(RESTING),
    );
    after = through;
  }
}

/** A command that never reported its end lasts as long as its turn. */
function commandSpans(events: TellingEvent[]): CommandSpan[] {
  const spans: CommandSpan[] = [];
  const open = new Map<string, CommandSpan>();
  for (const { sessionId, producer, kind, at, toolUseId, durationMs } of events) {
    if (!kind.startsWith("tool.")) {
      for (const [key, span] of open) if (span.sessionId === sessionId && open.delete(key)) span.to = at;
      continue;
    }
    const key = `${sessionId} ${toolUseId}`;
    let span = open.get(key);
    if (!span) spans.push(span = { sessionId, producer, from: at - Number(durationMs), to: null });
    if (kind === "tool.started") open.set(key, span);
    else {
      span.to = at;
      open.delete(key);
    }
  }
  return spans;
}
