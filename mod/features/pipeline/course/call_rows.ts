import type { App } from "../../../core/app/mod.ts";
import type { Level } from "../../risk/contract.ts";
import type { Role } from "./agents_conf.ts";

/** A first mistake may be corrected. */
export const MAX_REFUSALS = 2;

export interface CallRow {
  id: string;
  runId: string;
  role: Role;
  harness: string;
  model: string | null;
  provider: string;
  level: Level | null;
  selection: string;
  writes: boolean;
  startedAt: number;
  refusals: number;
  problem: string | null;
  handedIn: string | null;
}

export const callRow = (app: App, id: string): CallRow | undefined =>
  app.db.get("SELECT * FROM pipeline_calls WHERE id = ?", id);

export const callsOf = (app: App, runId: string): CallRow[] =>
  app.db.all("SELECT * FROM pipeline_calls WHERE runId = ? ORDER BY rowid", runId);

export const agentName = ({ harness, model }: CallRow): string => model ? `${harness} (${model})` : harness;
