// What the record says about who changed a workspace's files.
import type { App } from "../../core/app/mod.ts";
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

/** The last write that agents reported of each file. */
export function reportedWrites(app: App, workspaceId: string): ReportedWrite[] {
  return app.db.all(
    `SELECT CAST(payload ->> 'path' AS TEXT) AS path, sessionId, producer, max(occurredAt) AS at FROM activity
     WHERE workspaceId = ? AND kind = 'file.reported_write' AND path != '' GROUP BY path`,
    workspaceId,
  );
}

interface CommandEvent extends Pick<CommandSpan, "sessionId" | "producer"> {
  kind: EventKind;
  at: number;
  toolUseId: string | null;
  durationMs: number | null;
}

/** When agents were running shell commands, oldest first. One that never reported its end lasts as long as its turn. */
export function commandSpans(app: App, workspaceId: string): CommandSpan[] {
  const events = app.db.all<CommandEvent>(
    `SELECT sessionId, producer, kind, occurredAt AS at,
       payload ->> 'toolUseId' AS toolUseId, payload ->> 'durationMs' AS durationMs
     FROM activity WHERE workspaceId = ? AND (
       kind GLOB 'tool.*' AND payload ->> 'tool' = 'shell' OR kind IN (SELECT value FROM json_each(?))
       OR kind = 'status.changed' AND payload ->> 'status' IN (SELECT value FROM json_each(?)))
     ORDER BY occurredAt, sequence`,
    workspaceId,
    JSON.stringify(ENDS_OF_TURNS),
    JSON.stringify(RESTING),
  );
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
