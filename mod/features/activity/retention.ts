// Which events are kept. A busy workspace must not push out the record of a quiet one that waits for its review.
import type { App } from "../../core/app/mod.ts";
import { giveWay } from "../../core/app/pace.ts";
import { MAX_EVENTS } from "./contract.ts";

const KEPT_MS = 90 * 86_400_000;
const KEPT_PER_WORKSPACE = 2000;
/** A prime, so that workspaces which report in strict turns are all met. */
const PRUNE_EVERY = 101;
const EXPIRED_AT_ONCE = 500;

/** Called with each new event's number. Now and then it prunes the workspace whose event has just become an old one. */
export function pruneAfter(app: App, sequence: number): void {
  if (sequence % PRUNE_EVERY !== 0) return;
  dropExpired(app);
  const lastOld = sequence - MAX_EVENTS;
  const aged = app.db.get<{ workspaceId: string }>("SELECT workspaceId FROM activity WHERE sequence = ?", lastOld);
  if (!aged) return;
  app.db.run(
    `WITH surplus AS MATERIALIZED (
       SELECT sequence, iif(kind = 'file.reported_write', payload ->> 'path', NULL) AS path FROM activity
       WHERE workspaceId = ?1 AND sequence <= ?2 AND (occurredAt, sequence) <= (
         SELECT occurredAt, sequence FROM activity WHERE workspaceId = ?1
         ORDER BY occurredAt DESC, sequence DESC LIMIT 1 OFFSET ?3))
     DELETE FROM activity WHERE sequence IN (
       SELECT sequence FROM surplus EXCEPT SELECT max(sequence) FROM surplus WHERE path IS NOT NULL GROUP BY path)`,
    aged.workspaceId,
    lastOld,
    KEPT_PER_WORKSPACE,
  );
}

/** For a start, which may come after months. */
export async function dropAllExpired(app: App): Promise<void> {
  while (dropExpired(app) === EXPIRED_AT_ONCE) await giveWay();
}

function dropExpired(app: App): number {
  return app.db.run(
    "DELETE FROM activity WHERE sequence IN (SELECT sequence FROM activity WHERE occurredAt < ? LIMIT ?)",
    Date.now() - KEPT_MS,
    EXPIRED_AT_ONCE,
  );
}
