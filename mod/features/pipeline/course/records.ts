// Run records: what happened and how long it took, without prompts or transcripts.
import type { App } from "../../../core/app/mod.ts";
import { shortId } from "../../../core/text/mod.ts";
import type { Effect, StepContext } from "../../runs/mod.ts";
import type { RunRecord } from "../contract.ts";

export function record(app: App, runId: string, type: string, fields: object): void {
  app.db.insert("pipeline_records", { runId, type, at: Date.now(), fields: JSON.stringify(fields) });
}

export const secondsSince = (time: number): number => (Date.now() - time) / 1000;

/** In the records a run lasts from one start or continuation to the next stop. */
export function recordsOf(app: App, runId: string): RunRecord[] {
  let seq = 0;
  return app.db.all<{ type: string; at: number; fields: string }>(
    "SELECT type, at, fields FROM pipeline_records WHERE runId = ? ORDER BY rowid",
    runId,
  ).map(({ type, at, fields }) => {
    const name = (number: number): string => `${shortId(runId)}-${number}`;
    const place = type === "run-start" && { previous: seq > 0 ? name(seq) : null, seq: ++seq };
    const time = new Date(at).toISOString().replace(/\.\d+/, "");
    const epoch = Math.floor(at / 1000);
    return { schema: "run-record/v1", run: name(seq), time, epoch, type, ...place, ...JSON.parse(fields) };
  });
}

/** When the person last started or continued it. The time and cost limits count from there. */
export function lastStart(app: App, runId: string): number {
  const sql = "SELECT max(at) AS at FROM pipeline_records WHERE runId = ? AND type = 'run-start'";
  return app.db.get<{ at: number }>(sql, runId)!.at;
}

/** An effect that is safe to repeat, and leaves a record of its start and its end. */
export function recordedEffect<Args, Result>(
  name: string,
  perform: (app: App, args: Args, step: StepContext) => Promise<Result>,
): Effect<Args, Result> {
  return {
    name,
    async perform(app, args, step) {
      const { id, run, startedAt } = step;
      record(app, run.id, "step-start", { id, name });
      let status = 1;
      try {
        const result = await perform(app, args, step);
        status = 0;
        return result;
      } finally {
        record(app, run.id, "step", { id, name, status, seconds: secondsSince(startedAt) });
      }
    },
  };
}
