import type { App } from "../../core/app/mod.ts";
import { theOnly } from "../../core/store/mod.ts";
import type { Run, Step } from "./contract.ts";

type Row = Record<string, unknown>;

const JSON_COLUMNS = new Set(["input", "result", "args", "note", "answer"]);
const BOOLEAN_COLUMNS = new Set(["cancelRequested", "isCleanup"]);

/** Changes whenever the run or one of its steps does. */
export const runTopic = (id: string): string => `run:${id}`;

function decoded<Value>(row: Row): Value {
  for (const [column, value] of Object.entries(row)) {
    if (JSON_COLUMNS.has(column) && value !== null) row[column] = JSON.parse(value as string);
    if (BOOLEAN_COLUMNS.has(column)) row[column] = Boolean(value);
  }
  return row as Value;
}

export function encoded(values: object): Record<string, string | number | boolean | null> {
  return Object.fromEntries(
    Object.entries(values).map((
      [column, value],
    ) => [column, JSON_COLUMNS.has(column) ? JSON.stringify(value ?? null) : value]),
  );
}

export function runById<Input, Result>(app: App, id: string): Run<Input, Result> | undefined {
  const row = app.db.get<Row>("SELECT * FROM runs WHERE id = ?", id);
  return row && decoded(row);
}

/** Finds a run of one kind by the start of its id. `listedBy` is the command that lists them. */
export function findRun<Input, Result>(
  app: App,
  kind: string,
  reference: string,
  listedBy: string,
): Run<Input, Result> {
  const ids = app.db.all<{ id: string }>(
    "SELECT id FROM runs WHERE kind = ? AND instr(id, ?) = 1 LIMIT 10",
    kind,
    reference,
  );
  return runById(app, theOnly(ids, { noun: "run", reference, listedBy, describe: ({ id }) => id }).id)!;
}

export interface RunFilter {
  kind?: string;
  subject?: string;
  projectId?: string;
  workspaceId?: string;
  live?: boolean;
  limit?: number;
}

/** Newest first. */
export function listRuns<Input, Result>(app: App, { live, limit = -1, ...wanted }: RunFilter): Run<Input, Result>[] {
  const columns = (["kind", "subject", "projectId", "workspaceId"] as const).filter((column) =>
    wanted[column] !== undefined
  );
  const conditions = [live ? "state IN ('queued', 'running')" : "1", ...columns.map((column) => `${column} = ?`)];
  return app.db.all<Row>(
    `SELECT * FROM runs WHERE ${conditions.join(" AND ")} ORDER BY rowid DESC LIMIT ?`,
    ...columns.map((column) => wanted[column]),
    limit,
  ).map((row) => decoded(row));
}

/** By key, in the order they started. */
export function runSteps(app: App, runId: string): Map<string, Step> {
  const steps = app.db.all<Row>("SELECT * FROM run_steps WHERE runId = ? ORDER BY rowid", runId).map(decoded<Step>);
  return new Map(steps.map((step) => [step.key, step]));
}

export function stepById(app: App, id: string): Step | undefined {
  const row = app.db.get<Row>("SELECT * FROM run_steps WHERE id = ?", id);
  return row && decoded(row);
}

export function updateRun(app: App, id: string, changes: Partial<Run>): void {
  app.db.update("runs", id, encoded(changes));
  app.changes.announce(runTopic(id));
}

export function updateStep(app: App, step: Pick<Step, "id" | "runId">, changes: Partial<Step>): void {
  app.db.update("run_steps", step.id, encoded(changes));
  app.changes.announce(runTopic(step.runId));
}

/** The run whose turn it is in a lane. */
export function headOfLane(app: App, lane: string): string | undefined {
  return app.db.get<{ id: string }>(
    "SELECT id FROM runs WHERE state IN ('queued', 'running') AND lane = ? ORDER BY state DESC, rowid LIMIT 1",
    lane,
  )?.id;
}
