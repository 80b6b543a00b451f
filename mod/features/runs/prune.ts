import { rm } from "node:fs/promises";
import { type App, inBackground, perApp } from "../../core/app/mod.ts";
import { dataPath } from "../../core/profile/mod.ts";

const DAY_MS = 86_400_000;

/** By kind. A kind that is not here is kept until its feature forgets it. */
export const retention = perApp(() => new Map<string, { days: number; dueAt: number }>());

/** At most once a day, since a kind may have a run every minute. */
export function pruneIfDue(app: App, kind: string): void {
  const kept = retention(app).get(kind);
  if (!kept || Date.now() < kept.dueAt) return;
  kept.dueAt = Date.now() + DAY_MS;
  inBackground(app, `forget old ${kind} runs`, () => pruneRuns(app, kind, { before: Date.now() - kept.days * DAY_MS }));
}

/** Forgets the runs of a kind that ended before a time. */
export async function pruneRuns(
  app: App,
  kind: string,
  { before, projectId }: { before: number; projectId?: string },
): Promise<void> {
  const old = app.db.all<{ id: string }>(
    "SELECT id FROM runs WHERE kind = ?1 AND endedAt < ?2 AND (?3 IS NULL OR projectId = ?3)",
    kind,
    before,
    projectId,
  );
  for (const { id } of old) {
    await rm(dataPath(app.profile, "runs", id), { recursive: true, force: true });
    app.db.run("DELETE FROM runs WHERE id = ?", id);
  }
}
